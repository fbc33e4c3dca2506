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
from ....core.pieces import Bag, Board, Zones
from ....core.pieces.schema import CARDS, Entry
from ....core.play.playout import Playout
from ....core.rules import schema_of
from ....encoding.terms import arguments_of

NAMING_COLUMNS = ("name", "title")

Holdings = list[Counter[str]]  # by seat, the copies of each row


@dataclass(frozen=True)
class Rows:
    names: Mapping[str, str]  # each word that stands for a row, and that row
    prices: Mapping[str, float]
    _in_moves: dict[Move, tuple[str, ...]] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, table: Table, prices: Mapping[str, float]) -> Rows:
        designs, names = designs_of(table), dict[str, str]()
        for column in (each for each in NAMING_COLUMNS if each in table.columns):
            times = Counter(design.cells[column] for design in designs.values())
            texts = {design.cells[column]: row for row, design in designs.items()}
            names |= {str(text): row for text, row in texts.items() if text and times[text] == 1}
        if key_columns(table):  # rows that are only counted would match any number in a move
            names |= {word: row for row, each in designs.items() for word in (row, *each.copies)}
        return cls(names, prices)

    def weighed_price(self, row: str) -> float:
        """A row that is free still takes a turn, so it counts as the cheapest that is not."""
        paid = [price for price in self.prices.values() if price > 0]
        return max(self.prices.get(row, median(paid)), min(paid)) if paid else 1.0

    def named(self, thing: Any) -> str | None:
        if isinstance(thing, str):
            return self.names.get(thing)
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
        """What lies in each seat's zones and hand, and in the parts that the schema gives it."""
        held: Holdings = [Counter() for _ in range(table.seats)]
        schema = schema_of(table.rules, shown=True)
        for entry in schema.root.walk(schema.read(table.state)) if table.seats > 1 else ():
            for owner, card, copies in _cards_in(entry, table.seats):
                if owner is not None and (row := self.named(card)):
                    held[owner][row] += copies
        return held


def _cards_in(entry: Entry, seats: int) -> list[tuple[int | None, Any, int]]:
    """Each with its owner, and its number of copies."""
    key, value, part, owner = entry
    if isinstance(value, Zones):
        return [(s, str(card), n) for s in range(seats) for card, n in value.owned(s).items()]
    if isinstance(value, Board):
        return [(owner, tile, 1) for tile, _, _ in value.tiles]
    if isinstance(value, Bag):
        cards = [(owner, card, 1) for card in (*value.items, *getattr(value, "discards", ()))]
        hands = enumerate(getattr(value, "hands", ()))
        return cards + [(seat, card, 1) for seat, hand in hands for card in hand]
    if part.kind == CARDS:
        return [(owner, card, 1) for card in value or ()]
    named = [(owner, key, value if isinstance(value, int) else 1)] if isinstance(key, str) else []
    return [*named, (owner, value, 1)] if isinstance(value, str) else named
