"""Sorting an observation into heaps, counters, boards and markers, by its shape and its names."""

from __future__ import annotations

import re
from collections import deque
from enum import Enum
from math import isqrt
from typing import Any

from ...content.grids import cell_name, find_cell
from ...content.values import Grid, Network
from ...core.chance.dice import Die
from ...core.language import tr
from ...core.pieces import Bag, Deck, Sealed, Turns, Zones, secrets_in
from ...core.pieces.piles import HIDDEN, Pile
from ...core.pieces.turns import sealed_seats
from ...core.pieces.zones import piles_of
from ...core.rules import Rules, writes
from ...core.state.state_json import fields_of
from .faces import in_words, label, printed
from .seats import not_by_seat
from .things import Gauge, Heap, Marker, Squares, Things

DEPTH = 6
MOST_PEEKED = 5


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({words})s?$", re.IGNORECASE)


HAND = _named("hand|main")
FACE_DOWN = _named("deck|bag|stock|draw pile|pioche|sac")
DISCARDS = _named("discard|discard pile|trash|waste|défausse")
CARDS = _named("card|tile|market|row|tableau|trick|played|pile|offer|display|pack|table")
SUPPLY = _named("supply|market|pile|shop|réserve")
DICE = _named("dice|die|roll|dé")
BOARD = _named("board|cell|grid|square|map|plateau")
PLACE = _named("at|place|position|pos|location|pawn|cell|square")
IN_THE_HEADING = ("round", "to play", "score", "scores", "over")


def things_in(rules: Rules[Any], observation: Any, seats: int, viewer: int | None) -> Things:
    reader = StateReader(rules, seats, viewer)
    if writes(rules, "position") and next(secrets_in(observation), None) is None:
        observation = rules.position(observation)  # which is how its author would show it
    reader.read(observation, "", "", None, DEPTH)
    return reader.things


def _is_single(value: Any) -> bool:
    return value is None or isinstance(value, str | int | float | Enum | Die)


def _is_whole(value: Any) -> bool:
    return type(value) is int


