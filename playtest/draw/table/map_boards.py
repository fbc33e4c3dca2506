"""A `pt.Board` on a network: its lines in their colours, and names that nothing hides."""

from __future__ import annotations

from collections.abc import Collection
from math import hypot

from ...content.layout import fit, growth
from ...content.values import Network
from ...core.scene import INK, PANEL, PAPER, Circle, Line, Point, Polygon, Rect, Shape, Spot, Text
from ...core.scene.colours import colours_for, ink_on, mixed
from ...core.scene.parts import seat_disc
from ...core.scene.shapes import seat_colour
from ...core.scene.text import shorten, text_width
from .blocks import SIZE, Block
from .standing import NOTHING, Standing, pawns, standing_on, tip_of, tokens
from .things import Laid
from .tiles import terrain_colours

LONG, ROAD, RADIUS, APART = 736, "#b3a07a", 10, 11
NARROW = 480  # on a screen narrower than this, a map is turned to lie lengthways
MOST_SLEEPERS = 8  # a longer line has its length written on it
MOST_ARRANGED = 100  # places, among which a name may move to keep clear of others


def map_board(board: Laid, wanted: Collection[str], width: float) -> Block:
    """A large one is wider than `width`."""
    contents, geometry = board.contents, board.contents.plan.geometry
    block, points = _laid_out(geometry.source, width)
    centres, standing = dict(zip(geometry.places, points, strict=True)), standing_on(contents)
    _lines(block, board, centres, standing, wanted)
    colours = terrain_colours(contents.plan, contents.terrain)
    for place, (x, y) in centres.items():
        here, fill = standing.get(place, NOTHING), colours.get(contents.terrain_at(place), PANEL)
        if place in contents.owners:
            block.shapes += [
                Circle(x, y, RADIUS + 3, fill, INK),
                *seat_disc(contents.owners[place], x, y, RADIUS - 1),
            ]
        else:
            block.shapes.append(Circle(x, y, RADIUS, fill, INK, 1.3))
        block.spots.append(
            Spot(board.spot(place), Circle(x, y, RADIUS + 2), tip_of(contents, place, here))
        )
    for place, (x, y) in centres.items():
        if place in standing:
            on_left, on_right = (
                pawns(standing[place], 8, 32),
                tokens(contents, standing[place], 5, 34),
            )
            block.put(on_left, max(0, x - 9 - on_left.width), y + 8 - on_left.height)
            block.put(on_right, min(x + 9, block.width - on_right.width), y + 6 - on_right.height)
    block.shapes += _names(list(geometry.names.values()), points, block.width)
    return block


def _laid_out(network: Network, width: float) -> tuple[Block, list[Point]]:
    scale, height = growth(network), min(400, 220 + 5 * len(network.ids))
    if scale == 1 and width < NARROW:
        height = min(LONG + 40, 260 + 14 * len(network.ids))
        points = fit(network, height - 56, width - 56)
        return Block(width, height), [(width - 28 - y, 26 + x) for x, y in points]
    block = Block(width if scale == 1 else LONG * scale, height * scale)
    return block, [(42 + x, 24 + y) for x, y in fit(network, block.width - 84, block.height - 54)]


