"""The difference between two sets of games that had no luck in common."""

from __future__ import annotations

from math import nan, sqrt
from typing import Any, NamedTuple

import numpy as np

from .intervals import Difference

FEWEST_GROUPS = 5  # from which the spread between groups of people can be told


class Sample(NamedTuple):
    """A value for each game, or NaN. Games with the same number in `groups` share players."""

    values: Any
    groups: Any = None

    def known(self) -> Sample:
        is_known = ~np.isnan(self.values)
        return Sample(self.values[is_known], None if self.groups is None else self.groups[is_known])

    @property
    def variance(self) -> float:
        return float(self.values.var(ddof=1)) if len(self.values) > 1 else nan


def unpaired(a: Sample, b: Sample, is_rate: bool) -> Difference:
    """The mean of `b` less that of `a`.

    A few games may happen to agree, so the smaller set is given at least the spread of the larger.
    The degrees of freedom are the smaller set's.
    """
    a, b = a.known(), b.known()
    if not len(a.values) or not len(b.values):
        return Difference(nan, nan, 0)
    few, many = sorted((a, b), key=lambda each: len(each.values))
    least = 0.0
    if is_rate:  # Laplace's rule, or games that all went one way would prove that all must
        share = (few.values.sum() + 1) / (len(few.values) + 2)
        least = 0.0 if few.variance else share * (1 - share)
    parts = [_error(few, max(few.variance, many.variance, least)), _error(many, many.variance)]
    error, units = sqrt(sum(each for each, _ in parts)), min(units for _, units in parts)
    found = Difference(float(b.values.mean() - a.values.mean()), error, units)
    return found._replace(most=1.0) if is_rate else found


def _error(sample: Sample, variance: float) -> tuple[float, int]:
    """The squared error of its mean, and the number of independent things that it rests on."""
    count = len(sample.values)
    groups = () if sample.groups is None else np.unique(sample.groups)
    if not FEWEST_GROUPS <= len(groups) < count:
        return variance / count, count
    gaps = sample.values - sample.values.mean()
    sums = np.array([gaps[sample.groups == group].sum() for group in groups])
    sizes = np.array([(sample.groups == group).sum() for group in groups])
    between = float((sums**2 / (1 - sizes / count)).sum()) / count**2  # Bell and McCaffrey's
    return max(variance / count, between), len(groups)
