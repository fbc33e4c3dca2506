"""Editing a board by pointer. A draft may be unplayable for a while."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ...content import layout
from ...content.declared import GridContent
from ...content.grids import grid_of
from ...content.notices import some
from ...content.structure import Structure, structure_of
from ...content.values import Grid, Network
from ...core.language import Term, tr, translatable
from ...core.pieces.board.cells import cell_name, column_name
from ...core.scene import FAINT, INK, Circle, Line, Point, Rect, Scene, Shape, Text
from ...core.scene.grids import SquareGrid
from .places import renamed, with_a_place, without

WIDTH, HEIGHT = 780, 480
FRAME = Rect(0, 0, WIDTH, HEIGHT)
NETWORK_FRAME = Rect(0, 10, WIDTH, HEIGHT - 10)  # room for the distances above the top places
MEASURE = translatable("Measure")
ADD, RENAME = translatable("Add a place"), translatable("Rename a place")
REMOVE = translatable("Remove a place")
RED, AMBER, BLUE = "#c62828", "#e8590c", "#0067b1"
TERRAIN = ("#cfe6f2", "#e6e3c3", "#c9b48a", "#f3dfa2", "#bfe0c0", "#e3c6e0", "#d9d9d9", "#f4c7b8")


class Editor:
    """Points are in the board's own lengths. `release` returns a new draft, if there is one."""

    tools: Sequence[str]
    draft: Any

    def __init__(self, draft: Network | Grid) -> None:
        self.draft = draft
        self.tool = self.tools[0]
        self.name = ""  # for a place
        self.chosen: int | None = None  # measured from, or a line's first end
        self.trail: list[Point] = []  # the pointer's path since it was pressed

    def scene(self) -> Scene:
        raise NotImplementedError

    def release(self) -> Any:
        raise NotImplementedError

    def ghost(self) -> list[Shape]:
        """What the drag in progress would do."""
        raise NotImplementedError

    def structures(self) -> dict[str, Structure]:
        raise NotImplementedError

    def label(self, place: int) -> str:
        raise NotImplementedError

    @property
    def drags(self) -> bool:
        """Whether this press is an edit. If not, dragging pans a large board."""
        return self.tool != MEASURE

    def findings(self) -> list[str]:
        sentences = []
        for way, found in self.structures().items():
            sentences.append(
                tr(
                    "{way}: {n:,} places. The mean distance is {mean:.1f} steps, "
                    "and the longest {far}."
                    if found.exact
                    else "{way}: {n:,} places. The mean distance is about {mean:.1f} steps, "
                    "and the longest at least {far}.",
                    way=Term(way),
                    n=len(found.graph),
                    mean=found.mean,
                    far=found.longest,
                )
            )
            lists = [(tr("Busiest: {places}."), found.busiest)] if found.exact else []
            lists += [
                (
                    tr("Bottlenecks, which alone join two parts (ringed): {places}."),
                    found.cut_places,
                ),
                (tr("Unreachable (crossed out): {places}."), found.unreachable),
            ]
            for words, places in lists:
                sentences.append(words.format(places=some(map(self.label, places)) or tr("none")))
        return sentences

    def _annotate(self, onto: Scene, points: Sequence[Point], radius: float, lift: float) -> None:
        steps: dict[int, int] = {}
        for found in reversed(self.structures().values()):
            onto.add(
                *(Circle(*points[at], radius, "", AMBER, radius / 7) for at in found.cut_places)
            )
            onto.add(*(Text(*points[at], "×", radius * 2.6, RED) for at in found.unreachable))
            if self.chosen is not None and self.tool == MEASURE:
                steps.update(found.steps_from(self.chosen))
        for at, far in steps.items():
            onto.add(
                Text(
                    points[at][0], points[at][1] - lift, str(far), 11, BLUE, bold=True, halo="#fff"
                )
            )
        if self.chosen is not None:
            onto.add(Circle(*points[self.chosen], radius + 3, "", INK, 2.5))


@lru_cache(maxsize=4)
def _network_structure(ids: tuple[str, ...], lines: tuple[tuple[int, int], ...]) -> Structure:
    return structure_of(Network(ids, ids, lines).neighbours())


