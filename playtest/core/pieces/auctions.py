"""An auction on the turn's list: a question for each bidder, and behind them the step that ends it.

That step is `unsold LOT` at first. Each higher bid rewrites it as the bidder's `won LOT PRICE`.
"""

from __future__ import annotations

from typing import Final

from ..errors import RulesError
from ..move import Move
from .agenda import ASKED, LAST_BID, ONE_BID, TOGETHER, Agenda, Pending

BID: Final = "bid"


def begin(
    agenda: Agenda, opener: int, bidders: list[int], lot: object, sealed: bool, once: bool
) -> None:
    for seat in bidders:
        agenda.add(seat, Move(BID, lot), TOGETHER if sealed else ASKED)
    agenda.add(opener, Move("unsold", lot), ONE_BID if sealed or once else LAST_BID)


def closing_step(agenda: Agenda) -> int:
    """Where it is on the list, if the open question is a bid in an auction. Else -1."""
    for at, item in enumerate(agenda.items):
        if item.how == ONE_BID or item.how == LAST_BID:
            return at if at and agenda.items[at - 1].move.args == item.move.args[:1] else -1
        if item.move.kind != BID or item.move != agenda.items[0].move:
            break
    return -1


def highest_bid(agenda: Agenda) -> tuple[int, int] | None:
    """The seat and its bid."""
    at = closing_step(agenda)
    if at < 0 or agenda.items[at].move.kind != "won":
        return None
    return agenda.items[at].seat, agenda.items[at].move.args[1]


def take_bids(agenda: Agenda, at: int, answers: list[Pending]) -> list[Pending]:
    """The closing step is now at `at`. Of equal bids the earlier stands. Returns the bids."""
    bids = [answer for answer in answers if answer.move.kind == BID]
    for bid in bids:
        closing, price = agenda.items[at], bid.move.args[0] if bid.move.args else None
        if type(price) is not int:
            raise RulesError('A bid is pt.Move("bid", number). turns.bids(most) lists them.')
        lot = closing.move.args[0]
        if closing.move.kind == "unsold" or price > closing.move.args[1]:
            agenda.items[at] = Pending(bid.seat, Move("won", lot, price), closing.how)
        if closing.how == LAST_BID:
            agenda.items.insert(at, Pending(bid.seat, Move(BID, lot), ASKED))
            at += 1
    closing = agenda.items[at]
    if at == 1 and closing.move.kind == "won" and agenda.items[0].seat == closing.seat:
        agenda.items.pop(0)  # all the others have passed
    return bids
