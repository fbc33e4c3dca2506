"""Which cards, places and seats a move names, so that clicking them plays it."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any

from ...content.grids import find_cell
from ...content.values import Grid, Network
from ...core.chance.chance import Luck
from ...core.log import SILENT
from ...core.move import Move
from ...core.pieces import secrets_in
from ...core.pieces.board.cells import cell_name
from ...core.pieces.drafts import FOR, TO, is_an_offer, is_draft
from ...core.pieces.notes import NAMING, CardsNote
from ...core.pieces.piece import listen
from ...core.pieces.piles import HIDDEN
from ...core.rules import Rules
from ...core.scene import Target
from .announcing import move_label
from .boards import cell_spot, map_of
from .cards import shown, spot_of
from .faces import label, printed
from .placing import Placing, placing_targets
from .reading import things_in
from .standing import standing_on
from .things import Heap, Laid, Things

MOST_TRIED = 400  # moves that are played on a copy, to see what they touch
SEAT_WORDS = ("seat", "player")


class Clicks:
    """It reads the decider's observation alone. Cards named that lie nowhere go to `choices`."""

    def __init__(self, rules: Rules[Any], seen: Any, things: Things, seat: int, seats: int) -> None:
        self.rules, self.seen, self.things = rules, seen, things
        self.seat, self.seats = seat, seats
        self.fronts = printed(rules)
        self.board = (map_of(rules) or ("", None))[1] if things.has_a_map else None
        self.choices = things.choices
        self.placing: Placing = {}
        # The decider's own first, then those that are shared.
        self._boards = sorted(
            things.boards, key=lambda each: (each.owner != seat, each.owner is not None)
        )
        self._kinds = {kind for purse in things.purses for kind in purse.kinds}
        self._whole: dict[Move, Move] = {}  # for the part of a move that is clicked
        self._tried: dict[Move, tuple[list[Any], Things | None]] = {}

    def targets(self, moves: list[Move]) -> list[Target]:
        labels = {move: move_label(move, self.fronts) for move in moves}
        self.placing = {move: found for move in moves if (found := self._placement(move))}
        rivals = Counter(map(self._without_tokens, moves))
        parts = {move: self._to_click(move, rivals) for move in moves}
        self._whole = {part: move for move, part in reversed(parts.items())}
        by_form: dict[tuple[str, int], list[Move]] = {}
        for part in dict.fromkeys(parts.values()):
            by_form.setdefault((part.kind, len(part.args)), []).append(part)
        spots: dict[Move, list[str]] = {}
        for alike in by_form.values():
            spots.update(zip(alike, self._spots(alike), strict=True))
        picked = {move: spots[parts[move]] for move in self.placing}
        if len({parts[move] for move in self.placing}) == 1:  # there is only one tile to pick
            picked = {move: [] for move in picked}
        others = [move for move in moves if move not in self.placing]
        return placing_targets(self.placing, picked, labels) + [
            Target(move, _distinct(spots[parts[move]]), labels[move]) for move in others
        ]

    def _placement(self, move: Move) -> tuple[Laid, str, str, int] | None:
        if len(move.args) < 3 or type(move.args[-1]) is not int:
            return None
        tile, place, turn = move.args[-3:]
        for board in self._boards:
            if isinstance(tile, str) and tile in board.contents.plan.tiles and board.has(place):
                return board, tile, place, turn
        return None

    def _to_click(self, move: Move, rivals: Counter[Move]) -> Move:
        """Less what has been chosen already, and the tokens that the seat has no choice in.

        `rivals` counts the moves that differ in their tokens alone.
        """
        if move in self.placing:
            return Move(move.kind, *move.args[:-2])
        args, turns = move.args[: -1 if is_draft(move) else None], self.things.turns
        draft = turns.draft if turns else None
        if (is_draft(move) and args[-2:-1] == (TO,)) or (turns and is_an_offer(turns.question)):
            return Move(move.kind)
        if draft and draft.kind == move.kind and args[: len(draft.args)] == draft.args:
            chosen = args[len(draft.args) :][-1:]
            return Move(move.kind, *(FOR,) * (FOR in args and bool(chosen)), *chosen)
        named = self._without_tokens(move)
        tokens = [each for each in args if each not in named.args]
        if not named.args and not is_draft(move) and len(tokens) <= 2:
            return move
        return Move(move.kind, *named.args, *(tokens[-1:] if rivals[named] > 1 else ()))

    def _without_tokens(self, move: Move) -> Move:
        args = move.args[: -1 if is_draft(move) else None]
        return Move(
            move.kind,
            *(each for each in args if not (isinstance(each, str) and each in self._kinds)),
        )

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
        for read_all in (self._sites, self._tokens, self._dice):
            if spots := read_all(moves, args):
                return spots, 1
        if all(spots := [self._place(arg) for arg in args]):
            return spots, 1
        if at and self._is_a_way_to_pay(moves[0], args):
            return [], 1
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

    def _sites(self, moves: list[Move], args: list[Any]) -> list[str]:
        """On the board where the move changes something. A card may have a place's name."""
        boards = [board for board in self._boards if all(map(board.has, args))]
        is_a_card = any({*map(str, args)} <= in_sight for _, in_sight in self._in_sight)
        if boards[1:] or (boards and is_a_card):
            after = {each[:2]: each for each in (self._try(moves[0])[1] or self.things).boards}
            changed = [
                each
                for each in boards
                if _on(each, args[0]) != _on(after.get(each[:2], each), args[0])
            ]
            boards = changed or ([] if is_a_card else boards)
        return [boards[0].spot(arg) for arg in args] if boards else []

    def _tokens(self, moves: list[Move], args: list[Any]) -> list[str]:
        """The seat's own if the move costs it some, and else the bank's."""
        spots = []
        for move, kind in zip(moves, args, strict=True):
            purses = [each for each in self.things.purses if kind in each.kinds.names]
            own = next((each for each in purses if each.owner == self.seat), None)
            if own is None:
                return []
            whole, after = self._whole[move], (self._try(move)[1] or self.things).purses
            is_spent = any(
                each[:2] == own[:2] and each.counts.get(kind, 0) < own.counts[kind]
                for each in after
            )
            holder = own if is_spent else purses[0]
            if whole.kind == "offer" and whole.args[:1] == ("seat",):
                theirs = [
                    each
                    for each in purses
                    if each.owner == whole.args[1] and HIDDEN not in each.counts
                ]
                holder = [*theirs, holder][0] if FOR in whole.args else own
            spots.append(holder.spot(kind))
        return spots

    def _dice(self, moves: list[Move], args: list[Any]) -> list[str]:
        for at, pool in enumerate(self.things.pools):
            if all(arg in pool.faces for arg in args):
                after = self._try(moves[0])[1]
                if after and after.pools[at : at + 1] != [pool]:
                    return [pool.spot(arg) for arg in args]
        return []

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

    def _is_a_way_to_pay(self, move: Move, cards: list[Any]) -> bool:
        """Such as the colour for a route: the hand pays, yet need not hold that card."""
        own = [
            (heap, seen)
            for heap, seen in self._in_sight
            if heap.private and heap.owner == self.seat
        ]
        if (
            any({*map(str, cards)} <= seen for _, seen in own)
            or not {*map(str, cards)} <= self.fronts.keys()
        ):
            return False
        moved = [
            note
            for note in self._try(move)[0]
            if isinstance(note, CardsNote) and note.verb in NAMING
        ]
        is_from_the_hand = [note.source.owner == self.seat for note in moved]
        named = {card for note in moved for card in note.cards} & set(move.args[:1])
        return bool(moved) and all(is_from_the_hand) and not named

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
                step = self._whole.get(move, move)
                self.rules.apply(state, step, Luck(), SILENT)
                while is_draft(step):
                    onward = [each for each in self.rules.moves(state) if each.kind == step.kind]
                    step = min(onward, key=is_draft)
                    self.rules.apply(state, step, Luck(), SILENT)
                after = things_in(self.rules, state, None)
            self._tried[move] = notes, after
        return self._tried[move]


def _on(board: Laid, site: str) -> tuple[Any, ...]:
    contents = board.contents
    return standing_on(contents).get(site), contents.owners.get(site), contents.terrain_at(site)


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