class NetworkEditor(Editor):
    tools = (translatable("Places"), translatable("Lines"), ADD, RENAME, REMOVE, MEASURE)
    draft: Network
    _points: list[Point]

    def structures(self) -> dict[str, Structure]:
        return {translatable("The network"): _network_structure(self.draft.ids, self.draft.lines)}

    def label(self, place: int) -> str:
        return self.draft.names[place]

    def scene(self) -> Scene:
        captions = (
            tr("drag a place"),
            tr("click two places to add or remove their line"),
            tr("click where it goes"),
            tr("type a name, and click a place"),
            tr("click a place"),
            tr("click a place"),
        )
        scene = Scene(WIDTH, HEIGHT, captions[self.tools.index(self.tool)])
        onto, centres = layout.network(scene, self.draft, NETWORK_FRAME)
        self._points = points = list(centres.values())
        for a, b in self.structures()["The network"].bridges:
            onto.add(Line((points[a], points[b]), AMBER, 1.5, dashed=True))
        self._annotate(onto, points, 15, 22)
        return scene

    def _place_at(self, point: Point) -> int | None:
        gaps = [abs(complex(point[0] - x, point[1] - y)) for x, y in self._points]
        return gaps.index(min(gaps)) if min(gaps) <= 16 else None

    @property
    def drags(self) -> bool:
        return self.tool in self.tools[:2] and self._place_at(self.trail[0]) is not None

    def ghost(self) -> list[Shape]:
        return [
            Line((self.trail[0], self.trail[-1]), INK, 2, dashed=True),
            Circle(*self.trail[-1], 12, "", INK, 2),
        ]

    def release(self) -> Network | None:
        start, end = self._place_at(self.trail[0]), self._place_at(self.trail[-1])
        if self.tool == "Places":
            return None if start is None or self.trail[0] == self.trail[-1] else self._moved(start)
        if self.tool == ADD:
            return self._with_a_place(self.trail[-1]) if end is None else None
        if self.tool in (RENAME, REMOVE):
            if end is None:
                return None
            board = self._placed()
            return renamed(board, end, self.name) if self.tool == RENAME else without(board, end)
        first, self.chosen = self.chosen if start == end else start, end
        if self.tool == MEASURE or first is None or end is None:
            return None
        self.chosen = None
        line = min(first, end), max(first, end)
        lines = tuple(sorted({*self.draft.lines} ^ {line}))
        return None if first == end else dataclasses.replace(self._placed(), lines=lines)

    def _placed(self) -> Network:
        """With positions, so that an edit does not lay the whole board out anew."""
        drawn = tuple((x, round(HEIGHT - y, 1)) for x, y in self._points)
        return dataclasses.replace(self.draft, positions=self.draft.positions or drawn)

    def _moved(self, place: int) -> Network:
        network = self._placed()
        positions = list(network.positions or ())
        positions[place] = self._shifted(place, self.trail[0], self.trail[-1])
        return dataclasses.replace(network, positions=tuple(positions))

    def _with_a_place(self, point: Point) -> Network:
        gaps = [abs(complex(point[0] - x, point[1] - y)) for x, y in self._points]
        nearest = gaps.index(min(gaps))
        position = self._shifted(nearest, self._points[nearest], point)
        return with_a_place(self._placed(), self.name, position, nearest)

    def _shifted(self, place: int, start: Point, end: Point) -> Point:
        """In the board's own units, so that the other places keep their numbers."""
        positions, moved = self._placed().positions or (), []
        for axis, way in ((0, 1), (1, -1)):
            own, drawn = ([point[axis] for point in each] for each in (positions, self._points))
            unit = (max(own) - min(own)) / max(1, max(drawn) - min(drawn)) or 1
            moved.append(round(own[place] + way * unit * (end[axis] - start[axis]), 6))
        return moved[0], moved[1]


