"""The terms of a cost curve: how much of each column and each effect a row has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from math import isfinite
from typing import Any

from ....content.designs import COUNT, key_columns
from ....content.effects import NOW, Call, Effects, calls_in, calls_of
from ....core.errors import ParameterError, brief
from ....core.pieces.stock.resources import Resources
from ..experiments.rows import NAMING_COLUMNS
from ..question import Question

MOST_SORTS = 8
Amounts = dict[str, float]


@dataclass(frozen=True)
class Terms:
    numbers: tuple[str, ...]  # columns, as are the rest
    effects: Mapping[str, Effects | None]  # with `None`, text such as `draw 2; coins 1`
    amounts: Mapping[str, Resources]  # text such as `2 wood, 1 ore`
    sorts: tuple[str, ...]  # such as a colour

    @classmethod
    def of(cls, question: Question) -> Terms:
        table, effects = question.table, dict[str, Effects | None](question.effects())
        kinds = getattr(question.game.rules_class.Content.get(question.name), "columns", {})
        price = question.tariff.columns if question.tariff else ()
        skipped = {*key_columns(table), *NAMING_COLUMNS, COUNT, *price, *effects}
        numbers, amounts, sorts = [], {}, []
        for column in (each for each in table.columns if each not in skipped):
            cells = [each.cells[column] for each in question.designs().values()]
            written = [cell for cell in cells if cell not in (None, "")]
            if isinstance(kinds.get(column), Resources):
                amounts[column] = kinds[column]
            elif all(isinstance(cell, int | float) for cell in written):
                numbers.append(column)
            elif _are_effects(written):
                effects[column] = None
            elif len(set(map(str, cells))) <= min(MOST_SORTS, len(cells) // 2):
                sorts.append(column)
        return cls(tuple(numbers), effects, amounts, tuple(sorts))

    def of_row(self, cells: Mapping[str, Any], sorts: Iterable[str] = ()) -> Amounts:
        """Only what it has some of. A column that is not given is empty."""
        found: Counter[str] = Counter()
        for column in self.numbers:
            found[column] = _number(column, cells.get(column))
        for column, resources in self.amounts.items():
            for kind, count in resources.amount(cells.get(column) or "").items():
                found[f"{column} {kind}"] = count
        for column, effects in self.effects.items():
            for call in _calls(column, str(cells.get(column) or ""), effects):
                found[self._name_of(call)] += _size_of(call)
        found.update(f"{column} {cells[column]}" for column in sorts if cells.get(column))
        return {name: float(amount) for name, amount in found.items() if amount}

    def examples(self, rows: Iterable[Mapping[str, Any]]) -> dict[str, str]:
        """For an effect, a part of a cell that has just one of it, such as `gain 1 gold`."""
        found: dict[str, str] = {}
        for cells, (column, effects) in product(rows, self.effects.items()):
            for part in str(cells[column] or "").split(";"):
                for call in _calls(column, part, effects):
                    if _size_of(call) == 1:
                        found.setdefault(self._name_of(call), part.strip())
        return found

    def _name_of(self, call: Call) -> str:
        if call.time == NOW:
            return f"{call.name} (effect)" if call.name in self.numbers else call.name
        heading = " ".join(filter(None, [call.time, call.event, "…" * bool(call.about)]))
        return f"{heading}: {call.name}"


def _are_effects(cells: list[Any]) -> bool:
    calls = [calls_in(cell) if isinstance(cell, str) else None for cell in cells]
    return None not in calls and any(numbers for each in calls for _, numbers in each or ())


def _number(column: str, cell: Any) -> Any:
    try:
        number = float(cell or 0)
    except (TypeError, ValueError):
        raise ParameterError(f"{column} is a number, not {brief(cell)}.") from None
    return number if isfinite(number) else 0.0


def _calls(column: str, text: str, effects: Effects | None) -> list[Call]:
    plain = calls_in(text) if effects is None else None
    if plain is None and (effects is None or not effects.is_written(text)):
        raise ParameterError(f"The {column} {brief(text)} is not one that the game knows.")
    return list(calls_of(effects, text)) if effects else [Call(*each) for each in plain or ()]


def _size_of(call: Call) -> Any:
    """Its first number, or the tokens in an amount such as `2 wood, 1 ore`. With none, it is 1."""
    for argument in call.arguments:
        if isinstance(argument, int | float):
            return argument
        if counts := re.findall(r"\b\d+", argument):
            return sum(map(int, counts))
    return 1
