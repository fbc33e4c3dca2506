"""The rule that gives each row its verdict.

A row is dominant if a seat that has learned to do without it still loses many wins, and it gives
far more for its price than its peers do. It is dead if it loses wins or changes nothing, and a trap
if it loses them and yet the player takes it, or it moves the score. It is useful when the games
rule out both, and unclear until then.

A strong claim needs an interval that is widened for every row and every look.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median
from typing import Any, NamedTuple

from ...core.statistics.intervals import ALPHA, Difference
from ..denials import FOREGONE, LARGE, in_wins, is_the_only_way_to_score
from .experiments.census import Census
from .experiments.forks import DEALT, DENIED
from .experiments.tallies import (
    GAIN_WITH,
    GAIN_WITHOUT,
    MOVES_THE_SCORE,
    OF_NO_USE,
    SCORED,
)
from .trials import DEAD, DOMINANT, TRAP, UNCLEAR, UNTESTED, USEFUL, Trial, looks

SLIGHT = 0.12  # standard deviations of a win: less than this is no harm
FAR_MORE = 1.5  # times what its peers give for the same price
SPREADS = 3  # of the rows that are dealt, by which one must stand out from them
LEAST_CASES = 120  # before a trial may stop
NEARLY_ALWAYS = 0.95


class Band(NamedTuple):
    """The worth, in wins, of a row that is like any other."""

    floor: float
    middle: float
    bar: float


@dataclass(frozen=True)
class Judge:
    wins: float  # of one seat, as a rule
    sense: int  # 1 if points go with winning, -1 if they go against it, and 0 if they tell nothing
    alpha: float
    games: int
    listed: Mapping[str, tuple[float, float]]  # by a price list: a row's fair price over its own

    @classmethod
    def of(cls, census: Census, rows: int, games: int, listed: Mapping[str, Any]) -> Judge:
        return cls(census.win, census.sense(), ALPHA / rows / looks(games), games, listed)

    @property
    def is_foregone(self) -> bool:
        return not FOREGONE < self.wins < 1 - FOREGONE

    def size(self, deviations: float) -> float:
        return in_wins(deviations, self.wins)

    def verdict(self, trial: Trial, trials: Sequence[Trial]) -> str:
        if not trial.has_a_worth or self.is_foregone:
            return UNTESTED
        band, (low, high) = self.band(trial, trials), trial.worth.interval()
        least, most = self.times_its_peers(trial, trials)
        if trial.worth.interval(self.alpha)[0] > band.bar and least > FAR_MORE:
            return DOMINANT
        if self.does_harm(trial, band):
            is_tempting = trial.how == DENIED or moves_the_score(trial)
            return TRAP if is_tempting else DEAD
        if is_of_no_use(trial):
            return DEAD
        is_near_fair = trial.row in self.listed and least > 1 / FAR_MORE and high > 0
        if (low > band.floor or is_near_fair) and (high < band.bar or most < FAR_MORE):
            return USEFUL
        return UNCLEAR

    def band(self, trial: Trial, trials: Sequence[Trial]) -> Band:
        """A row that is chosen is measured against the next best choice, and so lies near 0. One
        that is dealt is measured against the others, which may be meant to differ."""
        if trial.how != DEALT:
            return Band(-self.size(SLIGHT), 0.0, self.size(LARGE))
        peers = [each for each in trials if each is not trial and each.how == DEALT]
        worths = [each.worth.value for each in peers if each.has_a_worth] or [0.0]
        middle = median(worths)
        spread = 1.48 * median(abs(worth - middle) for worth in worths)
        margin = min(1.5 * self.size(LARGE), max(self.size(LARGE) / 2, SPREADS * spread))
        return Band(middle - margin, middle, middle + margin)

    def does_harm(self, trial: Trial, band: Band) -> bool:
        """Points show a harm in fewer games than wins do."""
        high = trial.worth.interval(self.alpha)[1]
        if trial.how == DEALT:
            return high < band.floor
        loses_points = self.gain(trial).interval(self.alpha)[1] < 0
        return trial.worth.value < band.floor / 2 and (high < 0 or loses_points)

    def gain(self, trial: Trial) -> Difference:
        """In points, where they tell of winning."""
        if not self.sense:
            return trial.worth
        return trial.lead._replace(value=self.sense * trial.lead.value)

    def gain_of_a_copy(self, trial: Trial) -> tuple[float, float]:
        """What a seat loses by skipping it, or its share of the loss without any, if that is more:
        a seat that can save may only put it off. It is an interval."""
        assert trial.one_copy
        low, high = self.gain(trial.one_copy).interval()
        if trial.how != DENIED or not trial.has_a_worth:
            return low, high
        copies = trial.habit.copies / trial.habit.took
        least, most = (end / copies for end in self.gain(trial).interval())
        return (least, most) if least + most > low + high else (low, high)

    def going_rate(self, trial: Trial, trials: Sequence[Trial]) -> float:
        """What a seat gains for each unit of price that it spends on the other rows."""
        gained = spent = 0.0
        for peer in trials:
            if peer.row != trial.row and peer.one_copy and peer.one_copy.has_a_worth:
                gained += peer.habit.copies * sum(self.gain_of_a_copy(peer)) / 2
                spent += peer.habit.copies * peer.one_copy.price
        return gained / spent if spent else 0.0

    def scores_alone(self, trial: Trial, trials: Sequence[Trial]) -> bool:
        """A seat that is denied a row may also score nothing because it waits for that row."""
        others = [each.one_copy or each for each in trials if each.row != trial.row]
        if trial.how != DENIED or self.sense <= 0 or any(map(moves_the_score, others)):
            return False
        gains = trial.measured(GAIN_WITH).value, trial.measured(GAIN_WITHOUT).value
        return is_the_only_way_to_score(*gains)

    def times_its_peers(self, trial: Trial, trials: Sequence[Trial]) -> tuple[float, float]:
        """The interval of what a copy gives, over what its price would bring elsewhere. With no
        peers, nothing excuses a row."""
        if trial.row in self.listed:
            return self.listed[trial.row]
        if self.scores_alone(trial, trials):
            return 1.0, 1.0  # it sets the price of a point
        rate, once = self.going_rate(trial, trials), trial.one_copy
        if rate <= 0 or once is None or not once.has_a_worth:
            return inf, inf
        low, high = (end / (rate * once.price) for end in self.gain_of_a_copy(trial))
        return max((low, high), self.times_those_that_score(trial, trials), key=sum)

    def times_those_that_score(self, trial: Trial, trials: Sequence[Trial]) -> tuple[float, float]:
        """Its points at once, over the most that its price gives in another row that scores.

        A row of far too many points lends its worth to all that helps to buy it, and so it may not
        stand out from those.
        """
        scoring = [each for each in trials if each.row != trial.row and _scores_at_once(each)]
        rates = [max(map(sum, self._points_for_price(each))) / 2 for each in scoring]
        rate = max(rates, default=0.0)
        if not self.sense or rate <= 0 or not _scores_at_once(trial):
            return -inf, -inf
        low, high = min(self._points_for_price(trial), key=sum)  # points may be lost again
        return low / rate, high / rate

    def _points_for_price(self, trial: Trial) -> list[tuple[float, float]]:
        """The intervals of those that a copy brings at once, and by the end."""
        once = trial.one_copy
        assert once
        low, high = sorted(self.sense * end for end in once.measured(SCORED).interval())
        spans = (low, high), self.gain_of_a_copy(trial)
        return [(least / once.price, most / once.price) for least, most in spans]


def _scores_at_once(trial: Trial) -> bool:
    once = trial.one_copy
    return once is not None and once.has_a_worth and moves_the_score(once)


def moves_the_score(trial: Trial) -> bool:
    return trial.measured(MOVES_THE_SCORE).value > 0.5


def is_of_no_use(trial: Trial) -> bool:
    """Whether games end just as they would have if the seat had taken nothing."""
    return trial.measured(OF_NO_USE).value > NEARLY_ALWAYS
