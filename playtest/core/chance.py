"""Chance, keyed and outside the state.

A draw depends on the seed, the game's index, a stream and a key, and on nothing drawn before.
Two variants of a game therefore meet the same luck, whatever their players do.
"""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Final, NamedTuple, TypeVar

from .dice import Die, die_named
from .errors import RulesError
from .rankings import DealOrder, Rankings, numbered

T = TypeVar("T")

BITS: Final = 53
SPAN: Final = 9007199254740992.0  # 2 ** BITS: every draw is exact as a float
LOTS_A_HASH: Final = 10  # of 48 bits each

_update: Final[Any] = blake2b.update
_digest: Final[Any] = blake2b.digest


def keyed(key: str) -> int:
    """53 bits that depend on the key alone."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "little") >> 11


def lowest_keyed(prefix: str, ids: list[str]) -> int:
    """Which id gives the lowest `keyed(prefix + id)`. The prefix is hashed only once."""
    branch: Any = blake2b(prefix.encode(), digest_size=8).copy
    lowest, top_byte, found = 0, 256, 0
    for at in range(len(ids)):
        hasher = branch()
        _update(hasher, ids[at].encode())
        digest: bytes = _digest(hasher)
        if digest[7] <= top_byte:  # few get past their first byte
            rank = int.from_bytes(digest, "little") >> 11
            if at == 0 or rank < lowest:
                lowest, top_byte, found = rank, digest[7], at
    return found


class Chance:
    """What the rules are handed for dice, lots and bags."""

    def __init__(self, seed: int = 0, index: int = 0) -> None:
        self._prefix = f"{seed}/{index}/"
        self._turn = (-1, 0)
        self._rolls: dict[tuple[int, int], int] = {}
        self._ranks: dict[tuple[str, int], dict[object, int]] = {}
        self._pieces: dict[str, Rankings] = {}  # by name; shared with other lines until written to
        self._own_pieces: set[str] = set()
        self._orders: dict[str, DealOrder] = {}  # by name: the shuffle that is being dealt
        self._keeps_orders = True  # False where every draw must go through `draw`
        self._reshuffles: dict[tuple[str, int], int] = {}  # this round, by name and seat
        self._lots_drawn: dict[str, int] = {}  # this round, by place
        self._lots, self._lots_for = b"", ""  # a hash that serves several draws from one zone

    def roll(self, die: Die | str) -> Any:
        """Roll a die. It is keyed by seat, round, and roll within that seat's round.

        It gives the total. A die with symbols gives its face, and several give a tuple of faces.
        """
        rolled = die_named(die) if isinstance(die, str) else die
        return self._rolled(rolled, rolled.total(self._next("die")))

    def _rolled(self, die: Die, total: Any) -> Any:
        return self._outcome(total, die.totals, "die")

    def pick(self, options: Sequence[T]) -> T:
        """One of the options, by lot. Keyed like a die."""
        if not options:
            raise RulesError("chance.pick() was given nothing to pick from.")
        picked = options[int(self._next("lot") / SPAN * len(options))]
        return self._outcome(picked, options, "lot")

    def draw(self, items: Sequence[T], bag: str = "bag", shuffle: int = 0) -> T:
        """The next item out of a bag, which the caller then removes.

        Items are distinct ids. Add one to `shuffle` whenever used items go back in.
        """
        if not items:
            raise RulesError(f'chance.draw() was given an empty "{bag}".')
        return self._outcome(self._top(items, bag, shuffle), items, bag)

    def sample(self, items: Sequence[T], count: int, bag: str = "bag", shuffle: int = 0) -> list[T]:
        """The next `count` items out of a bag, as that many draws would give them."""
        if count > len(items):
            raise RulesError(f'chance.sample() cannot take {count} of the {len(items)} in "{bag}".')
        left = self._shuffled(items, bag, shuffle)
        drawn: list[T] = []
        for _ in range(count):
            drawn.append(self._outcome(left[0], left, bag))
            left.remove(drawn[-1])
        return drawn

    def _draw_for_piece(self, items: list[Any], name: str, shuffle: int) -> tuple[int, bool]:
        """Which item of a bag or deck comes next, and whether some of them are alike.

        As `draw`. But if another piece of that name has had these cards in this shuffle, their
        order is spent, and the draw is keyed like a die instead.
        """
        if name not in self._own_pieces:
            self._own_pieces.add(name)
            self._pieces[name] = self._pieces[name].copy() if name in self._pieces else Rankings()
        rankings, order = self._pieces[name], self._orders.get(name)
        if order is not None and order.holds_for(items, shuffle):
            at, drawn = order.take()
            rankings.note_next(drawn)
            return at, False
        self._orders.pop(name, None)
        ids, alike = numbered(items)
        if not rankings.is_fair(ids, shuffle):
            seat, round = self._turn
            number = self._reshuffles.get((name, seat), 0)
            self._reshuffles[name, seat] = number + 1
            anew = keyed(f"{self._prefix}{name}/anew/{seat}/{round}/{number}")
            drawn = self._outcome(ids[int(anew / SPAN * len(ids))], ids, name)
            return ids.index(drawn), alike
        if self._keeps_orders and not alike and ids == sorted(ids):
            order = DealOrder(items, ids.copy(), self._shuffled(ids, name, shuffle), shuffle)
            self._orders[name] = order
            drawn = order.take()[1]
        elif self._keeps_orders:
            drawn = ids[lowest_keyed(f"{self._prefix}{name}/{shuffle}/", ids)]
        else:
            drawn = self.draw(ids, name, shuffle)
        rankings.note(ids, shuffle, [drawn])
        return ids.index(drawn), alike

    def _lot(self, cards: list[Any], start: int, end: int, place: str) -> int:
        """Which of a zone's loose cards comes next. It costs the same however many there are.

        It is keyed by the place, the round, and the draw from that place within the round.
        """
        number = self._lots_drawn.get(place, 0)
        self._lots_drawn[place] = number + 1
        if place != self._lots_for or number % LOTS_A_HASH == 0:
            key = f"{self._prefix}zone/{place}/{self._turn[1]}/{number // LOTS_A_HASH}"
            self._lots, self._lots_for = blake2b(key.encode()).digest(), place
        luck, first = 0.0, number % LOTS_A_HASH * 6
        for at in range(first, first + 6):
            luck = (luck + self._lots[at]) / 256.0
        return start + int(luck * (end - start))

    def _dealt(self, seat: Any, count: int) -> None:
        """The last so many draws went into this seat's hand. Only a match's log cares."""

    def _go_on_from(self, other: Chance) -> None:
        """Called by the kit, to continue a game on another line."""
        self._turn, self._lots_for = other._turn, ""
        self._rolls = dict(other._rolls)
        self._reshuffles, self._lots_drawn = dict(other._reshuffles), dict(other._lots_drawn)
        self._pieces, self._orders = dict(other._pieces), {}
        if other._own_pieces:
            other._own_pieces = set()

    def _next(self, stream: str) -> int:
        turn = self._turn
        number = self._rolls.get(turn, 0)
        self._rolls[turn] = number + 1
        return keyed(f"{self._prefix}{stream}/{turn[0]}/{turn[1]}/{number}")

    def _rank(self, items: Sequence[T], bag: str, shuffle: int) -> list[int]:
        known: dict[object, Any] = self._ranks.setdefault((bag, shuffle), {})
        prefix = f"{self._prefix}{bag}/{shuffle}/"
        ranks: list[Any] = []  # Any, or compiled code would unpack each number and make it anew
        for item in items:
            rank: Any = known.get(item)
            if rank is None:
                rank = known[item] = keyed(f"{prefix}{item}")
            ranks.append(rank)
        return ranks

    def _top(self, items: Sequence[T], bag: str, shuffle: int) -> T:
        ranks = self._rank(items, bag, shuffle)
        return items[ranks.index(min(ranks))]

    def _shuffled(self, items: Sequence[T], bag: str, shuffle: int) -> list[T]:
        ranks = self._rank(items, bag, shuffle)
        return [items[at] for at in sorted(range(len(items)), key=ranks.__getitem__)]

    def _outcome(self, drawn: T, possible: Sequence[T], source: str) -> T:
        return drawn

    def _begin(self, seat: int, round: int) -> None:
        """Called by the kit before each move."""
        if round != self._turn[1]:
            self._rolls = {}
            if self._reshuffles:
                self._reshuffles = {}
            if self._lots_drawn:
                self._lots_drawn, self._lots_for = {}, ""
        self._turn = (seat, round)


class Luck(Chance):
    """A bot's own chance, which tells it nothing about the game's."""

    def __init__(self, seed: int = 0, index: int = 0) -> None:
        super().__init__(seed, index)
        # Hashed, so that the seed of the game is not there to be read.
        self._prefix = f"{keyed(f'bots/{seed}/{index}')}/"
        self._decision = 0
        self._made = 0  # the seat's moves so far in the game
        self._first = -1
        self._stream: Random | None = None
        self._memories: dict[tuple[int, int], Any] = {}  # see `bot.seated`

    def random(self) -> float:
        """A number from 0 up to 1."""
        # Most decisions need one number or none, and a hash is far cheaper than seeding Random.
        if self._first < 0:
            self._first = keyed(f"{self._prefix}{self._turn[0]}/{self._turn[1]}/{self._decision}")
            return self._first / SPAN
        if self._stream is None:
            self._stream = Random(self._first)
        return self._stream.random()

    def _draw_for_piece(self, items: list[Any], name: str, shuffle: int) -> tuple[int, bool]:
        return int(self.random() * len(items)), len(set(map(str, items))) < len(items)

    def _lot(self, cards: list[Any], start: int, end: int, place: str) -> int:
        return start + int(self.random() * (end - start))

    def _next(self, stream: str) -> int:
        return int(self.random() * SPAN)

    def _rank(self, items: Sequence[T], bag: str, shuffle: int) -> list[int]:
        return [self._next(bag) for _ in items]

    def _top(self, items: Sequence[T], bag: str, shuffle: int) -> T:
        return items[int(self.random() * len(items))]

    def _decide(self, seat: int, round: int, decision: int, made: int = 0) -> None:
        """Called by the kit before each decision."""
        self._turn = (seat, round)
        self._decision = decision
        self._made = made
        self._first = -1
        self._stream = None


class Audited(Chance):
    """For `pt.check`: notes each bag from which a bare call draws in an order that is spent."""

    def __init__(self, seed: int, index: int) -> None:
        super().__init__(seed, index)
        self._keeps_orders = False
        self.spent: list[str] = []
        self._audits: dict[tuple[str, int], Rankings] = {}

    def draw(self, items: Sequence[T], bag: str = "bag", shuffle: int = 0) -> T:
        drawn = super().draw(items, bag, shuffle)
        self._audit(items, bag, shuffle, [drawn])
        return drawn

    def sample(self, items: Sequence[T], count: int, bag: str = "bag", shuffle: int = 0) -> list[T]:
        drawn = super().sample(items, count, bag, shuffle)
        self._audit(items, bag, shuffle, drawn)
        return drawn

    def _audit(self, items: Sequence[T], bag: str, shuffle: int, drawn: list[T]) -> None:
        rankings = self._audits.setdefault((bag, shuffle), Rankings())
        if len(items) > 1 and not rankings.is_fair(items, 0):
            self.spent.append(bag)
        rankings.note(list(items), 0, list(drawn))


def rewind(chance: Chance) -> None:
    """Count the rolls from 0 again, so that another line of play meets the same ones."""
    chance._begin(-1, -1)
    if chance._pieces:
        chance._pieces, chance._own_pieces, chance._orders = {}, set(), {}


class Moment(NamedTuple):
    """Which decision a bot is making."""

    round: int
    made: int  # the seat's moves so far


def moment_of(luck: Luck) -> Moment:
    return Moment(luck._turn[1], luck._made)
