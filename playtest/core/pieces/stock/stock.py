"""`pt.Stock`: resources in a bank and in front of each seat."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from ...chance.chance import Chance
from ...errors import RulesError, brief, suggest
from ...log import Event
from ...state.read_only import ReadOnlyDict
from ..declaring import as_count, as_seat, as_seats
from ..piece import Piece
from ..piles import HIDDEN
from .paying import Bill, total
from .resources import InWords, Resources, as_resources
from .tokens import UNLIMITED, Tokens

BANK: Final = "bank"
SEEN: Final = ("all", "owner")
MOST_WAYS: Final = 10_000


class Stock(Piece):
    """Resources: `kinds` is a `pt.Resources`, or a list of names.

    The `bank` has so many of each kind, or a count by kind; a kind with none never runs out. Each
    seat takes `start` from it. `limit` is the most that a seat may keep. With `seen="owner"`, the
    others can only count a seat's tokens.

    An amount is text such as `"2 wood, 1 ore"`, a dict, a list of names, or a number of any kind.
    A cost may also be a card's row, and only then do the seat's discounts apply.
    """

    def __init__(
        self,
        seats: Any,
        kinds: Any = (),
        *,
        bank: Any = None,
        start: Any = "",
        limit: Any = None,
        seen: Any = "all",
    ) -> None:
        super().__init__()
        if isinstance(seats, Stock):  # a copy
            self._resources: Any = seats._resources
            self._names: tuple[str, ...] = seats._names
            self._known: dict[Any, list[int]] = seats._known
            self._wild: int = seats._wild
            self._limit: int = seats._limit
            self._tokens: Tokens = seats._tokens.copy()
            return
        if seen not in SEEN:
            raise RulesError(f"A stock cannot be seen by {brief(seen)}.{suggest(seen, SEEN)}")
        count, resources = as_seats(seats), as_resources(kinds)
        if not resources.names:
            raise RulesError('A stock needs its kinds, as in pt.Stock(2, ["wood", "ore"]).')
        self._resources, self._names, self._known = resources, resources.names, resources.known
        self._wild = resources.numbers.get(resources.wild, -1)
        self._limit = -1 if limit is None else as_count(limit, "tokens to keep")
        none = [0] * len(self._names)
        self._tokens = Tokens(_bank_of(resources, bank), [none] * count, [[*none, 0]] * count)
        self._tokens.shown = [none] * count if seen == "owner" else []
        for seat in range(count if start else 0):
            self.gain(seat, start)

    # Reading

    def __getitem__(self, seat: Any) -> dict[str, int]:
        tokens = self._tokens
        counts = tokens.bank if seat == BANK else tokens.held[self._seat(seat)]
        found = {self._names[kind]: n for kind, n in enumerate(counts) if n != UNLIMITED}
        if seat != BANK and tokens.hidden and tokens.hidden[seat]:
            found[HIDDEN] = tokens.hidden[seat]
        return found

    def count(self, seat: Any, kind: Any = None) -> int:
        """How many tokens a seat has, or how many of one kind."""
        holder, tokens = self._seat(seat), self._tokens
        if kind is not None:
            return tokens.held[holder][self._resources.number(kind)]
        return total(tokens.held[holder]) + (tokens.hidden[holder] if tokens.hidden else 0)

    def tokens(self, seat: Any) -> list[str]:
        """A seat's tokens, one by one."""
        held = self._tokens.held[self._seat(seat)]
        return [self._names[kind] for kind in range(len(held)) for _ in range(held[kind])]

    def in_bank(self, least: Any = 1) -> list[str]:
        """The kinds of which the bank has at least so many, without the wild one."""
        bank, wanted = self._tokens.bank, as_count(least, "tokens")
        return [
            self._names[kind]
            for kind in range(len(bank))
            if kind != self._wild and (bank[kind] >= wanted or bank[kind] == UNLIMITED)
        ]

    def excess(self, seat: Any) -> int:
        """How many tokens a seat has over the limit."""
        return 0 if self._limit < 0 else max(0, self.count(seat) - self._limit)

    def discounts(self, seat: Any) -> dict[str, int]:
        """What a seat pays less for every card."""
        return dict(self._resources.pairs(self._tokens.discounts[self._seat(seat)]))

    # Costs

    def short(self, seat: Any, cost: Any, less: Any = 0) -> int:
        """How many more tokens the seat would need. `less` is an amount that it is let off."""
        payer = self._seat(seat)
        return self._bill(payer, cost, less).short(self._tokens.held[payer])

    def can_pay(self, seat: Any, cost: Any, less: Any = 0) -> bool:
        """Whether the seat has enough, with its wilds."""
        payer = self._seat(seat)
        bill, held = self._bill(payer, cost, less), self._tokens.held[payer]
        return bill.size() <= total(held) and bill.short(held) == 0

    def price(self, seat: Any, cost: Any, less: Any = 0) -> dict[str, int]:
        """The cost by kind, after the discounts of particular kinds."""
        bill = self._bill(self._seat(seat), cost, less)
        return dict(self._resources.pairs([*bill.needs, bill.of_any]))

    def ways(self, seat: Any, cost: Any, less: Any = 0) -> list[dict[str, int]]:
        """Every way in which the seat can pay."""
        payer = self._seat(seat)
        ways = self._bill(payer, cost, less).ways(self._tokens.held[payer], MOST_WAYS + 1)
        if len(ways) > MOST_WAYS:
            raise RulesError(
                f"There are more than {MOST_WAYS:,} ways to pay. "
                "turns.payment() lets a seat choose one step by step."
            )
        return [dict(self._resources.pairs(way)) for way in ways]

    # Moving tokens

    def gain(self, seat: Any, amount: Any, times: Any = 1) -> int:
        """Take from the bank, as far as it has them. Returns how many tokens that was."""
        taker, tokens, repeats = self._seat(seat), self._tokens, as_count(times, "times")
        counts = self._exact(amount, "gain")[:-1]
        for kind in range(len(counts)):
            counts[kind] *= repeats
            if tokens.bank[kind] != UNLIMITED:
                counts[kind] = min(counts[kind], tokens.bank[kind])
        tokens.to_bank(counts, -1)
        tokens.add(taker, counts, 1)
        if self._notes is not None and total(counts):
            self._tell(
                Event("Seat {seat} gains {cards}.", {"seat": taker, "cards": self._said(counts)})
            )
        return total(counts)

    def pay(self, seat: Any, cost: Any, less: Any = 0, *, to: Any = None) -> dict[str, int]:
        """Pay the bank, or the seat `to`. Wilds go last. Returns what was paid."""
        payer, tokens = self._seat(seat), self._tokens
        taker = -1 if to is None else self._seat(to)
        bill, held = self._bill(payer, cost, less), tokens.held[payer]
        if bill.short(held):
            raise self._too_poor(payer, [*bill.needs, bill.of_any])
        paid = bill.usual_way(held)
        self._hand_over(payer, taker, paid)
        return {self._names[kind]: paid[kind] for kind in range(len(paid)) if paid[kind]}

    def trade(self, seat: Any, gives: Any, gets: Any, other: Any = None) -> None:
        """Exchange with another seat, or with the bank. No wild stands in."""
        one, partner = self._seat(seat), -1 if other is None else self._seat(other)
        given, taken = self._exact(gives, "trade"), self._exact(gets, "trade")
        for holder, counts in ((one, given), (partner, taken)):
            if not self._has(holder, counts):
                raise self._too_poor(holder, counts)
        self._hand_over(one, partner, given)
        if partner < 0:
            self.gain(one, gets)
        else:
            self._hand_over(partner, one, taken)

    def steal(self, seat: Any, victim: Any, chance: Any) -> str:
        """Take one of the victim's tokens by lot. Returns its kind, or `""` if there was none."""
        thief, robbed, tokens = self._seat(seat), self._seat(victim), self._tokens
        held = self.tokens(robbed)
        if not held:
            return ""
        kind = held[chance._lot(held, 0, len(held), f"tokens of seat {robbed}")]
        counts = self._counts(kind)
        tokens.add(robbed, counts, -1)
        tokens.add(thief, counts, 1)
        if tokens.shown:
            tokens.doubt(robbed, [int(name != kind) for name in self._names])
        fields = {"seat": thief, "other": robbed}
        self._tell(Event("Seat {seat} takes a token from seat {other}.", fields))
        witnesses = (thief, robbed) if tokens.shown else None
        self._tell(Event("Seen: {cards}.", {"cards": self._said(counts)}, witnesses))
        return kind

    def discount(self, seat: Any, amount: Any) -> None:
        """From now on, the seat pays this much less for every card."""
        buyer, counts, discounts = self._seat(seat), self._counts(amount), self._tokens.discounts
        discounts[buyer] = [n + counts[kind] for kind, n in enumerate(discounts[buyer])]

    def show(self, seat: Any, amount: Any) -> None:
        """In a secret stock: from now on everyone knows that the seat has these tokens."""
        holder, counts, shown = self._seat(seat), self._exact(amount, "show"), self._tokens.shown
        if not self._has(holder, counts):
            raise self._too_poor(holder, counts)
        if shown:
            shown[holder] = [max(n, counts[kind]) for kind, n in enumerate(shown[holder])]

    def _hand_over(self, giver: int, taker: int, counts: list[int]) -> None:
        self._tokens.add(giver, counts, -1)
        if taker < 0:
            self._tokens.to_bank(counts, 1)
        else:
            self._tokens.add(taker, counts, 1)
        if self._notes is not None and total(counts):
            fields = {"seat": giver, "amount": self._said(counts), "other": taker}
            self._tell(
                Event(
                    "Seat {seat} pays {amount}."
                    if taker < 0
                    else "Seat {seat} gives {amount} to seat {other}.",
                    fields,
                )
            )

    # Amounts and seats

    def _counts(self, amount: Any) -> list[int]:
        """Reading an amount is slow, so the usual forms are looked up here."""
        if type(amount) is tuple or type(amount) is list:
            counts = [0] * (len(self._names) + 1)
            for name in amount:
                if name not in self._names:
                    return self._resources.counts(amount)
                counts[self._names.index(name)] += 1
            return counts
        if type(amount) is int and len(self._names) > 1:
            return [0] * len(self._names) + [as_count(amount, "tokens")]
        key = (
            id(amount) if type(amount) is ReadOnlyDict else amount if type(amount) is str else None
        )
        known = self._known.get(key)
        return self._resources.counts(amount) if known is None else known

    def _exact(self, amount: Any, verb: str) -> list[int]:
        counts = self._counts(amount)
        if counts[-1]:
            raise RulesError(
                f"To {verb} {brief(amount)}, say which kinds: {', '.join(self._names)}."
            )
        return counts

    def _bill(self, seat: int, cost: Any, less: Any) -> Bill:
        counts, off = self._counts(cost), 0
        needs = counts[:-1]
        if isinstance(cost, dict) and "id" in cost:
            off = _take_off(needs, self._tokens.discounts[seat])
        if type(less) is int and less >= 0:
            off += less
        else:
            off += _take_off(needs, self._counts(less))
        return Bill(needs, counts[-1], off, self._wild)

    def _has(self, seat: int, counts: list[int]) -> bool:
        held = self._tokens.bank if seat < 0 else self._tokens.held[seat]
        return all([n == UNLIMITED or n >= counts[kind] for kind, n in enumerate(held)])

    def _too_poor(self, seat: int, counts: list[int]) -> RulesError:
        held = self._tokens.bank if seat < 0 else self._tokens.held[seat]
        who, has = "The bank" if seat < 0 else f"Seat {seat}", [max(0, n) for n in held]
        return RulesError(f"{who} has {self._said(has)}, and cannot pay {self._said(counts)}.")

    def _said(self, counts: list[int]) -> Any:
        return InWords(self._resources.pairs(counts))

    def _seat(self, seat: Any) -> int:
        return as_seat(seat, len(self._tokens.held))

    # What the kit asks

    def _copy(self) -> Stock:
        return Stock(self)

    def __reduce__(self) -> tuple[Any, ...]:
        limit, seen = None if self._limit < 0 else self._limit, SEEN[bool(self._tokens.shown)]
        return _unpickle, (len(self._tokens.held), self._resources, limit, seen, self._position())

    def _hide(self, seat: int) -> None:
        if self._tokens.shown:
            self._tokens.hide(seat)

    def _guess(self, chance: Chance) -> None:
        if self._tokens.hidden:
            self._tokens.guess(chance)

    def _has_secrets(self) -> bool:
        return bool(self._tokens.shown)

    def _position(self) -> dict[str, Any]:
        return self._tokens.position(self._names)

    def _fill(self, data: Any, where: str) -> None:
        self._tokens.fill(data, where, self._resources)


def _take_off(needs: list[int], discount: list[int]) -> int:
    """Returns the part of the discount that is of any kind."""
    for kind in range(len(needs)):
        if discount[kind]:
            needs[kind] = max(0, needs[kind] - discount[kind])
    return discount[-1]


def _bank_of(resources: Any, bank: Any) -> list[int]:
    if not isinstance(bank, Mapping):
        return [UNLIMITED if bank is None else as_count(bank, "tokens")] * len(resources.names)
    counts = [UNLIMITED] * len(resources.names)
    for kind, count in bank.items():
        counts[resources.number(kind)] = as_count(count, kind)
    return counts


def resources_of(stock: Stock) -> Resources:
    """For the kit to draw."""
    return stock._resources


def tokens_of(stock: Stock) -> Tokens:
    """For the kit to read."""
    return stock._tokens


def limit_of(stock: Stock) -> int:
    """Or -1."""
    return stock._limit


def _unpickle(seats: int, resources: Any, limit: Any, seen: str, position: Any) -> Stock:
    stock = Stock(seats, resources, limit=limit, seen=seen)
    stock._fill(position, "stock")
    return stock
