"""95% intervals. Each value in a sample comes from one game, never from one seat or round."""

from math import nan, sqrt
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

UPPER = 0.975


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    games: int


def mean(sample: Any) -> Estimate:
    """Student's interval. One game gives none."""
    values = np.asarray(sample, dtype=float)
    count = len(values)
    if count < 2:
        return Estimate(float(values[0]) if count else nan, nan, nan, count)
    centre = float(values.mean())
    half = float(stdtrit(count - 1, UPPER) * values.std(ddof=1) / sqrt(count))
    return Estimate(centre, centre - half, centre + half, count)


def rate(sample: Any) -> Estimate:
    """Wilson's interval, which holds near 0 and 1. Shared wins only make it a little wide."""
    values = np.asarray(sample, dtype=float)
    count = len(values)
    if not count:
        return Estimate(nan, nan, nan, 0)
    share, z = float(values.mean()), float(ndtri(UPPER))
    shrink = 1 + z * z / count
    centre = (share + z * z / (2 * count)) / shrink
    half = z * sqrt(max(0.0, share * (1 - share)) / count + z * z / (4 * count**2)) / shrink
    return Estimate(
        share, max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half)), count
    )
