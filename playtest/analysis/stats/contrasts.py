"""What each option does, from forks at which a few options were set against each other.

It is least squares with a level for each fork. Errors come from leaving out one group of forks at a
time, so they hold however the lines of one game hang together.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ...core.statistics.distributions import student_quantile
from ...core.statistics.intervals import ALPHA

Array = Any
PRIOR = 6  # groups, for which the usual noise counts beside an option's own
FEWEST_LINES = 4  # of an option, for it to be measured


class Observed(NamedTuple):
    """One line."""

    group: int
    fork: int
    option: str
    value: float
    dose: float = 0.0  # of something else that was varied by lot


@dataclass(frozen=True)
class Contrasts:
    """Each array's first row is the estimate, and each further row is it without one group."""

    options: list[str]
    effects: Array  # by option, against their mean
    slope: Array  # for a unit of dose
    variances: Array  # of the effects
    lines: Array  # of each option

    @classmethod
    def of(cls, observed: Sequence[Observed], groups: int) -> Contrasts:
        observed = _connected(observed)
        if not observed:
            return cls([], np.zeros((groups + 1, 0)), np.zeros(groups + 1), *np.zeros((2, 0)))
        group, fork, option, value, dose = map(np.array, zip(*observed, strict=True))
        options, option = np.unique(option, return_inverse=True)
        forks, lines = _indicators(np.unique(fork, return_inverse=True)[1]), np.bincount(option)
        means = forks @ sparse.diags(1 / np.asarray(forks.sum(axis=0)).ravel()) @ forks.T
        design = sparse.hstack([_indicators(option), dose[:, None]]).tocsr()
        design, value = design - means @ design, value - means @ value
        normal = (design.T @ design).toarray()
        inverse = np.linalg.pinv(normal, 1e-10, hermitian=True)
        estimate = inverse @ (design.T @ value)
        residuals = value - design @ estimate
        scores = (_indicators(group, groups).T @ sparse.diags(residuals) @ design).toarray()
        replicates = np.vstack([estimate, estimate - scores @ inverse])
        effects = replicates[:, :-1] - (replicates[:, :-1] @ lines / lines.sum())[:, None]
        noise = residuals @ residuals / max(1, len(value) - forks.shape[1] - len(options))
        met = np.bincount(np.unique(option * groups + group) // groups)
        own = variance(effects) * met / np.maximum(met - 1, 1)
        usual = noise / np.diag(normal)[:-1]
        variances = ((met - 1) * own + PRIOR * usual) / (met - 1 + PRIOR)
        return cls(options.tolist(), effects, replicates[:, -1], variances, lines)


def _indicators(codes: Array, width: int | None = None) -> Any:
    shape = len(codes), width or codes.max() + 1
    return sparse.csr_matrix((np.ones(len(codes)), (np.arange(len(codes)), codes)), shape)


def _connected(observed: Sequence[Observed]) -> list[Observed]:
    """Options can be set against each other only if a chain of forks joins them."""
    if not observed:
        return []
    _, fork, option, _, _ = zip(*observed, strict=True)
    forks, options = (np.unique(each, return_inverse=True)[1] for each in (fork, option))
    kept = np.bincount(options)[options] >= FEWEST_LINES
    kept &= np.bincount(forks, kept)[forks] > 1
    meetings = _indicators(options).T @ sparse.diags(kept * 1.0) @ _indicators(forks)
    parts = connected_components(meetings @ meetings.T > 0, directed=False)[1][options]
    kept &= parts == np.bincount(parts, kept).argmax()
    return [line for line, is_kept in zip(observed, kept, strict=True) if is_kept]


def variance(replicates: Array, other: Array | None = None) -> Array:
    """Or the covariance with another."""
    groups = len(replicates) - 1
    pair = replicates, replicates if other is None else other
    one, two = (each[1:] - each[1:].mean(axis=0) for each in pair)
    return (one * two).sum(axis=0) * groups / max(1, groups - 1)


def ratios(
    above: Array, below: Array, more: Array = 0.0, alpha: float = ALPHA
) -> tuple[Array, Array, Array]:
    """Each column of `above` over `below`, with Fieller's interval. That has no ends where `below`
    could be 0. `more` is further variance of `above`."""
    below, quantile = below[:, None], student_quantile(alpha, max(1, len(above) - 2)) ** 2
    a = below[0] ** 2 - quantile * variance(below)
    b = above[0] * below[0] - quantile * variance(above, below)
    c = above[0] ** 2 - quantile * (variance(above) + more)
    value = above[0] / below[0]
    if a[0] <= 0:
        return value, value - np.inf, value + np.inf
    half = np.sqrt(np.maximum(b * b - a * c, 0))
    return value, (b - half) / a, (b + half) / a
