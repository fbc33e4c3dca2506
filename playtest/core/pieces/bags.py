"""Bags and decks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief
from .dealing import by_name, hide_hands, take_from_deck, take_one, take_several
from .piles import HIDDEN
from .secret import Secret


class Bag:
    """Things to draw at random: text or numbers, which may repeat. It has no order to peek at.

    Names keep the luck of two bags apart when a rule changes.
    """

    def __init__(self, items: Iterable[Any], *, name: str = "bag") -> None:
        self.name = name
        self.items = by_name(list(items))
        self.shuffles = 0

    def __len__(self) -> int:
        return len(self.items)

    def draw(self, chance: Chance) -> Any:
        """Take one out, or `None` if there is none."""
        return take_one(self, chance)

    def put(self, *items: Any) -> None:
        """Put these in, and shake."""
        self.items = by_name([*self.items, *items])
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
        return take_from_deck(self, chance)

    def deal(self, seat: int, chance: Chance, count: int = 1) -> list[Any]:
        """Draw into a hand, as many of `count` as there are. Returns them."""
        dealt = take_several(self.draw, chance, count)
        self.hands[seat] += dealt
        if len(self.hands) > 1:
            chance._dealt(seat, len(dealt))
        return dealt

    def discard(self, card: Any, *, seat: int | None = None) -> None:
        """Put a card on the discard pile, out of a seat's hand if one is given."""
        if seat is not None:
            if card not in self.hands[seat]:
                raise RulesError(f"Seat {seat} has no card {brief(card)} to discard.")
            self.hands[seat].remove(card)
        self.discards.append(card)

    def _hide(self, seat: int) -> None:
        hide_hands(self, seat)

    def _guess(self, chance: Chance) -> None:
        if self.unseen:
            pool, self.unseen = self.unseen, []
            for hand in self.hands:
                for at, card in enumerate(hand):
                    if card == HIDDEN:
                        hand[at] = pool.pop(chance.pick(range(len(pool))))
            self.items = pool
