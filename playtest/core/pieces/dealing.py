"""The work of `Bag` and `Deck`, compiled. They stay plain classes, which users extend."""

from __future__ import annotations

from operator import index
from typing import Any

from ..chance.chance import Chance
from .piles import HIDDEN


def by_name(items: list[Any]) -> list[Any]:
    if all(type(item) is str for item in items):
        return sorted(items)  # the same order, sooner
    return sorted(items, key=str)


def take_one(bag: Any, chance: Chance) -> Any:
    items = bag.items
    if not items:
        return None
    return items.pop(chance._from_bag(bag, items if type(items) is list else list(items)))


def take_from_deck(deck: Any, chance: Chance) -> Any:
    if not deck.items and deck.discards:
        deck.put(*deck.discards)
        deck.discards = []
    return take_one(deck, chance)


def take_several(draw: Any, chance: Chance, count: Any) -> list[Any]:
    drawn = [draw(chance) for _ in range(index(count))]
    return [card for card in drawn if card is not None]


def hide_hands(deck: Any, seat: Any) -> None:
    others = [hand for at, hand in enumerate(deck.hands) if at != seat]
    deck.shuffles = 0  # which tells whether the deck has held copies
    if others and not deck.unseen:
        unseen: list[Any] = []
        for pile in [deck.items, *others]:
            unseen.extend(pile)
            pile[:] = [HIDDEN] * len(pile)
        deck.unseen = by_name(unseen)
