"""Student's and the gamma distribution. SciPy has both, but a shared site has no SciPy."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import exp, lgamma, log, log1p

TINY = 1e-15
NEARLY_NORMAL = 1e6  # degrees of freedom


def student_tail(t: float, freedom: float) -> float:
    """The chance of a value further from 0 than `t`, on either side."""
    freedom = min(freedom, NEARLY_NORMAL)
    near = t * t / (freedom + t * t)
    if t * t < 9 and near < 0.5:
        return 1 - _incomplete_beta(near, 0.5, freedom / 2)
    return _incomplete_beta(freedom / (freedom + t * t), freedom / 2, 0.5)


@lru_cache(maxsize=4096)
def student_quantile(alpha: float, freedom: float) -> float:
    """The `t` whose `student_tail` is `alpha`."""
    return first_above(lambda t: -student_tail(t, freedom), -alpha)


def gamma_quantile(chance: float, shape: float) -> float:
    return first_above(lambda x: _incomplete_gamma(x, shape), chance)


def first_above(rising: Callable[[float], float], level: float) -> float:
    """The number from 0 up at which a rising function passes `level`, found by halves."""
    low, high = 0.0, 1.0
    while rising(high) < level:
        low, high = high, 2 * high
    for _ in range(45):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < level else (low, middle)
    return high


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """By its continued fraction, with Lentz's method."""
    if x <= 0:
        return 0.0
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)) / a
    fraction, upper, lower = 1.0, 1.0, 0.0
    for step in range(1, 10_000):
        m = step // 2
        if step % 2:
            term = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        else:
            term = m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))
        lower = 1 / (1 + term * lower or TINY)
        upper = 1 + term / upper or TINY
        fraction *= upper * lower
        if abs(upper * lower - 1) < 1e-13:
            break
    return front / fraction


def _incomplete_gamma(x: float, shape: float) -> float:
    """By its series."""
    term = total = 1 / shape
    for step in range(1, 10_000):
        term *= x / (shape + step)
        total += term
        if term < TINY * total:
            break
    return total * exp(shape * log(x) - x - lgamma(shape))
