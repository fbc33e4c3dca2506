"""What a learned player plays for: the win, and a lead on the way to it."""

from __future__ import annotations

from typing import Any

from ...core.playout import Playout
from ...core.result import Unfinished
from ...core.rules import Rules


def lead_of(rules: Rules[Any], standing: Any, seat: int) -> float:
    """Half over the best rival and half over their mean. With no rival, the points themselves."""
    points = [float(each) for each in standing]
    total = 0.0
    for each in points:  # `sum` rounds otherwise from one Python to the next
        total += each
    if len(points) == 1 or type(rules).cooperative:
        return total
    mine = points.pop(seat)
    return mine - (max(points) + (total - mine) / len(points)) / 2


def is_finished(table: Playout) -> bool:
    return table.result is not None and not isinstance(table.result, Unfinished)


def outcome_of(table: Playout, seat: int) -> tuple[float, float]:
    """A seat's share of the win, and its lead. Nobody wins a game that is not finished."""
    result: Any = table.result
    share = float(result[seat]) if is_finished(table) else 0.0
    return share, lead_of(table.rules, table.rules.standing(table.state), seat)
