"""Chance, keyed and outside the state.

A draw depends on the seed, the game's index, a stream and a key, and on nothing drawn elsewhere.
Two variants of a game therefore meet the same luck, whatever their players do.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Final, NamedTuple, TypeVar

from ..errors import RulesError
from .dice import Die, die_named
from .shuffle import Shuffle, numbered

T = TypeVar("T")

BITS: Final = 53
SPAN: Final = 9007199254740992.0  # 2 ** BITS: every draw is exact as a float
LOTS_A_HASH: Final = 10  # of 48 bits each


def keyed(key: str) -> int:
    """53 bits that depend on the key alone."""
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "little") >> 11


class Chance:
    """What the rules are handed for dice, lots and bags."""

    def __init__(self, seed: int = 0, index: int = 0) -> None:
        self._prefix = f"{seed}/{index}/"
        self._turn = (-1, 0)
        self._rolls: dict[tuple[int, int], int] = {}
        # By name. Bags may have one name, and are then told apart by their items.
        self._shuffles: dict[str, list[Shuffle]] = {}
        self._first_shuffles: dict[str, Shuffle] = {}  # as made; each line of a search needs them
        self._reshuffles: dict[tuple[str, int], int] = {}  # this round, by bag and seat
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
        """One of the items, out of a bag. The caller then removes it, or it is back in the bag.

        Items are ids, which may repeat. A name for each `bag`, and a `shuffle` that counts how
        often it has been filled again, help two variants of a game to meet the same luck.
        """
        if not items:
            raise RulesError(f'chance.draw() was given an empty "{bag}".')
        return self._sample(items, 1, bag, shuffle)[0]

    def sample(self, items: Sequence[T], count: int, bag: str = "bag", shuffle: int = 0) -> list[T]:
        """The next `count` items out of a bag, as that many draws would give them."""
        if count > len(items):
            raise RulesError(f'chance.sample() cannot take {count} of the {len(items)} in "{bag}".')
        return self._sample(items, count, bag, shuffle)

    def peek(
        self, items: Sequence[T], count: int = 1, bag: str = "bag", shuffle: int = 0
    ) -> list[T]:
        """The next `count` items of a bag, or as many as it has, without drawing them.

        They stay next until an item goes into the bag, or `shuffle` changes.
        """
        if not items:
            return []
        real = self._shuffle_of(list(items), bag, shuffle)
        trial = real.copy()
        seen = [self._take(trial, bag) for _ in range(min(count, len(items)))]
        real.order = trial.order  # which differs if they were forced
        return seen

    def _sample(self, items: Sequence[T], count: int, bag: str, number: int) -> list[T]:
        if count <= 0:
            return []
        shuffle = self._shuffle_of(list(items), bag, number)
        return [self._take(shuffle, bag) for _ in range(count)]

    def _take(self, shuffle: Shuffle, bag: str) -> Any:
        items, at = shuffle.items, shuffle.top()
        drawn = self._outcome(items[at], items, bag)
        shuffle.take(at if drawn is items[at] else items.index(drawn))
        return drawn

    def _from_bag(self, bag: Any, items: list[Any]) -> int:
        """Which of the items of a `Bag` or a `Deck` comes next: they are drawn as a zone's are."""
        return self._lot(items, 0, len(items), str(bag.name))

    def _shuffle_of(self, items: list[Any], bag: str, number: int) -> Shuffle:
        shuffle = self._own_shuffle(bag, items[0])
        if shuffle is None or shuffle.number != number or not shuffle.goes_on_with(items):
            shuffle = self._shuffle_anew(items, bag, number)
        shuffle.items = items  # those that it had may be of an earlier copy of the state
        return shuffle

    def _own_shuffle(self, bag: str, item: Any) -> Shuffle | None:
        """Of the bag that has held this item, ready to be changed."""
        shuffles, id = self._shuffles.get(bag, []), str(item)
        for at, shuffle in enumerate(shuffles):
            if id in shuffle.ids:
                if shuffle.shared:
                    shuffles[at] = shuffle.copy()
                return shuffles[at]
        return None

    def _shuffle_anew(self, items: list[Any], bag: str, number: int) -> Shuffle:
        if bag in self._shuffles:
            return self._new_shuffle(items, bag, number)
        first = self._first_shuffles.get(bag)
        if first is None or first.number != number or first.items != items:
            first = self._first_shuffles[bag] = self._new_shuffle(items, bag, number)
        shuffle = first.copy()
        self._shuffles[bag] = [shuffle]
        return shuffle

    def _new_shuffle(self, items: list[Any], bag: str, number: int) -> Shuffle:
        """It takes the place of each shuffle that had any of these items."""
        ids, shuffle, others, is_new = numbered(items), Shuffle(), [], True
        shuffle.ids = set(ids)
        shuffle.number = shuffle.highest = number
        for earlier in self._shuffles.get(bag, []):
            if earlier.ids.isdisjoint(ids):
                others.append(earlier)
            else:
                is_new = is_new and number > earlier.highest
                shuffle.highest = max(shuffle.highest, earlier.highest)
                shuffle.ids.update(earlier.ids)
        self._shuffles[bag] = [*others, shuffle]
        key = self._shuffle_key(bag, number, is_new)
        ranks: list[Any] = [keyed(key + id) for id in ids]
        shuffle.fill(items, sorted(range(len(items)), key=ranks.__getitem__))
        return shuffle

    def _shuffle_key(self, bag: str, number: int, is_new: bool) -> str:
        """By the shuffle's number if that is new to its items, or else as for a die."""
        if is_new:
            return f"{self._prefix}{bag}/{number}/"
        seat, round = self._turn
        earlier = self._reshuffles.get((bag, seat), 0)
        self._reshuffles[bag, seat] = earlier + 1
        return f"{self._prefix}{bag}/anew/{seat}/{round}/{earlier}/"

    def _lot(self, cards: list[Any], start: int, end: int, place: str) -> int:
        """Which of a zone's loose cards comes next. It costs the same however many there are."""
        return start + int(self._luck_at(place) * (end - start))

    def _from_supply(self, card: Any, listed: Callable[[], list[Any]], place: str) -> Any:
        return card

    def _order(self, cards: list[Any], place: str) -> list[Any] | None:
        """A zone's loose cards in an order by lot, the topmost first. `None` leaves them loose."""
        left = cards.copy()
        return [left.pop(int(self._luck_at(place) * len(left))) for _ in cards]

    def _luck_at(self, place: str) -> float:
        """Keyed by the place, the round, and the draw from that place within the round."""
        number = self._lots_drawn.get(place, 0)
        self._lots_drawn[place] = number + 1
        if place != self._lots_for or number % LOTS_A_HASH == 0:
            key = f"{self._prefix}zone/{place}/{self._turn[1]}/{number // LOTS_A_HASH}"
            self._lots, self._lots_for = blake2b(key.encode()).digest(), place
        luck, first = 0.0, number % LOTS_A_HASH * 6
        for at in range(first, first + 6):
            luck = (luck + self._lots[at]) / 256.0
        return luck

    def _dealt(self, seat: Any, count: int, rolls: bool = False) -> None:
        """Only this seat saw the last so many draws, or rolls. Only a match's log cares."""

    def _go_on_from(self, other: Chance) -> None:
        """Called by the kit, to continue a game on another line."""
        self._turn, self._lots_for = other._turn, ""
        self._rolls = dict(other._rolls)
        self._reshuffles, self._lots_drawn = dict(other._reshuffles), dict(other._lots_drawn)
        if self._prefix == other._prefix:  # under another seed, what is in a bag comes otherwise
            for bag, shuffles in other._shuffles.items():
                self._shuffles[bag] = shuffles.copy()
                for shuffle in shuffles:
                    shuffle.shared = True

    def _next(self, stream: str) -> int:
        turn = self._turn
        number = self._rolls.get(turn, 0)
        self._rolls[turn] = number + 1
        return keyed(f"{self._prefix}{stream}/{turn[0]}/{turn[1]}/{number}")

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

    def _luck_at(self, place: str) -> float:
        return self.random()

    def _next(self, stream: str) -> int:
        return int(self.random() * SPAN)

    def draw(self, items: Sequence[T], bag: str = "bag", shuffle: int = 0) -> T:
        if not items or bag in self._shuffles:
            return super().draw(items, bag, shuffle)
        return items[int(self.random() * len(items))]

    def _sample(self, items: Sequence[T], count: int, bag: str, number: int) -> list[T]:
        """Only a bag that has been peeked at needs an order that lasts."""
        if bag in self._shuffles:
            return super()._sample(items, count, bag, number)
        ranks: list[Any] = [self.random() for _ in items]
        order = sorted(range(len(items)), key=ranks.__getitem__)
        return [items[order[at]] for at in range(count)]

    def _shuffle_key(self, bag: str, number: int, is_new: bool) -> str:
        return f"{self._next(bag)}/"

    def _decide(self, seat: int, round: int, decision: int, made: int = 0) -> None:
        """Called by the kit before each decision."""
        self._turn = (seat, round)
        self._decision = decision
        self._made = made
        self._first = -1
        self._stream = None
        if self._shuffles:
            self._shuffles, self._first_shuffles = {}, {}


def rewind(chance: Chance) -> None:
    """Count the rolls from 0 again, so that another line of play meets the same ones."""
    chance._begin(-1, -1)
    chance._shuffles = {}


class Moment(NamedTuple):
    """Which decision a bot is making."""

    round: int
    made: int  # the seat's moves so far


def moment_of(luck: Luck) -> Moment:
    return Moment(luck._turn[1], luck._made)
