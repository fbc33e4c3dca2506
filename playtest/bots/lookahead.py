"""The `greedy` of a game that brings none of its own."""

from __future__ import annotations

from typing import Any

from ..core.bot import Bot, Reason
from ..core.chance.chance import Luck
from ..core.language import translatable
from ..core.log import SILENT
from ..core.move import Move
from ..core.params import Params, param
from ..core.pieces.turns import sealed_seats
from ..core.result import Unfinished
from ..core.rules import Rules, result_of, turns_in

WIN = 1e9  # outweighs any standing


class Lookahead(Bot):
    """Tries each move, and takes the one that the rules evaluate best: by default, on standing."""

    class Options(Params):
        samples: int = param(3, range=(1, 100), help="Tries of each move, each with its own luck")
        noise: float = param(0.0, range=(0, 1), help="Share of decisions made at random")

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if luck.random() < self.options.noise:
            return luck.pick(moves)
        values = self._totals(rules, observation, moves, luck)
        best = max(values)
        return luck.pick([move for move, value in zip(moves, values, strict=True) if value == best])

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        luck.random()  # as `choose` does, so that both meet the same luck
        reasons = []
        for move, total in zip(moves, self._totals(rules, observation, moves, luck), strict=True):
            value = total / self.options.samples
            if abs(value) < WIN / 1e4:
                reasons.append(Reason(move, value, translatable("Where it stands one move later")))
            else:
                why = (
                    translatable("It can win at once")
                    if value > 0
                    else translatable("It can lose at once")
                )
                reasons.append(Reason(move, None, why))
        return reasons

    def _totals(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[float]:
        seat = rules.player(observation)
        values = [0.0] * len(moves)
        for _ in range(self.options.samples):
            dealt = rules.determinize(observation, luck)
            guesses: list[float] = []
            for at, move in enumerate(moves):
                state = rules.copy(dealt)
                rules.apply(state, move, luck, SILENT)
                _let_the_others_answer(rules, state, guesses, luck)
                values[at] += _value(rules, state, seat)
        return values


def _let_the_others_answer(rules: Rules[Any], state: Any, guesses: list[float], luck: Luck) -> None:
    """A pick made at the same time as others has no effect until they are in. Without this, only
    the last seat to answer would see what its moves do. Each move meets the same `guesses`."""
    turns, answered = turns_in(rules, state), 0
    while turns is not None and sealed_seats(turns) and rules.result(state) is None:
        if answered == len(guesses):
            guesses.append(luck.random())
        moves = rules.moves(state)
        rules.apply(state, moves[int(guesses[answered] * len(moves))], luck, SILENT)
        answered += 1


def _value(rules: Rules[Any], state: Any, seat: int) -> float:
    value, result = rules.evaluate(state, seat), result_of(rules, state)
    if result is None or isinstance(result, Unfinished):
        return value
    return value + WIN * (result[seat] - 1 / (len(result) + 1))
