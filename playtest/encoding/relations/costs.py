"""Resources and costs: how far short of a card a seat is, and how much nearer a move brings it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final

from ...content.values import Table
from ...core.errors import PlaytestError
from ...core.pieces.stock.paying import Bill, total
from ...core.pieces.stock.resources import Resources
from ...core.pieces.stock.tokens import Tokens
from .columns import ONE, Columns
from .view import View

PROSPECTS: Final = ("within means", "nearness", "points near", "best within reach", "best points")
OF_TOKENS: Final = ("number", "held", "in the bank", "discount", "wanted by a rival", "wild")
OF_A_COST: Final = ("short", "a rival is short", "a rival can pay", "to pay", "wilds to pay")
OF_A_PURSE: Final = ("tokens", "discounts")
FAR_SHORT: Final = 6
POINTS: Final = re.compile("point|vp|score|prestige|victory", re.IGNORECASE)


class Priced:
    """A row of the content: its cost, and the resources that its other cells speak of."""

    def __init__(self, cost: list[int], yields: list[int], points: int) -> None:
        self.cost = cost
        self.yields = yields
        self.points = points
        self.is_free = total(cost) == 0


def prices_in(content: Mapping[str, Any], resources: Resources) -> dict[Any, Priced]:
    prices: dict[Any, Priced] = {}
    mention = re.compile(rf"(?:(\d{{1,3}}) )?\b({'|'.join(map(re.escape, resources.names))})\b")
    for table in content.values():
        if not isinstance(table, Table) or "id" not in table.columns:
            continue
        for row in table:
            cost, yields, points = [0] * (len(resources.names) + 1), [0] * len(resources.names), 0
            with suppress(PlaytestError):  # it has no cost in these resources
                cost = resources.counts(row)
            for column, cell in row.items():
                if type(cell) is int and POINTS.search(column):
                    points = max(0, min(cell, 100))
                elif isinstance(cell, str) and column not in ("id", "name", "cost"):
                    for number, kind in mention.findall(cell):
                        yields[resources.numbers[kind]] += int(number or 1)
            prices.setdefault(row["id"], Priced(cost, yields, points))
    return prices


class Shopper:
    """One seat, and the bill that it would have for each card on sale."""

    def __init__(self, tokens: Tokens, seat: int, wild: int, on_sale: list[Priced]) -> None:
        self.held = tokens.held[seat]
        self.discounts = tokens.discounts[seat]
        self.wild = wild
        self.on_sale = on_sale
        self.bills = [self.bill(card) for card in on_sale]
        self.now = self.prospects(self.held)

    def bill(self, card: Priced) -> Bill:
        cost, off = card.cost, self.discounts
        needs = [max(0, cost[kind] - off[kind]) for kind in range(len(self.held))]
        return Bill(needs, cost[-1], off[-1], self.wild)

    def prospects(self, held: list[int]) -> list[int]:
        """A card counts half as much for each token that is missing."""
        payable = nearness = points_near = best_near = best = 0
        for at in range(len(self.bills)):
            short, points = self.bills[at].short(held), self.on_sale[at].points
            near = ONE >> min(short, FAR_SHORT)
            if short == 0:
                payable, best = payable + 1, max(best, points)
            nearness, points_near = nearness + near, points_near + near * points
            best_near = max(best_near, ONE * points // (2 + short))
        return [payable, nearness, points_near, best_near, best]

    def change(self, counts: list[int], sign: int) -> list[int]:
        held = [max(0, self.held[kind] + sign * counts[kind]) for kind in range(len(counts))]
        after = self.prospects(held)
        return [after[at] - self.now[at] for at in range(len(after))]


class Costs:
    def __init__(
        self, view: View, columns: Columns, content: Mapping[str, Any], markets: tuple[str, ...]
    ) -> None:
        self.view = view
        self.columns = columns
        self.content = content
        self.markets = markets
        self.prices: dict[Any, Priced] = {}
        self.kinds: dict[str, int] = {}
        self.wild = -1
        self.bank: list[int] = []
        self.shoppers: list[Shopper] = []  # the decider, and the seat after it

    def look(self, common: list[int]) -> None:
        view, self.shoppers = self.view, []
        tokens, resources = view.tokens, view.resources
        if tokens is None or resources is None:
            return
        if not self.kinds:
            self.prices, self.kinds = prices_in(self.content, resources), resources.numbers
            self.wild = self.kinds.get(resources.wild, -1)
        on_sale = []
        for pile in view.piles:
            for id in pile.cards if pile.name in self.markets else []:
                card = self.prices.get(id)
                if card is not None and not card.is_free:
                    on_sale.append(card)
        self.bank = tokens.bank
        for after, who in enumerate(["own", "rival's"][: view.seats]):
            shopper = Shopper(tokens, (view.seat + after) % view.seats, self.wild, on_sale)
            self.shoppers.append(shopper)
            self.columns.of(f"{who} prospects", PROSPECTS).add(common, shopper.now)
            purse = [total(shopper.held), total(shopper.discounts)]
            self.columns.of(f"{who} purse", OF_A_PURSE).add(common, purse)

    def describe(self, words: list[Any], row: list[int]) -> None:
        """Only the rules know whether tokens are gained or spent, so it tells of both."""
        if not self.shoppers:
            return
        own, columns = self.shoppers[0], self.columns
        gained, spent = [0] * len(self.kinds), [0] * len(self.kinds)
        for word in words:
            card = self.prices.get(word)
            if word in self.kinds:
                gained[self.kinds[word]] += 1
                spent[self.kinds[word]] += 1
            elif card is not None:
                gained = [gained[kind] + card.yields[kind] for kind in range(len(gained))]
                if not card.is_free:
                    spent = self._describe_cost(card, row)
        if total(gained):
            columns.of("tokens", OF_TOKENS).add(row, self._of_tokens(gained))
            columns.of("if gained", PROSPECTS).add(row, own.change(gained, 1))
        if total(spent):
            columns.of("if spent", PROSPECTS).add(row, own.change(spent, -1))

    def _describe_cost(self, card: Priced, row: list[int]) -> list[int]:
        """Returns the tokens that would go towards it."""
        own, rival = self.shoppers[0], self.shoppers[-1]
        bill, theirs = own.bill(card), rival.bill(card).short(rival.held)
        paid = [min(bill.needs[kind], own.held[kind]) for kind in range(len(own.held))]
        short = bill.short(own.held)
        wilds = max(0, total(bill.needs) - total(paid) - short)
        values = [short, min(theirs, FAR_SHORT), int(theirs == 0), bill.size(), wilds]
        self.columns.of("cost", OF_A_COST).add(row, values)
        return paid

    def _of_tokens(self, counts: list[int]) -> list[int]:
        own, rival = self.shoppers[0], self.shoppers[-1]
        held = banked = discount = wanted = 0
        for kind in range(len(counts)):
            if counts[kind]:
                held += own.held[kind]
                banked += max(0, self.bank[kind])
                discount += own.discounts[kind]
                wanted += len([1 for bill in rival.bills if bill.needs[kind] > rival.held[kind]])
        wilds = counts[self.wild] if self.wild >= 0 else 0
        return [total(counts), held, banked, discount, wanted, wilds]
