"""Cheapest ways across the city, kept for as long as they may be asked for again."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

FAR: Final = 1_000_000


class Junction:
    """A station in a search. Compiled code reads fields far quicker than lists."""

    def __init__(self) -> None:
        self.beside: list[Junction] = []
        self.entry = 0
        self.cost = FAR
        self.is_queued = False
        self.behind: Junction | None = None  # in the queue


class Junctions:
    """The city, for one search after another."""

    def __init__(self, beside: list[list[int]]) -> None:
        self._all = [Junction() for _ in beside]
        for at, junction in enumerate(self._all):
            junction.beside = [self._all[there] for there in beside[at]]

    def costs_to(self, goal: int, entry: list[int]) -> list[int]:
        for at, junction in enumerate(self._all):
            junction.entry, junction.cost, junction.is_queued = entry[at], FAR, False
        last = self._all[goal]
        last.cost, last.behind = 0, None
        here: Junction | None = last
        while here is not None:
            here.is_queued, through = False, here.cost + here.entry
            for there in here.beside:
                if through < there.cost:
                    there.cost = through
                    if not there.is_queued:
                        there.is_queued, there.behind = True, None
                        last.behind = there
                        last = there
            here = here.behind
        return [junction.cost for junction in self._all]


@mypyc_attr(acyclic=True)
class Distances:
    """The cost of reaching any station, given what entering each one costs."""

    def __init__(self, junctions: Junctions, entry: list[int]) -> None:
        self.entry = entry
        self._junctions = junctions
        self._by_goal: list[list[int] | None] = [None] * len(entry)

    def to(self, goal: int) -> list[int]:
        """The cost from each station."""
        known = self._by_goal[goal]
        if known is None:
            known = self._by_goal[goal] = self._junctions.costs_to(goal, self.entry)
        return known

    def between(self, start: int, goal: int) -> int:
        """A way back costs the same but for its two ends, so either end's table serves."""
        known = self._by_goal[goal]
        if known is not None:
            return known[start]
        back = self.to(start)[goal]
        there = back + self.entry[goal] - self.entry[start]
        return there if back < FAR and there < FAR else self.to(goal)[start]


class RecentDistances:
    """The last few, since a bot that tries moves out comes back to the same markers."""

    def __init__(self, junctions: Junctions, size: int) -> None:
        self._junctions = junctions
        self._size = size
        self._kept: list[Distances] = []

    def under(self, entry: list[int]) -> Distances:
        for kept in self._kept:
            if kept.entry == entry:
                return kept
        if len(self._kept) == self._size:
            self._kept.pop(0)
        self._kept.append(Distances(self._junctions, entry))
        return self._kept[-1]
