"""A game's own charts, declared as data. The analysis layer draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Tallies = Mapping[str, Mapping[str, Mapping[str, int]]]  # table, row, column


@dataclass(frozen=True)
class Bars:
    """A bar for each row that `rows(tallies, games)` returns.

    A row has `label` and `value`, and may have `group`, `low`, `high` and `note`.
    """

    name: str
    title: str
    unit: str
    rows: Callable[[Tallies, int], Sequence[Mapping[str, Any]]]
    percent: bool = False


@dataclass(frozen=True)
class HeatMap:
    """Values over a grid. A row has `column`, `row`, `value` and `note`.

    `ground` is the grid, one symbol a cell, and `colours` gives each symbol's colour.
    """

    name: str
    title: str
    unit: str
    rows: Callable[[Tallies, int], Sequence[Mapping[str, Any]]]
    ground: Sequence[str]
    colours: Mapping[str, str]


GameChart = Bars | HeatMap
