"""Places that hang together: by their owner, or by their terrain."""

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


def group(contents: Contents, start: str) -> set[str]:
    """It is empty for a place with no owner."""
    beside: dict[str, tuple[str, ...]] = contents.plan.geometry.beside
    owners = contents.owners
    if start not in owners:
        return set()
    owner, found, waiting = owners[start], {start}, [start]
    while waiting:
        for place in beside[waiting.pop()]:
            if place not in found and owners.get(place, -1) == owner:
                found.add(place)
                waiting.append(place)
    return found


def terrains_at(contents: Contents, place: str) -> list[str]:
    """The one in its middle first."""
    patch = contents.patches.get(place)
    if patch is not None:
        return list(dict.fromkeys([patch.terrain, *patch.sides]))
    return [contents.terrain[place]] if place in contents.terrain else []


def region(contents: Contents, start: str, terrain: str) -> Any:
    """Between tiles, it goes on where both sides have the terrain."""
    found, waiting, marks, is_closed = {start}, [start], 0, True
    while waiting:
        place = waiting.pop()
        patch = contents.patches.get(place)
        if patch is not None and patch.terrain == terrain:
            marks += patch.marks
        for other, facing in _faced(contents, place, terrain):
            if not facing:
                is_closed = False
            elif facing == terrain and other not in found:
                found.add(other)
                waiting.append(other)
    return Region(terrain, tuple(contents.in_order(found)), len(found), marks, is_closed)


def _faced(contents: Contents, place: str, terrain: str) -> list[tuple[str, str]]:
    """Each neighbour that this terrain faces, with the terrain that it shows in return."""
    geometry = contents.plan.geometry
    if not contents.patches:
        return [(other, contents.terrain.get(other, "")) for other in geometry.beside[place]]
    across: tuple[str, ...] = geometry.across_sides[place]
    faced, sides = [], len(across)
    for side in range(sides):
        if across[side] and side_of(contents, place, side) == terrain:
            faced.append(
                (across[side], side_of(contents, across[side], (side + sides // 2) % sides))
            )
    return faced


def side_of(contents: Contents, place: str, side: int) -> str:
    patch = contents.patches.get(place)
    return contents.terrain.get(place, "") if patch is None else patch.sides[side]


def regions(contents: Contents, wanted: Any) -> list[Any]:
    found: list[Any] = []
    seen: dict[str, set[str]] = {}
    for place in contents.in_order({*contents.terrain, *contents.patches}):
        for terrain in terrains_at(contents, place):
            if wanted in (None, terrain) and place not in seen.setdefault(terrain, set()):
                found.append(region(contents, place, terrain))
                seen[terrain].update(found[-1].places)
    return found
