"""Whether a draw from a bag can still use its keyed order, or has seen that order before.

A bag gives the item with the lowest hash of its name, its shuffle and the item. That is a fair draw
if those hashes are all new, or if the items were all passed over together at the last draw.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, Final

DRAWN: Final = -1
MOST_WAITING: Final = 1000
MOST_NAMES: Final = 1000


class Rankings:
    """For one bag's name: the last shuffle in which each item was ranked, and at which draw."""

    def __init__(self) -> None:
        self._shuffle: dict[Any, int] = {}
        self._draw: dict[Any, int] = {}
        self._draws = 0
        self._latest = -1  # the highest shuffle so far
        # Draws not yet entered above. A bag of like items seldom needs them.
        self._waiting: list[tuple[Sequence[Any], int, Sequence[Any]]] = []

    def copy(self) -> Rankings:
        self._enter()
        other = Rankings()
        other._shuffle, other._draw = self._shuffle.copy(), self._draw.copy()
        other._draws, other._latest = self._draws, self._latest
        return other

    def is_fair(self, items: Sequence[Any], shuffle: int) -> bool:
        if shuffle > self._latest:
            return True
        self._enter()
        shuffles = set(map(self._shuffle.get, items))
        if all(each is None or each < shuffle for each in shuffles):
            return True
        draws = set(map(self._draw.get, items))
        return shuffles == {shuffle} and len(draws) == 1 and DRAWN not in draws

    def note(self, items: Sequence[Any], shuffle: int, drawn: Sequence[Any]) -> None:
        """The two lists must not change afterwards."""
        self._latest = max(self._latest, shuffle)
        self._waiting.append((items, shuffle, drawn))
        if len(self._waiting) >= MOST_WAITING:
            self._enter()

    def note_next(self, drawn: Any) -> None:
        """One more draw among the very items that the last one passed over."""
        self._waiting.append(((), self._latest, (drawn,)))

    def _enter(self) -> None:
        for items, shuffle, drawn in self._waiting:
            self._draws += 1
            self._shuffle.update(dict.fromkeys(items, shuffle))
            self._draw.update(dict.fromkeys(items, self._draws))
            self._draw.update(dict.fromkeys(drawn, DRAWN))
        self._waiting = []


class DealOrder:
    """The order of one shuffle of distinct items. It holds while only draws change the bag."""

    def __init__(self, items: list[Any], ids: list[str], order: list[str], shuffle: int) -> None:
        self.items = items.copy()
        self.ids = ids
        self.order = order[::-1]
        self.shuffle = shuffle

    def __reduce__(self) -> tuple[Any, ...]:
        return DealOrder, (self.items, self.ids.copy(), self.order[::-1], self.shuffle)

    def holds_for(self, items: list[Any], shuffle: int) -> bool:
        return shuffle == self.shuffle and items == self.items

    def take(self) -> tuple[int, str]:
        """The next item's place in the bag, and its id."""
        drawn = self.order.pop()
        at = bisect_left(self.ids, drawn)
        self.ids.pop(at)
        self.items.pop(at)
        return at, drawn


def numbered(items: list[Any]) -> tuple[list[str], bool]:
    """An id for each item, `X`, `X #2` and so on; and whether any are alike."""
    ids: list[str] = []
    copies: dict[str, int] = {}
    name, copy = "", 0
    for item in items:
        text = item if type(item) is str else str(item)
        if not copy or text != name:  # like items lie together, unless a user has moved them
            if copy:
                copies[name] = copy
            name, copy = text, copies.get(text, 0)
        copy += 1
        ids.append(name if copy == 1 else _numbered(name, copy))
    copies[name] = copy
    return ids, len(copies) < len(ids)


_copies_of: Final[dict[str, list[str]]] = {}  # the ids of each name's copies, made once


def _numbered(name: str, copy: int) -> str:
    ids = _copies_of.get(name)
    if ids is None or copy >= len(ids):
        if len(_copies_of) >= MOST_NAMES:
            _copies_of.clear()
        ids = _copies_of[name] = [f"{name} #{number}" for number in range(2 * copy)]
    return ids[copy]
