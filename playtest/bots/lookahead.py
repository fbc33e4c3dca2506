"""The `greedy` of a game that brings none of its own."""

from __future__ import annotations

from typing import Any

from ..core.bot import Bot
from ..core.chance import Luck
from ..core.log import SILENT
from ..core.move import Move
from ..core.params import Params, param
from ..core.result import Unfinished
from ..core.rules import Rules

WIN = 1e9  # outweighs any standing


class Lookahead(Bot):
    """Tries each move, and takes the one that the rules evaluate best: by default, on standing."""

    class Options(Params):
        samples: int = param(3, range=(1, 100), help="Tries of each move, each with its own luck")
        noise: float = param(0.0, range=(0, 1), help="Share of decisions made at random")

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if len(moves) == 1 or luck.random() < self.options.noise:
            return luck.pick(moves)
        seat = rules.player(observation)
        values = [0.0] * len(moves)
        for _ in range(self.options.samples):
            dealt = rules.determinize(observation, luck)
            for at, move in enumerate(moves):
                state = rules.copy(dealt)
                rules.apply(state, move, luck, SILENT)
                values[at] += _value(rules, state, seat)
        best = max(values)
        return luck.pick([move for move, value in zip(moves, values, strict=True) if value == best])


def _value(rules: Rules[Any], state: Any, seat: int) -> float:
    value, result = rules.evaluate(state, seat), rules.result(state)
    if result is None or isinstance(result, Unfinished):
        return value
    return value + WIN * (result[seat] - 1 / (len(result) + 1))
