"""How a game declares its content: `Content = {"cards": pt.table(…), "board": pt.network(…)}`."""

from __future__ import annotations

import dataclasses
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..core.chance.dice import Die
from ..core.errors import ContentError, RulesError, brief
from ..core.language import tr
from ..core.pieces import Resources
from ..core.shipped import folder
from .cells import DASHES, TICKS, Row
from .effects import Effects, why_unwritten
from .grids import read_grid
from .networks import read_network
from .notices import note, some
from .readers.files import split_path
from .references import Cited, note_idle_abilities, note_idle_rows
from .tables import Sheet
from .values import DEFAULT, Content, Grid, Table

# For each way of getting about: by cell, counted along the rows, the cells one step away.
Ways = Mapping[str, Sequence[Sequence[int]]]


@dataclass(frozen=True)
class TableContent:
    default: Any = None
    columns: Mapping[str, Any] = field(default_factory=dict)
    optional: Mapping[str, Any] = field(default_factory=dict)
    # Out of the repr, which a fingerprint reads: it gives notices, and has no bearing on play.
    refers: Mapping[str, str] = field(default_factory=dict, repr=False)

    def read(self, source: Any, name: str) -> tuple[Table, Cited]:
        supplied = {*self.optional, "id"} & self.columns.keys()
        required = [column for column in self.columns if column not in supplied]
        if isinstance(source, list | tuple) and not source:
            return Table(tuple(self.columns), ()), Cited(name, [], self.refers)
        order = list(self.columns)
        sheet = Sheet.read(
            source,
            name,
            required,
            sorted(supplied, key=order.index),
            copies="count" not in order,
            order=order,
        )
        seen: dict[str, int] = {}
        read = list(sheet)
        rows = [
            tuple(
                row.unique("id", seen, name[0].upper())
                if column == "id"
                else self._cell(row, column)
                for column in order
            )
            for row in read
        ]
        sheet.close(may_be_empty="id" not in order)
        for column in self.optional.keys() - sheet.columns.keys():
            note(
                tr(
                    '{name} has no "{column}", so every row has {optional}.',
                    name=sheet.name,
                    column=column,
                    optional=brief(self.optional[column]),
                )
            )
        table = Table(tuple(order), tuple(rows))
        self._list_unwritten(sheet.name, table)
        numbers = [row.number for row in read]
        return table, Cited(sheet.name, numbers, self.refers, self.optional)

    def _cell(self, row: Row, column: str) -> Any:
        kind = self.columns[column]
        if column in self.optional and _is_left_out(row.shown(column), kind):
            return self.optional[column]
        if kind is bool and self.optional.get(column) and row.shown(column).lower() in TICKS:
            row.remark(column, tr("a tick means yes, and so does an empty cell. Write no for no."))
        if isinstance(kind, Effects):
            text = row.text(column, required=False, limit=2000)
            try:
                kind.check(text)
            except ContentError as error:
                row.fault(column, str(error))
            return text
        if isinstance(kind, Resources):
            text = row.text(column, required=False, limit=500)
            try:
                kind.counts(text)
            except RulesError as error:
                row.fault(column, str(error))
            return text
        if isinstance(kind, range):
            return row.whole(column, kind.start, kind.stop - 1)
        if isinstance(kind, list | tuple):
            return row.among(column, kind, column)
        readers: dict[Any, Callable[[str], Any]] = {
            str: lambda column: row.prose(column, 2000),
            int: lambda column: row.whole(column, -(10**9), 10**9),
            float: row.real,
            bool: row.flag,
            Die: lambda column: row.die(column, symbols=True),
        }
        return readers[kind](column)

    def _list_unwritten(self, name: str, table: Table) -> None:
        for column, kind in self.columns.items():
            if isinstance(kind, Effects):
                rows = [row for row in table if not kind.is_written(row[column])]
                listed = [f"{next(iter(row.values()))}: {row[column]}" for row in rows]
                if listed:
                    hint = f" {why_unwritten(kind, rows[0][column])}".rstrip()
                    all_of_them = ", ".join(map(brief, listed[:200]))
                    note(
                        tr(
                            "{name}: these effects are not written yet: {all_of_them}.{hint}",
                            name=name,
                            all_of_them=all_of_them,
                            hint=hint,
                        )
                    )


def _is_left_out(text: str, kind: Any) -> bool:
    """A dash stands for an empty cell, wherever it could not be the value itself."""
    if text not in DASHES:
        return not text
    if isinstance(kind, list | tuple):
        return text not in kind
    return kind not in (str, bool) and not isinstance(kind, Effects | Resources)


@dataclass(frozen=True)
class NetworkContent:
    default: Any = None
    positions: Any = None


@dataclass(frozen=True)
class GridContent:
    default: Any = None
    symbols: Mapping[str, str] = field(default_factory=dict)
    colours: Mapping[str, str] = field(default_factory=dict)
    ways: Callable[[Any, Grid], Ways] | None = None  # given the parameters, and a grid


