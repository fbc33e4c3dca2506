"""Turning cards face down for one seat, and dealing them again as that seat might imagine them."""

from __future__ import annotations

from typing import Any, Final

from ..chance.chance import Chance
from .knowledge import loose_pools
from .lacking import deal_around
from .piles import HIDDEN, KNOWN, Mark, Pile, PilePlan, in_order, own, seen_by, with_pool

# What another seat has been shown can itself be a secret, so an observation holds none of it. In an
# imagined deal the other seats know the zones that they see, and take the rest for one pool.
ALL_THE_REST: Final = 1
_FACE_DOWN: Final = [HIDDEN]


def hide_from(piles: list[Pile], seat: int) -> dict[int, list[Any]]:
    """Returns the cards of each pool."""
    unseen: dict[int, list[Any]] = {}
    unsorted: set[int] = set()
    for number, pile in enumerate(piles):
        size = len(pile.cards)
        if pile.plan.is_open or not size:
            continue
        pool, is_loose = pile.marks[0][seat], pile.end - pile.start == size
        if not (pile.even and is_loose) and not _is_one_pool(pile, seat):
            _hide_mixed(own(piles, number), seat, [mark[seat] for mark in pile.marks], unseen)
            unsorted.update(unseen)
            continue
        cards = pile.cards
        faces = cards.copy() if pool == KNOWN else _FACE_DOWN * size
        seen = Pile(pile.plan, faces, [_mark(pile.plan, seat, pool)] * size)
        seen.start, seen.end, seen.lacks = pile.start, pile.end, pile.lacks
        seen.even = pool != KNOWN or pile.plan.is_seen_by(seat)
        piles[number] = seen
        if pool != KNOWN:
            if pool in unseen or not is_loose:
                unsorted.add(pool)
            unseen[pool] = unseen[pool] + cards if pool in unseen else cards.copy()
    for pool in unsorted:
        unseen[pool] = in_order(unseen[pool])
    return unseen


def forget_secrets(piles: list[Pile]) -> int:
    """Leave seat 0 knowing only what every seat knows. Returns the last of its new pools.

    Cards are in one pool if any seat has them in one, or if they lie loose together.
    """
    groups: list[set[object]] = []
    for number, pile in enumerate(piles):
        for at, mark in enumerate(pile.marks):
            group = _pools_in(mark)
            if group and pile.is_loose(at):
                group.add(number)
            if group:
                joined = group.union(*[each for each in groups if each & group])
                groups = [*[each for each in groups if not each & group], joined]
    pools: dict[int, int] = {}  # by group, numbered as they come, which tells nothing
    for number in range(len(piles)):
        if not piles[number].plan.is_open:
            pile = own(piles, number)
            for at, mark in enumerate(pile.marks):
                for place, group in enumerate(groups):
                    if group & _pools_in(mark):
                        pile.marks[at] = with_pool(mark, 0, pools.setdefault(place, len(pools) + 1))
            pile.even = False
    return len(pools)


def _pools_in(mark: Mark) -> set[object]:
    return {(seat, pool) for seat, pool in enumerate(mark) if pool != KNOWN}


def _is_one_pool(pile: Pile, seat: int) -> bool:
    return all(mark[seat] == pile.marks[0][seat] for mark in pile.marks)


def _hide_mixed(pile: Pile, seat: int, pools: list[int], unseen: dict[int, list[Any]]) -> None:
    """Among loose cards the known ones come first, or their places would tell of the others."""
    order = list(range(pile.start))
    for pool in loose_pools(pile, seat):
        order += [at for at in range(pile.start, pile.end) if pools[at] == pool]
    order += range(pile.end, len(pools))
    for at in order:
        if pools[at] != KNOWN:
            unseen.setdefault(pools[at], []).append(pile.cards[at])
    pile.cards = [pile.cards[at] if pools[at] == KNOWN else HIDDEN for at in order]
    pile.marks = [_mark(pile.plan, seat, pools[at]) for at in order]
    pile.even = False


def _mark(plan: PilePlan, seat: int, pool: int) -> Mark:
    mark = plan.observed.get(seat)
    if mark is None or mark[seat] != pool:
        pools = [KNOWN if plan.is_seen_by(other) else ALL_THE_REST for other in range(plan.seats)]
        pools[seat] = pool
        mark = plan.observed[seat] = tuple(pools)
    return mark


def deal_again(piles: list[Pile], seat: int, unseen: dict[int, list[Any]], chance: Chance) -> None:
    """Every way to share out a pool among its places is as likely as any other."""
    left = {pool: cards.copy() for pool, cards in unseen.items()}
    # The largest pile comes last, and often takes what is left of its pool with no luck spent.
    hidden = [(len(pile.cards), at) for at, pile in enumerate(piles) if HIDDEN in pile.cards]
    hidden.sort()
    in_turn = _around_lacks(left, [piles[at] for _, at in hidden], seat, chance)
    for size, number in hidden:
        pile = own(piles, number)
        first = pile.marks[0][seat]
        if not in_turn and pile.even and pile.end - pile.start == size and len(left[first]) == size:
            pile.cards = left.pop(first)
        else:
            for at in range(size):
                if pile.marks[at][seat] != KNOWN:
                    cards = left[pile.marks[at][seat]]
                    pile.cards[at] = cards.pop(0 if in_turn else chance.pick(range(len(cards))))
            sort_loose(pile)
        if pile.plan.is_seen_by(seat):  # and yet hidden, so this was a watcher's observation
            pile.marks = [seen_by(mark, 1 << seat) for mark in pile.marks]


def _around_lacks(left: dict[int, list[Any]], piles: list[Pile], seat: int, chance: Chance) -> bool:
    """If some pile is known to lack cards, put each pool in the order in which to deal it."""
    if not any([pile.lacks for pile in piles]):
        return False
    for pool in sorted(left):
        places = [pile for pile in piles for mark in pile.marks if mark[seat] == pool]
        left[pool] = deal_around(left[pool], places, chance)
    return True


def sort_loose(pile: Pile) -> None:
    start, end = pile.start, pile.end
    cards, marks = pile.cards[start:end], pile.marks[start:end]
    if marks and marks.count(marks[0]) == len(marks):
        pile.cards[start:end] = in_order(cards)
    else:
        keyed = sorted([(isinstance(card, str), card, at) for at, card in enumerate(cards)])
        pile.cards[start:end] = [card for _, card, _ in keyed]
        pile.marks[start:end] = [marks[at] for _, _, at in keyed]
