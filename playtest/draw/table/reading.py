"""Sorting an observation into heaps, counters, boards and markers, as the schema has its parts."""

from __future__ import annotations

from enum import Enum
from math import isqrt
from typing import Any

from ...content.grids import find_cell
from ...content.values import Grid, Network
from ...core.chance.dice import Die
from ...core.language import tr
from ...core.pieces import Bag, Board, Deck, Dice, Sealed, Stock, Turns, Zones
from ...core.pieces.board.board import contents_of
from ...core.pieces.board.cells import cell_name
from ...core.pieces.board.contents import NOBODY
from ...core.pieces.piles import HIDDEN, Pile
from ...core.pieces.schema import (
    BOARD,
    CARDS,
    CLAIMS,
    DICE,
    FACE_DOWN,
    PIECES,
    PLACE,
    ROWS,
    SUPPLY,
    Entry,
    Part,
    is_single,
)
from ...core.pieces.stock.stock import BANK, limit_of, resources_of
from ...core.pieces.turns import sealed_seats
from ...core.pieces.zones import piles_of
from ...core.rules import Rules, schema_of, writes
from ...core.state.parts import parts_of
from .faces import in_words, label, printed, thing
from .things import Gauge, Heap, Laid, Marker, Pool, Purse, Squares, Things

MOST_PEEKED = 5
IN_THE_HEADING = ("round", "to play", "score", "scores", "over")


def things_in(rules: Rules[Any], observation: Any, viewer: int | None) -> Things:
    schema, reader = schema_of(rules, shown=True), StateReader(rules, viewer)
    reader.read(schema.read(observation), "", schema.root, None)
    return reader.things


def _is_whole(value: Any) -> bool:
    return type(value) is int


