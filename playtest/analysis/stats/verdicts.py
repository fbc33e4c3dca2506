"""From differences to verdicts, allowing for how many are asked about at once."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, floor, inf, isfinite, isnan, log10, nan
from statistics import NormalDist
from typing import Any

from ...core.errors import ParameterError, brief
from ...core.language import translatable
from ...core.statistics.distributions import first_above
from ...core.statistics.intervals import ALPHA, Difference, holm, normal_quantile
from ...core.values import as_real

HIGHER, LOWER = translatable("higher"), translatable("lower")
NEGLIGIBLE, UNCLEAR = translatable("negligible"), translatable("unclear")
UNTESTED = translatable("untested")  # these games say nothing either way
CLEAR = (HIGHER, LOWER)
POWER = 0.8  # the chance that `games_needed` settles it


def tolerance_of(given: object) -> float:
    if (size := as_real(given)) is None or size < 0:
        raise ParameterError(f"A tolerance is a number from 0 up, not {brief(given)}.")
    return size


def judge(differences: Sequence[Difference], tolerances: Sequence[float]) -> list[dict[str, Any]]:
    """The columns `difference`, `low`, `high`, `verdict` and `games_needed`, for each row."""
    rows, standing = [], holm([each.p for each in differences])
    for difference, tolerance, stands in zip(differences, tolerances, standing, strict=True):
        low, high = difference.interval()
        if isnan(difference.value):
            verdict = UNTESTED
        elif -tolerance <= low and high <= tolerance:
            verdict = NEGLIGIBLE
        else:
            verdict = (HIGHER if difference.value > 0 else LOWER) if stands else UNCLEAR
        needed = _games_needed(difference, tolerance, len(standing)) if verdict == UNCLEAR else nan
        numbers = {"difference": difference.value, "low": low, "high": high}
        rows.append({**numbers, "verdict": verdict, "games_needed": needed})
    return rows


def _games_needed(difference: Difference, tolerance: float, family: int) -> float:
    """If the truth is as measured: the games that show it to be real, or else to be negligible."""
    size = abs(difference.value)
    to_show = size / (normal_quantile(ALPHA / family) + NormalDist().inv_cdf(POWER))
    error = max(to_show, _error_to_bound(size, tolerance))
    games = difference.games * (difference.error / error) ** 2 if error else inf
    if not isfinite(games) or games <= 0:
        return nan
    unit = 10 ** max(0, floor(log10(games)) - 1)
    return float(ceil(games / unit) * unit)


def _error_to_bound(size: float, tolerance: float) -> float:
    """The standard error at which the interval fits the tolerance often enough. Near 0, it can
    fall out at either end."""
    if size >= tolerance:
        return 0.0
    z, below = normal_quantile(), NormalDist().cdf

    def misfits(error: float) -> float:
        return 2 - below((tolerance - size) / error - z) - below((tolerance + size) / error - z)

    return first_above(misfits, 1 - POWER)


def as_untested(row: dict[str, Any]) -> dict[str, Any]:
    """For a change that never came into play: that it did nothing does not make it harmless."""
    return {**row, "verdict": UNTESTED} if row["verdict"] == NEGLIGIBLE else row
