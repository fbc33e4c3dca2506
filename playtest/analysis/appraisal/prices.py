"""The price at which an outlier falls in with its peers."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf

from .curve.measuring import Span
from .experiments.forks import DEALT, DENIED, OVER_NOTHING, Test
from .lab import Lab
from .trials import DOMINANT, Trial, pursue_one
from .verdicts import LEAST_CASES, Band, Judge

GLANCE = 24  # games, to see whether the row is taken at a price
PAYABLE, PAYABLE_GAMES = 3, 100  # seats that can pay a price, in so many games
MOST_TRIES = 4  # at confirming a price, each a step from the last
MOST_STEPS = 64
REACHES = (2, 8)  # times the highest price in the table
IN_LINE = 1.2  # times what its peers give for the same price


@dataclass
class Pricing:
    lab: Lab
    judge: Judge
    trial: Trial
    peers: Sequence[Trial]
    games: int

    def by_trial(self) -> float | None:
        """More of a cost weakens a row, and more of a reward strengthens it."""
        question = self.lab.question
        first = 1 if question.is_a_reward != self._is_strong else -1
        is_known = question.is_a_reward or question.price in ("cost", "price")
        for direction in (first,) if is_known else (first, -first):
            if (price := self._search(self._far_enough_ladder(direction))) is not None:
                return price
        return None

    def nearest_to(self, fair: Span) -> float | None:
        """Of the prices that may be fair, and that seats are seen to be able to pay."""
        ladder = self._ladder(1 if self._is_strong else -1, REACHES[-1])
        likely = [price for price in ladder if fair.low <= price <= fair.high]
        for price in sorted(likely, key=lambda price: abs(price - fair.value))[: 2 * MOST_TRIES]:
            census = self.lab.priced(self.trial.row, price).census(PAYABLE_GAMES)
            if census.habits[self.trial.row].offered >= PAYABLE:
                return price
        return None

    @property
    def _is_strong(self) -> bool:
        return self.trial.verdict == DOMINANT

    def _far_enough_ladder(self, direction: int) -> list[float]:
        """One whose last price would do, or an empty one."""
        ladder: list[float] = []
        for reach in REACHES:
            shorter, ladder = ladder, self._ladder(direction, reach)
            if ladder[-1:] != shorter[-1:] and ladder and self._is_far_enough(ladder[-1]):
                return ladder
        return []

    def _ladder(self, direction: int, reach: int) -> list[float]:
        """Prices that the table takes, from the nearest to the furthest."""
        question, row = self.lab.question, self.trial.row
        prices = question.prices()
        assert question.tariff
        step, now = question.tariff.step, prices[row]
        low, high = min(0, *prices.values()), reach * max(*prices.values(), 2 * step)
        step *= max(1, round((high - low) / step / MOST_STEPS))
        ladder = []
        for rung in range(1, 2 * MOST_STEPS):
            price = round(now + direction * rung * step, 2)
            if not low <= price <= high:
                break
            if question.priced(row, price) is not None:
                ladder.append(price)
        return ladder

    def _search(self, ladder: list[float]) -> float | None:
        if not ladder:
            return None
        last = min(bisect_left(ladder, self._dearest_likely(ladder)), len(ladder) - 1)
        at, tried = bisect_left(ladder, True, hi=last, key=self._is_far_enough), set[int]()
        while 0 <= at < len(ladder) and at not in tried and len(tried) < MOST_TRIES:
            tried.add(at)
            if is_mended := self._confirms(ladder[at]):
                return ladder[at]
            at += -1 if is_mended is None else 1
        return None

    def _dearest_likely(self, ladder: list[float]) -> float:
        """The price at which a strong row gives what its peers do. Rough looks are often wrong by
        luck, and this keeps one from leading far astray."""
        question = self.lab.question
        now = question.prices()[self.trial.row]
        if not self._is_strong or question.is_a_reward or not 0 < now < ladder[0]:
            return inf
        return now * self.judge.times_its_peers(self.trial, self.peers)[1]

    def _is_far_enough(self, price: float) -> bool:
        """A rough look, since the price that it leads to has to be confirmed."""
        lab = self.lab.priced(self.trial.row, price)
        is_mended = self._is_mended(lab, self.games // 8, LEAST_CASES // 3)
        return is_mended is not False

    def _confirms(self, price: float) -> bool | None:
        """On fresh deals, and for a dominant row with a player that has adapted to the price."""
        lab = self.lab.priced(self.trial.row, price)
        lab = lab.adapted() if self._is_strong else lab
        return self._is_mended(lab, self.games // 2, LEAST_CASES)

    def _is_mended(self, lab: Lab, games: int, least: int) -> bool | None:
        """Whether it is in with its peers. `None` if the price has gone too far."""
        judge, census = self.judge, lab.census(GLANCE)
        tried, band = Trial.planned(self.trial.row, census, lab.reading), self._band
        if tried.test is None or (tried.how == DEALT) != (self.trial.how == DEALT):
            return None  # nobody can afford it
        line = (band.middle + (band.bar if self._is_strong else band.floor)) / 2

        def play(trial: Trial, is_plain: Callable[[Trial], bool]) -> Trial:
            pursue_one(lab, census, games, trial, lambda t: t.tally.cases >= least and is_plain(t))
            self.trial.spent += trial.spent
            return trial

        if not play(tried, lambda t: not _holds(t.worth.interval(), line)).has_a_worth:
            return None
        if not self._is_strong:
            if tried.worth.interval()[0] > band.bar:
                return None
            is_harmless = tried.worth.value >= line and not judge.does_harm(tried, band)
            return is_harmless and self._beats_nothing(tried, play)
        if tried.how != DENIED or tried.worth.value <= line:
            return tried.worth.value <= line
        tried.one_copy = tried.of_one_copy(lab.reading)
        play(
            tried.one_copy, lambda _: not _holds(judge.times_its_peers(tried, self.peers), IN_LINE)
        )
        return sum(judge.times_its_peers(tried, self.peers)) / 2 <= IN_LINE

    @property
    def _band(self) -> Band:
        return self.judge.band(self.trial, self.peers)

    def _beats_nothing(self, tried: Trial, play: Callable[..., Trial]) -> bool:
        """A useless row that is free does little harm, but it has not been mended."""

        def helps(trial: Trial) -> bool:
            return self.judge.gain(trial).interval()[0] > 0

        if tried.how == DEALT or helps(tried):
            return True
        once = Trial(tried.row, tried.habit, Test(OVER_NOTHING, (tried.row,)))
        return helps(play(once, helps))


def _holds(interval: tuple[float, float], value: float) -> bool:
    return interval[0] < value < interval[1]
