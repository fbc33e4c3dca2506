"""Cheapest ways across the city, kept for as long as they may be asked for again."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

FAR: Final = 1_000_000
KEPT: Final = 8  # a bot that tries moves out comes back to the same few markers


@mypyc_attr(acyclic=True)
class Distances:
    """The cost of reaching any station, given what entering each one costs."""

    def __init__(self, beside: list[list[int]], entry: list[int]) -> None:
        self.entry = entry
        self._beside = beside
        self._by_goal: list[list[int] | None] = [None] * len(entry)

    def to(self, goal: int) -> list[int]:
        """The cost from each station."""
        known = self._by_goal[goal]
        if known is None:
            known = self._by_goal[goal] = self._spread(goal)
        return known

    def between(self, start: int, goal: int) -> int:
        """A way back costs the same but for its two ends, so either end's table serves."""
        known = self._by_goal[goal]
        if known is not None:
            return known[start]
        back = self.to(start)[goal]
        there = back + self.entry[goal] - self.entry[start]
        return there if back < FAR and there < FAR else self.to(goal)[start]

    def _spread(self, goal: int) -> list[int]:
        beside, entry = self._beside, self.entry
        costs = [FAR] * len(entry)
        costs[goal] = 0
        queue = [goal]
        for here in queue:
            through = costs[here] + entry[here]
            for there in beside[here]:
                if through < costs[there]:
                    costs[there] = through
                    queue.append(there)
        return costs


class RecentDistances:
    def __init__(self, beside: list[list[int]]) -> None:
        self._beside = beside
        self._kept: list[Distances] = []

    def under(self, entry: list[int]) -> Distances:
        for at, kept in enumerate(self._kept):
            if kept.entry == entry:
                self._kept.insert(0, self._kept.pop(at))
                return kept
        self._kept.insert(0, Distances(self._beside, entry))
        if len(self._kept) > KEPT:
            self._kept.pop()
        return self._kept[0]
