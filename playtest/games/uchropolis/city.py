"""The board and the tiles, by index, as the rules read them."""

from __future__ import annotations

from ...content.networks import distances
from ...content.values import Network, Table
from ...core.language import Term
from .content import COLOURS


class Tile:
    def __init__(self, id: str, colour: int, origin: int, destination: int, points: int) -> None:
        self.id = id
        self.colour = colour  # 0 is red, 1 orange, 2 yellow
        self.origin = origin
        self.destination = destination
        self.points = points


class City:
    def __init__(self, board: Network, tiles: Table) -> None:
        self.ids: list[str] = list(board.ids)
        self.names: list[str] = list(board.names)
        self.index: dict[str, int] = {station: at for at, station in enumerate(self.ids)}
        self.beside: list[list[int]] = board.neighbours()
        self.tiles: list[Tile] = [
            Tile(id, COLOURS.index(colour), self.index[origin], self.index[destination], points)
            for id, colour, origin, destination, points in tiles.rows
        ]
        self.tile_index: dict[str, int] = {tile.id: at for at, tile in enumerate(self.tiles)}
        self._steps: list[list[int]] = [[] for _ in self.ids]

    def steps(self, station: int) -> list[int]:
        """Lines between this station and each other, whoever owns them."""
        if not self._steps[station]:
            self._steps[station] = distances(self.beside, station)
        return self._steps[station]

    def label(self, station: int) -> str:
        id, name = self.ids[station], self.names[station]
        return id if name == id else Term(f"{name} ({id})")
