"""Bags and decks. Compiled, they stay ordinary classes, whose fields users may set as they like."""

from __future__ import annotations

from collections.abc import Iterable
from operator import index
from typing import Any

from mypy_extensions import mypyc_attr

from ..chance import Chance
from ..errors import RulesError, brief
from .piles import HIDDEN
from .secrets import Secret


def _by_name(items: list[Any]) -> list[Any]:
    if all(type(item) is str for item in items):
        return sorted(items)  # the same order, sooner
    return sorted(items, key=str)


def _take(bag: Any, chance: Chance) -> Any:
    items, shuffles = bag.items, bag.shuffles
    if not items:
        return None
    listed = items if type(items) is list else list(items)
    at, alike = chance._draw_for_piece(listed, str(bag.name), index(shuffles))
    if alike:  # like items are told apart only by their count, so each draw starts afresh
        bag.shuffles = shuffles + 1
    return items.pop(at)


@mypyc_attr(native_class=False)
class Bag:
    """Things to draw at random: text or numbers, which may repeat. It has no order to peek at.

    Each new bag is a new shuffle. Names keep the luck of two bags apart when a rule changes.
    """

    def __init__(self, items: Iterable[Any], *, name: Any = "bag") -> None:
        self.name = name
        self.items: Any = _by_name(list(items))
        self.shuffles: Any = 0

    def __len__(self) -> int:
        return len(self.items)

    def draw(self, chance: Chance) -> Any:
        """Take one out, or `None` if there is none."""
        return _take(self, chance)

    def put(self, *items: Any) -> None:
        """Put these in, and shake."""
        self.items = _by_name([*self.items, *items])
        self.shuffles += 1


@mypyc_attr(native_class=False)
class Deck(Bag, Secret):
    """A face-down deck, a face-up discard pile, and a secret hand for each of `hands` seats.

    In a seat's observation the other hands and the deck are `"?"`s, and `unseen` lists them all.
    """

    def __init__(self, cards: Iterable[Any], *, hands: Any = 0, name: Any = "deck") -> None:
        super().__init__(cards, name=name)
        self.hands: Any = [[] for _ in range(hands)]
        self.discards: Any = []
        self.unseen: Any = []

    def draw(self, chance: Chance) -> Any:
        """Take the top card. An empty deck first takes back its discards. `None` if all are out."""
        if not self.items and self.discards:
            self.put(*self.discards)
            self.discards = []
        return _take(self, chance)

    def deal(self, seat: Any, chance: Chance, count: Any = 1) -> list[Any]:
        """Draw into a hand, as many of `count` as there are. Returns them."""
        drawn = [self.draw(chance) for _ in range(index(count))]
        dealt = [card for card in drawn if card is not None]
        self.hands[seat] += dealt
        return dealt

    def discard(self, card: Any, *, seat: Any = None) -> None:
        """Put a card on the discard pile, out of a seat's hand if one is given."""
        if seat is not None:
            if card not in self.hands[seat]:
                raise RulesError(f"Seat {seat} has no card {brief(card)} to discard.")
            self.hands[seat].remove(card)
        self.discards.append(card)

    def _hide(self, seat: Any) -> None:
        others = [hand for at, hand in enumerate(self.hands) if at != seat]
        if others and not self.unseen:
            unseen: list[Any] = []
            for pile in [self.items, *others]:
                unseen.extend(pile)
                pile[:] = [HIDDEN] * len(pile)
            self.unseen = _by_name(unseen)

    def _guess(self, chance: Chance) -> None:
        if self.unseen:
            pool, self.unseen = self.unseen, []
            for hand in self.hands:
                for at, card in enumerate(hand):
                    if card == HIDDEN:
                        hand[at] = pool.pop(chance.pick(range(len(pool))))
            self.items = pool
