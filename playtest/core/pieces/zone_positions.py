"""Zones as JSON data and back. A person can type the cards, and leave out the `memory`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..errors import RulesError, brief
from ..state.number_keys import as_key, original_key
from ..state.position import Field
from .declaring import MAX_CARDS, as_card
from .imagining import sort_loose
from .knowledge import Knowledge
from .piles import KNOWN, Pile, in_order, own
from .typed_cards import settle


def zones_position(piles: list[Pile], viewer: int, unseen: dict[int, list[Any]]) -> dict[str, Any]:
    position: dict[str, Any] = {}
    memory: dict[str, Any] = {}
    for pile in piles:
        plan = pile.plan
        cards = list(pile.cards) if pile.stock is None else _named(pile.stock)
        if plan.owner is None:
            position[plan.name] = cards
        else:
            position.setdefault(plan.name, []).append(cards)
        if remembered := _memory(pile, viewer):
            memory[plan.label] = remembered
    if memory:
        position["memory"] = memory
    if unseen:
        position["unseen"] = {str(pool): list(cards) for pool, cards in sorted(unseen.items())}
    return position


def _named(stock: dict[Any, int]) -> dict[str, int]:
    return {as_key(card): count for card, count in stock.items()}


def _memory(pile: Pile, viewer: int) -> dict[str, Any]:
    """Which cards are shuffled, and for each seat the pool of each card, or the one of them all."""
    memory: dict[str, Any] = {}
    if pile.plan.ordered and pile.cards and (pile.end or not pile.plan.viewers):
        memory["shuffled"] = [pile.start, pile.end]
    seats = range(pile.plan.seats) if viewer < 0 else [viewer]
    if pile.cards and not all(pile.plan.is_seen_by(seat) for seat in seats):
        pools = [[mark[seat] for mark in pile.marks] for seat in seats]
        memory["pools"] = [each[0] if len(set(each)) == 1 else each for each in pools]
    if pile.lacks:
        memory["lacks"] = in_order(list(pile.lacks))
    return memory


def fill_zones(table: Knowledge, data: Any, where: str) -> None:
    names = dict.fromkeys(pile.plan.name for pile in table.piles)
    position = Field(data, where).only(*names, "memory")
    memory = position["memory"].only(*(pile.plan.label for pile in table.piles))
    piles = [own(table.piles, at) for at in range(len(table.piles))]
    typed = [pile for pile in piles if position[pile.plan.name].given]
    was = [pile.copy() for pile in typed]
    for pile in piles:
        plan, given = pile.plan, position[pile.plan.name]
        if given.given:
            its = given if plan.owner is None else given.per_seat(plan.seats)[plan.owner]
            if pile.stock is not None:
                pile.set_stock(_stock(its, pile.stock))
            else:
                _fill_pile(pile, [_card(each) for each in its.each()], memory[plan.label])
    if len(typed) < len(piles):
        settle(was, typed, [pile for pile in piles if pile not in typed], where)
    for seat in range(len(table.last_pools)):
        pools = [mark[seat] for pile in table.piles for mark in pile.marks]
        table.last_pools[seat] = max(pools, default=KNOWN)


def _card(field: Field) -> Any:
    try:
        return as_card(original_key(field.value))
    except RulesError:
        raise field.refuse(f"{brief(field.value)} is not the id of a card.") from None


def _stock(field: Field, before: Mapping[Any, int]) -> dict[Any, int]:
    ids = {str(card): card for card in before}  # JSON has made every key text
    counts = {
        ids.get(str(key.value), _card(key)): count.whole(None, 0, MAX_CARDS)
        for key, count in field.pairs()
    }
    return {**dict.fromkeys(before, 0), **counts}


def _fill_pile(pile: Pile, cards: list[Any], memory: Field) -> None:
    """Where the memory does not fit the cards, a seat knows no more of them than at set-up."""
    plan, size = pile.plan, len(cards)
    if size > MAX_CARDS:
        raise memory.refuse(f"a zone cannot have more than {MAX_CARDS:,} cards.")
    pools = []
    for seat, given in enumerate(
        memory.only("shuffled", "pools", "lacks")["pools"].per_seat(plan.seats)
    ):
        usual = max([mark[seat] for mark in pile.marks], default=KNOWN) or 1
        if plan.is_seen_by(seat):
            pools.append([KNOWN] * size)
        elif not isinstance(given.value, list):
            pools.append([given.whole(usual)] * size)
        elif len(given.value) == size:
            pools.append([each.whole() for each in given.each()])
        else:
            pools.append([usual] * size)
    shuffled = [each.whole() for each in memory["shuffled"].each()]
    if not plan.ordered:
        shuffled = [0, size]
    elif len(shuffled) != 2 or not shuffled[0] <= shuffled[1] <= size:
        shuffled = [0, 0 if plan.viewers else size]
    pile.cards, pile.marks, pile.even = cards, list(zip(*pools, strict=True)), False
    pile.start, pile.end = shuffled if shuffled[0] < shuffled[1] else (0, 0)
    pile.lacks = frozenset([_card(each) for each in memory["lacks"].each()]) - set(cards)
    sort_loose(pile)
