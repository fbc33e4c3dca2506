"""What a content row says of its card, as numbers, so that cards alike are played alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from math import isfinite
from typing import Any

from ...content.effects import calls_in
from ...content.values import Network, Table

MOST_TRAITS = 48  # of one table
Traits = dict[str, dict[str, float]]  # by id, then by trait


def traits_in(content: Mapping[str, Any]) -> Traits:
    found: Traits = {}
    for table in content.values():
        if isinstance(table, Table) and table.columns:
            key = "id" if "id" in table.columns else table.columns[0]
            rows = {str(row[key]): _of_row(row, key) for row in table}
            holders = Counter(name for row in rows.values() for name in row)
            # A trait that one row alone has says no more than its id does.
            shared = {name for name, rows in holders.most_common(MOST_TRAITS) if rows > 1}
            for id, row in rows.items():
                found.setdefault(id, {}).update({n: v for n, v in row.items() if n in shared})
    return found


def _of_row(row: Mapping[str, Any], key: str) -> dict[str, float]:
    traits: dict[str, float] = {}
    for column, cell in row.items():
        if column == key:
            continue
        if isinstance(cell, int | float):
            traits[column] = float(cell) if isfinite(cell) else 0.0
        elif isinstance(cell, str) and cell:
            for effect, numbers in calls_in(cell) or [(cell, ())]:
                for place, number in enumerate(numbers or [1]):
                    name = f"{column} {effect}" + f" {place + 1}" * (place > 0)
                    traits[name] = traits.get(name, 0.0) + number
        elif isinstance(cell, tuple | list):
            traits.update({f"{column} {item}": float(cell.count(item)) for item in cell})
    return traits


def neighbours_in(content: Mapping[str, Any]) -> dict[str, list[str]]:
    """For each place of a map, the places one line away."""
    maps = [each for each in content.values() if isinstance(each, Network)]
    return {place: each.beside(place) for each in maps for place in each.ids}
