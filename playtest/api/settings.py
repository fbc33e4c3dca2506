"""Whatever can be varied is a setting: a parameter, a cell of a table, or a row's count.

A cell is named `table.row.column`. It is declared, checked and read as a parameter is.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..content.cells import tidy
from ..content.designs import COUNT, Design, cell_of, differences, edited, index_of
from ..content.values import Content, Table
from ..core.chance.dice import Die
from ..core.errors import ParameterError, brief, suggest
from ..core.language import tr, word
from ..core.params import Param, plain
from ..core.shipped import is_shipped

_PHRASE = re.compile(r"[^\W\d]+(?: [^\W\d]+)*")
MOST_COPIES = 100
MOST_TOLD = 4  # cells, of those in which two tables differ


def is_cell(name: object) -> bool:
    return isinstance(name, str) and "." in name


def table_named(items: Mapping[str, Content], name: object) -> Table:
    tables = {each: item for each, item in items.items() if isinstance(item, Table)}
    if not isinstance(name, str) or name not in tables:
        hint = suggest(name, tables) if tables else tr(" The game has none.")
        raise ParameterError(tr("There is no table {name}.{hint}", name=brief(name), hint=hint))
    return tables[name]


@dataclass(frozen=True)
class Cell:
    """One cell of a table, which is `source` before any setting has changed it."""

    kind: Any  # the rules' class
    table: str
    row: str
    column: str
    source: Table
    design: Design

    @classmethod
    def named(cls, kind: Any, items: Mapping[str, Content], name: str) -> Cell:
        """A row's name may hold dots, so the table and the column are read from the ends."""
        table = next((each for each in items if name.startswith(f"{each}.")), name.split(".")[0])
        now = table_named(items, table)
        source, rest = now.source or now, name[len(table) + 1 :]
        columns = list(dict.fromkeys([*source.columns, COUNT]))
        fitting = [each for each in columns if rest.endswith(f".{each}")]
        column = max(fitting, key=len, default=rest.rpartition(".")[2])
        row, index = tidy(rest.removesuffix(column)[:-1]), index_of(source)
        designs = index.designs
        if not row or (rest in designs and not fitting):
            like = (
                f"{table}.{rest if rest in designs else next(iter(designs), 'ROW')}.{columns[-1]}"
            )
            raise ParameterError(
                tr('A cell is named "table.row.column", such as {like}.', like=brief(like))
            )
        if row not in designs and row not in index.rows:
            raise ParameterError(
                tr(
                    "{table} has no row {row}.{hint}",
                    table=table,
                    row=brief(row),
                    hint=suggest(row, designs),
                )
            )
        if column not in columns:
            raise ParameterError(
                tr(
                    "{table} has no column {column}.{hint}",
                    table=table,
                    column=brief(column),
                    hint=suggest(column, columns),
                )
            )
        if column in index.keys:
            raise ParameterError(
                tr("{name} cannot be set, since {column} names the row.", name=name, column=column)
            )
        design = designs[row] if row in designs else Design(index.rows[row], (row,))
        return cls(kind, table, row, column, source, design)

    @property
    def name(self) -> str:
        return f"{self.table}.{self.row}.{self.column}"

    @property
    def param(self) -> Param:
        """Its default is the value that the table was loaded with."""
        usual, type = (
            cell_of(self.design, self.column),
            _type_of(self.kind, self.table, self.column),
        )
        card = row_in_words(self.kind, self.row, self.design)
        column = word(self.column, "thing")
        param = Param(
            usual,
            group=self.table,
            help=tr("{row}: its {column}", row=card, column=column),
            live=self.table in self.kind.dice_tables,
            name=self.name,
            label=tr("{who}: {what}", who=card, what=column),
        )
        if self.column == COUNT and self.column not in self.source.columns:
            has_ids = "id" in self.source.columns and self.row in index_of(self.source).designs
            return replace(param, range=(0, max(usual, MOST_COPIES if has_ids else 1)))
        if isinstance(type, range):
            low = 0 if self.column == COUNT else type.start
            return replace(param, default=_or(usual, low), range=(low, type.stop - 1))
        if isinstance(type, list | tuple):
            return replace(param, default=_or(usual, type[0]), choices=tuple(type))
        if type is Die:
            return replace(param, default=Die(usual or "d6"))
        if self.column == COUNT and isinstance(usual, int):
            return replace(param, range=(0, max(2 * usual, 10 * MOST_COPIES)))
        return replace(param, default=type(_or(usual, 0))) if type in (int, float, bool) else param

    def value_in(self, table: Table) -> Any:
        """In the type of its parameter."""
        edits, stem = index_of(table).edits, index_of(self.source).stems.get(self.row)
        shared = edits.get((stem, self.column)) if stem and self.column != COUNT else None
        value = edits.get((self.row, self.column), shared)
        return self.param.default if value is None else self.param.check(value)


