"""Every interval that the kit gives. `docs/reference/intervals.md` describes the methods.

Each value in a sample comes from one game, never from one seat or round. NaN is no value.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import cbrt, copysign, fsum, hypot, inf, isnan, nan, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

from .distributions import gamma_quantile, student_quantile, student_tail

ALPHA = 0.05
COCHRAN = 25  # games needed, for each unit of squared skewness, before a mean is near normal
TELLING = 20  # games. Fewer that are all alike do not show that all games are.
FEWEST_GROUPS = 5  # of people, from which the spread between groups can be told
STOPPING = 1.15  # times the error, for games that were stopped once their verdict was plain

Counts = Mapping[float, int]  # how many games had each value


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int


class Difference(NamedTuple):
    """A difference with its standard error, from so many independent games.

    Where the games are skewed, the interval reaches further `below` or `above` than Student's.
    """

    value: float
    error: float
    games: float
    most: float = inf  # the largest that it could be, either way
    below: float = 1.0
    above: float = 1.0

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        if isnan(self.error):
            return nan, nan
        half = student_quantile(alpha, max(1, self.games - 1)) * self.error
        low, high = self.value - half * self.below, self.value + half * self.above
        return max(low, -self.most), min(high, self.most)

    @property
    def p(self) -> float:
        """The chance of a difference so large, if there is none."""
        if isnan(self.value) or isnan(self.error):
            return 1.0
        if not self.error:
            return float(self.value == 0)
        error = self.error * (self.below if self.value > 0 else self.above)
        return student_tail(abs(self.value / error), max(1, self.games - 1))

    def less(self, other: Difference) -> Difference:
        """Of two that had no luck in common."""
        errors = hypot(self.error, other.error)
        return Difference(self.value - other.value, errors, min(self.games, other.games))

    def stopped_early(self) -> Difference:
        """Games that stop on a plain result tend to stop on a lucky one."""
        return self._replace(error=STOPPING * self.error)


def normal_quantile(alpha: float = ALPHA) -> float:
    return NormalDist().inv_cdf(1 - alpha / 2)


def size_of(value: float) -> float:
    """How far a game might stray from a value that has never been seen to vary."""
    return max(1.0, abs(value))


def mean(sample: Iterable[float], alpha: float = ALPHA) -> Estimate:
    counts = _counted(sample)
    count, centre, variance, _ = _moments(counts)
    if count < 2:
        return Estimate(centre, nan, nan, count)
    if count < TELLING and not variance:
        # So few equal games allow that this share of all games differs, by as much as the value.
        doubt = (1 - alpha ** (1 / count)) * size_of(centre)
        return Estimate(centre, centre - doubt, centre + doubt, count)
    return Estimate(centre, *_bounds(counts, alpha), count)


def rate(sample: Iterable[float], alpha: float = ALPHA) -> Estimate:
    """Wilson's interval, with Poisson's exact bound within three games of 0 or 1.

    Wilson's alone dips to 84% there (Brown, Cai and DasGupta, 2001). Shared wins vary less than
    whole ones, and so weigh as more games.
    """
    counts = _counted(sample)
    games, share, _, _ = _moments(counts)
    if not games:
        return Estimate(nan, nan, nan, 0)
    z, variance = normal_quantile(alpha), max(0.0, share * (1 - share))
    shared = fsum(value * (1 - value) * times for value, times in counts.items())
    count = games / (1 - shared / (games * variance + 2))
    shrink = 1 + z * z / count
    centre = (share + z * z / (2 * count)) / shrink
    half = z * sqrt(variance / count + z * z / (4 * count**2)) / shrink
    low = min(centre - half, _poisson_floor(share * count, alpha) / count)
    high = max(centre + half, 1 - _poisson_floor((1 - share) * count, alpha) / count)
    return Estimate(share, max(0.0, min(share, low)), min(1.0, max(share, high)), games)


def of_sample(gains: Iterable[float], unseen: float = 0.0, most: float = inf) -> Difference:
    """From one gain a game, which is at `most` so large.

    Two imagined games, of plus and minus `unseen`, widen the interval. Without them, games that
    happened never to differ would prove that none can (Bonett and Price, 2012).
    """
    counts = _counted(gains)
    found, skewness = _student(counts, unseen, most), _moments(counts)[3]
    if not _is_skewed(found.games, skewness):
        return found
    if most < inf:  # a rare change, with no tail beyond it: one more such game is imagined
        low, high = _student(_with(counts, copysign(most, skewness)), unseen, most).interval()
    else:
        low, high = _bounds(counts, ALPHA)
    half = student_quantile(ALPHA, found.games - 1) * found.error
    below, above = (found.value - low) / half, (high - found.value) / half
    return found._replace(below=max(1.0, below), above=max(1.0, above))


def paired(a: Any, b: Any, unseen: float = 0.0, most: float = inf) -> Difference:
    """The mean of `b` less the mean of `a`, from two arrays whose place `n` had the same luck.

    A game with no value in one arm still counts in the other.
    """
    pulls, means, known = [], [], []
    for values in (a, b):
        count, centre, _, _ = _moments(_counted(values))
        if not count:
            return Difference(nan, nan, 0)
        pull = (values - centre) * (len(values) / count)
        pull[values != values] = 0.0
        pulls.append(pull)
        means.append(centre)
        known.append(count)
    value = means[1] - means[0]
    found = of_sample(pulls[1] - pulls[0] + value, unseen, most)
    error = found.error if min(known) > 1 else nan
    return found._replace(value=value, error=error, games=min(known))


class Sample(NamedTuple):
    """A value for each game. Games with the same number in `groups` share players."""

    values: Any  # an array
    groups: Any = None

    def known(self) -> Sample:
        is_known = self.values == self.values
        return Sample(self.values[is_known], None if self.groups is None else self.groups[is_known])


def unpaired(a: Sample, b: Sample, is_rate: bool) -> Difference:
    """The mean of `b` less that of `a`, where they had no luck in common.

    A few games may happen to agree, so the smaller set is given at least the spread of the larger.
    """
    a, b = a.known(), b.known()
    few, many = sorted((a, b), key=lambda each: len(each.values))
    if not len(few.values):
        return Difference(nan, nan, 0)
    count, share, variance, _ = _moments(_counted(few.values))
    least = _moments(_counted(many.values))[2]
    if is_rate and not variance:  # Laplace's rule, or games that went one way would prove all must
        share = (share * count + 1) / (count + 2)
        least = max(least, share * (1 - share))
    first, second = (_of_groups(each, least if each is few else 0.0) for each in (a, b))
    if is_rate:
        first, second = _as_a_rate(first, a.values), _as_a_rate(second, b.values)
    found = second.less(first)
    if not found.error > 0:
        return found
    below = hypot(second.error * second.below, first.error * first.above) / found.error
    above = hypot(second.error * second.above, first.error * first.below) / found.error
    return found._replace(most=1.0 if is_rate else inf, below=below, above=above)


def _of_groups(sample: Sample, least_variance: float) -> Difference:
    """Its mean. The error is the jackknife's over the groups, if that is the larger, with
    Satterthwaite's degrees of freedom: a large group leaves few (Hansen, 2022)."""
    found, count = of_sample(sample.values), len(sample.values)
    found = found._replace(error=max(found.error, sqrt(least_variance / count)))
    sizes = Counter(() if sample.groups is None else sample.groups)
    if sample.groups is None or not FEWEST_GROUPS <= len(sizes) < count:
        return found
    gaps = dict.fromkeys(sizes, 0.0)
    for group, value in zip(sample.groups, sample.values, strict=True):
        gaps[group] += value - found.value
    shifts = fsum((gaps[group] / (count - size)) ** 2 for group, size in sizes.items())
    between = sqrt(shifts * (1 - 1 / len(sizes)))
    weights = [size / (count - size) for size in sizes.values()]  # each one's part in `shifts`
    freedom = fsum(weights) ** 2 / fsum(weight**2 for weight in weights)
    return found._replace(error=max(found.error, between), games=min(len(sizes), freedom + 1))


