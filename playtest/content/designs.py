"""A table as its designer wrote it: a row for each design, however many copies are played."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .values import Edit, Table

COUNT = "count"
_COPY = re.compile(r"(.+)-([1-9]\d*)")


@dataclass(frozen=True)
class Design:
    cells: Mapping[str, Any]  # of its first copy
    copies: tuple[str, ...]  # the name of each row that stands for it


def key_columns(table: Table) -> tuple[str, ...]:
    """`id`, or else the first columns of text that tell the rows apart. Rows may have neither."""
    if "id" in table.columns:
        return ("id",)
    for size in range(1, len(table.columns)):
        if not all(isinstance(row[size - 1], str) for row in table.rows):
            break
        if len({_joined(row[:size]) for row in table.rows} - {""}) == len(table.rows):
            return table.columns[:size]
    return ()


def _joined(cells: Any) -> str:
    return " ".join(filter(None, cells))


def rows_by_name(table: Table) -> dict[str, dict[str, Any]]:
    """Rows that nothing names are counted from 1."""
    keys = key_columns(table)
    return {
        _joined(row[key] for key in keys) or str(number): row for number, row in enumerate(table, 1)
    }


def designs_of(table: Table) -> dict[str, Design]:
    """`Rose-1` and `Rose-2`, which a count of 2 gives, are one design while they are alike."""
    rows, numbered = rows_by_name(table), defaultdict(list)
    if "id" in table.columns and COUNT not in table.columns:
        for name in rows:
            if (copy := _COPY.fullmatch(name)) and copy[1] not in rows:
                numbered[copy[1]].append(name)
    stems = {
        name: stem
        for stem, names in numbered.items()
        if len(names) > 1 and names == _copies(stem, len(names)) and _are_alike(rows, names)
        for name in names
    }
    designs = {}
    for name, cells in rows.items():
        if name not in stems:
            designs[name] = Design(cells, (name,))
        elif (stem := stems[name]) not in designs:
            designs[stem] = Design({**cells, "id": stem}, tuple(numbered[stem]))
    return designs


class RowIndex:
    """What a setting asks of a table. Thousands of cells may be set at once, so it is kept."""

    def __init__(self, table: Table) -> None:
        self.keys = key_columns(table)
        self.rows = rows_by_name(table)
        self.designs = designs_of(table)
        self.stems = {copy: name for name, each in self.designs.items() for copy in each.copies}
        self.edits = {(row, column): value for row, column, value in table.edits}


def index_of(table: Table) -> RowIndex:
    if "_index" not in vars(table):
        vars(table)["_index"] = RowIndex(table)
    return vars(table)["_index"]


def _copies(stem: str, count: int) -> list[str]:
    return [stem] if count == 1 else [f"{stem}-{number}" for number in range(1, count + 1)]


def _are_alike(rows: Mapping[str, Mapping[str, Any]], names: list[str]) -> bool:
    return all({**rows[name], "id": ""} == {**rows[names[0]], "id": ""} for name in names)


def cell_of(design: Design, column: str) -> Any:
    """A table with no column of counts has as many of a design as it has rows."""
    return design.cells.get(column, len(design.copies))


def edited(table: Table, edits: tuple[Edit, ...], drops_at_zero: bool) -> Table:
    """The rows that these edits give. An edit of one copy beats that of its design."""
    by_row: dict[str, dict[str, Any]] = defaultdict(dict)
    for row, column, value in edits:
        by_row[row][column] = value
    made: dict[str, list[dict[str, Any]]] = {}  # by the row whose place they take
    for name, design in designs_of(table).items():
        if COUNT in table.columns or COUNT not in by_row[name]:
            made |= {copy: [{"id": copy, **by_row[name]}] for copy in design.copies}
        else:
            ids = _copies(name, by_row[name][COUNT])
            made[design.copies[0]] = [{**by_row[name], "id": id} for id in ids]
    rows = []
    for name, cells in rows_by_name(table).items():
        for changes in made.get(name, ()):
            whole = {**cells, **changes, **by_row[changes["id"]]}
            if whole.get(COUNT) != 0 or not drops_at_zero:
                rows.append(tuple(whole[column] for column in table.columns))
    return Table(table.columns, tuple(rows))


def differences(new: Table, old: Table) -> list[tuple[str, str, Any, Any]] | None:
    """Each row, column, old value and new. `None` if the two cannot be told cell by cell."""
    now, before = designs_of(new), designs_of(old)
    if new.columns != old.columns or not now.keys() & before.keys():
        return None
    if any(copy in before or copy in now for copy in _grouped(now) ^ _grouped(before)):
        now, before = _one_by_one(new, now, before), _one_by_one(old, before, now)
    found: list[tuple[str, str, Any, Any]] = []
    for name in before | now:
        if name not in now:
            found.append((name, COUNT, cell_of(before[name], COUNT), 0))
        elif name not in before:
            found.append((name, COUNT, 0, cell_of(now[name], COUNT)))
        else:
            for column in dict.fromkeys([*new.columns, COUNT]):
                values = cell_of(before[name], column), cell_of(now[name], column)
                found += [(name, column, *values)] * (values[0] != values[1])
    return found


def _grouped(designs: Mapping[str, Design]) -> set[str]:
    return {copy for each in designs.values() if each.copies[1:] for copy in each.copies}


def _one_by_one(
    table: Table, designs: Mapping[str, Design], others: Mapping[str, Design]
) -> dict[str, Design]:
    """With the copies apart, of any design whose copies are apart in the other table."""
    rows, found = rows_by_name(table), dict[str, Design]()
    for name, design in designs.items():
        if any(copy in others for copy in design.copies):
            found |= {copy: Design(rows[copy], (copy,)) for copy in design.copies}
        else:
            found[name] = design
    return found
