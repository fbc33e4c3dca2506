"""How the rows of one table come to a seat in this game."""

from __future__ import annotations

from dataclasses import dataclass, field

from ....core.chance.chance import Chance
from ....core.log import SILENT
from ....core.move import Move
from ....core.play.playout import Playout
from .rows import Rows
from .yardstick import Yardstick


@dataclass(frozen=True)
class Reading:
    rows: Rows
    takings: frozenset[str] = frozenset()  # the kinds of move that take the rows which they name
    by_place: frozenset[str] = frozenset()  # those that take a row and do not name it: `buy 2`
    drawings: frozenset[str] = frozenset()  # those in which rows are drawn by chance
    to_hands: bool = False  # whether draws go to a seat, or are turned up for all
    longest: int = 5000  # moves, after which a game is given up
    steps: frozenset[str] = frozenset()  # kinds that only lead up to taking a row: `reserve`
    yardstick: Yardstick = field(default_factory=Yardstick)

    def taken_by(self, table: Playout, move: Move) -> tuple[str, ...]:
        if move.kind in self.takings:
            return self.rows.in_move(move)
        if move.kind not in self.by_place:
            return ()
        after = table.fork(table.rules, Chance())
        after.play(move, SILENT)
        return tuple(self.rows.holdings(after)[table.seat] - self.rows.holdings(table)[table.seat])

    def is_fair(self, table: Playout, row: str, instead_of: Move) -> bool:
        """Whether taking the row stands in for a like choice. To take a cheap card in place of a
        dear one would say nothing of the card."""
        prices, others = self.rows.prices, self.taken_by(table, instead_of)
        if row not in prices:
            return bool(others)
        if not others:
            return not instead_of.args
        return all(prices.get(other, 0) <= prices[row] for other in others)


@dataclass(frozen=True)
class Ban:
    """The moves that are left to a seat which may not take these rows, unless it must."""

    reading: Reading
    rows: frozenset[str]

    def __call__(self, table: Playout, moves: list[Move]) -> list[Move]:
        return [move for move in moves if self.rows.isdisjoint(self._named(table, move))] or moves

    def _named(self, table: Playout, move: Move) -> tuple[str, ...]:
        if move.kind in self.reading.steps:
            return self.reading.rows.in_move(move)
        return self.reading.taken_by(table, move)
