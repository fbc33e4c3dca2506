"""The order in which items come out of a bag. It lasts for as long as items only leave the bag."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any


class Shuffle:
    """Each item has a ticket: its place in the caller's list, when that was last read."""

    def __init__(self) -> None:
        self.number = 0  # as the rules gave it
        self.highest = 0  # of the numbers under which any of `ids` has been shuffled
        self.ids: set[str] = set()  # of all that this bag has ever held; never changed
        self.items: list[Any] = []  # those that are left
        self.tickets: list[int] = []  # of those that are left
        self.order: list[int] = []  # of all tickets, and the first `taken` are out
        self.taken = 0
        self.shared = False  # with another line of play, so whoever would change it copies it first

    def copy(self) -> Shuffle:
        other = Shuffle()
        other.number, other.highest, other.ids = self.number, self.highest, self.ids
        other.items, other.tickets = self.items.copy(), self.tickets.copy()
        other.order, other.taken = self.order.copy(), self.taken
        return other

    def fill(self, items: list[Any], order: list[int]) -> None:
        self.items, self.tickets = items.copy(), list(range(len(items)))
        self.order, self.taken = order, 0

    def goes_on_with(self, items: list[Any]) -> bool:
        """Whether all these items are still in the bag. If so, any others leave it."""
        if items == self.items:
            return True
        if len(items) > len(self.items):
            return False
        tickets_of: dict[str, list[int]] = {}
        for at in range(len(self.items) - 1, -1, -1):
            tickets_of.setdefault(str(self.items[at]), []).append(self.tickets[at])
        new_tickets: dict[int, int] = {}
        for at, item in enumerate(items):
            tickets = tickets_of.get(str(item))
            if not tickets:
                return False
            new_tickets[tickets.pop()] = at
        self.fill(items, [new_tickets[each] for each in self.order if each in new_tickets])
        return True

    def top(self) -> int:
        """Where the next item is among `items`."""
        return bisect_left(self.tickets, self.order[self.taken])

    def take(self, at: int) -> None:
        """Take out that item. If it was forced, the others keep their order."""
        self.items.pop(at)
        ticket = self.tickets.pop(at)
        if self.order[self.taken] != ticket:
            self.order.remove(ticket)
            self.order.insert(self.taken, ticket)
        self.taken += 1


def numbered(items: list[Any]) -> list[str]:
    """An id for each item. Copies are `X`, `X #2` and so on."""
    names = [str(item) for item in items]
    if len(set(names)) == len(names):
        return names
    ids: list[str] = []
    copies: dict[str, int] = {}
    for name in names:
        copy = copies[name] = copies.get(name, 0) + 1
        ids.append(name if copy == 1 else f"{name} #{copy}")
    return ids
