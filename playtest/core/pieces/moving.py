"""Taking cards out of piles and laying them down, with the seats' knowledge kept true."""

from __future__ import annotations

from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief
from .declaring import as_card
from .handed import chance_in_hand
from .imagining import sort_loose
from .knowledge import Knowledge, loose_pools
from .piles import HIDDEN, KNOWN, NOTHING, Mark, Pile, seen_by
from .running_totals import RunningTotals


def _absent(pile: Pile, card: Any) -> RulesError:
    return RulesError(f"There is no card {brief(card)} in the {pile.plan.label}.")


def take(table: Knowledge, pile: Pile, card: Any, witnesses: int) -> tuple[Any, Mark]:
    """Take out the card of this name."""
    if pile.stock is not None:
        if not pile.stock.get(card, 0):
            raise _absent(pile, card)
        pile.restock(card, -1)
        return card if type(card) is str else as_card(card), pile.plan.known
    at = pile.find(card)
    if at < 0:
        raise _absent(pile, card)
    table.single_out(pile, at, witnesses)
    return pile.cards[at], pile.pop(at)


def take_top(
    table: Knowledge, pile: Pile, chance: Chance, witnesses: int, loose_only: bool = False
) -> tuple[Any, Mark]:
    """Take out the top card of a pile that is not empty. A loose one is picked by lot."""
    if pile.stock is not None:
        if pile.totals is None:
            pile.totals = RunningTotals(pile.stock)
        card = pile.totals.card_at(int(chance._luck_at(pile.plan.label) * pile.size()))
        return take(table, pile, chance._from_supply(card, pile.listed, pile.plan.label), 0)
    at = len(pile.cards) - 1
    if loose_only or at < pile.end:
        at = chance._lot(pile.cards, pile.start, pile.end, pile.plan.label)
        # A deck becomes one pool for all, so that the draws that follow have nothing to work out.
        table.single_out(pile, at, witnesses if pile.plan.viewers else 0)
    card = pile.cards[at]
    if card == HIDDEN:
        raise RulesError(
            f"An observation does not say what is in the {pile.plan.label}. "
            "Draw from a state that rules.determinize(observation, luck) gives."
        )
    return card, pile.pop(at)


def fix_top(table: Knowledge, pile: Pile, chance: Chance, count: int, witnesses: int) -> None:
    """Settle by lot which shuffled cards lie next, until the places of `count` are fixed."""
    while pile.end and len(pile.cards) - pile.end < count:
        under = pile.end - 1
        card, mark = take_top(table, pile, chance, witnesses, True)
        pile.insert(under, card, mark)


def give_order(table: Knowledge, pile: Pile) -> None:
    """Settle by lot how all the loose cards lie."""
    order = chance_in_hand()._order(pile.cards[pile.start : pile.end], pile.plan.label)
    if order is not None:
        for seat in range(pile.plan.seats):
            if not pile.plan.is_seen_by(seat):
                table.blur(pile, seat)
        pile.cards[pile.start : pile.end] = order[::-1]
        pile.start = pile.end = 0


def order_if_seen(table: Knowledge, pile: Pile) -> None:
    """Shuffled cards can wait for their order only while nobody sees which is on top."""
    if pile.end and pile.plan.ordered and pile.plan.viewers:
        give_order(table, pile)


def prepare(table: Knowledge, pile: Pile, goal: Pile, witnesses: int) -> None:
    """Before loose cards go into a row. Out of a bag they come by lot. Out of a hand they lie by
    their ids, which must tell nothing of those unknown."""
    if goal.plan.ordered and not pile.plan.ordered:
        if pile.end and not pile.plan.viewers:
            give_order(table, pile)
        for seat in range(pile.plan.seats):
            if not witnesses >> seat & 1 and len(loose_pools(pile, seat)) > 1:
                table.blur(pile, seat)


def lift(pile: Pile) -> Pile:
    """Empty a pile, and return its cards."""
    cards = pile.listed()
    lifted = Pile(pile.plan, cards, pile.marks or [pile.plan.known] * len(cards))
    lifted.start, lifted.end = pile.start, pile.end
    pile.clear()
    return lifted


def lift_top(pile: Pile, count: int) -> Pile:
    """Take off so many of the cards whose places on top are fixed."""
    first = max(pile.end, len(pile.cards) - count)
    top = Pile(pile.plan, pile.cards[first:], pile.marks[first:])
    pile.cards, pile.marks = pile.cards[:first], pile.marks[:first]
    return top


def lay(lifted: Pile, goal: Pile, witnesses: int) -> None:
    if goal.plan.ordered and lifted.plan.ordered and lifted.end:
        goal.start, goal.end = len(goal.cards) + lifted.start, len(goal.cards) + lifted.end
        goal.even = False
    if goal.plan.is_open and goal.plan.ordered:
        goal.cards.extend(lifted.cards)
        goal.marks.extend([goal.plan.known] * len(lifted.cards))
        return
    for at in range(len(lifted.cards)):
        goal.add(lifted.cards[at], goal.plan.on_arrival(lifted.marks[at], witnesses), False)


def check_stackable(pile: Pile, goal: Pile) -> None:
    if pile.plan.ordered and goal.plan.ordered and pile.end and goal.end:
        raise RulesError(
            f"The {pile.plan.label} and the {goal.plan.label} are both shuffled. "
            "Use draw() to put one on the other, or shuffle() to mix them."
        )


def shuffle_into(table: Knowledge, pile: Pile, others: list[Pile]) -> None:
    """No order is made. The cards are loose, and each draw picks one by lot."""
    for other in others:
        if other is not pile:
            lifted = lift(other)
            if pile.stock is not None:
                lay(lifted, pile, 0)
            else:
                pile.cards.extend(lifted.cards)
                pile.marks.extend(lifted.marks)
                pile.lacks = NOTHING
    fresh, plan = table.shuffled_mark(pile), pile.plan
    for at, mark in enumerate(pile.marks):
        if mark is plan.known or mark == plan.known:
            pile.marks[at] = fresh
        else:
            pools = [
                fresh[seat] if mark[seat] == KNOWN else mark[seat] for seat in range(len(mark))
            ]
            pile.marks[at] = seen_by(tuple(pools), plan.viewers)
    pile.start, pile.end = 0, len(pile.cards)
    pile.even = pile.marks.count(fresh) == len(pile.marks)
    sort_loose(pile)


def stack_on(table: Knowledge, pile: Pile, goal: Pile, chance: Chance) -> None:
    """The cards become a pool of their own, in an order by lot."""
    shuffled = Pile(goal.plan, [], [])
    table.piles.append(shuffled)  # for as long as pools may be merged
    shuffle_into(table, shuffled, [pile])
    while shuffled.cards:
        card, mark = take_top(table, shuffled, chance, 0)
        goal.add(card, mark, False)
    table.piles.pop()


def turn_up(table: Knowledge, pile: Pile, card: Any, witnesses: int) -> None:
    """Show one card of a pile, or with `None` all of them."""
    if card is None:
        pile.marks = [seen_by(mark, witnesses) for mark in pile.marks]
    elif pile.stock is not None:
        if not pile.stock.get(card, 0):
            raise _absent(pile, card)
    else:
        at = pile.find(card)
        if at < 0:
            raise _absent(pile, card)
        for seat in range(pile.plan.seats):
            if witnesses >> seat & 1 and pile.is_loose(at):
                table.recognise(pile, at, seat)
        pile.marks[at] = seen_by(pile.marks[at], witnesses)
    pile.even = False
