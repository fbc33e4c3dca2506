"""A cell in a game that is won by joining two edges: how it lies to each side's cheapest path."""

from __future__ import annotations

from typing import Any, Final

from .columns import ONE, Columns
from .rows import EMPTY, SIDES

FAR: Final = 1000
OF_A_CELL: Final = ("on the path", "nearly on it", "no way round", "share of ways", "share of near")
OF_A_PATH: Final = ("nearness", "stones to go", "width", "narrows")


class Path:
    """A path costs one for each empty cell. Those at one distance from an edge are alternatives."""

    def __init__(self, forwards: list[int], backwards: list[int], stones: list[int]) -> None:
        self.forwards = forwards
        self.costs = [
            forwards[cell] + backwards[cell] - 1 if stones[cell] == EMPTY else FAR
            for cell in range(len(stones))
        ]
        self.length = min(self.costs)
        self.ways = [0] * (len(stones) + 2)  # by distance, on a cheapest path
        self.near_ways = [0] * (len(stones) + 2)  # and on one that costs one more
        for cell in range(len(stones) if self.length < FAR else 0):
            if self.costs[cell] == self.length:
                self.ways[forwards[cell]] += 1
            if self.costs[cell] <= self.length + 1:
                self.near_ways[forwards[cell]] += 1

    def of_cell(self, cell: int) -> list[int]:
        detour = self.costs[cell] - self.length
        if self.costs[cell] >= FAR or detour > 1:
            return []
        ways, near = self.ways[self.forwards[cell]], ONE // self.near_ways[self.forwards[cell]]
        return [0, 1, 0, 0, near] if detour else [1, 0, int(ways == 1), ONE // ways, near]

    def summary(self) -> list[int]:
        width = 0
        for ways in self.ways:
            width += min(ways, 4)
        return [ONE // self.length, min(self.length, 20), width, self.ways.count(1)]


class Connections:
    def __init__(self, columns: Columns, geometry: Any, edges: tuple[tuple[str, ...], ...]) -> None:
        order = geometry.order
        self.columns = columns
        self.beside: list[list[int]] = [
            [order[other] for other in geometry.beside[place]] for place in geometry.places
        ]
        self.edges: list[list[list[int]]] = [
            [sorted([order[cell] for cell in geometry.edges[edge]]) for edge in pair]
            for pair in edges
        ]
        self.paths: list[Path] = []

    def look(self, stones: list[int], seat: int, common: list[int]) -> None:
        self.paths = []
        for side in range(2):
            start, end = self.edges[(seat + side) % len(self.edges)]
            path = Path(self._spread(stones, side, start), self._spread(stones, side, end), stones)
            self.paths.append(path)
            self.columns.of(f"{SIDES[side]} path", OF_A_PATH).add(common, path.summary())

    def describe(self, cell: int, row: list[int]) -> None:
        self.columns.of("cell to own path", OF_A_CELL).add(row, self.paths[0].of_cell(cell))
        self.columns.of("cell to rival path", OF_A_CELL).add(row, self.paths[1].of_cell(cell))

    def _spread(self, stones: list[int], side: int, edge: list[int]) -> list[int]:
        """For each cell, the cost of the cheapest path from the edge, that cell included."""
        costs, reached, cost = [FAR] * len(stones), edge.copy(), 0
        while reached:
            onward: list[int] = []
            while reached:
                cell = reached.pop()
                if costs[cell] == FAR and stones[cell] == side:
                    costs[cell] = cost
                    reached += self.beside[cell]
                elif costs[cell] == FAR and stones[cell] == EMPTY:
                    costs[cell] = cost + 1
                    onward += self.beside[cell]
            reached, cost = onward, cost + 1
        return costs
