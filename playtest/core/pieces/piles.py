"""The cards of one zone, or of one seat's part of it, and what each seat knows of each card.

A card has a mark: a number for each seat. `KNOWN` means that the seat knows this card to be here.
Any other number names a pool: cards that the seat knows as a set, but cannot tell apart.
"""

from __future__ import annotations

from typing import Any, Final

from .running_totals import RunningTotals

KNOWN: Final = 0
HIDDEN: Final = "?"  # what a seat sees in place of another's card or choice
WATCHER: Final = -1  # in place of a seat: one who knows only what every seat knows

Mark = tuple[int, ...]
NOTHING: Final[frozenset[Any]] = frozenset()
_KNOWN_TO_ALL: Final[dict[int, Mark]] = {}  # by seats; one object, which is quick to compare


def comes_before(a: Any, b: Any) -> bool:
    """The order of ids: numbers, then text."""
    if isinstance(a, str):
        return isinstance(b, str) and a < b
    return isinstance(b, str) or bool(a < b)


def in_order(cards: list[Any]) -> list[Any]:
    try:
        return sorted(cards)
    except TypeError:
        return sorted(cards, key=lambda card: (isinstance(card, str), card))


def with_pool(mark: Mark, seat: int, pool: int) -> Mark:
    if mark[seat] == pool:
        return mark
    pools = list(mark)
    pools[seat] = pool
    return tuple(pools)


def seen_by(mark: Mark, witnesses: int) -> Mark:
    """The mark of a card whose face these seats have just seen."""
    for seat in range(len(mark)):
        if witnesses >> seat & 1 and mark[seat] != KNOWN:
            mark = with_pool(mark, seat, KNOWN)
    return mark


class PilePlan:
    """What never changes about a pile. Copies of a state share it."""

    def __init__(
        self, name: str, owner: int | None, seats: int, viewers: int, declared: Any
    ) -> None:
        self.name = name
        self.owner = owner
        self.seats = seats
        self.viewers = viewers  # a bit for each seat that sees the faces
        self.declared = declared
        self.seen: str = declared.seen
        self.ordered: bool = declared.ordered
        self.refill: str = declared.refill
        self.leave: int = declared.leave
        self.source: str = declared.source
        self.size: int = declared.size
        self.is_open = self.viewers == (1 << seats) - 1
        self.label = name if owner is None else f"{name} of seat {owner}"
        self.known = _KNOWN_TO_ALL.setdefault(seats, (KNOWN,) * seats)
        # The last mark of each kind that was worked out for this pile. Most cards need the same.
        self.arrived: tuple[Mark, int, Mark] = (self.known, 0, self.known)
        self.observed: dict[int, Mark] = {}

    def is_seen_by(self, seat: int) -> bool:
        return self.viewers >> seat & 1 == 1

    def on_arrival(self, mark: Mark, witnesses: int) -> Mark:
        """The mark of a card that comes here in sight of these seats."""
        if self.is_open:
            return self.known
        before, seen, after = self.arrived
        if mark is not before or witnesses != seen:
            after = seen_by(mark, witnesses)
            self.arrived = mark, witnesses, after
        return after

    def __reduce__(self) -> tuple[Any, ...]:
        declared = self.declared._replace(cards=())
        return PilePlan, (self.name, self.owner, self.seats, self.viewers, declared)


