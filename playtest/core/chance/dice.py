"""Dice, written as people write them: `2d6`, `d6+d8`, `4d6kh3`, `3d6>=5`, or `[hit,hit,miss]`."""

from __future__ import annotations

from bisect import bisect_right
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd
from typing import Any, NamedTuple

from ..errors import ParameterError
from .dice_notation import by_face, has_symbols, read

LUCK_BITS = 53


class Die:
    """An immutable die. It equals any other way of writing the same odds."""

    __slots__ = ("_cuts", "text", "totals", "weights")
    text: str
    totals: tuple[Any, ...]  # or for dice with symbols, the faces that they can show
    weights: tuple[int, ...]
    _cuts: tuple[int, ...]

    def __init__(self, die: object) -> None:
        if isinstance(die, Die):
            text, weights = die.text, dict(zip(die.totals, die.weights, strict=True))
        else:
            text, weights = read(die)
        totals = tuple(sorted(weights, key=by_face))
        common = gcd(*weights.values())
        reduced = tuple(weights[total] // common for total in totals)
        whole = sum(reduced)
        cuts = tuple((part << LUCK_BITS) // whole for part in accumulate(reduced))
        for name, value in zip(self.__slots__, (cuts, text, totals, reduced), strict=True):
            object.__setattr__(self, name, value)

    def total(self, luck: int) -> Any:
        """The total for 53 bits of luck. Good luck gives a high total on every die."""
        return self.totals[bisect_right(self._cuts, luck)]

    def odds(self) -> dict[Any, Fraction]:
        """The exact chance of each total, or of each face."""
        whole = sum(self.weights)
        return {t: Fraction(w, whole) for t, w in zip(self.totals, self.weights, strict=True)}

    def at_least(self, threshold: int) -> Fraction:
        """The exact chance of rolling `threshold` or more."""
        self._need_numbers()
        good = sum(w for t, w in zip(self.totals, self.weights, strict=True) if t >= threshold)
        return Fraction(good, sum(self.weights))

    @property
    def has_symbols(self) -> bool:
        """Whether a roll gives faces, and not a number."""
        return has_symbols(self.totals)

    def _need_numbers(self) -> None:
        if self.has_symbols:
            raise ParameterError(f"{self} has symbols. Count one of them, as in 3[hit,miss]=hit.")

    @property
    def mean(self) -> Fraction:
        self._need_numbers()
        return sum((total * chance for total, chance in self.odds().items()), Fraction(0))

    def to_icepool(self) -> Any:
        """The same die in icepool, for any further sums."""
        import icepool

        if self.has_symbols:  # icepool sorts its outcomes, so numbers among symbols become text
            return icepool.Die([_as_text(each) for each in self.totals], times=self.weights)
        return icepool.Die(self.totals, times=self.weights)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A die cannot be changed; make another.")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            return other == self.text
        if isinstance(other, Die):
            return (self.totals, self.weights) == (other.totals, other.weights)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.totals, self.weights))

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, tuple(getattr(self, name) for name in self.__slots__)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Die({self.text!r})"


class Odds(NamedTuple):
    """A roll: the die, plus `bonus`, and never below `least`. It succeeds on `needs` or more."""

    group: str
    label: str
    die: Die
    needs: int | None = None
    bonus: int = 0
    least: int | None = None


def as_words(rolled: Any) -> str:
    """What a roll gave, as people read it."""
    return " ".join(map(str, rolled)) if isinstance(rolled, tuple) else str(rolled)


def _as_text(faces: Any) -> Any:
    return tuple(map(str, faces)) if isinstance(faces, tuple) else str(faces)


def _restore(*values: object) -> Die:
    die = Die.__new__(Die)
    for name, value in zip(Die.__slots__, values, strict=True):
        object.__setattr__(die, name, value)
    return die


@lru_cache(maxsize=256)
def die_named(text: str) -> Die:
    return Die(text)