def _lines(
    block: Block,
    board: Laid,
    centres: dict[str, Point],
    standing: dict[str, Standing],
    wanted: Collection[str],
) -> None:
    contents, plan = board.contents, board.contents.plan
    lines, twins = plan.geometry.lines, dict[tuple[str, str], list[str]]()
    colours = colours_for(
        dict.fromkeys(line.kind for line in lines.values() if line.kind), plan.given_colours
    )
    for name, line in lines.items():
        twins.setdefault((line.a, line.b), []).append(name)
    marks = Block(0, 0)
    for name, line in lines.items():
        beside = twins[line.a, line.b]
        place = beside.index(name) - (len(beside) - 1) / 2
        pieces = _course(
            centres[line.a], centres[line.b], place * APART, block, bool(plan.geometry.wrap)
        )
        colour, owner = colours.get(line.kind, ROAD), contents.owners.get(name)
        length = plan.lengths.get(name, 0)
        is_counted = owner is None and 0 < length <= MOST_SLEEPERS and len(pieces) == 1
        for piece in _sleepers(*pieces[0], length) if is_counted else pieces:
            if owner is not None:
                block.shapes += [Line(piece, INK, 9.5), Line(piece, seat_colour(owner), 7)]
            elif is_counted:
                block.shapes.append(
                    Polygon(
                        _box(*piece, 3.2), mixed(colour, "#ffffff", 0.3), mixed(colour, INK, 0.5)
                    )
                )
            else:
                block.shapes.append(Line(piece, colour, 3.5 if line.kind else 2.5))
        (ax, ay), (bx, by) = pieces[0]
        along = 0.5 + place * min(0.4, 20 / max(1, hypot(bx - ax, by - ay)))
        x, y, here = ax + (bx - ax) * along, ay + (by - ay) * along, standing.get(name, NOTHING)
        if owner is not None:
            marks.shapes += seat_disc(owner, x, y, 8)
        elif length and not is_counted:
            number = Text(x, y + 0.5, str(length), SIZE, ink_on(colour), bold=True)
            marks.shapes += [
                Rect(x - 8, y - 8, 16, 16, colour, mixed(colour, INK, 0.5), 1, 4),
                number,
            ]
        if here is not NOTHING:
            marks.put(pawns(here, 8), x - 22, y - 8)
            marks.put(tokens(contents, here, 5), x + 6, y - 6)
        if name in wanted or line.kind or owner is not None or here is not NOTHING:
            marks.spots.append(
                Spot(board.spot(name), Circle(x, y, 11), tip_of(contents, name, here))
            )
    block.put(marks, 0, 0)


def _sleepers(a: Point, b: Point, count: int) -> list[tuple[Point, Point]]:
    """A free line has a space for each step of its length, clear of the places at its ends."""
    length = max(1, hypot(b[0] - a[0], b[1] - a[1]))
    clear = min(0.3, (RADIUS + 3) / length)
    each, gap = (1 - 2 * clear) / count, min(1.5 / length, 0.1 / count)

    def along(share: float) -> Point:
        return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share

    return [
        (along(clear + each * at + gap), along(clear + each * (at + 1) - gap))
        for at in range(count)
    ]


def _box(a: Point, b: Point, half: float) -> tuple[Point, ...]:
    length = max(0.1, hypot(b[0] - a[0], b[1] - a[1]))
    x, y = (a[1] - b[1]) / length * half, (b[0] - a[0]) / length * half
    return (a[0] + x, a[1] + y), (b[0] + x, b[1] + y), (b[0] - x, b[1] - y), (a[0] - x, a[1] - y)


def _course(
    a: Point, b: Point, aside: float, block: Block, wraps: bool
) -> list[tuple[Point, Point]]:
    """On a map that wraps, a line that is shorter round the back leaves by the edges."""
    length = max(1, hypot(b[0] - a[0], b[1] - a[1]))
    x, y = (a[1] - b[1]) / length * aside, (b[0] - a[0]) / length * aside
    a, b = (a[0] + x, a[1] + y), (b[0] + x, b[1] + y)
    axis, size = (0, block.width) if block.width >= block.height else (1, block.height)
    if not wraps or abs(a[axis] - b[axis]) <= size / 2:
        return [(a, b)]
    near, far = sorted((a, b), key=lambda point: point[axis])
    share = near[axis] / (near[axis] + size - far[axis])
    crossing = near[1 - axis] + (far[1 - axis] - near[1 - axis]) * share
    ends = [(edge, crossing) if axis == 0 else (crossing, edge) for edge in (0, size)]
    return [(near, ends[0]), (far, ends[1])]


def _names(names: list[str], points: list[Point], width: float) -> list[Shape]:
    """Each under its place, or moved along to where it meets no other name and no place."""
    taken = [Rect(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS) for x, y in points]
    shapes: list[Shape] = []
    for name, (x, y) in zip(names, points, strict=True):
        name = shorten(name, SIZE, 96)
        wide = text_width(name, SIZE)
        spots = [(x, y + 20), (x - wide / 3, y + 20), (x + wide / 3, y + 20), (x, y - 21)]
        boxes = [Rect(min(max(0, a - wide / 2), width - wide), b - 6, wide, 12) for a, b in spots]
        if len(points) <= MOST_ARRANGED:
            boxes.sort(key=lambda box: sum(_overlap(box, other) for other in taken))
            taken.append(boxes[0])
        shapes.append(Text(boxes[0].x + wide / 2, boxes[0].y + 6, name, SIZE, INK, halo=PAPER))
    return shapes


def _overlap(a: Rect, b: Rect) -> float:
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return across * max(0, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) if across > 0 else 0
