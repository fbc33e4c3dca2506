"""Intervals. Each value in a sample comes from one game, never from one seat or round."""

from collections.abc import Sequence
from math import inf, isnan, nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from scipy.special import gammaincinv, ndtri, stdtr, stdtrit

ALPHA = 0.05
SKEW_FROM = 20  # games; fewer tell nothing about a tail
COCHRAN = 25  # games needed, for each unit of squared skewness, before a mean is near normal
FAR, FAR_SHARE = 4, 0.1  # standard deviations, and the share of all the variance


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int


def mean(sample: Any, alpha: float = ALPHA) -> Estimate:
    """Student's interval, stretched toward the longer tail by Hall's (1992) transformation.

    One game far beyond the rest hints at a tail that the sample has hardly seen. That game then
    counts twice, for the bound on its side.
    """
    values = np.asarray(sample, dtype=float)
    count = len(values)
    if count < 2:
        return Estimate(float(values[0]) if count else nan, nan, nan, count)
    centre, (low, high) = float(values.mean()), _bounds(values, alpha)
    if count < SKEW_FROM and not np.ptp(values):
        # So few equal games allow that this share of all games differs, by as much as the value.
        doubt = (1 - alpha ** (1 / count)) * size_of(centre)
        return Estimate(centre, centre - doubt, centre + doubt, count)
    farthest = float(values[np.abs(values - centre).argmax()])
    if (farthest - centre) ** 2 > float(values.var(ddof=1)) * max(FAR**2, FAR_SHARE * count):
        lower, higher = _bounds(np.append(values, farthest), alpha)
        low, high = (low, max(high, higher)) if farthest > centre else (min(low, lower), high)
    return Estimate(centre, low, high, count)


def size_of(value: float) -> float:
    """How far a game might stray from a value that has never been seen to vary."""
    return max(1.0, abs(value))


def games_for_skew(sample: Any) -> int:
    """Cochran's rule: the games that a mean of values so skewed needs for a sound interval."""
    values = np.asarray(sample, dtype=float)
    if len(values) < SKEW_FROM or not np.ptp(values):
        return 0
    skewness = float((((values - values.mean()) / values.std()) ** 3).mean())
    return round(COCHRAN * skewness**2)


def _bounds(values: Any, alpha: float) -> tuple[float, float]:
    count, centre, spread = len(values), float(values.mean()), float(values.std(ddof=1))
    below = above = quantile = float(stdtrit(count - 1, 1 - alpha / 2))
    if spread and count >= SKEW_FROM:
        lean = float((((values - centre) / spread) ** 3).mean()) / sqrt(count)
        below = max(below, _unbend(quantile, lean))
        above = max(above, -_unbend(-quantile, lean))
    return centre - below * spread / sqrt(count), centre + above * spread / sqrt(count)


def _unbend(quantile: float, lean: float) -> float:
    if abs(lean) < 1e-6:
        return quantile
    return 3 / lean * (float(np.cbrt(1 + lean * (quantile - lean / 6))) - 1)


def rate(sample: Any, alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, with Poisson's exact bound within three games of 0 or 1.

    Wilson's alone dips to 84% there (Brown, Cai and DasGupta, 2001). Shared wins vary less than
    whole ones, and so weigh as more games.
    """
    values = np.asarray(sample, dtype=float)
    if not len(values):
        return Estimate(nan, nan, nan, 0)
    share, z = float(values.mean()), float(ndtri(1 - alpha / 2))
    variance = max(0.0, share * (1 - share))
    count = len(values) / (1 - float((values * (1 - values)).sum()) / (len(values) * variance + 2))
    shrink = 1 + z * z / count
    centre = (share + z * z / (2 * count)) / shrink
    half = z * sqrt(variance / count + z * z / (4 * count**2)) / shrink
    low = min(centre - half, _poisson_floor(share * count, alpha) / count)
    high = max(centre + half, 1 - _poisson_floor((1 - share) * count, alpha) / count)
    return Estimate(share, max(0.0, min(share, low)), min(1.0, max(share, high)), len(values))


def _poisson_floor(seen: float, alpha: float) -> float:
    return float(gammaincinv(seen, alpha)) if 1e-9 < seen < 3.5 else inf


class Difference(NamedTuple):
    """A difference with its standard error, from so many independent games."""

    value: float
    error: float
    games: int
    most: float = inf  # the largest that it could be, either way

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        if not self.error:
            return self.value, self.value
        half = float(stdtrit(max(1, self.games - 1), 1 - alpha / 2)) * self.error
        if isnan(half):
            return nan, nan
        return max(self.value - half, -self.most), min(self.value + half, self.most)

    @property
    def p(self) -> float:
        """The chance of a difference so large, if there is none."""
        if isnan(self.value) or isnan(self.error):
            return 1.0
        if not self.error:
            return float(self.value == 0)
        return 2 * float(stdtr(max(1, self.games - 1), -abs(self.value / self.error)))


def of_sample(gains: Any, unseen: float = 0.0) -> Difference:
    """From one gain a game. Two imagined games, of plus and minus `unseen`, widen the interval.

    Without them, games that happened never to differ would prove that none can (Bonett and Price,
    2012).
    """
    count = len(gains)
    if count < 2:
        return Difference(float(np.mean(gains)) if count else nan, nan, count)
    centre = float(np.mean(gains))
    squares = float(((gains - centre) ** 2).sum()) + 2 * unseen**2
    return Difference(centre, sqrt(squares / (count - 1) / count), count)


def paired(a: Any, b: Any, unseen: float = 0.0) -> Difference:
    """The mean of `b` less the mean of `a`, where place `n` of each had the same luck.

    A game with no value in one arm (NaN) still counts in the other.
    """
    known_a, known_b = ~np.isnan(a), ~np.isnan(b)
    if min(known_a.sum(), known_b.sum()) == 0:
        return Difference(nan, nan, 0)
    mean_a, mean_b = float(a[known_a].mean()), float(b[known_b].mean())
    pull_a = np.where(known_a, a - mean_a, 0.0) / known_a.mean()
    pull_b = np.where(known_b, b - mean_b, 0.0) / known_b.mean()
    fewest = int(min(known_a.sum(), known_b.sum()))
    error = of_sample(pull_b - pull_a, unseen).error if fewest > 1 else nan
    return Difference(mean_b - mean_a, error, fewest)


def holm(chances: Sequence[float], alpha: float = ALPHA) -> list[bool]:
    """Which differences stand, when the whole family may hold a false one `alpha` of the time."""
    stands = [False] * len(chances)
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[at] > alpha / (len(chances) - rank):
            break
        stands[at] = True
    return stands
