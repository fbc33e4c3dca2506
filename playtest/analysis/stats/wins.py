"""The metrics of who wins, and by how much."""

from __future__ import annotations

from functools import partial
from itertools import permutations
from math import hypot, nan
from typing import Any

import numpy as np

from ...core.errors import ParameterError
from ...core.language import tr
from ...core.statistics import intervals
from ...core.statistics.intervals import ALPHA, Difference, Estimate
from ...running.frames import Frames
from .columns import by_seat, finished, seats_by
from .metric import Metric, same_games
from .teams import captains, fair_share, partners, team_points, wins_by_seat


def shares(frames: Frames, by: str) -> Any:
    """Of the win, by game and place. NaN where the game did not finish."""
    return np.take_along_axis(wins_by_seat(frames), seats_by(frames, by), axis=1)


def of_place(by: str, place: int, frames: Frames) -> Any:
    if place >= frames.game.seats:
        raise ParameterError(
            f"There is no {by} {place}: they go from 0 to {frames.game.seats - 1}."
        )
    return shares(frames, by)[:, place]


def advantage(frames: Frames) -> Any:
    return of_place("order", 0, frames) - fair_share(frames)


def anyone(frames: Frames) -> Any:
    return np.where(finished(frames), by_seat(frames, "win").max(axis=1) > 0, nan)


def ties(frames: Frames) -> Any:
    winners = (wins_by_seat(frames) > 0) & captains(partners(frames))
    return np.where(finished(frames), winners.sum(axis=1) > 1, nan)


def margin(frames: Frames) -> Any:
    """Between the first two teams, or seats."""
    if frames.game.seats < 2:
        return np.full(frames.count, nan)
    together, wins = partners(frames), wins_by_seat(frames)
    points, stands = team_points(by_seat(frames, "score"), together), captains(together)
    ranked = np.take_along_axis(points, np.lexsort((-points, -wins, ~stands), axis=1), axis=1)
    has_two = finished(frames) & (stands.sum(axis=1) > 1)
    return np.where(has_two, np.abs(ranked[:, 0] - ranked[:, 1]), nan)


def gap(frames: Frames) -> Any:
    won = shares(frames, "order")
    means = np.nan_to_num(won).mean(axis=0)
    return won[:, means.argmax()] - won[:, means.argmin()]


def _of_team(team: str, frames: Frames) -> Any:
    """NaN where the game ended with nobody on that team."""
    if "team" not in frames.games:
        return np.full(frames.count, nan)
    on_it = by_seat(frames, "team") == team
    won = wins_by_seat(frames)[np.arange(frames.count), on_it.argmax(axis=1)]
    return np.where(on_it.any(axis=1), won, nan)


class OfTeam(Metric):
    @classmethod
    def named(cls, team: str) -> OfTeam:
        return cls(f"win_team_{team}", team, partial(_of_team, team), is_rate=True, of_wins=True)

    @property
    def words(self) -> str:
        return tr("wins of team {team}", team=self.label)


class Advantage(Metric):
    """A rate, less the fair share."""

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        fair = fair_share(frames)
        value, low, high, games = intervals.rate(self.values(frames) + fair, alpha)
        return Estimate(value - fair, low - fair, high - fair, games)

    def is_foregone(self, frames: Frames) -> bool:
        return _FIRST.is_foregone(frames)


class Gap(Metric):
    """The best place's win rate less the worst's. Which those are is itself uncertain, so its
    interval is one that holds for every pair of places at once."""

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        won = shares(frames, "order")[finished(frames)]
        pairs = list(permutations(range(won.shape[1]), 2))
        if len(won) < 2 or not pairs:
            return Estimate(nan, nan, nan, len(won))
        gaps = [intervals.of_sample(won[:, i] - won[:, j], 1.0, 1.0) for i, j in pairs]
        lows, highs = zip(*(each.interval(2 * alpha / len(pairs)) for each in gaps), strict=True)
        return Estimate(max(each.value for each in gaps), max(0.0, *lows), max(highs), len(won))

    def difference(self, a: Frames, b: Frames) -> Difference:
        first, second = self.estimate(a), self.estimate(b)
        halves = [max(each.high - each.value, each.value - each.low) for each in (first, second)]
        error = 0.0 if same_games(a, b) else hypot(*halves) / intervals.normal_quantile()
        return Difference(second.value - first.value, error, min(first.games, second.games), 1.0)

    def is_foregone(self, frames: Frames) -> bool:
        return _FIRST.is_foregone(frames)


_FIRST = Metric("", "", partial(of_place, "order", 0), is_rate=True, of_wins=True)
