"""When a position gives only some zones, its cards come out of the others, and none is lost."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ..errors import ContentError, brief, suggest
from .imagining import ALL_THE_REST, sort_loose
from .piles import KNOWN, Pile


def settle(was: list[Pile], typed: list[Pile], others: list[Pile], where: str) -> None:
    """`was` are the `typed` piles as set-up had left them."""
    known = {str(card) for pile in [*was, *others] for card in pile.stock or pile.cards}
    for card in _cards(typed):
        if str(card) not in known and (hint := suggest(card, known)).endswith("?"):
            said = f"{where}: no zone starts with a card {brief(card)}.{hint}"
            raise ContentError(f"{said} If it is meant, give the cards of every zone.")
    # A seat with a deck of its own trades with that. All the rest trade with the table.
    apart = {pile.plan.owner for pile in others if not pile.plan.viewers} - {None}

    def side(pile: Pile) -> int | None:
        return pile.plan.owner if pile.plan.owner in apart else None

    for seat in dict.fromkeys(map(side, typed)):
        dealt, now = (_cards([p for p in piles if side(p) == seat]) for piles in (was, typed))
        near = [pile for pile in others if side(pile) in (seat, None)]
        near.sort(key=lambda p: (side(p) != seat, bool(p.plan.viewers), -len(p.cards)))
        spare = list((dealt - now).elements())
        for card in (now - dealt).elements():
            _take(card, near, spare)
        for card in spare if near and not near[0].plan.viewers else ():
            _shuffle_in(near[0], card)
    for pile in others:
        sort_loose(pile)


def _cards(piles: list[Pile]) -> Counter[Any]:
    return Counter(card for pile in piles for card in pile.listed())


def _take(card: Any, piles: list[Pile], spare: list[Any]) -> None:
    """A pile gets another card in its place, as long as there is one to give it."""
    for pile in piles:
        if pile.stock is not None and pile.stock.get(card):
            pile.restock(card, -1)
            return
        if card in pile.cards:
            at, deck = pile.find(card), piles[0]
            if spare and pile is not deck:
                pile.cards[at] = spare.pop()
            elif pile is not deck and deck.cards and not deck.plan.viewers:
                pile.cards[at] = deck.cards[0]
                deck.pop(0)
            else:
                pile.pop(at)
            return


def _shuffle_in(pile: Pile, card: Any) -> None:
    seats = range(pile.plan.seats)
    unseen = tuple(KNOWN if pile.plan.is_seen_by(seat) else ALL_THE_REST for seat in seats)
    pile.add_loose(card, pile.marks[pile.start] if pile.end else unseen)
