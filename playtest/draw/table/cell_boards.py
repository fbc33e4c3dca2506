"""A `pt.Board` of squares or hexagons, with its coordinates."""

from __future__ import annotations

from collections.abc import Collection

from ...core.pieces.board import laying
from ...core.pieces.board.cells import HEXAGONS, column_name, indent
from ...core.pieces.board.contents import Contents
from ...core.scene import FAINT, PANEL, RULE, Circle, Line, Point, Polygon, Rect, Spot, Text
from ...core.scene.colours import mixed
from ...core.scene.parts import seat_disc
from ...core.scene.shapes import INK, seat_colour
from ...core.scene.text import text_width
from .blocks import SIZE, Block, column
from .standing import NOTHING, pawns, standing_on, tip_of, tokens
from .things import Laid
from .tiles import SPOT, TileFace, centre_of, corners, terrain_colours, tile_shapes

LARGEST, LEFT, TOP = 56, 20, 15


def in_sight(contents: Contents, wanted: Collection[str]) -> list[str]:
    """Of a board that grows: its tiles, the cells round them, and those that a move names."""
    plan = contents.plan
    if not plan.grows:
        return list(plan.geometry.places)
    used = {*contents.patches, *contents.owners, *standing_on(contents), *wanted}
    used = {site for site in used if site in plan.geometry.order}
    return contents.in_order({laying.middle(plan.geometry), *used, *laying.frontier(contents)})


def cell_board(
    board: Laid, wanted: Collection[str], room: Point, least: float = 0, largest: float = LARGEST
) -> Block:
    """`wanted` are the sites that moves name. Cells of the `least` size may need more room."""
    contents, geometry = board.contents, board.contents.plan.geometry
    kind, cells = geometry.kind, in_sight(contents, wanted)
    units = {cell: centre_of(kind, geometry.steps[cell]) for cell in cells}
    xs, ys = zip(*units.values(), strict=True)
    reach = corners(kind, 0, 0, 1)[2 if kind != HEXAGONS else 3][1]
    across, down = max(xs) - min(xs) + 1, max(ys) - min(ys) + 2 * reach
    beside, above = (2, 2) if contents.plan.grows else (LEFT, TOP)  # room for coordinates
    size = max(least, min(largest, (room[0] - beside - 2) / across, (room[1] - above - 2) / down))
    left, top = beside + (0.5 - min(xs)) * size, above + (reach - min(ys)) * size
    centres = {cell: (left + x * size, top + y * size) for cell, (x, y) in units.items()}
    block = Block(beside + across * size + 2, above + down * size + 2)
    _ground(block, contents, centres, size)
    if contents.plan.grows:
        _names_of_empty_cells(block, contents, centres, size)
    else:
        _coordinates(block, contents, centres, size)
    _pieces(block, board, centres, size, wanted)
    return block


def _ground(block: Block, contents: Contents, centres: dict[str, Point], size: float) -> None:
    plan, kind = contents.plan, contents.plan.geometry.kind
    colours = terrain_colours(plan, contents.terrain)
    for cell, centre in centres.items():
        if cell not in contents.patches:
            ground = colours.get(contents.terrain.get(cell, ""))
            fill = mixed(ground, PANEL, 0.25) if ground else "#f3ecdc" if plan.grows else PANEL
            block.shapes.append(Polygon(corners(kind, *centre, size), fill, RULE))
    for tile, place, turn in contents.laid:
        face = TileFace(plan.tiles[tile], kind, colours)
        block.shapes += tile_shapes(face, turn, *centres[place], size, mixed(INK, "#ffffff", 0.3))


def _names_of_empty_cells(
    block: Block, contents: Contents, centres: dict[str, Point], size: float
) -> None:
    """A board that grows has no straight edge to write along."""
    for cell, (x, y) in centres.items():
        if cell not in contents.patches and text_width(cell, SIZE) < size * 0.9:
            block.shapes.append(Text(x, y, cell, SIZE, "#9a8f7c"))


def _coordinates(block: Block, contents: Contents, centres: dict[str, Point], size: float) -> None:
    """A letter stands above each column's first cell, and a number before each row's."""
    geometry, first_of_column, first_of_row = (
        contents.plan.geometry,
        dict[int, str](),
        dict[int, str](),
    )
    for cell in centres:
        across, down = geometry.column_and_row(cell)
        first_of_column.setdefault(across, cell)
        first_of_row.setdefault(down, cell)
    every = 1 if size >= 16 else 2 if size >= 8 else 5
    slants = geometry.kind == HEXAGONS and not indent(geometry.source, 2)
    for across, cell in first_of_column.items():
        x, y = centres[cell]
        x, y = (x - size * 0.27 - 3, y - size * 0.45 - 6) if slants else (x, y - size * 0.55 - 7)
        if across % every == 0:
            block.shapes.append(Text(x, y, column_name(across), SIZE, FAINT))
    for down, cell in first_of_row.items():
        x, y = centres[cell]
        if down % every == 0:
            block.shapes.append(
                Text(x - size / 2 - 3, y + 2 * slants, str(down + 1), SIZE, FAINT, "right")
            )


def _pieces(
    block: Block, board: Laid, centres: dict[str, Point], size: float, wanted: Collection[str]
) -> None:
    contents, geometry = board.contents, board.contents.plan.geometry
    standing, points = standing_on(contents), dict(centres)
    for site in contents.in_order({*contents.owners, *standing, *wanted} - geometry.order.keys()):
        a, b, _ = geometry.lines[site]
        if a in centres and b in centres:
            (ax, ay), (bx, by) = centres[a], centres[b]
            is_next = abs(ax - bx) + abs(ay - by) < 2.1 * size  # or else it wraps round
            points[site] = ((ax + bx) / 2, (ay + by) / 2) if is_next else centres[a]
            if site in contents.owners and is_next:
                block.shapes.append(
                    Line((centres[a], centres[b]), seat_colour(contents.owners[site]), size / 7)
                )
    for site, (x, y) in points.items():
        here, is_a_cell = standing.get(site, NOTHING), site in centres
        if site in contents.owners:
            is_alone = is_a_cell and here is NOTHING and not contents.terrain_at(site)
            beside = size * 0.26 * (is_a_cell and not is_alone)
            block.shapes += seat_disc(
                contents.owners[site], x - beside, y - beside, size * (0.38 if is_alone else 0.16)
            )
        if here is not NOTHING:
            radius = max(7, size * (0.2 if here.stacks or here.pawns[1:] else 0.32))
            parts = [pawns(here, radius, size), tokens(contents, here, max(4, size * 0.13), size)]
            pile = column(parts, 0)
            block.put(pile, x - pile.width / 2, y - pile.height / 2)
        area: Circle | Rect = Circle(x, y, size * SPOT if is_a_cell else size / 6)
        if is_a_cell and geometry.kind != HEXAGONS:
            area = Rect(x - size / 2, y - size / 2, size, size)
        block.spots.append(Spot(board.spot(site), area, tip_of(contents, site, here)))
