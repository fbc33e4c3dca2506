"""What each part of a state is. Pieces say so themselves, and plain data is inferred here, once.

The table, the observation, the learner, the appraisal and `pt.check` all read the result.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from typing import Any, NamedTuple

from ..chance.chance import Chance, Luck
from ..state.parts import parts_of
from ..state.state_json import to_plain
from .bags import Bag, Deck
from .board.board import Board, contents_of
from .finding import secrets_in
from .piece import Piece
from .sealed import Sealed
from .stock.stock import Stock, resources_of
from .zones import Zones, piles_of

CARDS, SUPPLY, DICE, BOARD, PLACE, CLAIMS = "cards", "supply", "dice", "board", "place", "claims"
PIECES = Piece | Bag | Sealed
ROWS = (list, tuple, set, frozenset, deque)
ANY = "*"  # in a path: an item of a list, or of a dict whose keys are ids or numbers
DEEPEST, MOST_FIELDS = 8, 200
SET_UPS, MOVES, MOVES_WITH_OTHER_SEATS = 3, 64, 16


def _named(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({words})s?$", re.IGNORECASE)


HAND = _named("hand|main")
FACE_DOWN = _named("deck|bag|stock|draw pile|pioche|sac")
DISCARDS = _named("discard|discard pile|trash|waste|défausse")
_OPEN_CARDS = _named("card|tile|market|row|tableau|trick|played|pile|offer|display|pack|table")
_SUPPLY = _named("supply|market|pile|shop|réserve")
_DICE = _named("dice|die|roll|dé")
_BOARD = _named("board|cell|grid|square|map|plateau")
_PLACE = _named("at|place|position|pos|location|pawn|cell|square")
_CLAIMS = re.compile("own|control|claim|seat|player")
_OWNERS = ("owner", "seat", "player")  # fields of a record


class Entry(NamedTuple):
    """A field or an item, with the seat that it belongs to."""

    key: Any
    value: Any
    part: Part
    owner: int | None


class Part:
    """All that lies at one path, such as `players/*/hand`."""

    def __init__(self, schema: Schema, path: str, name: str) -> None:
        self.schema, self.path, self.name = schema, path, name
        self.kind = ""
        self.seen = "all"  # or "owner" or "nobody", as for a zone
        self.may_be_by_seat = True
        self.has_an_owner = False
        self.samples: list[Any] = []
        self.parts: dict[str, Part] = {}

    def under(self, key: Any) -> Part:
        is_a_field = isinstance(key, str) and key not in self.schema.ids
        if not is_a_field or (key not in self.parts and len(self.parts) >= MOST_FIELDS):
            key = ANY
        if key not in self.parts:
            name = self.name if key == ANY else key.replace("_", " ").strip()
            self.parts[key] = Part(self.schema, f"{self.path}/{key}".lstrip("/"), name)
        return self.parts[key]

    def is_by_seat(self, value: Any) -> bool:
        return self.may_be_by_seat and _has_a_place_for_each(value, self.schema.seats)

    def entries(self, value: Any, owner: int | None = None) -> list[Entry]:
        """What the value is made of. A piece reads itself, and has none."""
        inside = None if isinstance(value, PIECES) else parts_of(value)
        if not isinstance(inside, list | dict) or self.path.count("/") >= DEEPEST:
            return []
        pairs = enumerate(inside) if isinstance(inside, list) else inside.items()
        if owner is None and self.is_by_seat(value):
            return [Entry(seat, item, self.under(seat), seat) for seat, item in pairs]
        if owner is None and isinstance(inside, dict) and self.path.endswith(ANY):
            seats = [inside.get(field) for field in _OWNERS]
            owner = next((s for s in seats if type(s) is int and 0 <= s < self.schema.seats), None)
        return [Entry(key, item, self.under(key), owner) for key, item in pairs]

    def walk(self, value: Any, owner: int | None = None) -> Iterator[Entry]:
        """Everything inside the value, however deep. A list of cards is not gone into."""
        for entry in self.entries(value, owner):
            yield entry
            if entry.part.kind != CARDS:
                yield from entry.part.walk(entry.value, entry.owner)

    def below(self) -> Iterator[Part]:
        for part in list(self.parts.values()):
            yield part
            if part.kind != CARDS:
                yield from part.below()


class Schema:
    """Inferred from some set-ups and the start of a random game. `read` gives what to describe of
    a state."""

    def __init__(self, rules: Any, read: Callable[[Any], Any] = lambda state: state) -> None:
        content = rules.content.values()
        self.cards = {str(id) for table in content for id in _ids_of(table)}
        self.ids = self.cards | {id for each in content for id in getattr(each, "ids", ())}
        self.read, self.root = read, Part(self, "", "")
        self.set_ups, self.states = _some_states(twin_of(rules), SET_UPS, MOVES)
        self.seats = len(rules.scores(self.set_ups[0])) if self.set_ups else 0
        self._pieces = [piece for state in self.set_ups[:1] for piece in secrets_in(state)]
        self._later = [piece for state in self.states for piece in secrets_in(state)]
        boards = [contents_of(board) for board in self.pieces(Board, later=True)]
        self.owned_tokens = {kind for each in boards for kind, seat in each.stacks if seat >= 0}
        values = [read(state) for state in (*self.set_ups, *self.states)]
        self._find_what_is_by_seat(rules, values)
        for entry in (entry for value in values for entry in self.root.walk(value)):
            entry.part.samples.append(entry.value)
            entry.part.has_an_owner |= entry.owner is not None
        for part in self.root.below():
            if part.samples and not any(map(part.is_by_seat, part.samples)):
                part.kind = self._kind_of(part)
                part.seen = self._who_sees(part)

    def pieces(self, kind: type, later: bool = False) -> list[Any]:
        """Those of this class at set-up, or at some moments of a random game."""
        return [each for each in (self._later if later else self._pieces) if isinstance(each, kind)]

    def _find_what_is_by_seat(self, rules: Any, values: list[Any]) -> None:
        """Three dice for three players only look like a list by seat. Another number of players
        tells. Failing that, dice are taken to be shared, and so is a pair inside something."""
        other = _with_other_seats(rules)
        for value in values:
            _rule_out(self.root, value, self.seats, is_sure=other is not None)
        if other is not None:
            set_ups, states = _some_states(other, 1, MOVES_WITH_OTHER_SEATS)
            for state in (*set_ups, *states):
                _rule_out(self.root, self.read(state), len(other.scores(state)), is_sure=True)

    def _kind_of(self, part: Part) -> str:
        name, samples = part.name, [each for each in part.samples if each is not None]
        items = [item for each in samples if isinstance(each, ROWS) for item in each]
        is_a_list = any(isinstance(each, ROWS) for each in samples)
        if any(isinstance(each, PIECES) for each in (*samples, *items)):
            return ""
        if any(isinstance(each, dict) for each in samples):
            counts = {k: n for each in samples if isinstance(each, dict) for k, n in each.items()}
            are_cards = _SUPPLY.search(name) or {str(key) for key in counts} <= self.cards
            if counts and are_cards and all(type(n) is int for n in counts.values()):
                return SUPPLY
            are_seats = all(n is None or type(n) is int for n in counts.values())
            return CLAIMS if _CLAIMS.search(name) and are_seats and not part.has_an_owner else ""
        if _DICE.search(name) and all(map(is_single, items)):
            return DICE
        if is_a_list and not any(isinstance(item, list) for item in items):
            is_named = any(each.search(name) for each in (HAND, FACE_DOWN, DISCARDS, _OPEN_CARDS))
            if is_named or (items and all(_is_among(item, self.cards) for item in items)):
                return CARDS
        if is_a_list and _BOARD.search(name) and not part.has_an_owner:
            return BOARD
        return PLACE if _PLACE.search(name) else ""

    def _who_sees(self, part: Part) -> str:
        if part.kind == CARDS and part.has_an_owner and HAND.search(part.name):
            return "owner"
        if part.kind == CARDS and FACE_DOWN.search(part.name) and not self.are_counts(part):
            return "nobody"
        return "all"

    def are_counts(self, part: Part) -> bool:
        """Such as `[4, 4, 2]` for three goods: as many numbers all through, and no luck in them."""
        starts = [
            [entry.value for entry in self.root.walk(self.read(state)) if entry.part is part]
            for state in self.set_ups
        ]
        lists = [each for each in part.samples if each is not None]
        are_numbers = all(type(item) is int for each in lists for item in each) and any(lists)
        return are_numbers and len(set(map(len, lists))) == 1 and starts[1:] == starts[:-1]

    def in_words(self) -> list[str]:
        """A line for each part that is more than a number or a word."""
        lines = []
        for part in self.root.below():
            by_seat = bool(part.samples) and any(map(part.is_by_seat, part.samples))
            pieces = [each for each in part.samples if isinstance(each, PIECES)]
            said = _piece_in_words(pieces[0]) if pieces else _WORDS.get(part.kind, "")
            said += _SEEN[part.seen]
            if by_seat or said:
                lines.append(f"{part.path}: {said or 'one for each seat'}")
        return lines


_WORDS = {
    CARDS: "cards",
    SUPPLY: "a supply, with a count for each card",
    DICE: "dice",
    BOARD: "a board",
    PLACE: "a place",
    CLAIMS: "the seat that owns each place",
}
_SEEN = {
    "all": "",
    "owner": ", seen by their owner",
    "others": ", seen by all but their owner",
    "team": ", seen by their owner's team",
    "seats": ", seen by some seats",
    "nobody": ", seen by nobody",
}
_PLACES = {"squares": "squares", "hexagons": "hexagons", "network": "places", "spaces": "spaces"}


def _piece_in_words(piece: Any) -> str:
    said = f"a pt.{next(k for k in type(piece).__mro__ if 'playtest.' in k.__module__).__name__}"
    if isinstance(piece, Zones):
        zones = {pile.plan.name: _SEEN[pile.plan.seen] for pile in piles_of(piece)}
        return f"{said} ({'; '.join(name + seen for name, seen in zones.items())})"
    if isinstance(piece, Stock):
        seen = "owner" if piece._has_secrets() else "all"
        return f"{said} ({', '.join(resources_of(piece))}){_SEEN[seen]}"
    if isinstance(piece, Board):
        plan = contents_of(piece).plan
        things = [f"{len(piece.places)} {_PLACES[plan.geometry.kind]}", *plan.tokens]
        return f"{said} ({', '.join(things + [f'{len(plan.tiles)} tiles'] * bool(plan.tiles))})"
    return f"{said}, with secret hands" if isinstance(piece, Deck) and piece.hands else said


def is_single(value: Any) -> bool:
    return not isinstance(value, PIECES) and not isinstance(to_plain(value), list | dict)


def _is_among(item: Any, ids: set[str]) -> bool:
    return isinstance(item, str | Enum) and to_plain(item) in ids


def _ids_of(table: Any) -> list[Any]:
    key = next((c for c in ("id", "name", "title") if c in getattr(table, "columns", ())), None)
    return [] if key is None else [row[key] for row in table]


def _has_a_place_for_each(value: Any, seats: int) -> bool:
    if isinstance(value, dict):
        return len(value) == seats and all(seat in value for seat in range(seats))
    is_a_row = isinstance(value, list | tuple | deque) or getattr(value, "ndim", 0) > 0
    return is_a_row and not hasattr(value, "_fields") and len(value) == seats


def _rule_out(part: Part, value: Any, seats: int, is_sure: bool, is_owned: bool = False) -> None:
    if isinstance(value, Bag | Sealed):
        for name in vars(value):
            part.under(name).may_be_by_seat = name in ("hands", "choices")
            part.under(name).under(0).may_be_by_seat = False
    inside = None if isinstance(value, PIECES) else parts_of(value)
    if not isinstance(inside, list | dict) or part.path.count("/") >= DEEPEST:
        return
    items = list(inside.items() if isinstance(inside, dict) else enumerate(inside))
    is_a_pair = isinstance(value, tuple) and "/" in part.path
    are_dice = _DICE.search(part.name) and all(is_single(item) for _, item in items)
    is_doubtful = not is_sure and bool(is_owned or is_a_pair or are_dice)
    if is_doubtful or not _has_a_place_for_each(value, seats):
        part.may_be_by_seat = False
    for key, item in items:
        _rule_out(part.under(key), item, seats, is_sure, is_owned or part.may_be_by_seat)


def _settings_of(rules: Any) -> dict[str, Any]:
    """Read past the watch that `check` keeps on the parameters."""
    return {} if rules.params is None else object.__getattribute__(rules.params, "__dict__")


def twin_of(rules: Any, **changes: Any) -> Any:
    """Rules keep notes as they play, so trials have their own. They hide no plain list."""
    params = rules.params
    if changes:
        params = type(rules).Params(**{**_settings_of(rules), **changes})
    twin = type(rules)(params, rules.content)
    twin._hides_plain_lists = False
    return twin


def _with_other_seats(rules: Any) -> Any:
    players = _settings_of(rules).get("players")
    for count in (players + 1, players - 1) if type(players) is int else ():
        with suppress(Exception):  # the game cannot be played by that many
            other = twin_of(rules, players=count)
            if len(other.scores(other.setup(Chance()))) == count:
                return other
    return None


def _some_states(rules: Any, set_ups: int, moves: int) -> tuple[list[Any], list[Any]]:
    """The states at set-up, and after 1, 2, 4, 8… moves."""
    from ..play.playout import Players, dealt  # which needs the rules, and they need this module

    first: list[Any] = []
    later: list[Any] = []
    with suppress(Exception):  # a real game will meet the fault, and report it
        first += [rules.setup(Chance(0, index)) for index in range(set_ups)]
        table, players = dealt(rules), Players(Luck())
        while table.result is None and table.played < moves:
            table.play_out(players, most=max(1, 2 * table.played))
            later.append(rules.copy(table.state))
    return first, later
