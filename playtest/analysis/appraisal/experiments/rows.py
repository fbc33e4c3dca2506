"""Finding the rows of a table in moves, in draws and in a state, with no help from the rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from ....content.designs import designs_of, key_columns
from ....content.values import Table
from ....core.move import Move
from ....core.play.playout import Playout
from ....learning.playing.terms import arguments_of

NAMING_COLUMNS = ("name", "title")
OWNER_KEYS = ("owner", "seat", "player")

Holdings = list[Counter[str]]  # by seat, the copies of each row


@dataclass(frozen=True)
class Rows:
    names: Mapping[str, str]  # each word that stands for a row, and that row
    prices: Mapping[str, float]
    _in_moves: dict[Move, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, table: Table, price: str | None) -> Rows:
        designs, names = designs_of(table), dict[str, str]()
        for column in (each for each in NAMING_COLUMNS if each in table.columns):
            times = Counter(design.cells[column] for design in designs.values())
            texts = {design.cells[column]: row for row, design in designs.items()}
            names |= {str(text): row for text, row in texts.items() if text and times[text] == 1}
        if key_columns(table):  # rows that are only counted would match any number in a move
            names |= {word: row for row, each in designs.items() for word in (row, *each.copies)}
        cells: dict[str, Any] = {
            row: design.cells.get(price or "") for row, design in designs.items()
        }
        return cls(names, {row: cell for row, cell in cells.items() if type(cell) in (int, float)})

    def weighed_price(self, row: str) -> float:
        """A row that is free still takes a turn, so it counts as the cheapest that is not."""
        paid = [price for price in self.prices.values() if price > 0]
        return max(self.prices.get(row, median(paid)), min(paid)) if paid else 1.0

    def named(self, thing: Any) -> str | None:
        """A deck numbers the copies of a card, as in `Spy #2`."""
        if isinstance(thing, str):
            return self.names.get(thing) or self.names.get(thing.partition(" #")[0])
        found = (self.named(str(part)) for part in arguments_of(Move("", thing)))
        return next(filter(None, found), None)

    def in_move(self, move: Move) -> tuple[str, ...]:
        try:
            return self._in_moves[move]
        except KeyError:
            return self._in_moves.setdefault(move, self._read(move))
        except TypeError:  # a list among the arguments
            return self._read(move)

    def _read(self, move: Move) -> tuple[str, ...]:
        found = [self.named(each) for each in (*map(str, arguments_of(move)), move.kind)]
        return tuple(dict.fromkeys(row for row in found if row))

    def holdings(self, table: Playout) -> Holdings:
        """A seat holds what is in its place of a list with a place for each seat, and whatever
        names it as its owner."""
        held: Holdings = [Counter() for _ in range(table.seats)]
        for part in table.rules.position(table.state).values() if table.seats > 1 else ():
            self._share_out(part, held, is_part=True)
        return held

    def _share_out(self, value: Any, held: Holdings, is_part: bool = False) -> None:
        seats = range(len(held))
        if isinstance(value, dict) and list(value) == [str(seat) for seat in seats]:
            value = list(value.values())
        if isinstance(value, list):
            owners = [_owner(each, seats) for each in value]
            by_place = len(value) == len(held) and owners == [None] * len(held)
            for at, each in enumerate(value):
                self._count(each, held[at]) if by_place else self._share_out(each, held)
        elif not is_part and (owner := _owner(value, seats)) is not None:
            self._count(value, held[owner])
        elif isinstance(value, dict):
            for each in value.values():
                self._share_out(each, held)

    def _count(self, value: Any, held: Counter[str]) -> None:
        if isinstance(value, str):
            if row := self.named(value):
                held[row] += 1
        elif isinstance(value, list):
            for each in value:
                self._count(each, held)
        elif isinstance(value, dict):
            for key, each in value.items():
                if row := self.names.get(key):
                    held[row] += each if isinstance(each, int) else 1
                self._count(each, held)


def _owner(value: Any, seats: range) -> int | None:
    found = (value.get(key) for key in OWNER_KEYS) if isinstance(value, dict) else ()
    return next((each for each in found if type(each) is int and each in seats), None)
