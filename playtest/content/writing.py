"""Content as files that load again. Text stays text: only a `Formula` is written as one."""

from __future__ import annotations

import io
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.saving import writing_to
from .values import Content, Grid, Network

Rows = Sequence[Sequence[Any]]

_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


class Formula(NamedTuple):
    """The kit's own, with nothing of a user's in it."""

    text: str


class Marked(NamedTuple):
    """A cell that is coloured, with a note."""

    value: Any
    note: str


def sheets_of(name: str, item: Content) -> dict[str, Rows]:
    if isinstance(item, Grid):
        return {name: [list(row) for row in item.rows]}
    if not isinstance(item, Network):
        return {name: [item.columns, *item.rows]}
    points = item.positions or [()] * len(item.ids)
    places = [(id, item.names[at], *points[at], at + 1) for at, id in enumerate(item.ids)]
    lines = [("from", "to", "kind"), *item.lines_by_kind()]
    return {
        name: [line if item.kinds else line[:2] for line in lines],
        "positions": [("id", "name", *("x", "y") * bool(item.positions), "order"), *places],
    }


def to_xlsx(sheets: Mapping[str, Rows], grids: Sequence[str] = ()) -> bytes:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    book.calculation.fullCalcOnLoad = False
    for title, rows in sheets.items():
        sheet, is_grid = book.create_sheet(title[:31]), title in grids
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                if value is None or value == "":
                    continue
                cell = sheet.cell(number, column)
                if isinstance(value, Formula):
                    cell.value, cell.number_format = value.text, "0.0"
                    book.calculation.fullCalcOnLoad = True
                    continue
                if isinstance(value, Marked):
                    cell.fill = PatternFill("solid", fgColor="FFE699")
                    cell.comment, value = Comment(value.note, "playtest"), value.value
                cell.value = value
                if isinstance(value, str):
                    cell.value = _LIKE_AN_ESCAPE.sub("_x005F_", value)
                    cell.data_type = "s"
                    cell.quotePrefix = value[0] in "=+-@"  # and still text once it is edited
                if is_grid:
                    cell.alignment = Alignment(horizontal="center")
                elif number == 1:
                    cell.font = Font(bold=True)
                elif "\n" in str(value):
                    cell.alignment = Alignment(wrap_text=True)
                widths[column] = max(widths.get(column, 0), len(str(value)))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(70, width + 2.5)
        sheet.freeze_panes = None if is_grid else "A2"
    data = io.BytesIO()
    with writing_to("the workbook's temporary files"):  # openpyxl puts each sheet on disk first
        book.save(data)
    return data.getvalue()


def to_graphml(network: Network) -> bytes:
    import networkx as nx

    data = io.BytesIO()
    nx.write_graphml(network.hand_out(), data)
    return data.getvalue()


def to_text(grid: Grid) -> bytes:
    lines = [row if isinstance(row, str) else ",".join(row) for row in grid.rows]
    return "".join(f"{line}\n" for line in lines).encode()
