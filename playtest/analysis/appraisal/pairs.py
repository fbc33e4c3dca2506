"""Pairs of rows that are worth much more together than apart."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.statistics.intervals import ALPHA
from .experiments.census import Census, Habit
from .experiments.forks import DENIED, Test
from .experiments.tallies import WIN
from .lab import Lab
from .trials import TAKEN, Trial, looks, pursue
from .verdicts import Judge

MOST_PAIRS = 4
MUCH = 0.15  # standard deviations of a win


def strong_pairs(lab: Lab, census: Census, judge: Judge, trials: Sequence[Trial]) -> list[Trial]:
    """A pair cannot add more than either of its rows is worth, so only the best are tried."""
    much = judge.size(MUCH)
    worths = {
        each.row: (each.unadapted or each.tally).measures[WIN].value
        for each in trials
        if each.how == DENIED and each.has_a_worth
    }
    least = {
        pair: min(worths.get(row, 0) for row in pair)
        for pair, seats in sorted(census.together.items())
        if seats >= TAKEN * census.seats
    }
    best = sorted((pair for pair in least if least[pair] > much), key=lambda pair: -least[pair])
    pairs = [Trial(" + ".join(pair), Habit(), Test(DENIED, pair)) for pair in best[:MOST_PAIRS]]
    alpha = ALPHA / max(1, len(pairs)) / looks(judge.games)

    def is_strong(pair: Trial) -> bool:
        """Points must agree, since wins are all or nothing and do not simply add up."""
        is_clear = pair.worth.interval(alpha)[0] > 0 and judge.gain(pair).interval()[0] > 0
        return is_clear and pair.worth.value > much

    def in_doubt() -> list[Trial]:
        return [each for each in pairs if not (is_strong(each) or each.worth.interval()[1] < much)]

    pursue(lab, census, judge.games // 3, in_doubt)
    return sorted(filter(is_strong, pairs), key=lambda pair: -pair.worth.value)
