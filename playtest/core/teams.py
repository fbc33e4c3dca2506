"""Who wins with whom. A seat's team is the label that `Rules.teams` gives it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from .errors import RulesError
from .language import tr

TOGETHER = 10  # wins that two seats must share, and none apart, to be taken for a team


def members(teams: Sequence[Any], seats: int) -> dict[Any, list[int]]:
    """The seats of each team."""
    if len(teams) != seats:
        raise RulesError(f"teams() gives {len(teams)} labels for {seats} seats.")
    found: dict[Any, list[int]] = {}
    for seat in range(seats):
        found.setdefault(teams[seat], []).append(seat)
    return found


def shared_by_teams(shares: Sequence[float], teams: Sequence[Any]) -> tuple[float, ...]:
    """Each seat gets its team's share of the win. A team wins if any of its seats does, and teams
    that win together share one win."""
    best = {
        team: max([float(shares[seat]) for seat in seats])
        for team, seats in members(teams, len(shares)).items()
    }
    total = 0.0
    for share in best.values():
        total += share
    return tuple([best[team] / total if total else 0.0 for team in teams])


def team_points(standing: Sequence[float], teams: Sequence[Any]) -> dict[Any, float]:
    """The mean standing of each team's seats, so that a larger team is not ahead for its size."""
    points: dict[Any, float] = {}
    for team, seats in members(teams, len(standing)).items():
        total = 0.0
        for seat in seats:  # `sum` rounds otherwise from one Python to the next
            total += float(standing[seat])
        points[team] = total / len(seats)
    return points


def undeclared_team(results: Mapping[tuple[float, ...], int]) -> str:
    """What to say if two seats always win together. `results` has how often each came up.

    A draw of the whole table shows nothing.
    """
    decided = {wins: n for wins, n in results.items() if not (all(wins) and sum(wins) < 1.001)}
    for one, other in combinations(range(len(next(iter(decided), ()))), 2):
        together = sum(times for wins, times in decided.items() if wins[one] > 0)
        if together >= TOGETHER and all(wins[one] == wins[other] for wins in decided):
            return tr(
                "Seats {one} and {other} always win and lose together, but the rules declare no "
                "teams, so their wins would count as ties. Write teams(self, state), which gives "
                "a label for each seat. If all seats are one team, set cooperative = True.",
                one=one,
                other=other,
            )
    return ""
