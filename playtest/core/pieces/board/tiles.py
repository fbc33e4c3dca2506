"""Tiles as a sheet describes them, in each way that they can be turned."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from ...errors import ContentError, brief
from .cells import SIDES, Step, turned

COLUMNS = ("shape", "terrain", "sides", "marks")
GAPS, MOST_CELLS = ".-_ ", 25


class Patch:
    """One cell of a tile. Its `sides` go clockwise from the top, or from the upper right."""

    def __init__(self, terrain: str, sides: tuple[str, ...], marks: int) -> None:
        self.terrain = terrain
        self.sides = sides
        self.marks = marks
        self.fitting: dict[
            str, int
        ] = {}  # by terrain, the turns that bring a match; as they are met
        self.terrains: list[str] = list(dict.fromkeys([terrain, *sides]))

    def look(self) -> tuple[Any, ...]:
        return self.terrain, self.sides, self.marks


class Tile(NamedTuple):
    """The tile's first cell is at the step (0, 0), however it is turned."""

    turns: list[list[tuple[Step, Patch]]]
    distinct: list[int]  # the turns that give something new
    has_sides: bool


@lru_cache(maxsize=32)
def tiles_in(table: Any, kind: str) -> dict[str, Tile]:
    tiles = {}
    for row in table:
        if "id" not in row or not any(row.get(column) for column in COLUMNS[:3]):
            raise ContentError(
                f'The tile {brief(row.get("id", row))} needs an "id", and a "terrain", a "shape" '
                'or "sides".'
            )
        try:
            tiles[row["id"]] = _tile(row, kind)
        except ContentError as error:
            raise ContentError(f"The tile {brief(row['id'])}: {error}") from None
    return tiles


def _words(row: dict[str, Any], column: str) -> list[str]:
    return str(row.get(column) or "").replace(",", " ").replace("/", " ").split()


def _tile(row: dict[str, Any], kind: str) -> Tile:
    terrains, sides, count = _words(row, "terrain"), _words(row, "sides"), len(SIDES[kind])
    lines = str(row.get("shape") or "X" * max(1, len(terrains))).split("/")
    steps = [
        (x, y)
        for y, line in enumerate(lines)
        for x, at in enumerate(line.strip())
        if at not in GAPS
    ]
    marks = _words(row, "marks") or ["0"]
    if not 1 <= len(steps) <= MOST_CELLS:
        raise ContentError(f'its shape must have 1 to {MOST_CELLS} cells, as "XX/X." has three.')
    if sides and (len(sides) != count or len(steps) > 1):
        raise ContentError(f"a tile with sides is one cell, and has {count} of them.")
    if len(terrains) not in (0, 1, len(steps)):
        raise ContentError(f"give one terrain, or one for each of its {len(steps)} cells.")
    if len(marks) not in (1, len(steps)) or not all(each.isdecimal() for each in marks):
        raise ContentError(f"its marks are a number, or one for each of its {len(steps)} cells.")
    terrains = terrains or [max(sides, key=sides.count) if sides else "tile"]
    terrains, marks = terrains * (len(steps) // len(terrains)), marks + ["0"] * len(steps)
    cells = [
        (
            (x - steps[0][0], y - steps[0][1]),
            Patch(terrain, tuple(sides or [terrain] * count), int(mark)),
        )
        for (x, y), terrain, mark in zip(steps, terrains, marks, strict=False)
    ]
    turns = [cells]
    while len(turns) < count:
        turns.append([(turned(kind, step), _turned(patch)) for step, patch in turns[-1]])
    looks = [_look(each) for each in turns]
    return Tile(
        turns, [at for at, look in enumerate(looks) if looks.index(look) == at], bool(sides)
    )


def _turned(patch: Patch) -> Patch:
    return Patch(patch.terrain, patch.sides[-1:] + patch.sides[:-1], patch.marks)


def _look(cells: list[tuple[Step, Patch]]) -> list[Any]:
    """The same wherever the tile lies."""
    left, top = min(step for step, _ in cells)
    return sorted((x - left, y - top, patch.look()) for (x, y), patch in cells)
