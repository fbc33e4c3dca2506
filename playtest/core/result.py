"""How a game ends."""

from collections.abc import Sequence
from enum import Enum
from typing import Final


class Unfinished(Enum):
    """The result of a game that ran into its round limit. Nobody wins it."""

    UNFINISHED = "unfinished"


UNFINISHED: Final = Unfinished.UNFINISHED

Result = Sequence[float] | Unfinished | None


def highest_wins(scores: Sequence[float]) -> tuple[float, ...]:
    """Each seat's share of the win when the highest score takes it and ties share."""
    best = max(scores)
    share = 1 / sum(score == best for score in scores)
    return tuple(share if score == best else 0.0 for score in scores)
