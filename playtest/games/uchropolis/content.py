"""The board and the tiles: reading them, checking them, and making a deck for any board."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from ...content.networks import distances, read_network
from ...content.tables import Sheet
from ...content.values import Network, Table
from ...core.chance import Luck
from ...core.errors import brief
from ...core.params import STAND_IN
from ...core.shipped import folder

if TYPE_CHECKING:
    import pandas as pd

COLOURS = ("red", "orange", "yellow")
COLUMNS = ("id", "colour", "origin", "destination", "points")
MAX_TILES = 2000


@cache
def shipped() -> tuple[Network, Table]:
    files = folder("boards") / "uchropolis"
    board = read_network(files / "board.csv", "board", files / "stations.csv")
    tiles = read_tiles(files / "tiles.csv", board)
    return dataclasses.replace(board, note=STAND_IN), dataclasses.replace(tiles, note=STAND_IN)


def load(given: Mapping[str, Any]) -> dict[str, Any]:
    our_board, our_tiles = shipped()
    board = read_network(given.get("board", our_board), "board", given.get("positions"))
    same_map = (board.ids, board.lines) == (our_board.ids, our_board.lines)
    if "tiles" in given:
        tiles = read_tiles(given["tiles"], board)
    else:
        tiles = our_tiles if same_map else _deck(board, 0)
    return {
        "board": our_board if board.to_json() == our_board.to_json() else board,
        "tiles": our_tiles if same_map and tiles.rows == our_tiles.rows else tiles,
    }


def read_tiles(source: Any, board: Network) -> Table:
    sheet = Sheet.read(source, "tiles", COLUMNS, most=MAX_TILES)
    stations, seen = dict.fromkeys(board.ids), dict[str, int]()
    rows = []
    for row in sheet:
        tile, colour = row.unique("id", seen), row.among("colour", COLOURS, "colour")
        origin = row.among("origin", stations, "station")
        destination = row.among("destination", stations, "station")
        if origin and origin == destination:
            row.fault("destination", f"the origin is {brief(origin)} too; choose another station.")
        rows.append((tile, colour, origin, destination, row.whole("points", 0, 1000)))
    sheet.close()
    return Table(COLUMNS, tuple(rows))


def generate_tiles(board: Any, *, seed: int = 0) -> pd.DataFrame:
    """Sixty tiles for a board, given as a file or a graph. Each seed gives another deck."""
    return _deck(read_network(board, "board"), seed).hand_out()


def _deck(board: Network, seed: int) -> Table:
    """Urgent travellers wait in the outskirts. Points rise with distance and urgency."""
    luck, beside = Luck(seed), board.neighbours()
    steps = [distances(beside, station) for station in range(len(beside))]
    outermost = sorted(range(len(beside)), key=lambda station: -sum(steps[station]))
    rows: list[tuple[Any, ...]] = []
    for colour, share in enumerate((0.34, 0.6, 1)):
        origins: list[int] = []
        for _ in range(20):
            origins = origins or outermost[: round(len(beside) * share)]
            origin = origins.pop(int(luck.random() * len(origins)))
            lengths = [n for n in (3, 4, 5, 6, 6, 7, 7, 8, 8, 9) if n in steps[origin]]
            far = luck.pick(lengths or [max(steps[origin])])
            goal = luck.pick([at for at, n in enumerate(steps[origin]) if n == far])
            ends = board.ids[origin], board.ids[goal]
            rows.append((f"T{len(rows) + 1:02}", COLOURS[colour], *ends, far + 3 - colour))
    return Table(COLUMNS, tuple(rows), "generated")
