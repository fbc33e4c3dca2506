"""Perfect play, by trying every way that the game can go."""

from typing import Any

import playtest as pt
from playtest.core.log import SILENT


class Perfect(pt.Bot):
    """Plays any of the moves that are best against a rival who makes no mistake."""

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._rules: Any = None
        self._values: dict[tuple[Any, ...], float] = {}

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        reasons = self.reasons(rules, observation, moves, luck)
        best = max(reason.value or 0 for reason in reasons)
        return luck.pick([reason.move for reason in reasons if reason.value == best])

    def reasons(
        self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck
    ) -> list[pt.Reason]:
        if rules is not self._rules:
            self._rules, self._values = rules, {}
        why = "Its share of the win, if nobody makes a mistake"
        return [pt.Reason(move, self._after(observation, move, luck), why) for move in moves]

    def _after(self, state: Any, move: pt.Move, luck: pt.Luck) -> float:
        """The share of the win that the seat to play is sure of, after this move."""
        rules, seat = self._rules, state.to_play
        key = (*state.marks, seat, move)
        if key not in self._values:
            after = rules.copy(state)
            rules.apply(after, move, luck, SILENT)
            if (result := rules.result(after)) is not None:
                self._values[key] = result[seat]
            else:
                best = max(self._after(after, reply, luck) for reply in rules.moves(after))
                self._values[key] = best if after.to_play == seat else 1 - best
        return self._values[key]
