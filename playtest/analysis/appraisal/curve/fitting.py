"""From what each row did in play to a cost curve. The reference has the method.

An array with a row for each replicate is as in `stats/contrasts.py`. Gains are in the experiment's
own measure, such as points of lead, until they are divided by `unit`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import optimize, stats

from ...stats.contrasts import Array, Contrasts, variance
from .terms import Amounts

BASE = "base"
TUKEY = 4.685  # spreads, beyond which a row has no say in the going rate
SURE = 0.01
TINY = 1e-8


@dataclass(frozen=True)
class Gains:
    """Of the rows that were measured."""

    rows: list[str]
    prices: Array
    net: Array  # with its price paid
    paying: Array  # the loss from one more of price
    variances: Array

    @classmethod
    def of(cls, found: Contrasts, prices: Mapping[str, float]) -> Gains:
        kept = [at for at, option in enumerate(found.options) if option in prices]
        rows, net = [found.options[at] for at in kept], found.effects[:, kept]
        least = TINY * max(TINY, float(np.var(net[0])) + found.slope[0] ** 2) if kept else TINY
        listed = np.array([float(prices[row]) for row in rows])
        return cls(rows, listed, net, -found.slope, found.variances[kept] + least)

    @property
    def gross(self) -> Array:
        """As if it were free."""
        return self.net + self.paying[:, None] * self.prices


@dataclass(frozen=True)
class Money:
    """What a sheet gives for a price: `level`, and `unit` for each one of it.

    A unit is worth what a seat loses by paying it. But where coins that are not spent are lost, a
    price is only a threshold. Then dearer rows give more besides, and that counts too.
    """

    level: Array
    unit: Array

    @classmethod
    def of(cls, gains: Gains) -> Money:
        prices, net = gains.prices, gains.net
        varies = np.ptp(prices) > 0
        slope = max(0.0, stats.theilslopes(net[0], prices).slope) if varies else 0.0
        weights = _of_inliers(net[0] - slope * prices, gains.variances)
        around = prices - weights @ prices
        premium = np.maximum(0, net @ (weights * around) / max(weights @ around**2, TINY))
        return cls((net - premium[:, None] * prices) @ weights, gains.paying + premium)


def _of_inliers(values: Array, variances: Array) -> Array:
    """Weights that sum to 1, and leave out what is far from the rest."""
    off = values - np.median(values)
    between = max(0.0, (1.48 * np.median(abs(off))) ** 2 - np.median(variances))
    far = np.minimum(1, abs(off) / np.sqrt(variances + between) / TUKEY)
    weights = ((1 - far**2) ** 2 + TINY**2) / (variances + between)
    return weights / weights.sum()


class Curve:
    """The gross gain of a row as a sum of its terms. `between` is the variance that is left over
    beyond luck: what rows have of their own."""

    def __init__(self, gains: Gains, amounts: Mapping[str, Amounts], names: Sequence[str]) -> None:
        self.names, self.gains = [BASE, *names], gains
        self._design = design = np.array([self.vector(amounts[row]) for row in gains.rows])
        self._span = np.linalg.pinv(design) @ design
        self.spare = len(gains.rows) - round(float(np.trace(self._span)))  # degrees of freedom
        unexplained = gains.prices - design @ np.linalg.pinv(design) @ gains.prices
        self._luck = gains.variances + variance(gains.paying) * unexplained**2
        self.misfit = self.misfit_with(0.0)
        self.between = 0.0
        if self.misfit > self.spare > 0:  # by Paule and Mandel's rule
            most = 2 * float(np.ptp(gains.gross[0])) ** 2 * len(design)
            self.between = optimize.brentq(lambda v: self.misfit_with(v) - self.spare, 0, most)
        self._solver = self._solving(self.between)
        self.weights = gains.gross @ self._solver.T

    def vector(self, amounts: Amounts) -> Array:
        return np.array([1.0, *(amounts.get(name, 0.0) for name in self.names[1:])])

    def can_tell(self, vector: Array) -> bool:
        """It cannot where terms always come together, or where no row with one was measured."""
        return bool(np.allclose(vector @ self._span, vector, atol=1e-6))

    def doubt(self, vectors: Array) -> Array:
        """The variance of these sums that comes of which rows the sheet happens to have."""
        return self.between * ((vectors @ self._solver) ** 2).sum(axis=1)

    @property
    def fits(self) -> bool:
        return self.spare <= 0 or stats.chi2.sf(self.misfit, self.spare) > SURE

    def is_bettered_by(self, other: Curve) -> bool:
        """By one with more terms."""
        more, scatter = self.spare - other.spare, other.between
        if more <= 0 or other.spare < more:
            return False
        gain = (self.misfit_with(scatter) - other.misfit_with(scatter)) / more
        return bool(stats.f.sf(gain, more, other.spare) < SURE)

    @cached_property
    def rows(self) -> tuple[Array, Array]:
        """Each row's gain and some further variance: the curve, drawn towards what the row did
        itself as far as that can be told from luck."""
        fitted, gross = self.weights @ self._design.T, self.gains.gross
        own = self.between / (self.between + self.gains.variances)
        found = fitted + own * (gross - fitted)
        return found, (1 - own) ** 2 * self.between

    def _solving(self, between: float) -> Array:
        roots = 1 / np.sqrt(self._luck + between)
        return np.linalg.pinv(self._design * roots[:, None], 1e-10) * roots

    def misfit_with(self, between: float) -> float:
        gross = self.gains.gross[0]
        off = gross - self._design @ self._solving(between) @ gross
        return float((off**2 / (self._luck + between)).sum())
