"""Whether a draw from a bag can still use its keyed order, or has seen that order before.

A bag gives the item with the lowest hash of its name, its shuffle and the item. That is a fair draw
if those hashes are all new, or if the items were all passed over together at the last draw.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

DRAWN: Final = -1


class Rankings:
    """For one bag's name: the last shuffle in which each item was ranked, and at which draw."""

    def __init__(self) -> None:
        self._shuffle: dict[Any, int] = {}
        self._draw: dict[Any, int] = {}
        self._draws = 0
        self._latest = -1  # the highest shuffle so far

    def copy(self) -> Rankings:
        other = Rankings()
        other._shuffle, other._draw = self._shuffle.copy(), self._draw.copy()
        other._draws, other._latest = self._draws, self._latest
        return other

    def is_fair(self, items: Sequence[Any], shuffle: int) -> bool:
        if shuffle > self._latest:
            return True
        shuffles = set(map(self._shuffle.get, items))
        if all(each is None or each < shuffle for each in shuffles):
            return True
        draws = set(map(self._draw.get, items))
        return shuffles == {shuffle} and len(draws) == 1 and DRAWN not in draws

    def note(self, items: Sequence[Any], shuffle: int, drawn: Sequence[Any]) -> None:
        self._draws += 1
        self._latest = max(self._latest, shuffle)
        self._shuffle.update(dict.fromkeys(items, shuffle))
        self._draw.update(dict.fromkeys(items, self._draws))
        self._draw.update(dict.fromkeys(drawn, DRAWN))
