"""All that a game declares of a board. Copies of a state share it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import RulesError, brief, suggest
from ...language import word
from ...scene.colours import as_colour
from ..declaring import as_count
from ..stock.resources import Resources
from .geometry import Geometry
from .tiles import Tile, tiles_in

MATCHES = ("", "all", "one")


@dataclass
class Plan:
    seats: int
    geometry: Geometry
    owner: int | None
    tokens: Resources
    supply: dict[str, int]
    sheet: Any  # the table of tiles, or None
    match: str
    grows: bool
    within: tuple[int, int] | None
    given_colours: Mapping[str, str]
    lengths: dict[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.match not in MATCHES:
            raise RulesError(f'match is "all" or "one", not {brief(self.match)}.')
        if self.sheet is not None and not hasattr(self.sheet, "by_id"):
            raise RulesError(
                f'tiles is a table, such as self.content["tiles"], not {brief(self.sheet)}.'
            )
        if self.sheet is not None or self.grows:
            self.geometry.need_cells("Laying tiles")
        self.tiles: dict[str, Tile] = (
            {} if self.sheet is None else tiles_in(self.sheet, self.geometry.kind)
        )
        for terrain, colour in self.given_colours.items():
            as_colour(terrain, colour)

    def __reduce__(self) -> tuple[Any, ...]:
        return Plan, tuple(getattr(self, name) for name in self.__dataclass_fields__)

    def tile(self, id: Any) -> Tile:
        if id not in self.tiles:
            hint = (
                suggest(id, self.tiles)
                if self.tiles
                else ' Give the board tiles=self.content["tiles"].'
            )
            raise RulesError(f"There is no tile {brief(id)}.{hint}")
        return self.tiles[id]

    @cached_property
    def terrains(self) -> list[str]:
        """Those that are declared, on the map and on tiles."""
        patches = [patch for tile in self.tiles.values() for _, patch in tile.turns[0]]
        on_tiles = [each for patch in patches for each in patch.terrains]
        return list(
            dict.fromkeys([*self.given_colours, *self.geometry.terrain.values(), *on_tiles])
        )


def supply_of(tokens: Resources, supply: Any) -> dict[str, int]:
    if not isinstance(supply, Mapping):
        return {} if supply is None else dict.fromkeys(tokens.names, as_count(supply, "tokens"))
    return {tokens.names[tokens.number(kind)]: as_count(n, kind) for kind, n in supply.items()}


def terrain_of(geometry: Geometry, terrain: Any) -> dict[str, str]:
    """From a terrain for each place."""
    if not isinstance(terrain, Mapping):
        raise RulesError(f'terrain is written {{"A1": "forest"}}, not {brief(terrain)}.')
    for place in terrain:
        if place not in geometry.order:
            raise geometry.missing(place)
    return {place: str(kind) for place, kind in terrain.items() if kind}


def lengths_of(geometry: Geometry, lengths: Any) -> dict[str, int]:
    """From a length for each line, or from rows with `from`, `to`, `length`, and perhaps `kind`."""
    if isinstance(lengths, Mapping):
        pairs = list(lengths.items())
    else:
        pairs = [(_line_of(geometry, row), row["length"]) for row in lengths]
    for line, _ in pairs:
        if line not in geometry.lines:
            raise geometry.missing(line, "line")
    return {line: as_count(length, "steps in a line") for line, length in pairs}


def _line_of(geometry: Geometry, row: Any) -> str:
    if not isinstance(row, Mapping) or not {"from", "to", "length"} <= row.keys():
        raise RulesError(
            f'A row of lengths needs "from", "to" and "length", and {brief(row)} has not.'
        )
    for end in (row["from"], row["to"]):
        if end not in geometry.order:
            raise geometry.missing(end)
    return geometry.line(row["from"], row["to"], row.get("kind") or None)


class Called(NamedTuple):
    """A game's own word in a sentence, in the language of the moment at which it is read."""

    name: str
    sense: str = "thing"

    def __str__(self) -> str:
        return word(self.name, self.sense)