def row_in_words(kind: Any, row: str, design: Design) -> str:
    """Its name or title, or else its id."""
    return in_our_words(kind, str(design.cells.get("name") or design.cells.get("title") or row))


def in_our_words(kind: Any, text: str) -> str:
    """A cell of a shipped game, translated whole or phrase by phrase: `search 7 > rescue 8`."""
    if not is_shipped(kind):
        return text
    whole = _translated(text)
    return whole if whole != text else _PHRASE.sub(lambda found: _translated(found[0]), text)


def _translated(text: str) -> str:
    senses = (word(text, sense) for sense in ("card", "action", "thing"))
    return next((each for each in senses if each != text), tr(text))


def _or(value: Any, otherwise: Any) -> Any:
    return otherwise if value is None or value == "" else value


def _type_of(kind: Any, table: str, column: str) -> Any:
    """As declared. A game that reads a table for itself declares only its dice."""
    if table in kind.dice_tables and column == "die":
        return Die
    return kind.Content[table].columns.get(column)


def with_cells(
    kind: Any, items: Mapping[str, Content], values: Mapping[str, Any]
) -> dict[str, Table]:
    """Each table that these settings touch, as they leave it, and not yet checked as a whole."""
    edits: dict[str, dict[tuple[str, str], Any]] = {}
    for name, value in values.items():
        cell = Cell.named(kind, items, name)
        table, param = table_named(items, cell.table), cell.param
        if cell.table not in edits:
            edits[cell.table] = {(row, column): v for row, column, v in table.edits}
        made = edits[cell.table]
        made[cell.row, cell.column] = value = plain(param.check(value))
        if value == plain(param.default) and cell.row in index_of(cell.source).designs:
            del made[cell.row, cell.column]
    tables = {}
    for name, made in edits.items():
        source = table_named(items, name).source or table_named(items, name)
        listed = tuple((row, column, value) for (row, column), value in made.items())
        counts = kind.Content[name].columns.get(COUNT)
        drops = COUNT not in source.columns or (isinstance(counts, range) and 0 not in counts)
        table = replace(edited(source, listed, drops), source=source, edits=listed)
        tables[name] = table if listed else source
    return tables


def cells_set_in(items: Mapping[str, Content]) -> dict[str, Any]:
    return {
        f"{name}.{row}.{column}": value
        for name, item in items.items()
        if isinstance(item, Table)
        for row, column, value in item.edits
    }


def told(kind: Any, name: str, new: Content, old: Content | None) -> str:
    """How a piece of content has changed, such as "Furnace: cost 4 to 5"."""
    found = differences(new, old) if isinstance(new, Table) and isinstance(old, Table) else None
    if not found:
        return tr("other {name}", name=name)
    said = [_told_cell(kind, *each) for each in found[:MOST_TOLD]]
    if len(found) > MOST_TOLD:
        said[-1] = tr("{n} more changes to {name}", n=len(found) - MOST_TOLD + 1, name=name)
    return ", ".join(said)


def _told_cell(kind: Any, row: str, column: str, old: Any, new: Any) -> str:
    old, new = (brief(each) if " " in str(each) or each == "" else each for each in (old, new))
    row, column = in_our_words(kind, row), word(column, "thing")
    return tr("{row}: {column} {old} to {new}", row=row, column=column, old=old, new=new)
