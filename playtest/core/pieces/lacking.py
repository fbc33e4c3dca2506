"""Imagined deals in which no pile has a card that it is known to lack."""

from __future__ import annotations

from typing import Any, Final

from ..chance.chance import Chance
from .piles import Pile

STIRS: Final = 12  # for each card


def deal_around(cards: list[Any], piles: list[Pile], chance: Chance) -> list[Any]:
    """The cards in an order in which each may go to the pile at the same place in `piles`.

    From one such deal, cards change hands in rings by lot wherever that is allowed. A ring is as
    likely as the one that undoes it, so every possible deal becomes as likely as any other.
    """
    dealt = [cards.pop(_below(len(cards), chance)) for _ in piles]
    is_possible = True
    for at in range(len(dealt)):
        if dealt[at] in piles[at].lacks:
            is_possible = False
            _mend(dealt, piles, at)
    if is_possible:
        return dealt
    holders = len({id(pile) for pile in piles})
    for _ in range(STIRS * len(dealt)):
        size = 2 if holders < 3 or _below(4, chance) else 3 + _below(holders - 2, chance)
        ring = [_below(len(dealt), chance) for _ in range(size)]
        if _may_pass_on(dealt, piles, ring):
            _pass_on(dealt, ring)
    return dealt


def _below(count: int, chance: Chance) -> int:
    return int(chance._luck_at("imagined") * count)


def _may_pass_on(dealt: list[Any], piles: list[Pile], ring: list[int]) -> bool:
    for step in range(len(ring)):
        if dealt[ring[step - 1]] in piles[ring[step]].lacks:
            return False
    return len(set(ring)) == len(ring)


def _pass_on(dealt: list[Any], ring: list[int]) -> None:
    card = dealt[ring[-1]]
    for at in ring:
        dealt[at], card = card, dealt[at]


def _mend(dealt: list[Any], piles: list[Pile], start: int) -> None:
    """Find a ring that gives this place a card that it may have, and spoils no other place."""
    rings, seen = [[start]], {start}
    while rings:
        ring = rings.pop(0)
        card = dealt[ring[-1]]
        if len(ring) > 1 and card not in piles[start].lacks:
            _pass_on(dealt, ring)
            return
        for at in range(len(dealt)):
            is_spoilt = dealt[at] in piles[at].lacks and at > start
            if at not in seen and (is_spoilt or card not in piles[at].lacks):
                seen.add(at)
                rings.append([*ring, at])
