"""Who won with whom in some games, and what share of the wins is fair."""

from __future__ import annotations

from itertools import combinations
from typing import Any

import numpy as np

from ...api.sides import sides_of
from ...core.errors import RulesError
from ...core.language import tr
from ...running.frames import Frames
from .columns import by_seat, finished

TOGETHER = 10  # wins that two seats must share, and none apart, to be taken for a team


class UndeclaredTeams(RulesError):
    """Every figure about winning would take partners for rivals."""


def check_declared(frames: Frames) -> None:
    if "team" in frames.games or frames.game.rules_class.cooperative:
        return
    wins = by_seat(frames, "win")[finished(frames)].astype(float)
    is_a_draw = (wins > 0).all(axis=1) & (wins.sum(axis=1) < 1.001)
    wins = wins[~is_a_draw]
    scores = by_seat(frames, "score")
    if not len(wins) or not (np.ptp(wins, axis=0).any() or np.ptp(scores, axis=0).any()):
        return  # one game, over and over
    for one, other in combinations(range(frames.game.seats), 2):
        if (wins[:, one] > 0).sum() >= TOGETHER and (wins[:, one] == wins[:, other]).all():
            said = tr(
                "Seats {one} and {other} always win and lose together, but the rules declare no "
                "teams, so their wins would count as ties. Write teams(self, state), which gives "
                "a label for each seat. If all seats are one team, set cooperative = True.",
                one=one,
                other=other,
            )
            raise UndeclaredTeams(said)


def wins_by_seat(frames: Frames) -> Any:
    """Each seat's share of the win, or NaN where the game did not finish."""
    check_declared(frames)
    return np.where(finished(frames)[:, None], by_seat(frames, "win"), np.nan)


def fair_share(frames: Frames) -> float:
    """Of one seat's wins."""
    sides, wins = sides_of(frames.game), wins_by_seat(frames)
    wins = wins[~np.isnan(wins).any(axis=1)]
    return float(sides.fair_share(wins.mean(axis=0))) if len(wins) else 1 / len(sides.seats)


def partners(frames: Frames) -> Any:
    """By game, whether each seat ended on the team of each other, or is that seat."""
    seats = frames.game.seats
    if "team" in frames.games:
        teams = by_seat(frames, "team")
        return (teams[:, :, None] == teams[:, None, :]) | np.eye(seats, dtype=bool)
    alike = np.eye(seats, dtype=bool) | frames.game.rules_class.cooperative
    return np.broadcast_to(alike, (frames.count, seats, seats))


def captains(partners: Any) -> Any:
    """Whether each seat is the first of its team, and so stands for it."""
    return partners.argmax(axis=2) == np.arange(partners.shape[1])


def team_points(points: Any, partners: Any) -> Any:
    """Each seat gets the mean of its team's points."""
    return (partners * points[:, None, :]).sum(axis=2) / partners.sum(axis=2)
