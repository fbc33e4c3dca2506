"""Any table, from a file or an object, as numbered rows of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from ...core.chance.dice import Die
from ...core.errors import ContentError, ParameterError
from ...core.language import tr
from ...core.values import as_name
from ..values import Saved, Table
from .delimited import read_delimited
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, NumberedRows, as_file, is_file, too_large
from .headings import heading, meanings
from .marks import own_cells


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Die | Mapping | list | tuple):  # icepool's dice are mappings
        with suppress(ParameterError):
            die = Die(value)
            if isinstance(value, Die) or not die.has_symbols:  # a list of words is only that
                return str(die)
    if isinstance(value, list | tuple):
        return " + ".join(map(str, value))
    return "" if value is None or str(value) in ("nan", "<NA>", "NaT") else as_name(value)


def read_rows(
    source: Any, what: str, single_column: bool = False, name: str = ""
) -> tuple[str, NumberedRows]:
    """A name for the source, and its rows. An object's headings are row 0; a file's are row 1."""
    name = name or what
    if is_file(source):
        file = as_file(source)
        name = file.name
        if file.kind == "workbook":
            from .workbooks import read_sheet

            name, shown = read_sheet(file, what)
            # Rows that are merged with the one above in every column only make it taller.
            return name, [(number, cells) for number, cells in shown if any(own_cells(cells))]
        if file.kind != "json":
            return name, read_delimited(file, single_column)
        source = file.json()
    columns, rows = _split(source, what, name)
    if len(rows) > MAX_ROWS or len(columns) > MAX_COLUMNS or sum(map(len, rows)) > MAX_CELLS:
        raise too_large(name)
    cells = [[cell_text(value) for value in row] for row in (columns, *rows)]
    return name, [(at, row) for at, row in enumerate(cells) if any(row)]


def _all(items: Any, kind: Any) -> bool:
    return all(isinstance(item, kind) for item in items)


def _split(source: Any, what: str, name: str) -> tuple[Sequence[Any], Sequence[Any]]:
    """Headings and rows, from the shapes that pandas and people give a table."""
    if isinstance(source, Table):
        return source.columns, source.rows
    if isinstance(source, Saved):
        return source.data["columns"], source.data["rows"]
    if hasattr(source, "itertuples"):
        frame = source.reset_index() if source.index.name not in (None, *source) else source
        return list(frame.columns), list(frame.head(MAX_ROWS + 1).itertuples(index=False))
    if isinstance(source, list | tuple) and _all(source, Mapping):
        columns = list(dict.fromkeys(key for row in source for key in row))
        if len(columns) * len(source) > MAX_CELLS:
            raise too_large(name)
        return columns, [[row.get(column) for column in columns] for row in source]
    if isinstance(source, list | tuple) and _all(source, list | tuple):
        return (), source
    if isinstance(source, Mapping) and source:
        return _split_mapping(source, what, name)
    raise ContentError(
        tr(
            "{name} must be a table: a file, a DataFrame or rows, not {kind}.",
            name=name,
            kind=type(source).__name__,
        )
    )


def _split_mapping(source: Mapping[Any, Any], what: str, name: str) -> tuple[Any, Any]:
    values = list(source.values())
    for key in ("data", "rows"):
        if isinstance(source.get("columns"), list) and isinstance(source.get(key), list):
            return source["columns"], source[key]
    # A table under its own name, or else under a usual other one.
    for key, value in sorted(source.items(), key=lambda item: heading(str(item[0])) != what):
        named = heading(str(key)) in meanings(what) | {"data", "rows", "records"}
        only = len(source) == 1 and isinstance(value, list) and _all(value, Mapping | list)
        if only or (named and isinstance(value, list | Mapping)):
            return _split(value, what, name)
    if _all(values, Mapping):
        if all(str(key).isdecimal() for value in values for key in value):  # pandas' own JSON
            rows = list(dict.fromkeys(key for value in values for key in value))
            return _split(
                [{c: cells.get(row) for c, cells in source.items()} for row in rows], what, name
            )
        return _split([{"id": key, **value} for key, value in source.items()], what, name)
    if all(hasattr(value, "__len__") and not isinstance(value, str) for value in values):
        if what == "positions" and {len(value) for value in values} == {2}:
            return ("id", "x", "y"), [(key, *value) for key, value in source.items()]
        if len({len(value) for value in values}) == 1:
            return list(source), list(zip(*values, strict=True))
        raise ContentError(tr("{name}: its columns are not all the same length.", name=name))
    return (), list(source.items())
