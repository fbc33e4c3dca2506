"""`pt.squares` and `pt.hexagons`: boards of cells. Columns are letters, and rows count from 1."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...errors import RulesError, brief, suggest
from ..declaring import as_count

SQUARES, HEXAGONS = "squares", "hexagons"
OUTLINES = ("rows", "rhombus")
MOST_A_SIDE = 300

Step = tuple[int, int]  # across and down. Among hexagons, down is also half a cell to the right.
# Clockwise, as a tile's sides are listed.
DIRECTIONS: dict[str, dict[str, Step]] = {
    SQUARES: {
        "n": (0, -1), "ne": (1, -1), "e": (1, 0), "se": (1, 1),
        "s": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (-1, -1),
    },
    HEXAGONS: {
        "ne": (1, -1), "e": (1, 0), "se": (0, 1),
        "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1),
    },
}  # fmt: skip
SIDES = {SQUARES: ("n", "e", "s", "w"), HEXAGONS: tuple(DIRECTIONS[HEXAGONS])}


class Cells(NamedTuple):
    kind: str
    columns: int
    rows: int
    outline: str = "rhombus"  # or "rows", where every other one is set in; or "hexagon"
    diagonals: bool = False
    ground: tuple[tuple[str, ...], ...] = ()  # each cell's terrain, if the cells have any


def squares(
    columns: Any, rows: Any = None, *, diagonals: Any = False, symbols: Any = None
) -> Cells:
    """Squares for a `pt.Board`: so many columns and rows, or those of a `pt.grid`.

    With `diagonals`, a cell has eight neighbours. `symbols` gives the terrain for each symbol of
    the grid, and one whose terrain is `""` is no cell.
    """
    return _sized(SQUARES, columns, rows, symbols)._replace(diagonals=bool(diagonals))


def hexagons(
    columns: Any = None,
    rows: Any = None,
    *,
    radius: Any = None,
    outline: str = "rows",
    symbols: Any = None,
) -> Cells:
    """Hexagons for a `pt.Board`: columns and rows, a `pt.grid`, or all within a `radius` of one.

    Every other row is set in by half a cell. With `outline="rhombus"` each is, as in Hex.
    """
    if outline not in OUTLINES:
        raise RulesError(f"There is no outline {brief(outline)}.{suggest(outline, OUTLINES)}")
    if radius is None:
        return _sized(HEXAGONS, columns, rows, symbols)._replace(outline=outline)
    across = 2 * as_count(radius, "rings") + 1
    return _sized(HEXAGONS, across, across, None)._replace(outline="hexagon")


def _sized(kind: str, columns: Any, rows: Any, symbols: Any) -> Cells:
    if hasattr(columns, "rows"):
        ground = tuple(
            tuple((symbols or {}).get(each, each) for each in row) for row in columns.rows
        )
        return Cells(kind, len(ground[0]), len(ground), ground=ground)
    size = as_count(columns, "columns"), as_count(columns if rows is None else rows, "rows")
    if not 1 <= min(size) <= max(size) <= MOST_A_SIDE:
        raise RulesError(
            f"A board has 1 to {MOST_A_SIDE} columns and rows, not {size[0]} by {size[1]}."
        )
    return Cells(kind, *size)


def column_name(column: int) -> str:
    """A, B, … Z, AA, AB, …"""
    rest, last = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(65 + last)


def cell_name(column: int, row: int) -> str:
    return f"{column_name(column)}{row + 1}"


def indent(cells: Cells, row: int) -> int:
    """What to add to a step across, in this row, to have the column."""
    return row // 2 if cells.outline == "rows" else 0


def has_cell(cells: Cells, column: int, row: int) -> bool:
    if not (0 <= column < cells.columns and 0 <= row < cells.rows):
        return False
    if cells.outline == "hexagon":
        return abs(column + row - (cells.rows - 1)) <= cells.rows // 2
    return not cells.ground or bool(cells.ground[row][column])


def turned(kind: str, step: Step) -> Step:
    """By one side, clockwise."""
    across, down = step
    return (-down, across + down) if kind == HEXAGONS else (-down, across)
