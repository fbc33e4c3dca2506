"""Who won with whom in some games, and what share of the wins is fair."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.errors import RulesError
from ...running.frames import Frames
from .columns import by_seat, finished


class UndeclaredTeams(RulesError):
    """Every figure about winning would take partners for rivals."""


def check_declared(frames: Frames) -> None:
    if said := frames.undeclared_team:
        raise UndeclaredTeams(said)


def wins_by_seat(frames: Frames) -> Any:
    """Each seat's share of the win, or NaN where the game did not finish."""
    check_declared(frames)
    return np.where(finished(frames)[:, None], by_seat(frames, "win"), np.nan)


def fair_share(frames: Frames) -> float:
    """Of one seat's wins."""
    sides, wins = frames.game.sides, wins_by_seat(frames)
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
