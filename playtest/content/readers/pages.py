"""One sheet of a workbook, whatever the format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...core.language import tr
from ...core.pieces.board.cells import column_name
from .files import MAX_CELLS, MAX_COLUMNS, NumberedRows, too_large
from .marks import Merged, MergedAcross, Unreadable

# How far a merged cell is followed below the last value: the height of the largest grid.
OVERHANG = 300


class Area(NamedTuple):
    rows: range  # from 1
    columns: range  # from 0


@dataclass
class Page:
    rows: NumberedRows = field(default_factory=list)
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[Area] = field(default_factory=list)

    def as_shown(self, name: str) -> NumberedRows:
        """The rows, with a merged cell's value in every cell that it covers."""
        if not self.merged or not self.rows:
            return self.rows
        rows = {number: list(cells) for number, cells in self.rows}
        end, covered = self.rows[-1][0] + OVERHANG, 0
        for area in self.merged:
            top, left = area.rows.start, area.columns.start
            down = range(top, min(area.rows.stop, end))
            across = range(left, min(area.columns.stop, MAX_COLUMNS))
            first = rows.get(top, [])
            text = first[left] if left < len(first) else ""
            covered += len(down) * max(1, len(across))
            if covered > 2 * MAX_CELLS:
                raise too_large(name)
            for number in down:
                row = rows.setdefault(number, [])
                if text:
                    row += [""] * (across.stop - len(row))
                for column in range(left, min(across.stop, len(row))):
                    if (number, column) != (top, left):
                        row[column] = _copy(text, column > left)
        return sorted(rows.items())


def _copy(text: str, across: bool) -> str:
    if not text or isinstance(text, Unreadable):
        return text
    return MergedAcross(text) if across else Merged(text)


Book = dict[str, Page]


def no_value(column: int, row: int) -> Unreadable:
    return Unreadable(
        tr(
            "the formula in {column}{row} has no stored value. Open the workbook in a "
            "spreadsheet program, and save it again.",
            column=column_name(column),
            row=row,
        )
    )


def failed(column: int, row: int, shown: str) -> Unreadable:
    return Unreadable(
        tr(
            "the cell {column}{row} shows the error {shown}. Mend it.",
            column=column_name(column),
            row=row,
            shown=shown,
        )
    )
