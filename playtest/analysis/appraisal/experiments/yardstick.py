"""What an experiment counts as doing well."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from ....core.play.outcomes import outcome_of
from ....core.play.playout import Playout

End = tuple[float, float, int]  # a seat's share of the win, its lead, and the last round


@dataclass(frozen=True)
class Yardstick:
    """It is the win. But where nearly every game is won, or lost, wins tell nothing. Then a game
    counts by the share of the `usual` ones that it does better than: by points, and then by
    winning sooner or losing later."""

    usual: tuple[tuple[float, ...], ...] = ()
    sense: int = 1  # -1 where fewer points are better

    @classmethod
    def among(cls, ends: Sequence[End], sense: int) -> Yardstick:
        return cls(tuple(sorted(_merit(end, sense or 1) for end in ends)), sense or 1)

    @property
    def tells_games_apart(self) -> bool:
        """Whether more than a few of the usual ones differ."""
        few = len(self.usual) // 20
        return bool(self.usual) and self.usual[few] != self.usual[-1 - few]

    def of(self, table: Playout, seat: int) -> tuple[float, float]:
        """How well the seat did, from 0 to 1, and its lead."""
        win, lead = outcome_of(table, seat)
        if not self.usual:
            return win, lead
        merit = _merit((win, lead, table.round), self.sense)
        places = bisect_left(self.usual, merit) + bisect_right(self.usual, merit)
        return places / 2 / len(self.usual), lead


def _merit(end: End, sense: int) -> tuple[float, ...]:
    win, lead, round = end
    return win, sense * lead, -round if win else round
