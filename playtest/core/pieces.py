"""Decks, bags and sealed choices. A state that holds them keeps its secrets with no more code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, Final

from .chance import Chance
from .errors import RulesError, brief
from .plain import fields_of

HIDDEN: Final = "?"  # what a seat sees in place of another's card or choice


class Secret:
    """A piece of which a seat knows only part."""

    def _hide(self, seat: int) -> None:
        raise NotImplementedError

    def _guess(self, chance: Chance) -> None:
        raise NotImplementedError


class Bag:
    """Things to draw at random: text or numbers, which may repeat. It has no order to peek at.

    Two bags of one game need different names, or they would share their luck.
    """

    def __init__(self, items: Iterable[Any], *, name: str = "bag") -> None:
        self.name = name
        self.items = sorted(items, key=str)
        self.shuffles = 0

    def __len__(self) -> int:
        return len(self.items)

    def draw(self, chance: Chance) -> Any:
        """Take one out, or `None` if there is none."""
        if not self.items:
            return None
        ids, copies = [], Counter[str]()
        for name in map(str, self.items):
            copies[name] += 1
            ids.append(name if copies[name] == 1 else f"{name} #{copies[name]}")
        drawn = chance.draw(ids, self.name, self.shuffles)
        # Like items are told apart only by their count, so each draw among them starts afresh.
        self.shuffles += len(copies) < len(ids)
        return self.items.pop(ids.index(drawn))

    def put(self, *items: Any) -> None:
        """Put these in, and shake."""
        self.items = sorted([*self.items, *items], key=str)
        self.shuffles += 1


class Deck(Bag, Secret):
    """A face-down deck, a face-up discard pile, and a secret hand for each of `hands` seats.

    In a seat's observation the other hands and the deck are `"?"`s, and `unseen` lists them all.
    """

    def __init__(self, cards: Iterable[Any], *, hands: int = 0, name: str = "deck") -> None:
        super().__init__(cards, name=name)
        self.hands: list[list[Any]] = [[] for _ in range(hands)]
        self.discards: list[Any] = []
        self.unseen: list[Any] = []

    def draw(self, chance: Chance) -> Any:
        """Take the top card. An empty deck first takes back its discards. `None` if all are out."""
        if not self.items and self.discards:
            self.put(*self.discards)
            self.discards = []
        return super().draw(chance)

    def deal(self, seat: int, chance: Chance, count: int = 1) -> list[Any]:
        """Draw into a hand, as many of `count` as there are. Returns them."""
        dealt = [card for _ in range(count) if (card := self.draw(chance)) is not None]
        self.hands[seat] += dealt
        return dealt

    def discard(self, card: Any, *, seat: int | None = None) -> None:
        """Put a card on the discard pile, out of a seat's hand if one is given."""
        if seat is not None:
            if card not in self.hands[seat]:
                raise RulesError(f"Seat {seat} has no card {brief(card)} to discard.")
            self.hands[seat].remove(card)
        self.discards.append(card)

    def _hide(self, seat: int) -> None:
        others = [hand for at, hand in enumerate(self.hands) if at != seat]
        if others and not self.unseen:
            piles = [self.items, *others]
            self.unseen = sorted((card for pile in piles for card in pile), key=str)
            for pile in piles:
                pile[:] = [HIDDEN] * len(pile)

    def _guess(self, chance: Chance) -> None:
        if self.unseen:
            pool, self.unseen = self.unseen, []
            for hand in self.hands:
                for at, card in enumerate(hand):
                    if card == HIDDEN:
                        hand[at] = pool.pop(chance.pick(range(len(pool))))
            self.items = pool


class Sealed(Secret):
    """A choice that each seat makes in turn, and that nobody sees until all are revealed."""

    def __init__(self, seats: int) -> None:
        self.choices: list[Any] = [None] * seats
        self.options: list[list[Any]] = [[] for _ in range(seats)]

    def choose(self, seat: int, choice: Any, *, among: Iterable[Any]) -> None:
        """`among` is what the others know the choice to be one of."""
        options = list(among)
        if choice not in options:
            raise RulesError(f"The sealed choice {brief(choice)} is not among {brief(options)}.")
        self.choices[seat], self.options[seat] = choice, options

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to choose."""
        return [seat for seat, options in enumerate(self.options) if not options]

    def reveal(self) -> list[Any]:
        """Every seat's choice. The piece is then ready for the next ones."""
        choices = self.choices
        self.choices, self.options = [None] * len(choices), [[] for _ in choices]
        return choices

    def _hide(self, seat: int) -> None:
        for at, options in enumerate(self.options):
            if options and at != seat:
                self.choices[at] = HIDDEN

    def _guess(self, chance: Chance) -> None:
        for at, choice in enumerate(self.choices):
            if choice == HIDDEN:
                self.choices[at] = chance.pick(self.options[at])


def secrets_in(value: Any, depth: int = 4) -> Iterator[Secret]:
    """The secret pieces in a state: among its fields, and in its lists, dicts and objects."""
    if isinstance(value, Secret):
        yield value
    elif depth:
        parts = value if isinstance(value, list | tuple) else (fields_of(value) or {}).values()
        for part in parts:
            if not (part is None or isinstance(part, int | str | float | type)):
                yield from secrets_in(part, depth - 1)


def hide(state: Any, seat: int) -> Any:
    for secret in secrets_in(state):
        secret._hide(seat)
    return state


def guess(observation: Any, chance: Chance) -> Any:
    for secret in secrets_in(observation):
        secret._guess(chance)
    return observation


def sealed_count(state: Any) -> int:
    """How many choices lie sealed."""
    pieces = [piece for piece in secrets_in(state) if isinstance(piece, Sealed)]
    return sum(len(piece.choices) - len(piece.waiting) for piece in pieces)