def _as_a_rate(found: Difference, values: Any) -> Difference:
    """A rate has no tail. It reaches as far as Wilson's interval, and never past 0 or 1."""
    if not found.error > 0:
        return found
    half = student_quantile(ALPHA, max(1, found.games - 1)) * found.error
    _, low, high, _ = rate(values)
    low, high = max(0.0, min(low, found.value - half)), min(1.0, max(high, found.value + half))
    return found._replace(below=(found.value - low) / half, above=(high - found.value) / half)


def of_ratio(
    deals: int, total: float, weight: float, squares: float, unseen: float = 0.0
) -> Difference:
    """A total over a weight. `squares` sums, over the deals, the square of how far each one's
    total lies from the ratio times its weight. `unseen` is as in `of_sample`."""
    if deals < 2 or not weight:
        return Difference(total / weight if weight else nan, nan, deals)
    error = sqrt((squares + 2 * unseen**2) * deals / (deals - 1)) / abs(weight)
    return Difference(total / weight, error, deals)


def holm(chances: Sequence[float], alpha: float = ALPHA) -> list[bool]:
    """Which differences stand, when the whole family may hold a false one `alpha` of the time."""
    stands = [False] * len(chances)
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[at] > alpha / (len(chances) - rank):
            break
        stands[at] = True
    return stands


