"""A metric: one number for each game, and how sure its mean and its changes are."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isnan, nan
from typing import Any

import numpy as np

from ...core.language import figures, language, tr, translatable
from ...core.statistics import intervals
from ...core.statistics.intervals import ALPHA, Difference, Estimate
from ...running.frames import Frames
from .columns import finished, has_rounds
from .leads import Leads

ROUNDING = 1e-12  # of a value: a smaller spread is none
SMALL_SHARE = 0.02
NO_LEADS = translatable(
    "no side gains on another before the last round. If points come only at the end, "
    "give the rules a standing()"
)
NO_ROUNDS = translatable(
    "the order of play does not show where a round ends. Keep a `round` in the state"
)


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    sample: Callable[[Frames], Any]  # a value for each game; NaN where the game has none
    is_rate: bool = False
    percent: bool = False
    of_leads: bool = False  # it needs standings that move during the game
    of_rounds: bool = False  # it needs rounds that are more than a guess
    of_length: bool = False  # so a game that was cut off has none
    of_wins: bool = False
    of_fair_share: bool = False  # what is fair depends on the number of players

    @property
    def is_share(self) -> bool:
        return self.is_rate or self.percent

    @property
    def words(self) -> str:
        return tr(self.label.replace("_", " "))

    @property
    def called(self) -> str:
        """In a sentence. Names are English, so another language has the words."""
        return self.name if language() == "en" else f"«\u00a0{self.words}\u00a0»"

    def values(self, frames: Frames) -> Any:
        if self not in frames.samples:
            values = np.asarray(self.sample(frames), dtype=float)
            if self.of_length:
                values = np.where(finished(frames), values, nan)
            if self.of_rounds and not has_rounds(frames):
                values = np.full(frames.count, nan)
            frames.samples[self] = values
        return frames.samples[self]

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        found = (intervals.rate if self.is_rate else intervals.mean)(self.values(frames), alpha)
        if self.percent and found.games > 1:
            return found._replace(low=max(0.0, found.low), high=min(1.0, found.high))
        return found

    def why_none(self, frames: Frames) -> str:
        """Why no game gives it a value. Empty if some game does."""
        if not np.isnan(self.values(frames)).all():
            return ""
        if self.of_leads and Leads(frames).show_only_at_the_end:
            return tr(NO_LEADS) if frames.game.seats > 1 else tr("there is only one player")
        if self.of_rounds and not has_rounds(frames):
            return tr(NO_ROUNDS)
        if frames.unfinished == frames.count:
            return tr("no game finished")
        return tr("no game gives it one")

    def note(self, frames: Frames) -> str:
        why = self.why_none(frames)
        return tr("{name} has no value: {why}.", name=self.called, why=why) if why else ""

    def spread(self, frames: Frames) -> float:
        """The standard deviation from game to game."""
        values = self.values(frames)
        return float(np.nanstd(values)) if not np.isnan(values).all() else nan

    def is_constant(self, frames: Frames) -> bool:
        """Whether it has one value, in games enough to tell."""
        value, _, _, games = self.estimate(frames)
        is_still = self.spread(frames) <= ROUNDING * intervals.size_of(value)
        return is_still and games >= intervals.TELLING

    def is_foregone(self, frames: Frames) -> bool:
        """Whether it is about wins that are all but certain, or all but impossible."""
        value = self.estimate(frames).value
        return self.of_wins and (value <= SMALL_SHARE or value >= 1 - SMALL_SHARE)

    def percentiles(self, frames: Frames) -> tuple[float, float]:
        values = self.values(frames)
        if self.is_rate or np.isnan(values).all():
            return nan, nan
        low, high = np.nanpercentile(values, (5, 95))
        return float(low), float(high)

    def difference(self, a: Frames, b: Frames) -> Difference:
        """`b` less `a`, over the games that both have played."""
        count = min(a.count, b.count)
        first, second = self.values(a)[:count], self.values(b)[:count]
        unseen = 0.0 if same_games(a, b) else self._unseen(a, b)
        return intervals.paired(first, second, unseen, 1.0 if self.is_share else inf)

    def _unseen(self, a: Frames, b: Frames) -> float:
        """How much a game might differ, if none of these happened to."""
        if self.is_rate:
            return 1.0
        spread = max(self.spread(a), self.spread(b))
        size = intervals.size_of(self.estimate(a).value)
        return spread if spread > ROUNDING * size else size

    def tolerance(self, frames: Frames) -> float:
        """A change too small to matter, unless the user says otherwise."""
        if self.is_share:
            return SMALL_SHARE
        size = max(0.02 * abs(self.estimate(frames).value), 0.05 * self.spread(frames))
        return 0.0 if isnan(size) else size or 0.02

    def show(self, value: float, sign: str = "") -> str:
        if isnan(value):
            return "–"
        if self.is_share:
            return figures(f"{value:{sign}.1%}")
        decimals = 0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2
        return figures(f"{value:{sign},.{decimals}f}")


def same_games(a: Frames, b: Frames) -> bool:
    return (a.game, a.seed, a.bots) == (b.game, b.seed, b.bots)