class Pile:
    """Cards from the bottom to the top.

    Those from `start` to `end` are loose: a hand, a bag, or the shuffled part of a deck. They have
    no order in the game, so they are kept in the order of their ids, and a draw picks one by lot.
    """

    def __init__(self, plan: PilePlan, cards: list[Any], marks: list[Mark]) -> None:
        self.plan = plan
        self.cards = cards
        self.marks = marks
        self.start = 0
        self.end = 0
        self.even = False  # True once it is sure that taking a loose card blurs nothing
        self.shared = False  # with a copy of the state, so whoever would change it copies it first
        self.stock: dict[Any, int] | None = None  # a supply has counts in place of cards
        self.total = -1  # of those counts, once it is asked for
        self.totals: RunningTotals | None = None  # once one of them is drawn by lot
        self.lacks = NOTHING  # cards that every seat knows not to be here, until any card arrives

    def copy(self) -> Pile:
        other = Pile(self.plan, self.cards.copy(), self.marks.copy())
        other.start, other.end, other.even = self.start, self.end, self.even
        other.lacks = self.lacks
        if self.stock is not None:
            other.stock = self.stock.copy()
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        known = self.stock, self.lacks
        return _unpickle, (self.plan, self.cards, self.marks, self.start, self.end, *known)

    def size(self) -> int:
        if self.stock is None:
            return len(self.cards)
        if self.total < 0:
            self.total = sum(self.stock.values())
        return self.total

    def set_stock(self, stock: dict[Any, int]) -> None:
        self.stock, self.total, self.totals = stock, -1, None

    def restock(self, card: Any, copies: int) -> None:
        """Add to a supply's count of one id, or take from it."""
        assert self.stock is not None
        if self.total >= 0:
            self.total += copies
        if card not in self.stock:
            self.totals = None
        elif self.totals is not None:
            self.totals.add(card, copies)
        self.stock[card] = self.stock.get(card, 0) + copies

    def listed(self) -> list[Any]:
        if self.stock is None:
            return self.cards
        return [card for card, count in self.stock.items() for _ in range(count)]

    def is_loose(self, at: int) -> bool:
        return self.start <= at < self.end

    def find(self, card: Any) -> int:
        """Where the topmost copy lies, or -1."""
        cards = self.cards
        for at in range(len(cards) - 1, -1, -1):
            if cards[at] == card:
                return at
        return -1

    def pop(self, at: int) -> Mark:
        self.cards.pop(at)
        if at < self.start:
            self.start -= 1
        if at < self.end:
            self.end -= 1
        if self.start == self.end:
            self.start = self.end = 0
        return self.marks.pop(at)

    def insert(self, at: int, card: Any, mark: Mark) -> None:
        self.cards.insert(at, card)
        self.marks.insert(at, mark)

    def add(self, card: Any, mark: Mark, bottom: bool) -> None:
        self.lacks = NOTHING
        if self.stock is not None:
            self.restock(card, 1)
        elif not self.plan.ordered:
            self.add_loose(card, mark)
        elif bottom:
            self.insert(0, card, mark)
            if self.end:
                self.start += 1
                self.end += 1
        else:
            self.cards.append(card)
            self.marks.append(mark)

    def add_loose(self, card: Any, mark: Mark) -> None:
        low, high = self.start, self.end
        if low == high:
            self.even = self.is_blind(mark)
        elif self.even:
            self.even = mark is self.marks[low] or mark == self.marks[low]
        while low < high:
            middle = (low + high) // 2
            if comes_before(card, self.cards[middle]):
                high = middle
            else:
                low = middle + 1
        self.insert(low, card, mark)
        self.end += 1

    def is_blind(self, mark: Mark) -> bool:
        """Whether the card is known only to the seats that see this pile."""
        for seat in range(len(mark)):
            if mark[seat] == KNOWN and not self.plan.is_seen_by(seat):
                return False
        return True

    def clear(self) -> None:
        self.cards, self.marks, self.lacks = [], [], NOTHING
        self.start = self.end = 0
        if self.stock is not None:
            self.set_stock(dict.fromkeys(self.stock, 0))


def own(piles: list[Pile], at: int) -> Pile:
    """The pile, ready to be changed."""
    pile = piles[at]
    if pile.shared:
        pile = piles[at] = pile.copy()
    return pile


def _unpickle(
    plan: PilePlan, cards: Any, marks: Any, start: int, end: int, stock: Any, lacks: Any
) -> Pile:
    pile = Pile(plan, list(cards), list(marks))
    pile.start, pile.end, pile.stock = start, end, stock and dict(stock)
    pile.lacks = lacks
    return pile
