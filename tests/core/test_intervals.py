"""Intervals hold the truth 93 times in 100 or more, in the cases that are hardest for them."""

import numpy as np
import pytest
from scipy import special, stats

from playtest.analysis.appraisal.experiments.census import Habit
from playtest.analysis.appraisal.experiments.tallies import WIN, Ratio
from playtest.analysis.appraisal.trials import Trial
from playtest.core.statistics import distributions, intervals
from playtest.core.statistics.intervals import Sample


@pytest.mark.parametrize("freedom", [1, 1.3, 4, 30, 5000])
def test_the_distributions_are_scipys(freedom):
    for t in (0, 0.4, 2, 3.1, 12):
        assert distributions.student_tail(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom))
    for alpha in (0.05, 1e-5):
        exact = stats.t.isf(alpha / 2, freedom)
        assert distributions.student_quantile(alpha, freedom) == pytest.approx(exact)
    shape = min(freedom, 3.4)
    assert distributions.gamma_quantile(0.05, shape) == pytest.approx(
        special.gammaincinv(shape, 0.05)
    )


@pytest.mark.parametrize("games", [50, 200, 1000])
def test_the_exact_coverage_of_a_rare_one_way_change(games):
    changed = [np.arange(games) < count for count in range(50)]
    spans = [intervals.paired(np.zeros(games), 1.0 * each, 1, 1).interval() for each in changed]
    low, high = np.array(spans).T
    for chance in np.linspace(0.1, 20, 200) / games:
        holds = np.flatnonzero((low <= chance) & (chance <= high))
        assert stats.binom.pmf(holds, games, chance).sum() >= 0.936, chance


def test_one_large_group_beside_ten_people_alone():
    luck, groups, trials = np.random.default_rng(0), np.array([0] * 30 + [*range(1, 11)]), 400
    held = 0
    for _ in range(trials):
        people = luck.normal(size=11)[groups] + luck.normal(size=40)
        found = intervals.unpaired(Sample(luck.normal(size=200)), Sample(people, groups), False)
        low, high = found.interval()
        held += low <= 0 <= high
    assert held >= 0.93 * trials


def test_a_rate_in_a_few_plays_has_no_tail():
    """Wilson's interval for 10 wins in 12 begins at 55%, and Student's at 52% with this spread."""
    bots, people = np.arange(100_000) % 2, np.arange(12) < 10
    low, high = intervals.unpaired(Sample(1.0 * bots), Sample(1.0 * people), True).interval()
    assert 0.5 + low == pytest.approx(10 / 12 - stats.t.ppf(0.975, 11) * 0.5 / 12**0.5, abs=0.001)
    assert 0.5 + high == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize("games", [30, 200])
def test_a_heavy_tail_widens_the_interval(games):
    """A stake of 1 doubles one time in three, up to ten times."""
    mean = sum((2 / 3) ** n * (2 / 3 if n < 10 else 1) for n in range(11))
    stakes = 2.0 ** np.minimum(10, np.random.default_rng(0).geometric(2 / 3, (3000, games)) - 1)
    spans = [intervals.mean(each) for each in stakes]
    assert sum(each.low <= mean <= each.high for each in spans) >= 0.93 * len(spans)


def test_a_light_tail_does_not():
    spans = map(intervals.mean, np.random.default_rng(0).normal(size=(4000, 100)))
    assert 0.94 * 4000 <= sum(each.low <= 0 <= each.high for each in spans) <= 0.965 * 4000


def test_the_worth_of_a_row_whose_games_stop_once_it_is_plain():
    """A row wins 22 games in 100 and loses 18. Luck makes that look plain early, and too large."""
    luck, trials, held = np.random.default_rng(0), 1500, 0
    for _ in range(trials):
        trial = Trial("Axe", Habit(), None)
        for deals in (32, 32, 64, 128, 256, 512):
            won, lost, _ = map(int, luck.multinomial(deals, [0.22, 0.18, 0.6]))
            gain = won - lost
            trial.tally.measures[WIN].add(Ratio(deals, gain, deals, won + lost, deals, gain))
            low, high = trial.worth.interval()
            if low > 0 or high < 0:
                break
        held += low <= 0.04 <= high
    assert held >= 0.93 * trials
