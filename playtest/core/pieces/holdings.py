"""How many of each card a seat has in all its zones. Scores ask often, so the count is kept."""

from __future__ import annotations

from typing import Any

from .piles import HIDDEN, KNOWN, Pile, in_order


class Holdings:
    def __init__(self) -> None:
        self._by_seat: dict[int, dict[Any, int]] | None = None

    def of(self, seat: int, piles: list[Pile]) -> dict[Any, int]:
        """By id, in the order of the ids."""
        if self._by_seat is None:
            self._by_seat = {}
        counts = self._by_seat.get(seat)
        if counts is None:
            cards: list[Any] = []
            for pile in piles:
                if pile.plan.owner == seat:
                    cards.extend(pile.listed())
            counts = self._by_seat[seat] = counted(in_order(cards))
        return counts.copy()

    def moved(self, card: Any, origin: Pile, goal: Pile) -> None:
        if self._by_seat is not None and origin.plan.owner != goal.plan.owner:
            self._add(self._by_seat, origin.plan.owner, card, -1)
            self._add(self._by_seat, goal.plan.owner, card, 1)

    def mixed(self, one: Pile, other: Pile) -> None:
        """Many cards have moved between these two."""
        if one.plan.owner != other.plan.owner:
            self.forget()

    def forget(self) -> None:
        self._by_seat = None

    def _add(self, by_seat: dict[int, Any], seat: int | None, card: Any, copies: int) -> None:
        if seat is not None and seat in by_seat:
            before = by_seat[seat].get(card, 0)
            if before and before + copies:
                by_seat[seat][card] = before + copies
            else:  # an id comes or goes, so the order is made anew
                del by_seat[seat]


def as_observed(
    seat: int, piles: list[Pile], viewer: int, unseen: dict[int, list[Any]]
) -> dict[Any, int]:
    """A pool that lies wholly in the seat's zones is known, if not card by card."""
    cards: list[Any] = []
    places: dict[int, int] = {}  # by pool
    for pile in piles:
        if pile.plan.owner != seat:
            continue
        if pile.plan.is_open:
            cards.extend(pile.listed())
            continue
        for at, mark in enumerate(pile.marks):
            if mark[viewer] == KNOWN:
                cards.append(pile.cards[at])
            else:
                places[mark[viewer]] = places.get(mark[viewer], 0) + 1
    for pool, count in places.items():
        cards.extend(unseen[pool] if len(unseen[pool]) == count else [HIDDEN] * count)
    return counted(in_order(cards))


def counted(cards: list[Any]) -> dict[Any, int]:
    counts: dict[Any, int] = {}
    for card in cards:
        counts[card] = counts.get(card, 0) + 1
    return counts
