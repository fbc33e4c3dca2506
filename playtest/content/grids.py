"""Grids, one symbol a cell. Columns are letters and rows are numbers from 1, as in `C7`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from ..core.errors import ContentError, brief
from ..core.language import tr
from ..core.pieces.board.cells import column_name
from ..core.state.state_json import MAX_NESTING
from .cells import tidy_id
from .notices import note, some
from .readers.files import NumberedRows, as_file, is_file
from .readers.headings import heading, meanings
from .readers.marks import MergedAcross, Unreadable
from .readers.rows import cell_text
from .tables import MAX_FAULTS, TITLE_ROWS
from .values import Grid, Saved, column_number

MAX_SIDE = 300

_CELL = re.compile(r"([A-Za-z]{1,2}) ?([0-9]{1,3})")
_SEPARATOR = re.compile(r"[,;\t]")


def find_cell(name: str, grid: Grid) -> tuple[int, int] | None:
    """The column and the row, from 0, if the grid has such a cell."""
    written = _CELL.fullmatch(name)
    if not written:
        return None
    column, row = column_number(written[1]), int(written[2]) - 1
    return (column, row) if column < len(grid.rows[0]) and 0 <= row < len(grid.rows) else None


def _are_wide(symbols: Iterable[str]) -> bool:
    return any(len(symbol) > 1 for symbol in symbols)


def grid_of(rows: Iterable[Iterable[str]], symbols: Iterable[str]) -> Grid:
    if _are_wide(symbols):
        return Grid(tuple(tuple(map(str, row)) for row in rows))
    return Grid(tuple("".join(row) for row in rows))


def read_grid(source: Any, what: str, symbols: Mapping[str, str]) -> Grid:
    """From text, a sheet, a list of strings or a frame. `symbols` says what each one means."""
    name, rows = _rows(source, what, symbols)
    if len(rows) > MAX_SIDE + TITLE_ROWS or any(len(cells) > 2 * MAX_SIDE for _, cells in rows):
        raise _too_large(name)
    rows = [(n, [_symbol(cell, symbols) for cell in cells]) for n, cells in rows if any(cells)]
    rows = _trim(name, rows, symbols)
    if not rows:
        raise ContentError(tr("{name} is empty.", name=name))
    width = len(rows[0][1])
    if max(len(rows), width) > MAX_SIDE:
        raise _too_large(name)
    legend = ", ".join(f"{symbol} {meaning}" for symbol, meaning in symbols.items())
    faults = []
    if len({b[0] - a[0] for a, b in pairwise(rows)}) > 1:
        note(
            tr(
                "{name}: empty rows were passed over, so the rows below them count from one less.",
                name=name,
            )
        )
    for number, cells in rows:
        if len(cells) != width:
            faults.append(
                tr(
                    "{name}, row {number}: {n} cells, but the first has {width}.",
                    name=name,
                    number=number,
                    n=len(cells),
                    width=width,
                )
            )
        for at, cell in enumerate(cells):
            if cell not in symbols and len(faults) < MAX_FAULTS:
                stray = tr(
                    "{cell} is none of {legend}.",
                    cell=brief(cell) if cell else tr("an empty cell"),
                    legend=legend,
                )
                reason = cell if isinstance(cell, Unreadable) else stray
                faults.append(
                    tr(
                        '{name}, row {number}, column "{at}": {reason}',
                        name=name,
                        number=number,
                        at=column_name(at),
                        reason=reason,
                    )
                )
    if faults:
        raise ContentError("\n".join(faults[:MAX_FAULTS]))
    return grid_of((cells for _, cells in rows), symbols)


def _symbol(cell: str, symbols: Mapping[str, str]) -> str:
    """The tile 21 may have been saved as 21.0."""
    if cell in symbols:
        return cell
    number = tidy_id(cell.replace("\u2212", "-"))
    return number if number in symbols else cell


def _too_large(name: str) -> ContentError:
    return ContentError(
        tr(
            "{name} is past the limit of {max_side} × {max_side} cells.",
            name=name,
            max_side=MAX_SIDE,
        )
    )


def _cells(line: str, wide: bool) -> list[str]:
    """A line of text: symbols side by side, or parted by spaces or as in a CSV."""
    line = line[: (40 if wide else 8) * MAX_SIDE].strip(" \u00a0")
    parts = _SEPARATOR.split(line) if _SEPARATOR.search(line) else line.split()
    parts = [part.strip().strip('"').removeprefix("'") for part in parts]
    return list(parts[0]) if parts and not wide and not any(parts[1:]) else parts


def _sheet_cells(row: list[str], symbols: Mapping[str, str]) -> list[str]:
    """A merged symbol fills its cells, but a merged title, or a whole row as text, is one cell."""
    if len(row) == 1 or (row[0] not in symbols and all(type(c) is MergedAcross for c in row[1:])):
        return _cells(row[0], _are_wide(symbols))
    return row


def _grids_in(data: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(data, Mapping) and len(path) < MAX_NESTING:
        for key, part in data.items():
            yield from _grids_in(part, (*path, str(key)))
    elif isinstance(data, list) and data and all(isinstance(row, str | list) for row in data):
        yield path, data


def _in_json(name: str, data: Any, what: str) -> Any:
    """The rows, which may lie inside other data."""
    if isinstance(data, str | list) and all(isinstance(row, str | list) for row in data):
        return data
    found = dict(_grids_in(data, ()))
    usual = meanings(what) | meanings("board") | {"grid", "rows", "cells"}
    paths = [path for path in found if heading(path[-1]) in usual] or list(found)
    if len(paths) != 1:
        places = (
            tr(" It has rows under {paths}.", paths=some(map("/".join, paths))) if paths else ""
        )
        raise ContentError(
            tr(
                '{name}: in JSON, a grid is one list of rows, as in [["a", "b"], ["b", '
                '"a"]].{places}',
                name=name,
                places=places,
            )
        )
    note(tr("{name}: the grid is read from {value}.", name=name, value=brief("/".join(paths[0]))))
    return found[paths[0]]


def _rows(source: Any, what: str, symbols: Mapping[str, str]) -> tuple[str, NumberedRows]:
    name, typed = what, isinstance(source, str) and "\n" in source
    if is_file(source) and not typed:
        file = as_file(source)
        if file.kind == "workbook":
            from .readers.workbooks import read_sheet

            name, rows = read_sheet(file, what)
            return name, [(n, _sheet_cells(row, symbols)) for n, row in rows]
        name = file.name
        source = _in_json(name, file.json(), what) if file.kind == "json" else file.text()
    elif isinstance(source, Mapping):
        source = _in_json(name, source, what)
    if isinstance(source, str):
        source = source.splitlines()
    elif isinstance(source, Grid):
        source = source.rows
    elif isinstance(source, Saved):
        source = source.data["grid"]
    elif hasattr(source, "itertuples"):
        source = list(source.itertuples(index=False))
    if not isinstance(source, list | tuple) and hasattr(source, "tolist"):
        source = source.tolist()
    if not isinstance(source, list | tuple) or not all(isinstance(r, Iterable) for r in source):
        raise ContentError(
            tr(
                "{name} must be a file or a list of strings, not {source}.",
                name=name,
                source=brief(source),
            )
        )
    if len(source) > 10 * MAX_SIDE:
        raise _too_large(name)
    wide = _are_wide(symbols)
    return name, [
        (n, _cells(row, wide) if isinstance(row, str) else [cell_text(cell) for cell in row])
        for n, row in enumerate(source, 1)
    ]


def _trim(name: str, rows: NumberedRows, symbols: Mapping[str, str]) -> NumberedRows:
    """Without titles, column letters, row numbers and empty margins."""

    def is_text(cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        unreadable = any(isinstance(cell, Unreadable) for cell in filled)
        return not unreadable and 2 * sum(cell in symbols for cell in filled) < len(filled)

    top = 0
    while top < min(TITLE_ROWS, len(rows) - 1) and is_text(rows[top][1]):
        top += 1
    if top and is_text(rows[top][1]):
        top = 0  # nothing here is a grid, and each cell will say so
    if top:
        note(tr("{name}: the text above row {n} was passed over.", name=name, n=rows[top][0]))
    rows = rows[top:]
    left = min((next(at for at, c in enumerate(cells) if c) for _, cells in rows), default=0)
    numbered = all(cells[left] == str(at) for at, (_, cells) in enumerate(rows, 1))
    left += numbered and "1" not in symbols
    trimmed = []
    for number, cells in rows:
        cells = cells[left : max(at for at, cell in enumerate(cells) if cell) + 1]
        side_by_side = len(cells) == 1 and numbered and not _are_wide(symbols)
        trimmed.append((number, list(cells[0]) if side_by_side else cells))
    return trimmed