class StateReader:
    def __init__(self, rules: Rules[Any], viewer: int | None) -> None:
        self.rules, self.viewer = rules, viewer
        self.things = Things()
        self.fronts = printed(rules)
        self.seats = schema_of(rules, shown=True).seats
        content = [] if schema_of(rules, shown=True).pieces(Board) else list(rules.content.values())
        self.network = next((each for each in content if isinstance(each, Network)), None)
        self.grid = next((each for each in content if isinstance(each, Grid)), None)
        self.places = set(self.network.ids if self.network else ())
        self.things.has_a_map = bool(self.network or self.grid)

    def read(self, value: Any, name: str, part: Part, owner: int | None) -> None:
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, PIECES):
            self._piece(value, name, owner)
        elif (place := self._place(value, part.kind == PLACE)) is not None:
            self.things.markers.append(Marker(place, owner, "", name))
            self._gauge(name, owner, self._place_name(place))
        elif is_single(value):
            self._single(value, name, part, owner)
        elif owner is None and part.is_by_seat(value):
            self._by_seat(part.entries(value), name)
        elif isinstance(value, ROWS) and not hasattr(value, "_fields"):
            self._list(parts_of(value), name or "state", part, owner)
        elif isinstance(value, dict) and value and name:
            self._dict(value, name, part, owner)
        else:
            self._inside(part.entries(value, owner), name)

    # Pieces

    def _piece(self, piece: Any, name: str, owner: int | None) -> None:
        if isinstance(piece, Zones):
            self.things.heaps += map(self._pile, piles_of(piece))
        elif isinstance(piece, Stock):
            kinds, limit, name = resources_of(piece), limit_of(piece), name or "stock"
            self.things.purses.append(Purse(name, None, kinds, piece[BANK], {}))
            for seat in range(self.seats):
                self.things.purses.append(
                    Purse(name, seat, kinds, piece[seat], piece.discounts(seat), limit)
                )
        elif isinstance(piece, Board):
            contents = contents_of(piece)
            owner = contents.plan.owner if owner is None else owner
            self.things.boards.append(Laid(name or "board", owner, contents))
            self._supplies(piece, owner)
        elif isinstance(piece, Dice):
            self.things.pools.append(Pool(name or "dice", owner, piece.faces, piece.rerolls))
        elif isinstance(piece, Turns):
            self.things.turns = piece
            for seat, move in sealed_seats(piece).items():
                self._sealed(tr("choice"), seat, move.words())
        elif isinstance(piece, Sealed):
            for seat, options in enumerate(piece.options):
                if options:
                    self._sealed(name, seat, [piece.choices[seat]])
        else:
            self._bag(piece, name or piece.name, owner)

    def _pile(self, pile: Pile) -> Heap:
        plan, cards = pile.plan, pile.cards
        if not plan.ordered and any(
            self.fronts[card].is_bare for card in cards[:1] if card in self.fronts
        ):
            rows = {card: at for at, card in enumerate(self.fronts)}  # suits and ranks, as listed
            cards = sorted(cards, key=lambda card: rows.get(card, len(rows)))
        heap = Heap(label(plan.name), plan.owner, cards, pile.stock, plan.ordered)
        heap.face_down, heap.private = plan.seen == "nobody", plan.seen not in ("all", "nobody")
        heap.peeked = self._peeked(pile) if heap.face_down else []
        heap.source, heap.slots = label(plan.source), plan.size
        return heap

    def _supplies(self, board: Board, owner: int | None) -> None:
        """What is left of each kind of token: for each seat, if seats have their own."""
        contents, owned = contents_of(board), self.things.owned_tokens
        owned |= schema_of(self.rules, shown=True).owned_tokens
        owned |= {kind for kind, seat in contents.stacks if seat != NOBODY}
        for kind in contents.plan.supply:
            for seat in range(self.seats) if kind in owned else [None]:
                name = tr("{kind} in supply", kind=thing(kind))
                self._gauge(name, owner if seat is None else seat, str(board.left(kind, seat)))

    def _peeked(self, pile: Pile) -> list[tuple[Any, str]]:
        """The known cards of a stack, from the top down. The designer knows too many to list."""
        peeked, size = [], len(pile.cards)
        for at in range(size - 1, -1, -1):
            if pile.is_loose(at):
                where = "" if self.viewer is None else tr("inside")
            elif at == size - 1:
                where = tr("top")
            else:
                where = tr("bottom") if at == 0 else tr("no. {n}", n=size - at)
            if where and pile.cards[at] != HIDDEN:
                peeked.append((pile.cards[at], where))
        return peeked[:MOST_PEEKED]

    def _sealed(self, name: str, seat: int, words: list[Any]) -> None:
        self._gauge(name, seat, tr("sealed") if words == [HIDDEN] else in_words(words))

    def _bag(self, bag: Bag, name: str, owner: int | None) -> None:
        heaps = self.things.heaps
        name = name if owner is None else name.removesuffix("s")
        heaps.append(Heap(name, owner, [HIDDEN] * len(bag), face_down=True))
        if isinstance(bag, Deck):
            own = "" if FACE_DOWN.fullmatch(name) else f"{name} "
            heaps.append(Heap(own + "discards", owner, list(bag.discards), ordered=True))
            for seat, hand in enumerate(bag.hands):
                holder = seat if owner is None or len(bag.hands) > 1 else owner
                if owner in (None, holder) or hand:
                    heaps.append(Heap(own + "hand", holder, self._held(hand, holder), private=True))

    def _held(self, cards: Any, holder: int) -> list[Any]:
        return list(cards) if self.viewer in (None, holder) else [HIDDEN] * len(cards)

    # Plain values

    def _gauge(self, name: str, owner: int | None, text: str) -> None:
        self.things.gauges.append(Gauge(name, owner, text))

    def _single(self, value: Any, name: str, part: Part, owner: int | None) -> None:
        if name in IN_THE_HEADING:
            return
        if isinstance(value, str) and value in self.fronts:
            self.things.heaps.append(Heap(name, owner, [value]))
        elif owner is None and value and part.kind == DICE and not isinstance(value, Die | bool):
            self.things.dice.append((name, [in_words(value)]))
        elif value is not False and value is not None and value != "":
            self._gauge(name or "state", owner, "" if value is True else tr(in_words(value)))

    def _inside(self, entries: list[Entry], name: str) -> None:
        for key, item, part, owner in entries:
            if not str(key).startswith("_"):
                self.read(item, f"{name} {label(key)}".strip(), part, owner)

    def _by_seat(self, entries: list[Entry], name: str) -> None:
        for _, item, part, seat in entries:
            is_player = isinstance(parts_of(item), dict) and name in ("players", "seats", "")
            self.read(item, "" if is_player else name, part, seat)

    def _dict(self, value: dict[Any, Any], name: str, part: Part, owner: int | None) -> None:
        places = [self._place(key, True) for key in value]
        if None not in places:
            for place, item in zip(places, value.values(), strict=True):
                self._mark(str(place), item, name, part, owner)
        elif all(self._is_cell(key) for key in value):
            self._sparse(value, name)
        elif part.kind == SUPPLY and all(map(_is_whole, value.values())):
            self.things.heaps.append(Heap(name, owner, [], dict(value)))
        else:
            self._inside(part.entries(value, owner), name)

    def _list(self, items: list[Any], name: str, part: Part, owner: int | None) -> None:
        places = [self._place(item, PLACE in (part.kind, part.under(0).kind)) for item in items]
        if part.seen != "all":
            self._heap(items, name, part, owner)
        elif items and None not in places:
            self.things.markers += [Marker(str(place), owner, "", name) for place in places]
        elif part.kind == DICE:
            if owner is not None:
                self._gauge(name, owner, in_words([HIDDEN if n is None else n for n in items]))
            elif items:
                self.things.dice.append((name, [in_words(item) for item in items]))
        elif part.kind == CARDS:
            self._heap(items, name, part, owner)
        elif part.under(0).kind != CARDS and (rows := self._rows(items, part)) is not None:
            self.things.squares.append(Squares(self._whose(name, owner), rows))
        elif all(isinstance(item, str | Enum) for item in items) and (items or owner is not None):
            self._heap(items, name, part, owner)
        elif not all(map(is_single, items)):
            self._inside(part.entries(items, owner), name)
        elif owner is None and len(items) > 2:
            self.things.squares.append(Squares(name, [items]))
        else:
            self._gauge(name, owner, in_words(items))

    def _whose(self, name: str, owner: int | None) -> str:
        return name if owner is None else tr("{zone} of seat {seat}", zone=name, seat=owner)

    def _heap(self, cards: list[Any], name: str, part: Part, owner: int | None) -> None:
        hides = writes(self.rules, "observe")
        heap = Heap(name, owner, [c for c in cards if c is not None or hides], ordered=True)
        heap.cards = [HIDDEN if card is None else card for card in heap.cards]
        if part.seen == "owner" and owner is not None:
            heap.name, heap.private, heap.ordered = name.removesuffix("s"), True, False
            heap.cards = heap.cards if hides else self._held(heap.cards, owner)
        elif part.seen == "nobody":
            heap.face_down, heap.cards = True, [HIDDEN] * len(cards)
        self.things.heaps.append(heap)

    # Boards

    def _rows(self, items: list[Any], part: Part) -> list[list[Any]] | None:
        if len(items) > 1 and all(isinstance(row, list | tuple | str) for row in items):
            rows = [list(row) for row in items]
            even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
            if even and (part.kind == BOARD or not isinstance(items[0], str)):
                return rows
        if part.kind == BOARD and items and all(map(is_single, items)):
            width = len(self.grid.rows[0]) if self.grid else isqrt(len(items))
            height = len(self.grid.rows) if self.grid else width
            width = width if width * height == len(items) else len(items)
            return [items[at : at + width] for at in range(0, len(items), width)]
        return None

    def _is_cell(self, value: Any) -> bool:
        return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_whole, value))

    def _sparse(self, cells: dict[Any, Any], name: str) -> None:
        """A board that holds only its filled cells, by column and row."""
        xs, ys = ([cell[axis] for cell in cells] for axis in (0, 1))
        columns, rows = range(min(0, *xs), max(xs) + 1), range(min(0, *ys), max(ys) + 1)
        if len(columns) * len(rows) > 2500:
            self._gauge(name, None, in_words(cells))
        else:
            self.things.squares.append(
                Squares(name, [[cells.get((x, y)) for x in columns] for y in rows])
            )

    def _place(self, value: Any, is_a_place: bool) -> str | None:
        """The place of the game's network, or the cell of its grid, that a value names."""
        if isinstance(value, str):
            if value in self.places:
                return value
            on_grid = self.grid and value not in self.fronts and find_cell(value, self.grid)
            return value.upper() if on_grid else None
        if _is_whole(value) and is_a_place and str(value) in self.places:
            return str(value)
        if self.grid and self._is_cell(value) and (isinstance(value, tuple) or is_a_place):
            cell = cell_name(*value) if min(value) >= 0 else ""
            return cell if find_cell(cell, self.grid) else None
        return None

    def _place_name(self, place: str) -> str:
        if self.network and place in self.places:
            return self.network.names[self.network.ids.index(place)]
        return place

    def _mark(self, place: str, value: Any, name: str, part: Part, owner: int | None) -> None:
        if part.kind == CLAIMS and _is_whole(value):
            if 0 <= value < part.schema.seats:
                self.things.markers.append(Marker(place, value, "", name, True))
        elif value:
            text = "" if value is True else in_words(value)
            self.things.markers.append(Marker(place, owner, text, name))