class StateReader:
    def __init__(self, rules: Rules[Any], seats: int, viewer: int | None) -> None:
        self.rules, self.seats, self.viewer = rules, seats, viewer
        self.things = Things()
        self.fronts = printed(rules)
        content = rules.content.values()
        self.network = next((each for each in content if isinstance(each, Network)), None)
        self.grid = next((each for each in content if isinstance(each, Grid)), None)
        self.places = set(self.network.ids if self.network else ())

    def read(self, value: Any, name: str, path: str, owner: int | None, depth: int) -> None:
        value = value.tolist() if hasattr(value, "tolist") else value
        if isinstance(value, Zones | Turns | Bag | Sealed):
            self._piece(value, name, owner)
        elif (place := self._place(value, name)) is not None:
            self.things.markers.append(Marker(place, owner, "", name))
            self._gauge(name, owner, self._place_name(place))
        elif _is_single(value) or not depth:
            self._single(value, name, owner)
        elif hasattr(value, "_asdict"):
            self._fields(value._asdict(), name, path, owner, depth)
        elif isinstance(value, set | frozenset):
            self._list(sorted(value, key=str), name or "state", path, owner, depth)
        elif isinstance(value, list | tuple | deque):
            if owner is None and self._is_by_seat(value, name, path):
                self._by_seat(dict(enumerate(value)), name, path, depth)
            else:
                self._list(list(value), name or "state", path, owner, depth)
        elif isinstance(value, dict):
            self._dict(value, name, path, owner, depth)
        else:
            self._fields(fields_of(value) or {}, name, path, owner, depth)

    # Pieces

    def _piece(self, piece: Any, name: str, owner: int | None) -> None:
        if isinstance(piece, Zones):
            for pile in piles_of(piece):
                plan = pile.plan
                heap = Heap(label(plan.name), plan.owner, pile.cards, pile.stock, plan.ordered)
                heap.face_down, heap.private = plan.seen == "nobody", plan.seen == "owner"
                heap.peeked = self._peeked(pile) if heap.face_down else []
                self.things.heaps.append(heap)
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

    def _single(self, value: Any, name: str, owner: int | None) -> None:
        if name in IN_THE_HEADING:
            return
        if isinstance(value, str) and value in self.fronts:
            self.things.heaps.append(Heap(name, owner, [value]))
        elif owner is None and value and DICE.search(name) and not isinstance(value, Die | bool):
            self.things.dice.append((name, [in_words(value)]))
        elif value is not False and value is not None and value != "":
            self._gauge(name or "state", owner, "" if value is True else tr(in_words(value)))

    def _fields(self, fields: Any, name: str, path: str, owner: int | None, depth: int) -> None:
        for key, item in fields.items():
            if not str(key).startswith("_"):
                own = f"{name} {label(key)}".strip()
                self.read(item, own, f"{path}.{key}", owner, depth - 1)

    def _is_by_seat(self, items: Any, name: str, path: str) -> bool:
        shared = DICE.search(name) and all(map(_is_single, items))
        return len(items) == self.seats and not shared and path not in not_by_seat(self.rules)

    def _by_seat(self, values: dict[int, Any], name: str, path: str, depth: int) -> None:
        for seat, item in values.items():
            has_fields = isinstance(item, dict) or not (_is_single(item) or fields_of(item) is None)
            is_player = has_fields and name in ("players", "seats", "")
            self.read(item, "" if is_player else name, path, seat, depth - 1)

    def _dict(self, value: dict[Any, Any], name: str, path: str, owner: Any, depth: int) -> None:
        places = [self._place(key, "place") for key in value] if name else []
        if owner is None and name and list(value) == list(range(self.seats)):
            self._by_seat(value, name, path, depth)
        elif places and None not in places:
            for place, item in zip(places, value.values(), strict=True):
                self._mark(str(place), item, name, owner)
        elif places and all(self._is_cell(key) for key in value):
            self._sparse(value, name)
        elif places and self._is_supply(value, name):
            self.things.heaps.append(Heap(name, owner, [], dict(value)))
        else:
            self._fields(value, name, path, owner, depth)

    def _is_supply(self, counts: dict[Any, Any], name: str) -> bool:
        are_cards = SUPPLY.search(name) or all(str(card) in self.fronts for card in counts)
        return bool(are_cards) and all(map(_is_whole, counts.values()))

    def _list(self, items: list[Any], name: str, path: str, owner: int | None, depth: int) -> None:
        places = [self._place(item, name) for item in items]
        if items and None not in places:
            self.things.markers += [Marker(str(place), owner, "", name) for place in places]
        elif DICE.search(name) and all(map(_is_single, items)):
            if owner is not None:
                self._gauge(name, owner, in_words([HIDDEN if n is None else n for n in items]))
            elif items:
                self.things.dice.append((name, [in_words(item) for item in items]))
        elif any(isinstance(item, Zones | Turns | Bag | Sealed) for item in items):
            self._numbered(items, name, path, owner, depth)
        elif (rows := self._rows(items, name)) is not None:
            self.things.squares.append(Squares(self._whose(name, owner), rows))
        elif self._are_cards(items, name, owner):
            self._heap(items, name, owner)
        elif all(map(_is_single, items)):
            if owner is None and len(items) > 2:
                self.things.squares.append(Squares(name, [items]))
            else:
                self._gauge(name, owner, in_words(items))
        else:
            self._numbered(items, name, path, owner, depth)

    def _numbered(self, items: list[Any], name: str, path: str, owner: Any, depth: int) -> None:
        for at, item in enumerate(items):
            self.read(item, f"{name} {at}", f"{path}[]", owner, depth - 1)

    def _whose(self, name: str, owner: int | None) -> str:
        return name if owner is None else tr("{zone} of seat {seat}", zone=name, seat=owner)

    def _are_cards(self, items: list[Any], name: str, owner: int | None) -> bool:
        if any(isinstance(item, list) for item in items):
            return False
        if any(pattern.search(name) for pattern in (HAND, FACE_DOWN, DISCARDS, CARDS)):
            return True
        if not items:  # it may be anything, and a seat's is most often its cards
            return owner is not None
        return all(isinstance(item, str | Enum) for item in items)

    def _heap(self, cards: list[Any], name: str, owner: int | None) -> None:
        hides = writes(self.rules, "observe")
        heap = Heap(name, owner, [c for c in cards if c is not None or hides], ordered=True)
        heap.cards = [HIDDEN if card is None else card for card in heap.cards]
        if HAND.search(name) and owner is not None:
            heap.name, heap.private, heap.ordered = name.removesuffix("s"), True, False
            heap.cards = heap.cards if hides else self._held(heap.cards, owner)
        elif FACE_DOWN.search(name):
            heap.face_down, heap.cards = True, [HIDDEN] * len(cards)
        self.things.heaps.append(heap)

    # Boards

    def _rows(self, items: list[Any], name: str) -> list[list[Any]] | None:
        if len(items) > 1 and all(isinstance(row, list | tuple | str) for row in items):
            rows = [list(row) for row in items]
            as_cards = any(p.search(name) for p in (HAND, FACE_DOWN, DISCARDS, CARDS))
            may_be_text = BOARD.search(name) or not isinstance(items[0], str)
            even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
            if even and may_be_text and not as_cards:
                return rows
        if BOARD.search(name) and items and all(map(_is_single, items)):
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

    def _place(self, value: Any, name: str) -> str | None:
        """The place of the game's network, or the cell of its grid, that a value names."""
        if isinstance(value, str):
            if value in self.places:
                return value
            on_grid = self.grid and value not in self.fronts and find_cell(value, self.grid)
            return value.upper() if on_grid else None
        if _is_whole(value) and PLACE.search(name) and str(value) in self.places:
            return str(value)
        if self.grid and self._is_cell(value) and (isinstance(value, tuple) or PLACE.search(name)):
            cell = cell_name(*value) if min(value) >= 0 else ""
            return cell if find_cell(cell, self.grid) else None
        return None

    def _place_name(self, place: str) -> str:
        if self.network and place in self.places:
            return self.network.names[self.network.ids.index(place)]
        return place

    def _mark(self, place: str, value: Any, name: str, owner: int | None) -> None:
        if re.search("own|control|claim|seat|player", name) and _is_whole(value):
            if 0 <= value < self.seats:
                self.things.markers.append(Marker(place, value, "", name, True))
        elif value:
            text = "" if value is True else in_words(value)
            self.things.markers.append(Marker(place, owner, text, name))
