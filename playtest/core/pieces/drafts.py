"""Choices that are made step by step, so that nobody lists every combination.

A move that ends in `...` is a draft. It changes nothing but what the seat is offered next, and only
the finished move reaches the rules. Each function lists the next steps of one kind of choice.
"""

from __future__ import annotations

from typing import Any, Final

from ..errors import RulesError, brief
from ..move import Move
from .stock.paying import total
from .stock.stock import Stock

MORE: Final = "..."
TO: Final = "to"  # between the ends of a range of numbers
FOR: Final = "for"  # between the two sides of a trade
MOST_NUMBERS: Final = 12  # on offer at once


def is_draft(move: Move) -> bool:
    return bool(move.args) and type(move.args[-1]) is str and move.args[-1] == MORE


def as_start(move: Any) -> Move:
    """What the finished move begins with."""
    if isinstance(move, str):
        return Move(move)
    if not isinstance(move, Move):
        raise RulesError(
            f'Begin with a kind of move, or a pt.Move("buy", card); not {brief(move)}.'
        )
    return move


def chosen(start: Move, draft: Move | None) -> tuple[Any, ...] | None:
    """What the draft has added to the start. It is `None` for a draft of some other move."""
    if draft is None:
        return ()
    if draft.kind != start.kind or draft.args[: len(start.args)] != start.args:
        return None
    return draft.args[len(start.args) :]


def _with(start: Move, more: tuple[Any, ...]) -> Move:
    move = Move(start.kind)
    move.args = start.args + more
    return move


def some_of(
    start: Move, picked: tuple[Any, ...], left: list[Any], least: int, most: int
) -> list[Move]:
    for each in picked:
        if each in left:
            left.remove(each)
    possible = len(picked) + len(left)
    least, most = min(least, possible), min(most, possible)
    end = () if len(picked) + 1 == most else (MORE,)
    moves = []
    if len(picked) < most:
        moves = [_with(start, picked + (each,) + end) for each in dict.fromkeys(left)]  # noqa: RUF005
    if len(picked) >= least:
        moves.append(_with(start, picked))
    return moves


def number(start: Move, picked: tuple[Any, ...], low: int, high: int) -> list[Move]:
    """Many numbers are offered by their hundreds, then their tens."""
    if picked:
        low, high = max(low, picked[0]), min(high, picked[-1])
    width = 1
    while high // width - low // width >= MOST_NUMBERS:
        width *= 10
    moves = []
    for first in range(low // width * width, high + 1, width):
        a, b = max(low, first), min(high, first + width - 1)
        moves.append(_with(start, (a,) if a == b else (a, TO, b, MORE)))
    return moves if low <= high else []


def payment(
    start: Move, picked: tuple[Any, ...], stock: Stock, seat: int, cost: Any, less: Any
) -> list[Move]:
    """What the seat cannot avoid paying is put down for it."""
    bill, held, names = stock._bill(seat, cost, less), stock._tokens.held[seat], stock._names
    if bill.short(held):
        return []
    if not picked:
        least = bill.unavoidable(held)
        picked = tuple([names[kind] for kind in range(len(held)) for _ in range(least[kind])])
    paid = stock._counts(picked)[:-1]
    if total(paid) >= bill.size():
        return [_with(start, picked)]
    kinds = bill.next_kinds(held, paid)
    if len(kinds) == 1:
        return [_with(start, picked + (names[kinds[0]],) * (bill.size() - total(paid)))]
    end = () if total(paid) + 1 == bill.size() else (MORE,)
    return [_with(start, picked + (names[kind],) + end) for kind in kinds]  # noqa: RUF005


def offers(draft: Move | None, stock: Stock, seat: int, others: list[int], most: int) -> list[Move]:
    """`offer seat 1 wood wood for ore`: to whom, what is given, and what is wanted."""
    picked, held = chosen(Move("offer"), draft), stock.tokens(seat)
    if picked is None or not held:
        return []
    if not picked:
        can_trade = len(stock._names) > 1
        return [
            Move("offer", "seat", other, MORE)
            for other in others
            if can_trade and stock.count(other)
        ]
    start, (gives, wants) = Move("offer", *picked), sides_of(picked)
    moves = []
    if not wants and len(gives) < most:
        for each in gives:
            held.remove(each)
        for each in dict.fromkeys(held):
            if len({*gives, each}) < len(stock._names):  # or there would be nothing left to want
                moves.append(_with(start, (each, MORE)))
    if gives:
        lead, end = () if wants else (FOR,), () if len(wants) + 1 == most else (MORE,)
        moves += [_with(start, (*lead, kind, *end)) for kind in stock._names if kind not in gives]
    if wants:
        moves.append(start)
    return moves


def is_an_offer(question: Move | None) -> bool:
    """The kit's own question of a trade. A game may ask one of its own by the same name."""
    return question is not None and question.kind == "trade" and FOR in question.args


def sides_of(offer: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """Of an offer's arguments: the tokens before `for`, and those after."""
    middle = offer.index(FOR) if FOR in offer else len(offer)
    return offer[2:middle], offer[middle + 1 :]
