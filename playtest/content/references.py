"""Rows that name something which the game does not have, and so can never apply."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..core.errors import RulesError, brief, suggest
from ..core.language import tr
from ..core.values import as_name
from .effects import Effects, calls_of
from .notices import note, rows_named
from .values import Content, Grid, Network, Table

MOST_NOTICES = 10  # for a table or a column; the rest of the rows share one
MOST_SLIPS = 5  # with more values of its own, a column is not taken to refer to another


@dataclass(frozen=True)
class Cited:
    """A table's file, the number that each row has there, and what its columns refer to."""

    name: str
    numbers: Sequence[int]
    refers: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)

    def note_idle(self, rows_by_reason: Mapping[str, Sequence[int]]) -> None:
        idle = list(rows_by_reason.items())
        for reason, numbers in idle[:MOST_NOTICES]:
            note(
                tr(
                    "{name}, {rows} can never apply: {reason}",
                    name=self.name,
                    rows=rows_named(numbers),
                    reason=reason,
                )
            )
        if rest := sorted(number for _, numbers in idle[MOST_NOTICES:] for number in numbers):
            note(
                tr("{name}, {rows} can never apply either.", name=self.name, rows=rows_named(rest))
            )


def note_idle_rows(content: Mapping[str, Content], tables: Mapping[str, Cited]) -> None:
    for name, cited in tables.items():
        table = content[name]
        assert isinstance(table, Table)
        for column in table.columns:
            if column in cited.refers:
                _check_declared(content, table, column, cited)
            elif column != "id" and len(content) > 1:
                _check_alike(content, name, table, column, cited)


def note_idle_abilities(declared: Mapping[str, Any], content: Mapping[str, Content]) -> None:
    """`when buy redd` would wait for ever. A word that is like no cell may be the rules' own."""
    tables = {name: each for name, each in content.items() if isinstance(each, Table)}
    for name, table in tables.items():
        columns = {
            column: kind
            for column, kind in declared[name].columns.items()
            if isinstance(kind, Effects)
        }
        calls = [
            call
            for row in table
            for column, kind in columns.items()
            for call in calls_of(kind, row[column])
        ]
        if words := {word for call in calls for word in call.about}:
            cells = {
                str(cell).lower() for each in tables.values() for row in each.rows for cell in row
            }
            for word in sorted(words - cells):
                if (hint := suggest(word, sorted(cells))).endswith("?"):
                    note(
                        tr(
                            "{name}: an effect waits for {word}, which no card has.",
                            name=name,
                            word=brief(word),
                        )
                        + hint
                    )


def _rows_by_value(table: Table, column: str, cited: Cited) -> dict[Any, list[int]]:
    """An empty cell names nothing, nor does its default. The copies of a row are one row."""
    at = table.columns.index(column)
    rows: dict[Any, dict[int, None]] = {}
    empty = ("", cited.defaults.get(column))
    for number, row in zip(cited.numbers, table.rows, strict=True):
        if isinstance(row[at], str | int | float) and row[at] not in empty:
            rows.setdefault(row[at], {})[number] = None
    return {value: list(numbers) for value, numbers in rows.items()}


def _values(content: Mapping[str, Content], target: str) -> dict[str, None]:
    """Of `units.type`; or a table's ids, a network's places, or the symbols on a grid."""
    name, _, column = (target, "", "") if target in content else target.partition(".")
    if name not in content:
        raise RulesError(
            f"refers names {brief(name)}, which is no content.{suggest(name, content)}"
        )
    item = content[name]
    if isinstance(item, Table):
        if (column := column or "id") not in item.columns:
            hint = suggest(column, item.columns)
            raise RulesError(f"refers: {name} has no column {brief(column)}.{hint}")
        at = item.columns.index(column)
        return dict.fromkeys(as_name(row[at]) for row in item.rows)
    if column:
        raise RulesError(f'refers: {name} has no columns. Write "{name}" alone.')
    if isinstance(item, Grid):
        return dict.fromkeys(symbol for row in item.rows for symbol in row)
    return dict.fromkeys(item.ids)


def _check_declared(
    content: Mapping[str, Content], table: Table, column: str, cited: Cited
) -> None:
    target = str(cited.refers[column])
    known, idle = _values(content, target), dict[str, list[int]]()
    for value, numbers in _rows_by_value(table, column, cited).items():
        if as_name(value) not in known:
            hint = suggest(value, known) if len(idle) < MOST_NOTICES else ""
            idle[
                tr(
                    "the {column} {value} is not in {target}.{hint}",
                    column=column,
                    value=brief(value),
                    target=target,
                    hint=hint,
                )
            ] = numbers
    cited.note_idle(idle)


def _likely_targets(content: Mapping[str, Content], name: str, column: str) -> Iterator[str]:
    for other, item in content.items():
        if other != name and isinstance(item, Network):
            yield other
        elif other != name and isinstance(item, Table):
            keys = dict.fromkeys((column, "id", "name"))
            yield from (f"{other}.{key}" for key in keys if key in item.columns)


def _check_alike(
    content: Mapping[str, Content], name: str, table: Table, column: str, cited: Cited
) -> None:
    """With no declaration: most of the column is found elsewhere, and a value only just misses."""
    rows = _rows_by_value(table, column, cited)
    if not rows or not all(isinstance(value, str) and len(value) <= 70 for value in rows):
        return
    maps = [each for each in content.values() if isinstance(each, Network)]
    if any(rows.keys() <= {kind for *_, kind in each.kinds} for each in maps):
        return
    misses = []
    for target in _likely_targets(content, name, column):
        known = _values(content, target)
        misses.append(([value for value in rows if value not in known], target, known))
    if not misses:
        return
    strays, target, known = min(misses, key=lambda miss: len(miss[0]))
    if len(strays) > MOST_SLIPS or 2 * len(strays) > len(rows):
        return
    for value in strays:
        if (hint := suggest(value, known)).endswith("?"):
            note(
                tr(
                    "{name}, {rows} may never apply: the {column} {value} is not in {target}, "
                    "as others are.{hint}",
                    name=cited.name,
                    rows=rows_named(rows[value]),
                    column=column,
                    value=brief(value),
                    target=target,
                    hint=hint,
                )
            )
