"""Placing a tile: pick it, see where it fits, turn it, and confirm."""

from __future__ import annotations

from collections.abc import Mapping

from ...core.language import tr
from ...core.move import Move
from ...core.scene import INK, Circle, Line, Polygon, Shape, Spot, Target
from .things import Laid
from .tiles import SPOT, TileFace, terrain_colours, tile_shapes

Placing = dict[Move, tuple[Laid, str, str, int]]  # each move's board, tile, place and turn


def placing_targets(
    placing: Placing, picked: Mapping[Move, list[str]], words: Mapping[Move, str]
) -> list[Target]:
    """`picked` has the clicks that come before the place. Each further one there turns it."""
    turns: dict[tuple[str, ...], int] = {}
    targets = []
    for move, (board, _, place, _) in placing.items():
        first = *picked[move], board.spot(place)
        turns[first] = turns.get(first, -1) + 1
        clicks = first + first[-1:] * turns[first]
        targets.append(Target(move, clicks, tr("Lay it here"), button=True, words=words[move]))
    return targets


def with_previews(
    targets: list[Target], placing: Placing, spots: Mapping[str, Spot]
) -> list[Target]:
    """Once the table is laid out: each tile as it would lie."""
    can_turn = {
        target.clicks[:-1] for target in targets if len(set(target.clicks)) < len(target.clicks)
    }
    boards = {board.area: board.contents for board, *_ in placing.values()}
    colours = {area: terrain_colours(each.plan, each.terrain) for area, each in boards.items()}
    shown = []
    for target in targets:
        if target.move in placing and target.clicks and target.clicks[-1] in spots:
            board, tile, _, turn = placing[target.move]
            plan, spot = board.contents.plan, spots[target.clicks[-1]]
            size = spot.area.radius / SPOT if isinstance(spot.area, Circle) else spot.area.width
            face = TileFace(plan.tiles[tile], plan.geometry.kind, colours[board.area])
            shapes = tile_shapes(face, turn % len(face.tile.turns), *spot.centre, size, INK, 3)
            if target.clicks in can_turn or target.clicks[:-1] in can_turn:
                shapes += _turning_arrow(spot.centre[0] + size * 0.42, spot.centre[1] - size * 0.42)
            target = target._replace(shows=tuple(shapes))
        shown.append(target)
    return shown


def _turning_arrow(x: float, y: float) -> list[Shape]:
    bow = (4.5, 2), (2.5, 4.3), (-1, 4.8), (-4.2, 2.6), (-4.8, -1.2), (-2.5, -4.3), (1.5, -4.6)
    head = (0.5, -8), (5.5, -3.5), (0, -1)
    return [
        Circle(x, y, 10, "#fff", INK),
        Line(tuple((x + a, y + b) for a, b in bow), INK, 1.8),
        Polygon(tuple((x + a, y + b) for a, b in head), INK),
    ]
