"""A game in which each draw of a row is noted, with the seat that it went to."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from ....core.chance.scripted import Scripted
from ....core.log import SILENT
from ....core.move import Move
from ....core.play.playout import Playout
from ....core.rules import Rules
from ....core.values import as_name
from .rows import Holdings, Rows


class Draw(NamedTuple):
    row: str | None  # `None` for something else that was in the same pile
    odds: dict[str, float]  # of each row that it could have been
    seat: int | None  # that holds it now


class Watched:
    """`draws` are those of the last move, or of the set-up. `gains` is what each seat got."""

    def __init__(self, rules: Rules[Any], rows: Rows, seed: int, deal: int) -> None:
        self._rows, self._chance = rows, Scripted(seed, deal)
        self._chance.keeps_sources = True
        self.table = Playout(rules, rules.setup(self._chance), self._chance)
        self.gains: Holdings = rows.holdings(self.table)
        self.draws = self._drawn()

    def play(self, move: Move, looks: bool = True) -> None:
        """Without `looks` it is quicker, and does not find where draws went."""
        table, holdings = self.table, self._rows.holdings
        before = holdings(table) if looks else None
        table.play(move, SILENT)
        self.gains = [] if before is None else list(map(Counter.__sub__, holdings(table), before))
        self.draws = self._drawn()

    def _drawn(self) -> list[Draw]:
        chance, draws, unexplained = self._chance, [], [each.copy() for each in self.gains]
        for outcome, (source, possible) in zip(chance.outcomes, chance.sources, strict=True):
            if source == "die":
                continue
            rows = [self._rows.named(each) for each in possible]
            if not any(rows):
                continue
            names = [each if isinstance(each, str) else as_name(each) for each in possible]
            row = rows[names.index(as_name(outcome))]
            seat = next(
                (at for at, gains in enumerate(unexplained) if row and gains[row] > 0), None
            )
            if row and seat is not None:
                unexplained[seat][row] -= 1
            odds = {each: times / len(rows) for each, times in Counter(rows).items() if each}
            draws.append(Draw(row, odds, seat))
        chance.outcomes, chance.sources = [], []
        return draws
