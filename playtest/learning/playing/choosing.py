"""From a liking for each move to a choice. It needs no NumPy, so a browser can run it."""

from __future__ import annotations

from ...core.chance.chance import Luck

# By level: how much of its liking counts, and how far it reaches beyond its own way.
LEVELS = {"easy": (0.4, 99.0), "medium": (0.8, 99.0), "hard": (1.0, 0.0)}


def name_at(level: str) -> str:
    return "learned" if level == "hard" else f"learned:level={level}"


def drawn(liking: list[float], reach: float, level: str, luck: Luck) -> int:
    """A move is drawn by its odds, from those whose liking is within reach of the best move's."""
    least = max(liking) - reach - LEVELS[level][1]
    in_reach = [at for at, each in enumerate(liking) if each >= least]
    if len(in_reach) == 1:
        return in_reach[0]
    left = luck.random()
    for at, chance in zip(in_reach, chances([liking[at] for at in in_reach], level), strict=True):
        left -= chance
        if left < 0:
            return at
    return in_reach[-1]


def chances(liking: list[float], level: str) -> list[float]:
    best, share = max(liking), LEVELS[level][0]
    odds, total = [_exp_below_zero((each - best) * share) for each in liking], 0.0
    for each in odds:  # `sum` rounds otherwise from one Python to the next
        total += each
    return [each / total for each in odds]


def _exp_below_zero(value: float) -> float:
    """As in `exact.py`, for one number."""
    power = max(value, -30.0) / 1024 + 1
    for _ in range(10):
        power *= power
    return power
