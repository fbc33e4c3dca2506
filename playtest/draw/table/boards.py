"""The game's network or grid with what stands on it, and the boards that its state holds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...content.grids import find_cell
from ...content.layout import network
from ...content.values import Grid, Network
from ...core.pieces.board.cells import cell_name, column_name
from ...core.rules import Rules
from ...core.scene import FAINT, INK, PANEL, PAPER, RULE, Point, Rect, Scene, Shape, Spot, Text
from ...core.scene.grids import SquareGrid
from ...core.scene.parts import seat_disc
from ...core.scene.shapes import seat_colour
from ...core.scene.text import shorten, text_width
from .blocks import SIZE, Block, column, words
from .faces import NAMED_COLOURS, Front, front_of, in_words, thing
from .things import Marker, Squares

HEIGHT = 300
GROUNDS = (PANEL, "#8b8378", "#b9d8ec", "#bcd9a5", "#ecd08e", "#e3b5a4", "#cdbfe0", "#a5d4cb")
EMPTY = (None, "", " ", ".", False)
IN_A_LINE = 16


def map_of(rules: Rules[Any]) -> tuple[str, Network | Grid] | None:
    maps = ((n, each) for n, each in rules.content.items() if isinstance(each, Network | Grid))
    return next(maps, None)


def draw_map(scene: Scene, rules: Rules[Any], markers: list[Marker], frame: Rect) -> None:
    """Each place and cell has a spot, `place ID`."""
    found = map_of(rules)
    assert found is not None
    name, board = found
    if isinstance(board, Network):
        onto, centres = network(scene, board, frame)
        points = {place: (x + 13, y - 13) for place, (x, y) in centres.items()}
    else:
        declared = type(rules).Content.get(name)
        onto, points = _grid(scene, board, declared, markers, frame)
    standing: dict[str, list[Marker]] = {}
    for marker in markers:
        if marker.place in points:
            standing.setdefault(marker.place, []).append(marker)
    for place, here in standing.items():
        onto.add(*_markers(here, *points[place], centred=isinstance(board, Grid)))
    for at, spot in enumerate(onto.spots):
        here = standing.get(spot.name.removeprefix("place "), [])
        said = [f"{marker.name} {marker.text}".strip() for marker in here]
        onto.spots[at] = spot._replace(tip="\n".join([spot.tip, *said]))


def _grid(
    scene: Scene, board: Grid, declared: Any, markers: list[Marker], frame: Rect
) -> tuple[Scene, dict[str, Point]]:
    columns, rows = len(board.rows[0]), len(board.rows)
    width, height = max(frame.width, 20 * columns + 20), max(frame.height, 20 * rows + 16)
    onto = scene.board(frame, width, height)
    grid = SquareGrid(columns, rows, frame.x + 20, frame.y + 16, width - 20, height - 16, 56)
    meanings = getattr(declared, "symbols", {})
    symbols = list(meanings) or sorted({symbol for row in board.rows for symbol in row})
    usual = max(symbols, key=lambda symbol: sum(list(row).count(symbol) for row in board.rows))
    ranked = [usual, *(symbol for symbol in symbols if symbol != usual)]
    colours = {symbol: GROUNDS[at % len(GROUNDS)] for at, symbol in enumerate(ranked)}
    colours.update(getattr(declared, "colours", {}))
    onto.backdrop += grid.ground(lambda x, y: colours.get(board.rows[y][x], PANEL)) + grid.lines()
    onto.backdrop += _coordinates(grid)
    for x, y in grid.cells():
        cell, symbol = cell_name(x, y), board.rows[y][x]
        onto.spots.append(
            Spot(f"place {cell}", grid.area(x, y), f"{cell} {meanings.get(symbol, '')}")
        )
    cells = {marker.place: find_cell(marker.place, board) for marker in markers}
    return onto, {place: grid.centre(*cell) for place, cell in cells.items() if cell}


def _coordinates(grid: SquareGrid) -> list[Shape]:
    across = [
        Text(grid.centre(x, 0)[0], grid.top - 8, column_name(x), SIZE, FAINT)
        for x in range(grid.columns)
    ]
    down = [
        Text(grid.left - 4, grid.centre(0, y)[1], str(y + 1), SIZE, FAINT, "right")
        for y in range(grid.rows)
    ]
    return [*across, *down]


def _markers(markers: list[Marker], x: float, y: float, centred: bool) -> list[Shape]:
    """Side by side: a disc for a seat's pawn, and a label for anything else."""
    markers = markers[:6]
    texts = [shorten(_written_on(marker), SIZE, 60) for marker in markers]
    widths = [max(20, text_width(text, SIZE) + 7) for text in texts]
    x -= sum(widths) / 2 if centred else 6
    shapes: list[Shape] = []
    for marker, text, width in zip(markers, texts, widths, strict=True):
        if marker.owner is not None and not text and not marker.is_claim:
            shapes += seat_disc(marker.owner, x + 10, y, 10)
        else:
            fill = INK if marker.owner is None else seat_colour(marker.owner)
            shapes += [
                Rect(x, y - 9, width, 18, fill, PAPER, 1, 2),
                Text(x + width / 2, y, text, SIZE, "#fff", bold=True),
            ]
        x += width
    return shapes


def _written_on(marker: Marker) -> str:
    if marker.is_claim:
        return str(marker.owner)
    return marker.text or ("" if marker.owner is not None else marker.name[:1].upper())


def cell_spot(squares: Squares, column: int, row: int) -> str:
    return f"{squares.name} {cell_name(column, row)}"


def as_block(squares: Squares, fronts: Mapping[str, Front], seats: int, width: float) -> Block:
    rows = squares.rows
    values = [value for row in rows for value in row]
    is_line = len(rows) == 1
    across = min(IN_A_LINE, len(rows[0])) if is_line else len(rows[0])
    down = -(-len(values) // across)
    size = min(40 if is_line else 72, width / across, max(HEIGHT / down, 14))
    # Where only None or -1 can mean "empty", a seat's number is that seat's piece.
    pieces = not is_line and set(map(repr, values)) <= {"None", "-1", *map(str, range(seats))}
    pieces = pieces and (None in values or -1 in values or 0 not in values)
    block = Block(size * across, size * down)
    for at, value in enumerate(values):
        area = Rect(at % across * size, at // across * size, size, size, PANEL, RULE)
        x, y = area.x + size / 2, area.y + size / 2
        front = front_of(value, fronts)
        block.shapes.append(area)
        if pieces:
            block.shapes += seat_disc(value, x, y, size * 0.36) if value not in (None, -1) else []
        elif str(value).lower() in NAMED_COLOURS:
            block.shapes.append(Rect(area.x + 3, area.y + 3, size - 6, size - 6, front.colour))
        elif value not in EMPTY or (is_line and type(value) is int):
            text = "✓" if value is True else front.title
            points = max(SIZE, min(size * 0.5, size * 1.5 / len(text)))
            block.shapes.append(Text(x, y, shorten(text, points, size), points, INK, bold=True))
        cell = (at, 0) if is_line else (at % across, at // across)
        where = str(at) if is_line else cell_name(*cell)
        tip = f"{squares.name} {where}: {front.tip or in_words(value)}"
        block.spots.append(Spot(cell_spot(squares, *cell), area._replace(fill="", stroke=""), tip))
    return column([words(thing(squares.name), 15), block], 2)
