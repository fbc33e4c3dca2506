"""Grids of squares and of hexagons, laid out in a scene."""

from collections.abc import Callable
from itertools import groupby
from math import sqrt

from . import RULE, Circle, Line, Point, Polygon, Rect, Shape


class SquareGrid:
    """Square cells, as large as fit in a box. Columns and rows count from 0."""

    def __init__(
        self,
        columns: int,
        rows: int,
        left: float,
        top: float,
        width: float,
        height: float,
        largest: float = 200,
    ) -> None:
        self.columns, self.rows = columns, rows
        self.size = min(width / columns, height / rows, largest)
        self.left = left + (width - self.size * columns) / 2
        self.top = top + (height - self.size * rows) / 2

    def has(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def cells(self) -> list[tuple[int, int]]:
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def centre(self, column: int, row: int) -> Point:
        return self.left + (column + 0.5) * self.size, self.top + (row + 0.5) * self.size

    def area(self, column: int, row: int) -> Rect:
        return Rect(
            self.left + column * self.size, self.top + row * self.size, self.size, self.size
        )

    def ground(self, colour: Callable[[int, int], str]) -> list[Shape]:
        """Every cell filled. A run of one colour is one shape, which keeps a large grid light."""
        shapes: list[Shape] = []
        for row in range(self.rows):
            first = 0
            for fill, run in groupby(colour(column, row) for column in range(self.columns)):
                count, (x, y, *_) = len(list(run)), self.area(first, row)
                # A hair over, so that no seam shows between cells.
                shapes.append(Rect(x, y, self.size * count + 0.3, self.size + 0.3, fill))
                first += count
        return shapes

    def lines(self, stroke: str = RULE) -> list[Shape]:
        right, bottom = self.left + self.columns * self.size, self.top + self.rows * self.size
        xs = (self.left + column * self.size for column in range(self.columns + 1))
        ys = (self.top + row * self.size for row in range(self.rows + 1))
        line = min(1, self.size / 20)
        return [
            *(Line(((x, self.top), (x, bottom)), stroke, line) for x in xs),
            *(Line(((self.left, y), (right, y)), stroke, line) for y in ys),
        ]


class HexGrid:
    """Hexagons with a point at the top, as large as fit in a box. Odd rows sit to the right."""

    def __init__(
        self, columns: int, rows: int, left: float, top: float, width: float, height: float
    ) -> None:
        self.columns, self.rows = columns, rows
        across, down = columns + 0.5 * (rows > 1), (1.5 * rows + 0.5) / sqrt(3)
        self.size = min(width / across, height / down)  # from one centre to the next
        self.left = left + (width - self.size * across) / 2
        self.top = top + (height - self.size * down) / 2

    def has(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def cells(self) -> list[tuple[int, int]]:
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def beside(self, column: int, row: int) -> list[tuple[int, int]]:
        shift = row % 2
        slanting = [(column + shift + x, row + y) for y in (-1, 1) for x in (-1, 0)]
        return [
            cell for cell in [(column - 1, row), (column + 1, row), *slanting] if self.has(*cell)
        ]

    def centre(self, column: int, row: int) -> Point:
        x, y = column + 0.5 + row % 2 / 2, (1 + 1.5 * row) / sqrt(3)
        return self.left + x * self.size, self.top + y * self.size

    def area(self, column: int, row: int) -> Circle:
        return Circle(*self.centre(column, row), self.size / 2)

    def ground(self, colour: Callable[[int, int], str]) -> list[Shape]:
        half, rise = self.size / 2, self.size / sqrt(12)
        corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
        return [
            Polygon(tuple((x + a * half, y + b * rise) for a, b in corners), colour(*cell), RULE)
            for cell in self.cells()
            for x, y in [self.centre(*cell)]
        ]
