"""The place of each relation in a move's row of numbers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

UNNAMED: Final = "unnamed"  # the first column, which is always 0
ONE: Final = 64  # relations are whole numbers, so a fraction is counted in so many parts
LARGEST: Final = 1_000_000


class Group:
    """Relations that are worked out together. Each asks for a column once it is other than 0."""

    def __init__(self, names: list[str], places: dict[str, int], unnamed: set[str]) -> None:
        self.names = names
        self.places = [places.get(name, 0) for name in names]
        self.unnamed = unnamed

    def add(self, row: list[int], values: list[int]) -> None:
        for at in range(len(values)):
            if values[at]:
                place = self.places[at]
                if place:
                    row[place] += values[at]
                else:
                    self.unnamed.add(self.names[at])


class Columns:
    def __init__(self, names: Sequence[str]) -> None:
        self.places = {name: at for at, name in enumerate(names)}
        self.groups: dict[str, Group] = {}
        self.unnamed: set[str] = set()

    def of(self, subject: str, aspects: tuple[str, ...] = ()) -> Group:
        """A subject always has the same aspects. With none, it is one relation."""
        group = self.groups.get(subject)
        if group is None:
            names = [f"{subject}: {each}" for each in aspects] or [subject]
            group = self.groups[subject] = Group(names, self.places, self.unnamed)
        return group


def in_parts(value: float) -> int:
    if not -LARGEST < value < LARGEST:
        return 0
    return round(value * ONE)
