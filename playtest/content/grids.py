"""Grids, one symbol a cell. Columns are letters and rows are numbers from 1, as in `C7`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..core.errors import ContentError, brief
from .files import read_text
from .values import Grid, Saved

MAX_SIDE = 300

_CELL = re.compile(r"([A-Za-z]{1,2}) ?([0-9]{1,3})")
_BETWEEN = re.compile(r'[\s,;"]')


def column_name(column: int) -> str:
    """A, B, … Z, AA, AB, …"""
    first, last = divmod(column, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


def cell_name(column: int, row: int) -> str:
    return f"{column_name(column)}{row + 1}"


def find_cell(name: str, grid: Grid) -> tuple[int, int] | None:
    """The column and the row, from 0, if the grid has such a cell."""
    written = _CELL.fullmatch(name)
    if not written:
        return None
    column = -1
    for letter in written[1].upper():
        column = (column + 1) * 26 + ord(letter) - 65
    row = int(written[2]) - 1
    return (column, row) if column < len(grid.rows[0]) and 0 <= row < len(grid.rows) else None


def read_grid(source: Any, what: str, symbols: Mapping[str, str]) -> Grid:
    """From a text or CSV file, a list of strings, or a frame. `symbols` says what each means."""
    name, lines = _lines(source, what)
    rows = [(n, cells) for n, line in enumerate(lines, 1) if (cells := _BETWEEN.sub("", line))]
    if not rows:
        raise ContentError(f"{name} is empty.")
    if len(rows) > MAX_SIDE or max(len(cells) for _, cells in rows) > MAX_SIDE:
        raise ContentError(f"{name} is past the limit of {MAX_SIDE} × {MAX_SIDE} cells.")
    legend = ", ".join(f"{symbol} {meaning}" for symbol, meaning in symbols.items())
    faults, width = [], len(rows[0][1])
    for (number, cells), (above, _) in zip(rows, [(rows[0][0] - 1, ""), *rows], strict=False):
        strays = [at for at, symbol in enumerate(cells) if symbol not in symbols]
        if strays:
            where = f'row {number}, column "{column_name(strays[0])}"'
            faults.append(f"{name}, {where}: {brief(cells[strays[0]])} is none of {legend}.")
        elif len(cells) != width:
            faults.append(f"{name}, row {number}: {len(cells)} cells, but the first has {width}.")
        elif number != above + 1:
            faults.append(f"{name}, row {above + 1}: it is empty. Fill it in, or remove it.")
    if faults:
        raise ContentError("\n".join(faults[:20]))
    return Grid(tuple(cells for _, cells in rows))


def _lines(source: Any, what: str) -> tuple[str, list[str]]:
    if isinstance(source, Grid):
        return what, list(source.rows)
    if isinstance(source, str) and "\n" in source:
        return what, source.splitlines()
    if isinstance(source, str | os.PathLike):
        return Path(source).name, read_text(source).splitlines()
    if isinstance(source, Saved):
        source = source.data["grid"]
    elif hasattr(source, "itertuples"):
        source = list(source.itertuples(index=False))
    if not isinstance(source, Iterable) or not all(isinstance(row, Iterable) for row in source):
        raise ContentError(f"{what} must be a file or a list of strings, not {brief(source)}.")
    return what, ["".join(map(str, row)) for row in source]
