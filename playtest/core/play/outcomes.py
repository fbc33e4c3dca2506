"""What a seat plays for: the win, and a lead on the way to it."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import linear_regression, pstdev
from typing import Any

from ..result import Unfinished
from ..rules import Rules, has_teams
from ..teams import team_points
from .playout import Playout


def lead_of(rules: Rules[Any], standing: Any, seat: int, state: Any) -> float:
    """Half over the best rival and half over their mean. With no rival, the points themselves.

    In a game of teams, the points are the teams'.
    """
    points = [float(each) for each in standing]
    if has_teams(rules):
        teams = rules.teams(state)
        by_team = team_points(points, teams)
        points, seat = list(by_team.values()), list(by_team).index(teams[seat])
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
    return share, lead_of(table.rules, table.rules.standing(table.state), seat, table.state)


def agreement_of(outcomes: Sequence[Sequence[float]]) -> float | None:
    """From -1 to 1: how far winners lead losers, in standard deviations. In golf it is below 0.

    It is `None` where all the shares are alike, or all the leads.
    """
    shares, leads = zip(*outcomes, strict=True)
    if min(pstdev(shares), pstdev(leads)) < 1e-6:
        return None
    return max(-1.0, min(1.0, linear_regression(shares, leads).slope / pstdev(leads)))
