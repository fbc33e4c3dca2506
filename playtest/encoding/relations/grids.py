"""A board in plain lists or a dict: its cells, and those that a move names."""

from __future__ import annotations

from typing import Any, Final

from ...core.pieces.board.cells import cell_name
from ...core.state.parts import parts_of
from .layout import Grid

FORMS: Final = ("row column", "column row", "index", "name", "drop")


def cells_in(value: Any, width: int) -> list[tuple[int, int, Any]]:
    """Each with its outer and its inner index. `width` is for a list that is not nested."""
    parts = list(value) if isinstance(value, str) else parts_of(value)
    cells: list[tuple[int, int, Any]] = []
    if isinstance(parts, dict):
        for key, item in parts.items():
            if type(key) is tuple and [type(each) for each in key] == [int, int]:
                cells.append((key[0], key[1], item))
    elif isinstance(parts, list):
        for outer, line in enumerate(parts):
            if isinstance(line, list | tuple) or (isinstance(line, str) and len(line) > 2):
                cells += [(outer, inner, item) for inner, item in enumerate(line)]
            elif width:
                cells.append((outer // width, outer % width, line))
    return cells


class GridReader:
    def __init__(self, grid: Grid) -> None:
        self.form: str = grid.form
        self.base: int = grid.base
        self.stones: dict[str, int] = dict(grid.stones)
        self.names: dict[str, str] = {}
        self.lines: list[list[str]] = []  # the cells' names, by their outer and inner index
        self.lanes = [
            [cell_name(x, y) for y in reversed(range(grid.rows))] for x in range(grid.columns)
        ]
        for lane in self.lanes:
            self.names.update({name.lower(): name for name in lane})
        by_column = [lane if grid.upwards else lane[::-1] for lane in self.lanes]
        self.lines = by_column if grid.by_column else [list(row) for row in zip(*by_column)]  # noqa: B905

    def cell(self, outer: int, inner: int) -> str:
        is_inside = 0 <= outer < len(self.lines) and 0 <= inner < len(self.lines[0])
        return self.lines[outer][inner] if is_inside else ""

    def values(self, board: Any) -> dict[str, str]:
        cells = cells_in(board, len(self.lines[0]))
        return {self.cell(outer, inner): str(item) for outer, inner, item in cells}

    def owners(self, board: Any) -> dict[str, int]:
        stones = self.stones
        return {
            at: stones[item] for at, item in self.values(board).items() if at and item in stones
        }

    def named(self, arguments: list[Any], taken: dict[str, int]) -> list[str]:
        """The cell that the move goes to is the last."""
        numbers: list[int] = [each - self.base for each in arguments if type(each) is int]
        if self.form == "name":
            found = [self.names.get(str(each).lower(), "") for each in arguments]
        elif self.form == "index":
            width = len(self.lines[0])
            found = [self.cell(each // width, each % width) for each in numbers]
        elif self.form == "drop":
            lanes = [self.lanes[each] for each in numbers if 0 <= each < len(self.lanes)]
            found = [cell for cell in lanes[-1] if cell not in taken][:1] if lanes else []
        else:
            pairs = [numbers[at : at + 2] for at in range(len(numbers) % 2, len(numbers), 2)]
            if self.form == "row column":
                found = [self.cell(pair[0], pair[1]) for pair in pairs]
            else:
                found = [self.cell(pair[1], pair[0]) for pair in pairs]
        return [cell for cell in found if cell]
