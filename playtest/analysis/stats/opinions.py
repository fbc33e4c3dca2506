"""What a second player makes of a first player's claim, be it another bot or another training."""

from __future__ import annotations

from math import nan
from typing import Any, NamedTuple

from ...core.statistics.intervals import ALPHA, Difference, Estimate
from .verdicts import CLEAR, HIGHER, LOWER, UNCLEAR

LIKE_SIZE = 2  # times


class Claim(NamedTuple):
    difference: Difference
    verdict: str

    @classmethod
    def by_sign(cls, difference: Difference, alpha: float = ALPHA) -> Claim:
        if difference.p >= alpha:
            return cls(difference, UNCLEAR)
        return cls(difference, HIGHER if difference.value > 0 else LOWER)


class SecondOpinion(NamedTuple):
    agrees: bool  # the verdict is the same
    is_apart: bool  # the figure is another, beyond luck, and not merely a little larger or smaller

    @property
    def contradicts(self) -> bool:
        return self.is_apart and not self.agrees


def second_opinion(first: Claim, second: Claim, family: int = 1) -> SecondOpinion:
    """`family` is the number of claims that are put to the second player."""
    one, other = first.difference.value, second.difference.value
    is_like = one * other > 0 and max(one / other, other / one) < LIKE_SIZE
    is_luck = second.difference.less(first.difference).p >= ALPHA / family
    return SecondOpinion(first.verdict == second.verdict, not (is_like or is_luck))


def covering(first: Estimate, second: Estimate) -> Estimate:
    """The first training's value, with an interval that covers those of both."""
    return first._replace(low=min(first.low, second.low), high=max(first.high, second.high))


def judged_by_both(
    rows: tuple[dict[str, Any], dict[str, Any]], differences: tuple[Difference, Difference]
) -> dict[str, Any]:
    """From two trainings' rows of `verdicts.judge`. A verdict stands only if both give it."""
    first, second = rows
    mine, its = map(Claim, differences, (first["verdict"], second["verdict"]))
    opinion = second_opinion(mine, its)
    is_disputed = opinion.is_apart and (first["verdict"] in CLEAR or not opinion.agrees)
    needed = [row["games_needed"] for row in rows if row["games_needed"] > 0 and not is_disputed]
    return first | {
        "low": min(first["low"], second["low"]),
        "high": max(first["high"], second["high"]),
        "verdict": first["verdict"] if opinion.agrees and not is_disputed else UNCLEAR,
        "games_needed": max(needed, default=nan),
        "second_difference": second["difference"],
        "trainings_agree": not is_disputed,
    }
