"""Which id lies so far through a supply, without listing its cards."""

from __future__ import annotations

from typing import Any


class RunningTotals:
    """A Fenwick tree: `sums[n]` adds up the `n & -n` counts that end at the nth."""

    def __init__(self, stock: dict[Any, int]) -> None:
        self.ids = list(stock)
        self.places = {card: place for place, card in enumerate(self.ids, 1)}
        self.sums = [0, *stock.values()]
        for place in range(1, len(self.sums)):
            above = place + (place & -place)
            if above < len(self.sums):
                self.sums[above] += self.sums[place]

    def add(self, card: Any, copies: int) -> None:
        place = self.places[card]
        while place < len(self.sums):
            self.sums[place] += copies
            place += place & -place

    def card_at(self, at: int) -> Any:
        place, step = 0, 1 << len(self.ids).bit_length()
        while step:
            if place + step < len(self.sums) and self.sums[place + step] <= at:
                place += step
                at -= self.sums[place]
            step >>= 1
        return self.ids[place]
