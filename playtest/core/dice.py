"""Dice, written as people write them: `d6`, `2d6`, `d8+1`, or the faces, `[1,1,2,3,5,8]`."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import gcd
from typing import Any, NamedTuple

from .errors import ParameterError, brief
from .values import as_whole

MAX_DICE = 20
MAX_SIDES = 1000
MAX_TOTALS = 1000
MAX_VALUE = 100_000
MAX_TEXT = 100_000
LUCK_BITS = 53

_SUM = re.compile(r"(\d{0,9})d(\d{1,9})([+-]\d{1,9})?")
_FACE = re.compile(r"(-?\d{1,9})(?::(\d{1,80}))?")
_HOW = "Write it as d6, 2d6, d8+1, or as its faces, [1,1,2,3,5,8]."


class Die:
    """An immutable die. It equals any other way of writing the same odds."""

    __slots__ = ("_cuts", "text", "totals", "weights")
    text: str
    totals: tuple[int, ...]
    weights: tuple[int, ...]
    _cuts: tuple[int, ...]

    def __init__(self, die: object) -> None:
        text, weights = _read(die)
        totals = tuple(sorted(weights))
        common = gcd(*weights.values())
        reduced = tuple(weights[total] // common for total in totals)
        whole = sum(reduced)
        cuts = tuple((part << LUCK_BITS) // whole for part in accumulate(reduced))
        for name, value in zip(self.__slots__, (cuts, text, totals, reduced), strict=True):
            object.__setattr__(self, name, value)

    def total(self, luck: int) -> int:
        """The total for 53 bits of luck. Good luck gives a high total on every die."""
        return self.totals[bisect_right(self._cuts, luck)]

    def odds(self) -> dict[int, Fraction]:
        """The exact chance of each total."""
        whole = sum(self.weights)
        return {t: Fraction(w, whole) for t, w in zip(self.totals, self.weights, strict=True)}

    def at_least(self, threshold: int) -> Fraction:
        """The exact chance of rolling `threshold` or more."""
        good = sum(w for t, w in zip(self.totals, self.weights, strict=True) if t >= threshold)
        return Fraction(good, sum(self.weights))

    @property
    def mean(self) -> Fraction:
        return sum((total * chance for total, chance in self.odds().items()), Fraction(0))

    def to_icepool(self) -> Any:
        """The same die in icepool, for any further sums."""
        import icepool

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


def _restore(*values: object) -> Die:
    die = Die.__new__(Die)
    for name, value in zip(Die.__slots__, values, strict=True):
        object.__setattr__(die, name, value)
    return die


@lru_cache(maxsize=256)
def die_named(text: str) -> Die:
    return Die(text)


def _refuse(die: object, reason: str) -> ParameterError:
    return ParameterError(f"{brief(die)} is not a usable die: {reason}")


def _read(die: object) -> tuple[str, Mapping[int, int]]:
    if isinstance(die, Die):
        return die.text, dict(zip(die.totals, die.weights, strict=True))
    if isinstance(die, str):
        return _read_text(die)
    if isinstance(die, Mapping):  # an icepool die is a mapping of totals to weights
        return _faces(die, die.items())
    if isinstance(die, Iterable) and not isinstance(die, bytes):
        return _faces(die, ((face, 1) for face in die))
    raise _refuse(die, f"it is neither text nor faces. {_HOW}")


def _read_text(die: str) -> tuple[str, Mapping[int, int]]:
    if len(die) > MAX_TEXT:
        raise _refuse(die, f"it is longer than {MAX_TEXT:,} characters.")
    text = re.sub(r"\s*([-+d,:\[\]])\s*", r"\1", " ".join(die.lower().split()))
    if text.startswith("[") and text.endswith("]"):
        faces = [_FACE.fullmatch(face) for face in text[1:-1].split(",")]
        if not all(faces):
            raise _refuse(die, f"its faces must be whole numbers. {_HOW}")
        return _faces(die, ((face[1], int(face[2] or 1)) for face in faces if face))
    written = _SUM.fullmatch(text)
    if not written:
        raise _refuse(die, f"it cannot be read. {_HOW}")
    count, sides, bonus = int(written[1] or 1), int(written[2]), int(written[3] or 0)
    if not (1 <= count <= MAX_DICE and 1 <= sides <= MAX_SIDES):
        raise _refuse(die, f"roll 1 to {MAX_DICE} dice, of 1 to {MAX_SIDES:,} sides.")
    if count * (sides - 1) >= MAX_TOTALS:
        raise _refuse(die, f"it has more than {MAX_TOTALS:,} different totals.")
    if abs(bonus) + count * sides > MAX_VALUE:
        raise _refuse(die, f"its totals must stay within ±{MAX_VALUE:,}.")
    text = f"{count if count > 1 else ''}d{sides}{f'{bonus:+}' if bonus else ''}"
    if count == 1:
        return text, dict.fromkeys(range(1 + bonus, sides + 1 + bonus), 1)
    import icepool  # only sums need it, and it is slow to import

    return text, dict((count @ icepool.d(sides) + bonus).items())


def _faces(die: object, faces: Iterable[tuple[object, object]]) -> tuple[str, Mapping[int, int]]:
    weights: Counter[int] = Counter()
    for seen, (face, times) in enumerate(faces):
        total, weight = as_whole(face), as_whole(times)
        if seen >= MAX_TOTALS:
            raise _refuse(die, f"it has more than {MAX_TOTALS:,} faces.")
        if total is None or abs(total) > MAX_VALUE:
            raise _refuse(die, f"its faces must be whole numbers within ±{MAX_VALUE:,}.")
        if weight is None or not 0 <= weight < 10**80:
            raise _refuse(die, "the weight of a face must be a whole number of 0 to 80 digits.")
        if weight:
            weights[total] += weight
    if not weights:
        raise _refuse(die, f"it has no faces. {_HOW}")
    if weights.total() <= 40:
        written = [str(total) for total in sorted(weights.elements())]
    else:
        written = [f"{total}:{weight}" for total, weight in sorted(weights.items())]
    return f"[{','.join(written)}]", weights
