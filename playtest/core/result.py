"""How a game ends."""

from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, Final, Self

from .errors import RulesError


class Unfinished(Enum):
    """The result of a game that ran into its round limit. Nobody wins it."""

    UNFINISHED = "unfinished"


UNFINISHED: Final = Unfinished.UNFINISHED

Result = Sequence[float] | Unfinished | None


class Ending(tuple[float, ...]):
    """A result that says how the game ended: `pt.Ending("out of time", [0, 0])`."""

    name: str

    def __new__(cls, name: str, shares: Iterable[float]) -> Self:
        if not isinstance(name, str) or not name or not isinstance(shares, Iterable):
            raise RulesError("An ending is a name and each seat's share of the win, in that order.")
        ending = super().__new__(cls, shares)
        ending.name = name
        return ending

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.name, tuple(self)


def highest_wins(scores: Sequence[float], ties: Sequence[Any] | None = None) -> tuple[float, ...]:
    """Each seat's share of the win when the highest score takes it.

    Among equal scores the highest of `ties` wins, which has a number for each seat, or a tuple of
    numbers that count one after another. Seats that are still equal share the win.
    """
    ranks: Sequence[Any] = scores
    if ties is not None:
        if len(ties) != len(scores):
            raise RulesError(f"ties has {len(ties)} values for {len(scores)} seats.")
        ranks = list(zip(scores, ties, strict=True))
    best = max(ranks)
    share = 1 / sum(rank == best for rank in ranks)
    return tuple(share if rank == best else 0.0 for rank in ranks)
