"""Which rows are to be appraised, and by which column they are priced."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...api.game import Game
from ...api.settings import table_named
from ...content.designs import Design, designs_of, key_columns
from ...content.effects import Effects
from ...content.values import Table
from ...core.errors import ParameterError, PlaytestError, brief, suggest
from .experiments.rows import NAMING_COLUMNS, Rows
from .tariff import COST, Price, Tariff, check_column

MOST_ROWS = 2000
REWARDS = ("point", "xp", "vp", "score", "reward", "value", "fame", "bonus", "gain", "pay")
COSTS = ("cost", "price")
Among = str | Iterable[str] | Mapping[str, Any] | Callable[[Mapping[str, Any]], object] | None


@dataclass(frozen=True)
class Question:
    game: Game
    name: str  # of the table
    rows: tuple[str, ...]
    tariff: Tariff | None
    takings: frozenset[str] | None  # the kinds of move that take a row, if the user said
    wants_prices: bool = True

    @classmethod
    def of(
        cls,
        game: Game,
        name: str,
        among: Among = None,
        price: Price = COST,
        taken_by: str | Iterable[str] | None = None,
    ) -> Question:
        table = table_named(game.materials.items, name)
        rows = _chosen(name, table, among)
        if not rows:
            raise ParameterError(f"among leaves no row of {name} to appraise.")
        if len(rows) > MOST_ROWS:
            raise ParameterError(
                f"{name} has {len(rows):,} rows. Choose at most {MOST_ROWS:,} with among."
            )
        tariff, takings = Tariff.of(game, name, price), _takings(game, taken_by)
        return cls(game, name, rows, tariff, takings, price is not None)

    @property
    def table(self) -> Table:
        return table_named(self.game.materials.items, self.name)

    def designs(self) -> dict[str, Design]:
        return designs_of(self.table)

    @property
    def price(self) -> str | None:
        """What it is called."""
        return self.tariff.label if self.tariff else None

    def prices(self) -> Mapping[str, float]:
        return self.tariff.prices if self.tariff else {}

    def rows_in(self, game: Game) -> Rows:
        costed = self.of_variant(game).by_cost()
        return Rows.of(costed.table, costed.prices())

    @property
    def is_a_reward(self) -> bool:
        return is_a_reward(str(self.price))

    def chosen(self, among: Among) -> frozenset[str]:
        """With `None`, no rows."""
        return frozenset(() if among is None else _chosen(self.name, self.table, among))

    def by(self, price: Price) -> Question:
        return replace(self, tariff=Tariff.of(self.game, self.name, price))

    def by_cost(self) -> Question:
        """Rows are weighed by their cost, even where the price in question is a reward."""
        return self if self.tariff and not self.is_a_reward else self.by(COST)

    def of_variant(self, game: Game) -> Question:
        return replace(self, game=game).by(self.tariff.columns if self.tariff else None)

    def priced(self, row: str, price: float) -> Game | None:
        """The game with the row at another price, if the table takes that."""
        settings = self.tariff.settings(row, price) if self.tariff else None
        try:
            return None if settings is None else self.game.variant(settings)
        except PlaytestError:
            return None

    def effects(self) -> dict[str, Effects]:
        """By column."""
        columns = getattr(self.game.rules_class.Content.get(self.name), "columns", {})
        return {name: kind for name, kind in columns.items() if isinstance(kind, Effects)}

    def unwritten(self) -> set[str]:
        """The rows with an effect that does nothing yet."""
        effects = self.effects()
        return {
            row
            for row, design in self.designs().items()
            if not all(kind.is_written(design.cells[name]) for name, kind in effects.items())
        }

    def twins(self) -> list[list[str]]:
        """Groups of rows that the table tells apart by name alone."""
        names, designs = {*key_columns(self.table), *NAMING_COLUMNS}, self.designs()
        groups: dict[str, list[str]] = {}
        for row in self.rows:
            cells = [cell for column, cell in designs[row].cells.items() if column not in names]
            groups.setdefault(repr(cells), []).append(row)
        return [group for group in groups.values() if len(group) > 1]


def is_a_reward(column: str) -> bool:
    name = column.lower()
    return any(word in name for word in REWARDS) and not any(word in name for word in COSTS)


def _chosen(name: str, table: Table, among: Among) -> tuple[str, ...]:
    designs = designs_of(table)
    if among is None:
        return tuple(designs)
    if callable(among):
        return tuple(row for row, each in designs.items() if among(dict(each.cells)))
    if isinstance(among, Mapping):
        rows = list(designs)
        for column, wanted in among.items():
            check_column(name, table, column)
            values = list(wanted) if isinstance(wanted, list | tuple | set | range) else [wanted]
            cells = {row: designs[row].cells[column] for row in rows}
            rows = [row for row in rows if cells[row] in values or str(cells[row]) in values]
        return tuple(rows)
    if not isinstance(among, Iterable):
        raise ParameterError(
            f'among lists rows, or is a filter such as {{"kind": "tool"}}, not {brief(among)}.'
        )
    if isinstance(among, str) and among not in designs:
        rows = [row for row, each in designs.items() if among in each.cells.values()]
        if rows:
            return tuple(rows)
    words, found = Rows.of(table, {}).names, []
    for row in map(str, [among] if isinstance(among, str) else among):
        if row not in designs and row not in words:
            raise ParameterError(f"{name} has no row {brief(row)}.{suggest(row, designs)}")
        found.append(row if row in designs else words[row])
    return tuple(dict.fromkeys(found))


def _takings(game: Game, taken_by: str | Iterable[str] | None) -> frozenset[str] | None:
    if taken_by is None:
        return None
    is_a_list = isinstance(taken_by, Iterable) and not isinstance(taken_by, str)
    kinds, known = list(taken_by) if is_a_list else [taken_by], game.rules_class.move_kinds
    for kind in kinds:
        if not isinstance(kind, str) or (known and kind not in known):
            raise ParameterError(f"There is no kind of move {brief(kind)}.{suggest(kind, known)}")
    return frozenset(map(str, kinds))