def table(
    default: Any,
    columns: Mapping[str, Any],
    *,
    optional: Mapping[str, Any] | None = None,
    refers: Mapping[str, str] | None = None,
) -> TableContent:
    """A table, from a file or rows. `optional` gives values for cells that may be left out.

    A column's type is `str`, `int`, `float`, `bool`, `pt.Die`, a `range`, a list of allowed words,
    a `pt.Effects` or a `pt.Resources`. A column `id` is unique, and is supplied if it is missing.

    `refers` says where a column's values come from, as in `{"unit": "units.type", "at": "map"}`.
    A row with a value that is not there can never apply, and gets a notice.
    """
    for column, kind in columns.items():
        if not isinstance(kind, Effects | Resources | range | list | tuple) and kind not in (
            str,
            int,
            float,
            bool,
            Die,
        ):
            raise RulesError(
                f"The column {brief(column)} cannot have the type {brief(kind)}. Use str, int, "
                "float, bool, pt.Die, a range, a list of words, your pt.Effects or your "
                "pt.Resources, and optional= for empty cells."
            )
    if optional is not None and not isinstance(optional, Mapping):
        raise RulesError(f'optional is written {{"text": ""}}, not {brief(optional)}.')
    if refers is not None and not isinstance(refers, Mapping):
        raise RulesError(f'refers is written {{"unit": "units.type"}}, not {brief(refers)}.')
    for keyword, named in (("optional", optional), ("refers", refers)):
        if unknown := sorted(set(named or ()) - columns.keys()):
            raise RulesError(f"{keyword} names {some(unknown)}, which is not among the columns.")
    return TableContent(default, dict(columns), dict(optional or {}), dict(refers or {}))


def network(default: Any, *, positions: Any = None) -> NetworkContent:
    """Places and lines, from a file, a list of pairs or a networkx graph."""
    return NetworkContent(default, positions)


def grid(
    default: Any, symbols: Mapping[str, str], *, colours: Mapping[str, str] | None = None
) -> GridContent:
    """Square cells, from a file or a list of strings. `symbols` says what each symbol means.

    If any symbol has several characters, each row is a tuple of symbols and not a string.
    """
    if not symbols or not all(isinstance(each, str) and each for each in symbols):
        raise RulesError('A grid\'s symbols are text, as in {"#": "wall", "21": "forest"}.')
    if set("".join(symbols)) & set(" \t\r\n,;\"'"):
        raise RulesError("A grid's symbols cannot contain spaces, quotes, , or ;")
    return GridContent(default, dict(symbols), dict(colours or {}))


def is_network(kind: Any, name: str) -> bool:
    return isinstance(kind.Content.get(name), NetworkContent)


def content_names(kind: Any) -> list[str]:
    """The keywords that give this game its content."""
    networks = any(is_network(kind, name) for name in kind.Content)
    return [*kind.Content, *["positions"] * networks]


def locate(kind: Any, name: str, source: Any) -> Any:
    """A default's relative path starts from the file of the class that declares it, if it can."""
    if not isinstance(source, str | os.PathLike) or "\n" in os.fspath(source):
        return source
    owner = next(base for base in kind.__mro__ if name in vars(base).get("Content", ()))
    return beside([owner], source)


def beside(kinds: list[Any], source: Any) -> Any:
    """The path from the first of these classes' files that has it, or else as it was given."""
    for kind in kinds:
        file = getattr(sys.modules.get(kind.__module__), "__file__", None)
        for home in (Path(file).parent, folder("boards") / kind.name) if file else ():
            if os.path.isfile(split_path(home / source)[0]):
                return str(home / source)
    return source


def default_paths(kind: Any, content: Mapping[str, Content]) -> dict[str, str]:
    """The user's own files behind content that is at its default."""
    sources = {
        n: locate(kind, n, kind.Content[n].default)
        for n, item in content.items()
        if item.note == DEFAULT
    }
    paths = {n: os.fspath(at) for n, at in sources.items() if isinstance(at, str | os.PathLike)}
    ours = str(folder("boards"))
    return {n: at for n, at in paths.items() if "\n" not in at and not at.startswith(ours)}


def load_declared(
    kind: Any, given: Mapping[str, Any], skip: Mapping[str, Content]
) -> dict[str, Content]:
    """Each declared item, from what was given or its default. All faults are raised at once.

    `skip` is the content that the game has read for itself.
    """
    content: dict[str, Content] = {}
    cited: dict[str, Cited] = {}
    faults, places = [], given.get("positions")
    for name, declared in kind.Content.items():
        if name in skip:
            continue
        source = given[name] if name in given else locate(kind, name, declared.default)
        try:
            if isinstance(declared, NetworkContent):
                usual = None if name in given else locate(kind, name, declared.positions)
                content[name] = read_network(source, name, usual if places is None else places)
                own, places = name in given or places is not None, None
            elif isinstance(declared, GridContent):
                content[name], own = read_grid(source, name, declared.symbols), name in given
            else:
                content[name], cited[name] = declared.read(source, name)
                own = name in given
        except ContentError as error:
            faults.append(str(error))
            continue
        if not own:
            content[name] = dataclasses.replace(content[name], note=DEFAULT)
    if faults:
        raise ContentError("\n".join(faults))
    note_idle_rows({**skip, **content}, cited)
    note_idle_abilities(kind.Content, content)
    return content
