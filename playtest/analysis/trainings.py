"""A learned player's verdict stands only if a second training agrees with it."""

from __future__ import annotations

from math import hypot, nan
from typing import Any

from .stats.intervals import ALPHA, Difference, Estimate
from .stats.verdicts import CLEAR, UNCLEAR


def covering(first: Estimate, second: Estimate) -> Estimate:
    """The first training's value, with an interval that covers those of both."""
    return first._replace(low=min(first.low, second.low), high=max(first.high, second.high))


def are_close(first: Difference, second: Difference) -> bool:
    """The same way, and apart by less than the smaller of the two, or within luck."""
    error, games = hypot(first.error, second.error), min(first.games, second.games)
    gap = Difference(abs(first.value - second.value), error, games)
    smaller = min(abs(first.value), abs(second.value))
    return first.value * second.value > 0 and (gap.value < smaller or gap.p >= ALPHA)


def judged_by_both(
    rows: tuple[dict[str, Any], dict[str, Any]], differences: tuple[Difference, Difference]
) -> dict[str, Any]:
    """From two rows of `verdicts.judge`. The interval covers those of both trainings."""
    first, second = rows
    verdict = first["verdict"]
    agree = verdict == second["verdict"] and (verdict not in CLEAR or are_close(*differences))
    return first | {
        "low": min(first["low"], second["low"]),
        "high": max(first["high"], second["high"]),
        "verdict": verdict if agree else UNCLEAR,
        "games_needed": first["games_needed"] if agree else nan,
        "second_difference": second["difference"],
        "trainings_agree": agree,
    }
