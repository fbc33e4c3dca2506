"""The arithmetic of paying. Tokens are counts by kind, and a cost has one more count, of any kind.

`wild` is the number of the kind that stands for any other, or -1.
"""

from __future__ import annotations


class Bill:
    """A cost, less the discounts of particular kinds. `off` tokens of any kind are let off."""

    def __init__(self, needs: list[int], of_any: int, off: int, wild: int) -> None:
        self.needs = needs
        self.of_any = of_any
        self.off = off
        self.wild = wild

    def size(self) -> int:
        """How many tokens must be paid."""
        return max(0, total(self.needs) + self.of_any - self.off)

    def covered(self, tokens: list[int]) -> int:
        """How many of these tokens the cost has a use for."""
        used = spare = missing = 0
        for kind in range(len(tokens)):
            own = min(tokens[kind], self.needs[kind])
            used += own
            if kind != self.wild:
                spare += tokens[kind] - own
                missing += self.needs[kind] - own
        for_any = min(spare, self.of_any)
        wilds = 0 if self.wild < 0 else max(0, tokens[self.wild] - self.needs[self.wild])
        return used + for_any + min(wilds, missing + self.of_any - for_any)

    def short(self, held: list[int]) -> int:
        return max(0, self.size() - self.covered(held))

    def next_kinds(self, held: list[int], paid: list[int]) -> list[int]:
        """Those of which one more can be put down. The rest can then still be paid."""
        kinds, count = [], total(paid)
        for kind in range(len(held)):
            if paid[kind] < held[kind]:
                paid[kind] += 1
                if self.covered(paid) > count:
                    kinds.append(kind)
                paid[kind] -= 1
        return kinds

    def unavoidable(self, held: list[int]) -> list[int]:
        """What every way to pay includes."""
        least, size, others = [], self.size(), held.copy()
        for kind in range(len(held)):
            others[kind] = 0
            least.append(max(0, size - self.covered(others)) if held[kind] else 0)
            others[kind] = held[kind]
        return least

    def usual_way(self, held: list[int]) -> list[int]:
        """The kinds that the cost names, then what the seat has most of, and wilds last."""
        paid, left = [0] * len(held), self.size()
        for kind in range(len(held)):
            if kind != self.wild:
                paid[kind] = min(held[kind], self.needs[kind], left)
                left -= paid[kind]
        for _ in range(left):
            best, most = self.wild, 0
            for kind in self.next_kinds(held, paid):
                if kind != self.wild and held[kind] - paid[kind] > most:
                    best, most = kind, held[kind] - paid[kind]
            paid[best] += 1
        return paid

    def ways(self, held: list[int], most: int) -> list[list[int]]:
        """Each way to pay, but no more than `most`."""
        ways: list[list[int]] = []
        if not self.short(held):
            self._add_ways(held.copy(), 0, ways, most)
        return ways

    def _add_ways(self, allowed: list[int], kind: int, ways: list[list[int]], most: int) -> None:
        """The kinds before this one are settled at what `allowed` has of them."""
        if kind == len(allowed):
            ways.append(allowed.copy())
            return
        held, size = allowed[kind], self.size()
        for count in range(min(held, size), -1, -1):
            allowed[kind] = count
            settled = allowed[: kind + 1] + [0] * (len(allowed) - kind - 1)
            is_useful = self.covered(settled) == total(settled) <= size
            if is_useful and not self.short(allowed) and len(ways) < most:
                self._add_ways(allowed, kind + 1, ways, most)
        allowed[kind] = held


def total(counts: list[int]) -> int:
    tokens = 0
    for count in counts:
        tokens += count
    return tokens
