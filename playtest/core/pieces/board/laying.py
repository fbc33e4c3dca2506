"""Where a tile may be laid."""

from __future__ import annotations

from typing import Any, Final

from .contents import Contents

WILD: Final = "any"  # a terrain that matches every other


def placements(contents: Contents, tile: str, match: str) -> list[tuple[str, str, int]]:
    plan, patches = contents.plan, contents.patches
    shape, geometry = plan.tile(tile), plan.geometry
    must_touch = bool(patches) and (plan.grows or match == "one")
    if must_touch:
        starts = frontier(contents)
    else:
        starts = (
            [middle(geometry)]
            if plan.grows
            else [at for at in geometry.places if at not in patches]
        )
    if len(shape.turns[0]) == 1 and plan.within is None:
        return _of_one_cell(contents, tile, starts, match)
    found: set[tuple[int, int]] = set()
    for turn in shape.distinct:
        steps = [step for step, _ in shape.turns[turn]] if must_touch else [(0, 0)]
        for place in {geometry.onward(start, (-x, -y)) for start in starts for x, y in steps}:
            if place and _fits(contents, contents.covered_by(tile, place, turn), match):
                found.add((geometry.order[place], turn))
    return [(tile, geometry.places[at], turn) for at, turn in sorted(found)]


def frontier(contents: Contents) -> list[str]:
    """The empty cells that touch a tile."""
    across: dict[str, tuple[str, ...]] = contents.plan.geometry.across_sides
    patches = contents.patches
    return contents.in_order(
        {at for place in patches for at in across[place] if at and at not in patches}
    )


def middle(geometry: Any) -> str:
    cell: str = geometry.cell(geometry.source.columns // 2, geometry.source.rows // 2)
    return cell or geometry.places[len(geometry.places) // 2]


def _of_one_cell(
    contents: Contents, tile: str, places: list[str], match: str
) -> list[tuple[str, str, int]]:
    shape = contents.plan.tiles[tile]
    turns: list[int] = shape.distinct
    sides: list[tuple[str, ...]] = [shape.turns[turn][0][1].sides for turn in turns]
    across: dict[str, tuple[str, ...]] = contents.plan.geometry.across_sides
    found, is_first = [], not contents.patches
    for place in places:
        facing = _facing(contents.patches, across[place])
        for at in range(len(turns)):
            if is_first or _matches(_alike(sides[at], facing), len(facing), match):
                found.append((tile, place, turns[at]))
    return found


def _facing(patches: dict[str, Any], across: tuple[str, ...]) -> list[tuple[int, str]]:
    """Each side of a cell that has a tile across it, with the terrain that that tile shows."""
    facing, sides = [], len(across)
    for side in range(sides):
        patch = patches.get(across[side])
        if patch is not None:
            theirs: tuple[str, ...] = patch.sides
            facing.append((side, theirs[(side + sides // 2) % sides]))
    return facing


def _alike(sides: tuple[str, ...], facing: list[tuple[int, str]]) -> int:
    alike = 0
    for side, terrain in facing:
        if sides[side] == terrain or terrain == WILD or sides[side] == WILD:
            alike += 1
    return alike


def _matches(alike: int, touching: int, match: str) -> bool:
    if match == "all":
        return alike == touching
    return alike > 0 or match != "one"


def meetings(contents: Contents, cells: list[tuple[str, Any]]) -> tuple[int, int]:
    """Of a tile that would cover these cells: how many of its sides match, and how many touch."""
    across = contents.plan.geometry.across_sides
    alike = touching = 0
    for place, patch in cells:
        facing = _facing(contents.patches, across[place])
        alike += _alike(patch.sides, facing)
        touching += len(facing)
    return alike, touching


def _fits(contents: Contents, cells: list[tuple[str, Any]], match: str) -> bool:
    for place, _ in cells:
        if not place or place in contents.patches:
            return False
    alike, touching = meetings(contents, cells)
    if contents.patches and not _matches(alike, touching, match):
        return False
    plan = contents.plan
    if plan.within is None:
        return True
    used = [
        plan.geometry.column_and_row(at) for at in [*contents.patches, *[at for at, _ in cells]]
    ]
    columns, rows = [cell[0] for cell in used], [cell[1] for cell in used]
    return bool(
        max(columns) - min(columns) < plan.within[0] and max(rows) - min(rows) < plan.within[1]
    )
