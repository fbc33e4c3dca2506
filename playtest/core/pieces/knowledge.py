"""How a seat's knowledge changes when a card leaves a pile that it cannot see.

Each step depends only on what the seat has been shown, never on which copy really moved. Where a
seat cannot tell two pools apart any more, they become one: it may forget, but is never wrong.
"""

from __future__ import annotations

from typing import Any

from .piles import KNOWN, Mark, Pile, own, with_pool


class Knowledge:
    """The piles of one table, and the last pool that each seat has been given."""

    def __init__(self, piles: list[Pile], last_pools: list[int]) -> None:
        self.piles = piles
        self.last_pools = last_pools

    def new_pool(self, seat: int) -> int:
        self.last_pools[seat] += 1
        return self.last_pools[seat]

    def single_out(self, pile: Pile, at: int, witnesses: int) -> None:
        """Before a card is taken out. The witnesses see its face; all see a card in a row go."""
        if pile.even or pile.plan.is_open or not pile.is_loose(at) or pile.end - pile.start == 1:
            return
        for seat in range(pile.plan.seats):
            if pile.plan.is_seen_by(seat):
                continue
            if witnesses >> seat & 1:
                self.recognise(pile, at, seat)
            else:
                self.blur(pile, seat)
        first = pile.marks[pile.start]
        alike = pile.marks[pile.start : pile.end].count(first) == pile.end - pile.start
        pile.even = alike and pile.is_blind(first)

    def blur(self, pile: Pile, seat: int) -> None:
        """The seat can no longer tell the loose cards apart."""
        pools = loose_pools(pile, seat)
        others = [pool for pool in pools if pool != KNOWN]
        pool = self.merge(seat, others) if others else self.new_pool(seat)
        if KNOWN in pools:
            for at in range(pile.start, pile.end):
                pile.marks[at] = with_pool(pile.marks[at], seat, pool)

    def recognise(self, pile: Pile, at: int, seat: int) -> None:
        """The seat sees this loose card. If it was sure of a copy here, this is that copy."""
        pools = loose_pools(pile, seat)
        if len(pools) == 1:
            return
        card = pile.cards[at]
        possible = [pool for pool in pools if pool != KNOWN and self._holds(seat, pool, card)]
        sure = [KNOWN, *[pool for pool in possible if self._lies_within(seat, pool, pile)]]
        for pool in sure:
            for other in range(pile.start, pile.end):
                if pile.marks[other][seat] == pool and pile.cards[other] == card:
                    pile.marks[other] = with_pool(pile.marks[other], seat, pile.marks[at][seat])
                    pile.marks[at] = with_pool(pile.marks[at], seat, pool)
                    return
        self.merge(seat, possible)

    def merge(self, seat: int, pools: list[int]) -> int:
        kept = min(pools)
        if len(pools) > 1:
            for number, pile in enumerate(self.piles):
                for at in range(len(pile.marks)):
                    if pile.marks[at][seat] in pools:
                        pile = own(self.piles, number)
                        pile.marks[at] = with_pool(pile.marks[at], seat, kept)
        return kept

    def shuffled_mark(self, pile: Pile) -> Mark:
        """A mark for the cards that were known until they were shuffled into this pile."""
        plan = pile.plan
        return tuple([KNOWN if plan.is_seen_by(s) else self.new_pool(s) for s in range(plan.seats)])

    def _holds(self, seat: int, pool: int, card: Any) -> bool:
        for pile in self.piles:
            for at in range(len(pile.marks)):
                if pile.marks[at][seat] == pool and pile.cards[at] == card:
                    return True
        return False

    def _lies_within(self, seat: int, pool: int, home: Pile) -> bool:
        for pile in self.piles:
            for at in range(len(pile.marks)):
                if pile.marks[at][seat] == pool and not (pile is home and pile.is_loose(at)):
                    return False
        return True


def loose_pools(pile: Pile, seat: int) -> list[int]:
    pools: list[int] = []
    for at in range(pile.start, pile.end):
        if pile.marks[at][seat] not in pools:
            pools.append(pile.marks[at][seat])
    pools.sort()
    return pools
