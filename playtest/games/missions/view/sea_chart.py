"""The rescue chart itself: sea, coast, roads and coordinates."""

from __future__ import annotations

from functools import lru_cache

from ....content.values import Grid
from ....core.pieces.board.cells import column_name
from ....core.scene import FAINT, Circle, Line, Point, Rect, Shape, Text
from ....core.scene.grids import SquareGrid

FRAME = Rect(0, 52, 548, 402)
LEFT, TOP, SMALLEST_CELL = 22, 68, 20
SEA, SHALLOWS, LAND, SAND, SHORE = "#b9dcee", "#d6ecf6", "#e4e6bd", "#f4e2a8", "#5d7f92"
ROAD, VERGE = "#fffdf5", "#9a7b4a"


def size(board: Grid) -> tuple[float, float]:
    """Of the chart with its margins. A large one outgrows its frame, so that cells stay legible."""
    width, height = len(board.rows[0]) * SMALLEST_CELL + 26, len(board.rows) * SMALLEST_CELL + 18
    return max(FRAME.width, width), max(FRAME.height, height)


def squares(board: Grid) -> SquareGrid:
    width, height = size(board)
    columns, rows = len(board.rows[0]), len(board.rows)
    return SquareGrid(columns, rows, LEFT, TOP, width - 26, height - 18, largest=44)


@lru_cache(maxsize=4)
def backdrop(board: Grid, road_diagonals: bool) -> tuple[Shape, ...]:
    grid = squares(board)

    def symbol(column: int, row: int) -> str:
        return board.rows[row][column] if grid.has(column, row) else " "

    def colour(column: int, row: int) -> str:
        around = {symbol(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
        if symbol(column, row) == "~":
            return SHALLOWS if around - {"~", " "} else SEA
        return SAND if symbol(column, row) == "+" else LAND

    shapes = [*grid.ground(colour), *grid.lines("#5d7f9230")]
    roads: list[tuple[Point, Point]] = []
    harbours: list[Shape] = []
    onward = [(1, 0), (0, 1), *([(1, 1), (-1, 1)] if road_diagonals else [])]
    for column, row in grid.cells():
        here, (x, y) = symbol(column, row), grid.centre(column, row)
        for right, down in onward:
            there = symbol(column + right, row + down)
            if here in "#+" and there in "#+":
                roads.append(((x, y), grid.centre(column + right, row + down)))
            if there != " " and (here == "~") != (there == "~") and not (right and down):
                half = grid.size / 2
                ends = (x + (right - down) * half, y + (down - right) * half), (x + half, y + half)
                shapes.append(Line(ends, SHORE, min(1.4, grid.size / 8)))
        if here == "+":
            harbours.append(Circle(x, y, grid.size * 0.26, ROAD, VERGE, grid.size / 14))
        elif here == "#":
            side = grid.size * 0.18  # fills the corner where two roads meet
            harbours.append(Rect(x - side / 2, y - side / 2, side, side, ROAD))
    for stroke, share in ((VERGE, 0.3), (ROAD, 0.18)):
        shapes += [Line(ends, stroke, grid.size * share) for ends in roads]
    for column in range(grid.columns):
        shapes.append(Text(grid.centre(column, 0)[0], grid.top - 7, column_name(column), 11, FAINT))
    for row in range(grid.rows):
        shapes.append(Text(grid.left - 3, grid.centre(0, row)[1], str(row + 1), 11, FAINT, "right"))
    return (*shapes, *harbours)