class GridEditor(Editor):
    draft: Grid

    def __init__(self, draft: Grid, declared: GridContent, params: Any) -> None:
        self._symbols = {
            f"{symbol} {meaning}": symbol for symbol, meaning in declared.symbols.items()
        }
        self._colours = {
            s: declared.colours.get(s, TERRAIN[at % 8]) for at, s in enumerate(declared.symbols)
        }
        self._declared, self._params = declared, params
        self._known: tuple[Grid, dict[str, Structure]] | None = None
        self.tools = [*self._symbols, MEASURE]
        super().__init__(draft)

    @property
    def _grid(self) -> SquareGrid:
        columns, rows = len(self.draft.rows[0]), len(self.draft.rows)
        return SquareGrid(
            columns, rows, 22, 18, max(WIDTH - 44, 20 * columns), max(HEIGHT - 36, 20 * rows), 44
        )

    def structures(self) -> dict[str, Structure]:
        if self._known is None or self._known[0] != self.draft:
            ways = (self._declared.ways or self._side_by_side)(self._params, self.draft)
            terrain = [symbol for row in self.draft.rows for symbol in row]
            self._known = (
                self.draft,
                {way.capitalize(): structure_of(b, terrain) for way, b in ways.items()},
            )
        return self._known[1]

    def _side_by_side(self, params: Any, board: Grid) -> dict[str, list[list[int]]]:
        """Unless the game says how pieces move: each terrain by itself, without diagonals."""
        grid, steps = self._grid, ((1, 0), (-1, 0), (0, 1), (0, -1))

        def same(symbol: str, column: int, row: int) -> bool:
            return grid.has(column, row) and board.rows[row][column] == symbol

        return {
            meaning: [
                [
                    (y + b) * grid.columns + x + a
                    for a, b in steps
                    if same(symbol, x, y) and same(symbol, x + a, y + b)
                ]
                for x, y in grid.cells()
            ]
            for symbol, meaning in self._declared.symbols.items()
        }

    def label(self, place: int) -> str:
        return cell_name(*divmod(place, self._grid.columns)[::-1])

    def scene(self) -> Scene:
        grid, rows = self._grid, self.draft.rows
        scene = Scene(
            WIDTH, HEIGHT, tr("click a cell" if self.tool == MEASURE else "click or drag to paint")
        )
        onto = scene.board(
            FRAME,
            2 * grid.left + grid.size * grid.columns - 0.01,
            2 * grid.top + grid.size * grid.rows - 0.01,
        )
        onto.backdrop += [
            *grid.ground(lambda x, y: self._colours[rows[y][x]]),
            *grid.lines("#00000022"),
            *(
                Text(grid.centre(x, 0)[0], 9, column_name(x), 11, FAINT)
                for x in range(grid.columns)
            ),
            *(Text(11, grid.centre(0, y)[1], str(y + 1), 11, FAINT) for y in range(grid.rows)),
        ]
        if self.chosen is None:  # the symbol is the cue that does not depend on colour
            onto.backdrop += [
                Text(*grid.centre(x, y), rows[y][x], 11, "#00000077") for x, y in grid.cells()
            ]
        self._annotate(onto, [grid.centre(*cell) for cell in grid.cells()], grid.size * 0.36, 0)
        return scene

    def _crossed(self) -> list[tuple[int, int]]:
        """Every cell under the trail, also between the points that the browser reported."""
        grid, cells = self._grid, dict[tuple[int, int], None]()
        for (x, y), (x2, y2) in zip(self.trail, [*self.trail[1:], self.trail[-1]], strict=True):
            parts = 1 + int(4 * max(abs(x2 - x), abs(y2 - y)) / grid.size)
            for part in range(parts + 1):
                across, down = (
                    x + (x2 - x) * part / parts - grid.left,
                    y + (y2 - y) * part / parts - grid.top,
                )
                cells[int(across // grid.size), int(down // grid.size)] = None
        return [cell for cell in cells if grid.has(*cell)]

    def ghost(self) -> list[Shape]:
        fill = self._colours[self._symbols[self.tool]]
        return [self._grid.area(*cell)._replace(fill=fill, stroke=INK) for cell in self._crossed()]

    def release(self) -> Grid | None:
        cells, rows = self._crossed(), [list(row) for row in self.draft.rows]
        if self.tool == MEASURE:
            self.chosen = cells[-1][1] * self._grid.columns + cells[-1][0] if cells else None
            return None
        for column, row in cells:
            rows[row][column] = self._symbols[self.tool]
        painted = grid_of(rows, self._declared.symbols)
        return painted if painted != self.draft else None
