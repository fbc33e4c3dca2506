"""Which cards, places and seats a move names, so that clicking them plays it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...content.grids import cell_name, find_cell
from ...content.values import Grid, Network
from ...core.chance.chance import Luck
from ...core.language import word
from ...core.log import SILENT
from ...core.move import Move
from ...core.pieces import secrets_in
from ...core.pieces.notes import NAMING, CardsNote
from ...core.pieces.piece import listen
from ...core.pieces.piles import HIDDEN
from ...core.play.spoken import Spoken
from ...core.rules import Rules
from ...core.scene import Target
from .boards import cell_spot, map_of
from .cards import shown, spot_of
from .faces import Front, label, printed, thing
from .reading import things_in
from .things import Heap, Things

MOST_TRIED = 400  # moves that are played on a copy, to see what they touch
SEAT_WORDS = ("seat", "player")


def move_label(move: Move, fronts: Mapping[str, Front]) -> str:
    def name(text: str) -> str:
        return fronts[text].title if text in fronts else thing(text)

    flat = [part for each in move.args for part in (each if isinstance(each, tuple) else [each])]
    arguments = Spoken(Move(move.kind, *flat), name).arguments()
    return " ".join([word(label(move.kind), "move"), *arguments])


class Clicks:
    """It reads the decider's observation alone. Cards named that lie nowhere go to `choices`."""

    def __init__(self, rules: Rules[Any], seen: Any, things: Things, seat: int, seats: int) -> None:
        self.rules, self.seen, self.things = rules, seen, things
        self.seat, self.seats = seat, seats
        self.fronts = printed(rules)
        self.board = (map_of(rules) or ("", None))[1]
        self.choices = Heap("choose", None, [])
        self._tried: dict[Move, tuple[list[Any], Things | None]] = {}

    def targets(self, moves: list[Move]) -> list[Target]:
        by_form: dict[tuple[str, int], list[Move]] = {}
        for move in moves:
            by_form.setdefault((move.kind, len(move.args)), []).append(move)
        spots: dict[Move, list[str]] = {}
        for alike in by_form.values():
            spots.update(zip(alike, self._spots(alike), strict=True))
        return [
            Target(move, _distinct(spots[move]), move_label(move, self.fronts)) for move in moves
        ]

    def _spots(self, moves: list[Move]) -> list[list[str]]:
        """For moves of one kind and length. Each argument is taken the same way in all of them."""
        spots: list[list[str]] = [[] for _ in moves]
        at, length = 0, len(moves[0].args)
        while at < length:
            found, used = self._from(moves, at)
            for own, spot in zip(spots, found, strict=False):
                own.append(spot)
            at += used
        if length and self.things.squares and not any(spots):
            return [[spot] for spot in self._changed_cells(moves)] or spots
        return spots

    def _from(self, moves: list[Move], at: int) -> tuple[list[str], int]:
        """The spots that the argument at `at` names, and how many arguments that takes."""
        args = [move.args[at] for move in moves]
        pairs = [move.args[at : at + 2] for move in moves]
        if len(pairs[0]) == 2:
            for read in (self._seat_or_zone, self._place):
                if all(spots := [read(pair) for pair in pairs]):
                    return spots, 2
            if heap := self._holder(moves, pairs):
                return [spot_of(heap, pair) for pair in pairs], 2
        if moves[0].kind in SEAT_WORDS and all(spots := [self._seat(arg) for arg in args]):
            return spots, 1
        if all(spots := [self._place(arg) for arg in args]):
            return spots, 1
        if heap := self._holder(moves, args):
            return [spot_of(heap, arg) for arg in args], 1
        if all(spots := [self._zone(arg) for arg in args]):
            return spots, 1
        if all(spots := [self._only_copy(arg) for arg in args]):
            return spots, 1
        if all(isinstance(arg, str) and arg in self.fronts for arg in args):
            self.choices.cards += [a for a in dict.fromkeys(args) if a not in self.choices.cards]
            if len(shown(self.choices)) == len(self.choices.cards):
                return [spot_of(self.choices, arg) for arg in args], 1
        return [], 1

    def _seat(self, seat: Any) -> str:
        return f"seat {seat}" if type(seat) is int and 0 <= seat < self.seats else ""

    def _seat_or_zone(self, pair: tuple[Any, ...]) -> str:
        name, seat = pair
        if isinstance(name, str) and name in SEAT_WORDS:
            return self._seat(seat)
        return self._zone(name, [seat]) if self._seat(seat) else ""

    def _zone(self, name: Any, owners: list[Any] | None = None) -> str:
        for heap in self.things.heaps:
            if heap.name == label(name) and heap.owner in (owners or [None, self.seat]):
                return heap.spot
        return ""

    def _place(self, value: Any) -> str:
        if isinstance(self.board, Network):
            return f"place {value}" if isinstance(value, str) and value in self.board.ids else ""
        if not isinstance(self.board, Grid) or self.things.squares:
            return ""
        if isinstance(value, tuple) and [type(each) for each in value] == [int, int]:
            value = cell_name(*value) if min(value) >= 0 else ""
        cell = find_cell(value, self.board) if isinstance(value, str) else None
        return f"place {cell_name(*cell)}" if cell and value not in self.fronts else ""

    @cached_property
    def _in_sight(self) -> list[tuple[Heap, set[str]]]:
        """The heaps, the decider's hand first, with the cards that can be clicked in each."""

        def nearness(heap: Heap) -> tuple[bool, bool]:
            return not (heap.private and heap.owner == self.seat), heap.owner not in (
                None,
                self.seat,
            )

        heaps = sorted(self.things.heaps, key=nearness)
        return [(heap, {str(card) for card, n in shown(heap) if n} - {HIDDEN}) for heap in heaps]

    def _holder(self, moves: list[Move], cards: list[Any]) -> Heap | None:
        """The heap from which these moves take their cards."""
        named = set(map(str, cards))
        heaps = [heap for heap, in_sight in self._in_sight if named <= in_sight]
        if not heaps:
            return None
        notes, after = self._try(moves[0])
        for note in notes:
            if isinstance(note, CardsNote) and note.cards == (cards[0],):
                for heap in heaps if note.verb in NAMING else ():
                    if (heap.name, heap.owner) == (label(note.source.name), note.source.owner):
                        return heap
        now = {heap.spot: _copies(heap, cards[0]) for heap in after.heaps} if after else {}
        lighter = [h for h in heaps if now.get(h.spot, h.size) < _copies(h, cards[0])]
        if not lighter and type(cards[0]) is int and not named <= self.fronts.keys():
            return None  # `bid 3` is not about the 3 in one's hand
        return (lighter or heaps)[0]

    def _only_copy(self, card: Any) -> str:
        """Cards that are each in one place, though not in the same one."""
        heaps = [heap for heap, in_sight in self._in_sight if str(card) in in_sight]
        has_copies = isinstance(card, str) and _has_count(self.rules)
        is_card = isinstance(card, str | tuple) and not has_copies
        return spot_of(heaps[0], card) if len(heaps) == 1 and is_card else ""

    def _changed_cells(self, moves: list[Move]) -> list[str]:
        """A cell for each move: the one that it changes, or among several the one that it names."""
        spots = []
        for move in moves if len(moves) <= MOST_TRIED else ():
            after = self._try(move)[1]
            changed = []
            for old, new in zip(self.things.squares, after.squares if after else (), strict=False):
                for y, (was, now) in enumerate(zip(old.rows, new.rows, strict=False)):
                    cells = enumerate(zip(was, now, strict=False))
                    changed += [(old, x, y) for x, (a, b) in cells if a != b]
            args = move.args[0] if isinstance(move.args[0], tuple) else move.args
            for form in (_by_row, _by_column, _by_index, _by_name):
                changed = [cell for cell in changed if form(*cell) == args] or changed
            if len(changed) != 1:
                return []
            spots.append(cell_spot(*changed[0]))
        return spots

    def _try(self, move: Move) -> tuple[list[Any], Things | None]:
        if move not in self._tried:
            notes: list[Any] = []
            after = None
            with suppress(Exception):  # the move then gets a button, and its fault is met in play
                state = self.rules.determinize(self.seen, Luck())
                listen(list(secrets_in(state)), notes)
                self.rules.apply(state, move, Luck(), SILENT)
                after = things_in(self.rules, state, None)
            self._tried[move] = notes, after
        return self._tried[move]


def _by_row(squares: Any, x: int, y: int) -> tuple[Any, ...]:
    return y, x


def _by_column(squares: Any, x: int, y: int) -> tuple[Any, ...]:
    return x, y


def _by_index(squares: Any, x: int, y: int) -> tuple[Any, ...]:
    return (y * len(squares.rows[0]) + x,)


def _by_name(squares: Any, x: int, y: int) -> tuple[Any, ...]:
    return (cell_name(x, y),)


def _copies(heap: Heap, card: Any) -> int:
    return heap.cards.count(card) if heap.stock is None else heap.stock.get(card, 0)


def _has_count(rules: Rules[Any]) -> bool:
    return any("count" in getattr(table, "columns", ()) for table in rules.content.values())


def _distinct(spots: list[str]) -> tuple[str, ...]:
    """A second click on a spot takes the first back, so a repeat is left to the buttons."""
    return tuple(dict.fromkeys(spots))
