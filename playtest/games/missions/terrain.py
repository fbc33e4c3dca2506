"""Where each kind of unit can go. A cell is an index, counted along the rows."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from ...content.networks import distances
from ...content.values import Grid
from ...core.pieces.board.cells import cell_name

SYMBOLS: Final = {"~": "sea", ".": "land", "#": "road", "+": "harbour or beach"}
COLOURS: Final = {"~": "#cfe6f2", ".": "#e6e3c3", "#": "#c9b48a", "+": "#f3dfa2"}
GROUND: Final = {"land": "#+", "sea": "~+", "air": "~.#+"}
REMEMBERED: Final = 3000  # pairs of a cell and a roll, for each kind of unit


class Terrain:
    def __init__(self, grid: Grid, road_diagonals: bool) -> None:
        self.width = len(grid.rows[0])
        self.height = len(grid.rows)
        self.symbols = "".join(grid.rows)
        self.road_diagonals = road_diagonals
        self.names: list[str] = [
            cell_name(column, row) for row in range(self.height) for column in range(self.width)
        ]
        self.index: dict[str, int] = {name: cell for cell, name in enumerate(self.names)}
        self._beside: dict[str, list[list[int]]] = {}
        self._steps: dict[str, dict[int, list[int]]] = {domain: {} for domain in GROUND}
        self._within: dict[str, dict[int, list[int]]] = {domain: {} for domain in GROUND}

    def beside(self, domain: str) -> list[list[int]]:
        """For each cell, those that are one step away for this kind of unit."""
        if domain not in self._beside:
            self._beside[domain] = [self._around(domain, cell) for cell in range(len(self.names))]
        return self._beside[domain]

    def _around(self, domain: str, cell: int) -> list[int]:
        row, column = divmod(cell, self.width)
        cells: list[int] = []
        if not self._open(domain, column, row):
            return cells
        for y in range(row - 1, row + 2):
            for x in range(column - 1, column + 2):
                if (x == column and y == row) or not self._open(domain, x, y):
                    continue
                if x != column and y != row:
                    if domain == "land" and not self.road_diagonals:
                        continue
                    # A boat does not slip between two land cells that touch at a corner.
                    if domain == "sea" and not (
                        self._open(domain, x, row) or self._open(domain, column, y)
                    ):
                        continue
                cells.append(y * self.width + x)
        return cells

    def _open(self, domain: str, column: int, row: int) -> bool:
        inside = 0 <= column < self.width and 0 <= row < self.height
        return inside and self.symbols[row * self.width + column] in GROUND[domain]

    def spread(self, domain: str, start: int, steps: int, closed: list[int]) -> list[int]:
        """The cells up to so many steps away, nearest first, by ways that avoid `closed`."""
        beside = self.beside(domain)
        cells, edge = [start], [start]
        seen = [False] * len(beside)
        for cell in [start, *closed]:
            seen[cell] = True
        for _ in range(min(steps, len(beside))):
            further: list[int] = []
            for here in edge:
                for cell in beside[here]:
                    if not seen[cell]:
                        seen[cell] = True
                        further.append(cell)
            cells.extend(further)
            edge = further
        return cells

    def within(self, domain: str, start: int, steps: int) -> list[int]:
        """`spread` on an open board, remembered. The caller must not change the list."""
        known, key = self._within[domain], steps * len(self.names) + start
        cells = known.get(key)
        if cells is None:
            if len(known) >= REMEMBERED:
                known.clear()
            cells = known[key] = self.spread(domain, start, steps, [])
        return cells

    def steps(self, domain: str, cell: int) -> list[int]:
        """Steps between this cell and each other on an empty board, or -1."""
        known = self._steps[domain]
        if cell not in known:
            known[cell] = distances(self.beside(domain), cell)
        return known[cell]


@lru_cache(maxsize=8)
def terrain_of(grid: Grid, road_diagonals: bool) -> Terrain:
    """Shared, so that a change of rules or a new batch of games measures nothing again."""
    return Terrain(grid, road_diagonals)
