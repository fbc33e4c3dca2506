"""A range in which a metric should lie."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf, isfinite
from typing import Any, NamedTuple

from ...core.errors import ParameterError, brief
from ...core.language import tr
from ...core.statistics.intervals import Estimate
from ...core.values import as_real
from .metric import Metric
from .metrics import MetricLike

MET, MISSED, UNCLEAR = "met", "missed", "unclear"


class Target(NamedTuple):
    low: float
    high: float

    def miss(self, value: float) -> float:
        """How far outside, in widths of the range."""
        ends = [abs(end) for end in self if isfinite(end)]
        width = self.high - self.low if len(ends) == 2 else 0.0
        return max(0.0, self.low - value, value - self.high) / (width or max(ends) or 1.0)

    def verdict(self, estimate: Estimate) -> str:
        if self.low <= estimate.low and estimate.high <= self.high:
            return MET
        return MISSED if estimate.high < self.low or self.high < estimate.low else UNCLEAR

    def words(self, metric: Metric) -> str:
        if not isfinite(self.low):
            return tr("at most {high}", high=metric.show(self.high))
        if not isfinite(self.high):
            return tr("at least {low}", low=metric.show(self.low))
        return tr("{low} to {high}", low=metric.show(self.low), high=metric.show(self.high))

    def drawn_around(self, estimate: Estimate) -> tuple[float, float]:
        """With an open end drawn a little past all else."""
        known = [each for each in (*self, *estimate[:3]) if isfinite(each)]
        room = (max(known) - min(known)) / 4
        return max(self.low, min(known) - room), min(self.high, max(known) + room)


def targets_of(given: Any) -> dict[MetricLike, Target]:
    if not isinstance(given, Mapping) or not given:
        raise ParameterError('Give a range for each metric, such as {"rounds": (14, 16)}.')
    return {metric: _target(metric, ends) for metric, ends in given.items()}


def _target(metric: object, ends: Any) -> Target:
    if isinstance(ends, tuple | list) and len(ends) == 2:
        low = -inf if ends[0] in (None, -inf) else as_real(ends[0])
        high = inf if ends[1] in (None, inf) else as_real(ends[1])
        if low is not None and high is not None and low <= high and (low, high) != (-inf, inf):
            return Target(low, high)
    name = getattr(metric, "__name__", metric)
    raise ParameterError(f"The range of {name} must be (low, high), not {brief(ends)}.")