def _counted(sample: Any) -> Counts:
    """Most metrics take few values, so all that follows is quick for any number of games."""
    counts = Counter(sample.tolist() if hasattr(sample, "tolist") else sample)
    return {float(value): times for value, times in counts.items() if value == value}


def _moments(counts: Counts) -> tuple[int, float, float, float]:
    """The count, the mean, the variance and the skewness."""
    count = sum(counts.values())
    if len(counts) < 2:
        return count, next(iter(counts), nan), 0.0 if count > 1 else nan, 0.0
    centre = sum(value * times for value, times in counts.items()) / count
    variance = sum((value - centre) ** 2 * times for value, times in counts.items()) / (count - 1)
    cubes = sum((value - centre) ** 3 * times for value, times in counts.items())
    return count, centre, variance, cubes / count / variance**1.5 if variance else 0.0


def _with(counts: Counts, value: float) -> Counts:
    return {**counts, value: counts.get(value, 0) + 1}


def _student(counts: Counts, unseen: float, most: float) -> Difference:
    count, centre, variance, _ = _moments(counts)
    error = sqrt((variance + 2 * unseen**2 / (count - 1)) / count) if count > 1 else nan
    return Difference(centre, error, count, most)


def _is_skewed(count: float, skewness: float) -> bool:
    return count < COCHRAN * skewness**2


def _bounds(counts: Counts, alpha: float) -> tuple[float, float]:
    """Games too skewed for their number have a tail that they have hardly seen. For the bound on
    that side, one more game is imagined, twice as far out as the farthest."""
    count, centre, _, skewness = _moments(counts)
    low, high = _hall(counts, alpha)
    if not _is_skewed(count, skewness):
        return low, high
    farthest = max(counts) if skewness > 0 else min(counts)
    lower, higher = _hall(_with(counts, 2 * farthest - centre), alpha)
    return (low, max(high, higher)) if skewness > 0 else (min(low, lower), high)


def _hall(counts: Counts, alpha: float) -> tuple[float, float]:
    """Student's interval, stretched toward the longer tail by Hall's (1992) transformation."""
    count, centre, variance, skewness = _moments(counts)
    quantile, lean = student_quantile(alpha, count - 1), skewness / sqrt(count)
    below = above = quantile
    if count >= TELLING and abs(lean) > 1e-6:
        below = max(below, 3 / lean * (cbrt(1 + lean * (quantile - lean / 6)) - 1))
        above = max(above, 3 / lean * (1 - cbrt(1 - lean * (quantile + lean / 6))))
    error = sqrt(variance / count)
    return centre - below * error, centre + above * error


def _poisson_floor(seen: float, alpha: float) -> float:
    return gamma_quantile(alpha, seen) if 1e-9 < seen < 3.5 else inf
