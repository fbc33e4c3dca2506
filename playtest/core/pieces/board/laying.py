"""Where a tile may be laid."""

from __future__ import annotations

from typing import Any, Final

from .contents import Contents
from .tiles import Patch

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
    found: set[str] = set()
    for place in contents.patches:
        for other in across[place]:
            if other and other not in contents.patches:
                found.add(other)
    return contents.in_order(found)


def middle(geometry: Any) -> str:
    cell: str = geometry.cell(geometry.source.columns // 2, geometry.source.rows // 2)
    return cell or geometry.places[len(geometry.places) // 2]


def _of_one_cell(
    contents: Contents, tile: str, places: list[str], match: str
) -> list[tuple[str, str, int]]:
    shape = contents.plan.tiles[tile]
    turns: list[int] = shape.distinct
    own: Patch = shape.turns[0][0][1]
    sides, fitting = own.sides, own.fitting
    across: dict[str, tuple[str, ...]] = contents.plan.geometry.across_sides
    needs_all, needs_one = match == "all", match == "one" and bool(contents.patches)
    found, count = [], len(sides)
    for place in places:
        every, some, others = -1, 0, across[place]  # a bit for each turn
        for side in range(count):
            patch = contents.patches.get(others[side])
            if patch is not None:
                theirs = patch.sides[side - count // 2]
                if theirs not in fitting:
                    fitting[theirs] = _matching(sides, theirs)
                matching = fitting[theirs] >> (count - side)
                every, some = every & matching, some | matching
        allowed = every if needs_all else some if needs_one else -1
        for turn in turns:
            if allowed >> turn & 1:
                found.append((tile, place, turn))
    return found


def _matching(sides: tuple[str, ...], terrain: str) -> int:
    """Bit `n` is for the side that lies first after `n` turns, and it goes round twice."""
    bits = 0
    for turn in range(2 * len(sides)):
        if _meet(sides[-turn % len(sides)], terrain):
            bits |= 1 << turn
    return bits


def _meet(one: str, other: str) -> bool:
    return one == other or WILD in (one, other)


def _matches(alike: int, touching: int, match: str) -> bool:
    if match == "all":
        return alike == touching
    return alike > 0 or match != "one"


def meetings(contents: Contents, cells: list[tuple[str, Any]]) -> tuple[int, int]:
    """Of a tile that would cover these cells: how many of its sides match, and how many touch."""
    across = contents.plan.geometry.across_sides
    alike = touching = 0
    for place, patch in cells:
        for side, other in enumerate(across[place]):
            if other in contents.patches:
                theirs = contents.patches[other].sides
                alike += int(_meet(patch.sides[side], theirs[side - len(theirs) // 2]))
                touching += 1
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
