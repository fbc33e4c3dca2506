"""Cells and tiles, in the colours of their terrain."""

from __future__ import annotations

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

from ...core.pieces.board.cells import HEXAGONS, Step
from ...core.pieces.board.laying import WILD
from ...core.pieces.board.plan import Plan
from ...core.pieces.board.tiles import Patch, Tile
from ...core.scene import INK, Circle, Point, Polygon, Shape, Text
from ...core.scene.colours import colours_for, mixed
from .blocks import SIZE, Block

SPOT = 0.44  # of a hexagon's width: the radius within which it is clicked
RISE = 1 / sqrt(12)
# From a cell's centre, clockwise, where the next centre is 1 away. A side begins at each.
HEXAGON = ((0, -2 * RISE), (0.5, -RISE), (0.5, RISE), (0, 2 * RISE), (-0.5, RISE), (-0.5, -RISE))
SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))

Colours = Mapping[str, str]


class TileFace(NamedTuple):
    """All that it takes to draw a tile away from its board."""

    tile: Tile
    kind: str  # of cell
    colours: Colours


def terrain_colours(plan: Plan, others: Mapping[str, str]) -> dict[str, str]:
    """`others` is the terrain of a board's places, which may have been drawn by lot."""
    terrains = dict.fromkeys([*plan.terrains, *sorted(set(others.values()))])
    found = colours_for([each for each in terrains if each != WILD], plan.given_colours)
    return {WILD: "#b9b0a0"} | {
        name: mixed(colour, "#ffffff", 0.22) for name, colour in found.items()
    }


def centre_of(kind: str, step: Step) -> Point:
    across, down = step
    return (across + down / 2, down * 3 * RISE) if kind == HEXAGONS else (across, down)


def corners(kind: str, x: float, y: float, size: float) -> tuple[Point, ...]:
    return tuple((x + a * size, y + b * size) for a, b in (HEXAGON if kind == HEXAGONS else SQUARE))


def patch_shapes(
    kind: str, patch: Patch, x: float, y: float, size: float, colours: Colours
) -> list[Shape]:
    """Each side has a wedge of its own terrain, and the middle has the tile's."""
    points, middle = corners(kind, x, y, size), colours[patch.terrain]
    shapes: list[Shape] = [Polygon(points, middle)]
    if any(side != patch.terrain for side in patch.sides):
        for at, side in enumerate(patch.sides):
            if side != patch.terrain:
                wedge = (x, y), points[at], points[(at + 1) % len(points)]
                shapes.append(Polygon(wedge, colours[side], colours[side], 0.5))
        shapes.append(Circle(x, y, size * 0.23, middle))
    return shapes + _marks(patch.marks, x, y, size)


def _marks(count: int, x: float, y: float, size: float) -> list[Shape]:
    if count > 3:
        return [
            Circle(x, y, max(7, size * 0.18), "#fff", INK),
            Text(x, y + 0.5, str(count), max(SIZE, size * 0.25), bold=True),
        ]
    radius = size * 0.085
    return [
        Circle(x + (2 * at - count + 1) * radius * 1.1, y, radius, "#fff", INK)
        for at in range(count)
    ]


def tile_shapes(
    face: TileFace, turn: int, x: float, y: float, size: float, edge: str = INK, line: float = 1
) -> list[Shape]:
    """With its first cell at the point."""
    shapes: list[Shape] = []
    sides: dict[tuple[int, int], tuple[Point, Point] | None] = {}  # by midpoint; None inside
    for step, patch in face.tile.turns[turn]:
        across, down = centre_of(face.kind, step)
        centre = x + across * size, y + down * size
        shapes += patch_shapes(face.kind, patch, *centre, size, face.colours)
        points = corners(face.kind, *centre, size)
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            key = (
                round(((a[0] + b[0]) / 2 - x) / size * 4),
                round(((a[1] + b[1]) / 2 - y) / size / RISE * 2),
            )
            sides[key] = None if key in sides else (a, b)
    if len(face.tile.turns[turn]) == 1:
        return [*shapes, Polygon(points, "", edge, line)]
    return shapes + [Polygon(side, "", edge, line) for side in sides.values() if side]


def tile_block(face: TileFace, size: float) -> Block:
    centres = [centre_of(face.kind, step) for step, _ in face.tile.turns[0]]
    xs, ys = zip(*(point for x, y in centres for point in corners(face.kind, x, y, 1)), strict=True)
    shapes = tile_shapes(face, 0, -min(xs) * size, -min(ys) * size, size)
    return Block((max(xs) - min(xs)) * size, (max(ys) - min(ys)) * size, shapes)


def swatch(colour: str) -> Block:
    return Block(13, 13, [Circle(6.5, 6.5, 6, colour, mixed(colour, INK, 0.4))])
