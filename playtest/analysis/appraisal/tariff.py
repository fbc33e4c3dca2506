"""A table's prices: in one column, in one for each resource, or as `2 wood, 1 ore`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor, gcd, log10
from typing import Any

from ...api.game import Game
from ...api.settings import table_named
from ...content.designs import Design, designs_of, key_columns
from ...content.values import Table
from ...core.errors import ParameterError, brief, suggest
from ...core.language import figures, word
from ...core.pieces.stock.resources import Resources
from ...core.pieces.stock.stock import Stock, resources_of
from ...core.rules import schema_of

Price = str | Iterable[str] | None
Parts = dict[str, float]  # of one price, by column or by resource


class _Usual(str):
    """A price that was not asked for by name, so a table may lack it."""


COST = _Usual("cost")


@dataclass(frozen=True)
class Tariff:
    """A row's price is the sum of its parts."""

    name: str  # of the table
    columns: tuple[str, ...]
    parts: Mapping[str, Parts]  # of each row that has a price
    resources: Resources | None = None  # if its one column is text

    @classmethod
    def of(cls, game: Game, name: str, price: Price) -> Tariff | None:
        table = table_named(game.materials.items, name)
        columns = _usual_columns(game, table) if price is COST else _columns(name, table, price)
        if not columns:
            return None
        kind = getattr(game.rules_class.Content.get(name), "columns", {}).get(columns[0])
        resources = kind if isinstance(kind, Resources) and len(columns) == 1 else None
        found = {row: _parts(each, columns, resources) for row, each in designs_of(table).items()}
        parts = {row: each for row, each in found.items() if each is not None}
        if not parts and price is not COST:
            raise ParameterError(f"A price is a column of numbers, and {brief(price)} is not.")
        return cls(name, columns, parts, resources) if parts else None

    @property
    def is_one_number(self) -> bool:
        return len(self.columns) == 1 and self.resources is None

    @property
    def label(self) -> str:
        return self.columns[0] if len(self.columns) == 1 else "price"

    @cached_property
    def prices(self) -> dict[str, float]:
        return {row: sum(parts.values()) for row, parts in self.parts.items()}

    @cached_property
    def step(self) -> float:
        return step_of([0, *(part for parts in self.parts.values() for part in parts.values())])

    def spread(self, row: str, price: float) -> Parts | None:
        """The row's parts at another price: in its own colours and proportions, with no more of
        one than any row as cheap asks. It is `None` where that cannot be done."""
        if self.is_one_number:
            return {self.columns[0]: price}
        own = {kind: part for kind, part in self.parts[row].items() if part > 0}
        cheap = [each for each, total in self.prices.items() if total <= price]
        most = max(part for each in (row, *cheap) for part in (0, *self.parts[each].values()))
        parts = dict.fromkeys(self.parts[row], 0 * self.step)
        for _ in range(round(price / self.step)):
            room = [kind for kind in own if parts[kind] + self.step <= most + 1e-9]
            if not room:
                return None
            kind = min(room, key=lambda kind: (parts[kind] + self.step / 2) / own[kind])
            parts[kind] = round(parts[kind] + self.step, 2)
        return parts if price >= 0 else None

    def settings(self, row: str, price: float) -> dict[str, Any] | None:
        """The cells that give the row this price, as `game.replace` takes them."""
        parts = self.spread(row, price)
        if parts is None:
            return None
        if self.resources is not None:
            text = ", ".join(f"{part:g} {kind}" for kind, part in parts.items() if part)
            return {f"{self.name}.{row}.{self.columns[0]}": text or "free"}
        changed = {kind: part for kind, part in parts.items() if part != self.parts[row][kind]}
        return {f"{self.name}.{row}.{column}": part for column, part in changed.items()}

    def in_words(self, row: str, price: float) -> str:
        parts = self.parts[row] if price == self.prices[row] else self.spread(row, price)
        parts = {} if self.is_one_number or parts is None else parts
        named = [f"{part:g} {word(kind, 'thing')}" for kind, part in parts.items() if part]
        return " + ".join(named) or figures(f"{price:g}")


def step_of(prices: Sequence[float]) -> float:
    """The table's own grain: 1 for prices of 2, 3 and 8, or 10 for 50 and 250."""
    cents, dearest = [round(100 * each) for each in prices], max(map(abs, prices))
    round_number = 100 * 10 ** max(0, floor(log10(dearest or 1)) - 1)
    step = gcd(*cents, round_number)
    return step // 100 if step % 100 == 0 else step / 100


def check_column(name: str, table: Table, column: object) -> None:
    if column not in table.columns:
        hint = suggest(column, table.columns)
        raise ParameterError(f"{name} has no column {brief(column)}.{hint}")


def _columns(name: str, table: Table, price: Price) -> tuple[str, ...]:
    if price is None:
        return ()
    is_a_list = isinstance(price, Iterable) and not isinstance(price, str)
    columns = list(price) if is_a_list else [price]
    if not columns:
        raise ParameterError("price is a column, or a list of at least one.")
    for column in columns:
        check_column(name, table, column)
        if column in key_columns(table):
            raise ParameterError(f"A price is a column of numbers, and {brief(column)} is not.")
    return tuple(dict.fromkeys(map(str, columns)))


def _usual_columns(game: Game, table: Table) -> tuple[str, ...]:
    """`cost` or `price`, or else those that are named after the resources of the game's stock."""
    for name in ("cost", "price"):
        if name in table.columns:
            return (name,)
    for stock in schema_of(game.rules).pieces(Stock):
        if columns := resources_of(stock).cost_columns(dict.fromkeys(table.columns)):
            return tuple(columns)
    return ()


def _parts(design: Design, columns: Sequence[str], resources: Resources | None) -> Parts | None:
    cells = [design.cells[column] for column in columns]
    if resources is not None:
        return dict(resources.amount(cells[0] or ""))
    numbers = [type(cell) in (int, float) for cell in cells]
    blanks = [cell in (None, "") for cell in cells]
    if not any(numbers) or sum(numbers) + sum(blanks) < len(cells):
        return None
    return {column: cell or 0 for column, cell in zip(columns, cells, strict=True)}
