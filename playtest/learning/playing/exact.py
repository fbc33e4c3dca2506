"""Arithmetic that comes out the same on every machine.

Libraries add up a matrix product in whatever order suits the processor, and each has its own `exp`.
So all that goes into a product or a sum is first rounded to a whole number of small units. No sum
then needs rounding, and its order cannot matter. All else is + - * / and the square root, which
every machine rounds alike.
"""

from typing import Any

import numpy as np


def snap(values: Any, bits: int) -> Any:
    """Round in place to whole multiples of 2 ** -bits. Adding this much pushes the rest out."""
    shift = 1.5 * 2.0 ** (52 - bits)
    values += shift
    values -= shift
    return values


def exp_below_zero(values: Any) -> Any:
    """(1 + x / 1024) ** 1024, which is within 1% of e ** x wherever that is above 0.01."""
    powers = np.maximum(values, -30.0) / 1024 + 1
    for _ in range(10):
        powers *= powers
    return powers


def squashed(values: Any) -> Any:
    """Near enough to `tanh`."""
    odds = exp_below_zero(-2 * np.abs(values))
    return np.sign(values) * (1 - odds) / (1 + odds)


def mean_of(values: Any) -> float:
    return float(snap(np.array(values, dtype=float), 20).sum()) / max(1, len(values))


def spread_of(values: Any) -> float:
    gaps = np.asarray(values, dtype=float) - mean_of(values)
    return float(np.sqrt(mean_of(gaps * gaps)))
