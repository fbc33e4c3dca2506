"""Places that hang together by their terrain."""

from __future__ import annotations

from typing import Any, NamedTuple

from .contents import Contents


class Region(NamedTuple):
    """Places of one terrain that hang together. It `is_closed` if no tile could add to it."""

    terrain: str
    places: tuple[str, ...]
    size: int
    marks: int
    is_closed: bool


def terrains_at(contents: Contents, place: str) -> list[str]:
    """The one in its middle first."""
    patch = contents.patches.get(place)
    if patch is not None:
        return patch.terrains
    return [contents.terrain[place]] if place in contents.terrain else []


def region(contents: Contents, start: str, terrain: str) -> Any:
    """Between tiles, it goes on where both sides have the terrain."""
    geometry, has_tiles = contents.plan.geometry, bool(contents.patches)
    around: dict[str, tuple[str, ...]] = geometry.across_sides if has_tiles else geometry.beside
    found, marks, is_closed = [start], 0, True
    seen = {start}
    for place in found:
        patch, others = contents.patches.get(place), around[place]
        if patch is not None and patch.terrain == terrain:
            marks += patch.marks
        for side in range(len(others)):
            other = others[side]
            if other and (patch is None or patch.sides[side] == terrain):
                facing = _side_of(contents, other, side - len(others) // 2)
                if not facing:
                    is_closed = False
                elif facing == terrain and other not in seen:
                    seen.add(other)
                    found.append(other)
    places = tuple(contents.in_order(found) if len(found) > 1 else found)
    return Region(terrain, places, len(found), marks, is_closed)


def _side_of(contents: Contents, place: str, side: int) -> str:
    patch = contents.patches.get(place)
    return contents.terrain.get(place, "") if patch is None else patch.sides[side]


def regions(contents: Contents, wanted: Any) -> list[Any]:
    found: list[Any] = []
    seen: dict[str, set[str]] = {}
    for place in contents.in_order({*contents.terrain, *contents.patches}):
        for terrain in terrains_at(contents, place):
            if (wanted is None or wanted == terrain) and place not in seen.setdefault(
                terrain, set()
            ):
                found.append(region(contents, place, terrain))
                seen[terrain].update(found[-1].places)
    return found
