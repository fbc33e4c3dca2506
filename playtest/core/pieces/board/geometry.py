"""What never changes about a board's places and lines. All boards on the same map share it."""

from __future__ import annotations

from functools import cached_property, lru_cache
from sys import intern
from typing import Any, NamedTuple

from ...errors import RulesError, brief, suggest
from .cells import DIRECTIONS, SIDES, Cells, Step, cell_name, has_cell, indent, squares

NETWORK, SPACES = "network", "spaces"
WRAPS = (False, True, "across", "down")
EDGES = ("top", "bottom", "left", "right")


class Line(NamedTuple):
    a: str
    b: str
    kind: str


class Geometry:
    """A line is called `Ash-Bay`, or `Ash-Bay/red` where two places have several."""

    def __init__(self, source: Any, wrap: Any) -> None:
        self.source, self.wrap = source, wrap
        self.kind = SPACES
        self.names: dict[str, str] = {}  # by place, in board order
        self.beside: dict[str, tuple[str, ...]] = {}
        self.terrain: dict[str, str] = {}
        self.steps: dict[str, Step] = {}  # of each cell, from the top left corner
        self.distances: dict[str, dict[str, int]] = {}  # from each place that has been asked about
        self._cells: dict[Step, str] = {}  # by column and row
        if isinstance(source, Cells):
            self._lay_cells(source)
        elif hasattr(source, "lines_by_kind"):
            self.kind, self.names = NETWORK, dict(zip(source.ids, source.names, strict=True))
            self.beside = {place: tuple(source.beside(place)) for place in source.ids}
        else:
            self._lay_spaces(source)
        self.places = tuple(self.names)
        self.order = {place: at for at, place in enumerate(self.places)}

    def __reduce__(self) -> tuple[Any, ...]:
        return _geometry, (self.source, self.wrap)

    def _lay_spaces(self, source: Any) -> None:
        for each in source:
            place = each.get("id") if isinstance(each, dict) else each
            if not isinstance(place, str) or place in self.names:
                raise RulesError(
                    f"Each place of a board needs an id of its own, as text; not {brief(place)}."
                )
            self.names[place] = each.get("name") or place if isinstance(each, dict) else place
        self.beside = dict.fromkeys(self.names, ())

    def _lay_cells(self, cells: Cells) -> None:
        self.kind = cells.kind
        if self.wrap and cells.outline == "hexagon":
            raise RulesError("A board with a radius cannot wrap round. Give its columns and rows.")
        if self.wrap in (True, "down") and cells.outline == "rows" and cells.rows % 2:
            raise RulesError(
                "To wrap from top to bottom, hexagons need an even number of rows. "
                'Try wrap="across".'
            )
        for row in range(cells.rows):
            for column in range(cells.columns):
                if has_cell(cells, column, row):
                    place = self._cells[column, row] = intern(cell_name(column, row))
                    self.names[place], self.steps[place] = place, (column - indent(cells, row), row)
                    if cells.ground:
                        self.terrain[place] = cells.ground[row][column]
        ways = DIRECTIONS[cells.kind] if cells.diagonals else SIDES[cells.kind]
        for place in self.names:
            found = {self.onward(place, DIRECTIONS[cells.kind][way]) for way in ways} - {"", place}
            self.beside[place] = tuple(sorted(found, key=lambda each: self.steps[each][::-1]))

    # Cells

    def cell(self, column: int, row: int) -> str:
        """It is `""` off the board."""
        if self.wrap in (True, "across"):
            column %= self.source.columns
        if self.wrap in (True, "down"):
            row %= self.source.rows
        return self._cells.get((column, row), "")

    def column_and_row(self, place: str) -> Step:
        across, row = self.steps[place]
        return across + indent(self.source, row), row

    def onward(self, place: str, step: Step) -> str:
        across, row = self.steps[place]
        return self.cell(across + step[0] + indent(self.source, row + step[1]), row + step[1])

    def need_cells(self, asked: str) -> None:
        if not self.steps:
            raise RulesError(f"{asked} needs a board of pt.squares or pt.hexagons.")

    @cached_property
    def around(self) -> dict[str, tuple[str, ...]]:
        """For each cell, the one in each direction."""
        steps = DIRECTIONS[self.kind].values()
        return {place: tuple(self.onward(place, step) for step in steps) for place in self.places}

    @cached_property
    def across_sides(self) -> dict[str, tuple[str, ...]]:
        """For each cell, the one across each of its sides."""
        every = len(DIRECTIONS[self.kind]) // len(SIDES[self.kind])
        return {place: around[::every] for place, around in self.around.items()}

    @cached_property
    def columns(self) -> list[list[str]]:
        """Each from the bottom up."""
        cells = range(self.source.rows - 1, -1, -1)
        found = [[self.cell(column, row) for row in cells] for column in range(self.source.columns)]
        return [list(filter(None, column)) for column in found]

    @cached_property
    def edges(self) -> dict[str, frozenset[str]]:
        cells = self._cells.items()
        last = (self.source.columns - 1, self.source.rows - 1) if cells else (0, 0)
        ends = zip(EDGES, (1, 1, 0, 0), (0, last[1], 0, last[0]), strict=True)
        return {
            edge: frozenset(place for cell, place in cells if cell[axis] == end)
            for edge, axis, end in (ends if cells else ())
        }

    # Lines

    @cached_property
    def lines(self) -> dict[str, Line]:
        if self.kind == NETWORK:
            found = [Line(*line) for line in self.source.lines_by_kind()]
        else:
            pairs = ((a, b) for a in self.places for b in self.beside[a])
            found = [Line(a, b, "") for a, b in pairs if self.order[a] < self.order[b]]
        lines: dict[str, Line] = {}
        for line in found:
            is_twin = line.kind and len(self.source.kinds_between(line.a, line.b)) > 1
            name = f"{line.a}-{line.b}/{line.kind}" if is_twin else f"{line.a}-{line.b}"
            if name in lines or name in self.names:
                raise RulesError(
                    f"Two parts of the map would be called {brief(name)}. Rename a place."
                )
            lines[name] = line
        return lines

    @cached_property
    def exits(self) -> dict[str, list[tuple[str, str]]]:
        """For each place: where each of its lines leads, and that line."""
        exits: dict[str, list[tuple[str, str]]] = {place: [] for place in self.places}
        for name, line in self.lines.items():
            exits[line.a].append((line.b, name))
            exits[line.b].append((line.a, name))
        return exits

    @cached_property
    def sites(self) -> dict[str, int]:
        """The places and then the lines, each with its number."""
        return {site: at for at, site in enumerate((*self.places, *self.lines))}

    def line(self, a: str, b: str, kind: object = None) -> str:
        found = [n for end, n in self.exits[a] if end == b and kind in (None, self.lines[n].kind)]
        if not found:
            raise RulesError(
                f"No {f'{kind} ' if kind else ''}line joins {brief(a)} and {brief(b)}."
            )
        return found[0]

    def missing(self, place: object, noun: str = "place") -> RulesError:
        known = self.lines if noun == "line" else self.places
        return RulesError(f"There is no {noun} {brief(place)} on the board.{suggest(place, known)}")

    def name_of(self, site: str) -> str:
        if site in self.names:
            return self.names[site]
        return f"{self.names[self.lines[site].a]}–{self.names[self.lines[site].b]}"


def geometry_of(source: Any, wrap: Any) -> Geometry:
    if wrap not in WRAPS:
        raise RulesError(f'wrap is True, "across" or "down", not {brief(wrap)}.')
    if hasattr(source, "rows") and not hasattr(source, "columns"):  # a pt.grid
        source = squares(source)
    elif isinstance(source, list) and all(isinstance(each, str) for each in source):
        source = tuple(source)
    if not (isinstance(source, tuple) or hasattr(source, "to_json")) or source == ():
        raise RulesError(
            "A board is made of pt.squares(…), pt.hexagons(…), a network, a grid or a table of "
            f"your content, or a list of places; not {brief(source)}."
        )
    return _geometry(source, wrap)


@lru_cache(maxsize=32)
def _geometry(source: Any, wrap: Any) -> Geometry:
    return Geometry(source, wrap)
