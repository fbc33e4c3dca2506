"""The board and the tiles: reading them, checking them, and making a deck for any board."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from ...content.declared import NetworkContent, TableContent
from ...content.networks import distances, read_network
from ...content.notices import note
from ...content.tables import Sheet
from ...content.values import Network, Table
from ...core.chance.chance import Luck
from ...core.errors import brief
from ...core.language import tr
from ...core.params import STAND_IN
from ...core.shipped import folder

if TYPE_CHECKING:
    import pandas as pd

COLOURS = ("red", "orange", "yellow")
COLUMNS = ("id", "colour", "origin", "destination", "points")
MAX_TILES = 2000
DECLARED = {"board": NetworkContent(), "tiles": TableContent()}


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
    ends, supplied = ("origin", "destination"), ("id", "colour", "points")
    sheet = Sheet.read(source, "tiles", ends, supplied, most=MAX_TILES, copies=True, order=COLUMNS)
    stations, seen = {id: at for at, id in enumerate(board.ids)}, dict[str, int]()
    beside = board.neighbours()
    rows: list[tuple[Any, ...]] = []
    for row in sheet:
        tile, colour, points = row.unique("id", seen, "T"), COLOURS[len(rows) % 3], 0
        if "colour" in sheet.columns:
            colour = row.among("colour", COLOURS, "colour")
        origin, destination = (row.among(end, stations, "station") for end in ends)
        if origin and origin == destination:
            row.fault(
                "destination",
                tr("the origin is {origin} too; choose another station.", origin=brief(origin)),
            )
        if "points" in sheet.columns:
            points = row.whole("points", 0, 1000)
        elif origin and destination and colour:
            points = _points(distances(beside, stations[origin])[stations[destination]], colour)
        rows.append((tile, colour, origin, destination, points))
    sheet.close()
    if "colour" not in sheet.columns:
        note(
            tr(
                '{name} has no "colour", so its rows are red, orange and yellow in turn.',
                name=sheet.name,
            )
        )
    if "points" not in sheet.columns:
        note(
            tr(
                '{name} has no "points", so each is its distance plus 3, 2 or 1 by colour.',
                name=sheet.name,
            )
        )
    return Table(COLUMNS, tuple(rows))


def _points(steps: int, colour: str) -> int:
    return steps + 3 - COLOURS.index(colour)


def generate_tiles(board: Any, *, seed: int = 0) -> pd.DataFrame:
    """Sixty tiles for a board, given as a file or a graph. Each seed gives another deck."""
    return _deck(read_network(board, "board"), seed).hand_out()


def _deck(board: Network, seed: int) -> Table:
    """Urgent travellers wait in the outskirts. Points rise with distance and urgency."""
    luck, beside = Luck(seed), board.neighbours()
    outermost = _outermost_first(beside)
    rows: list[tuple[Any, ...]] = []
    for colour, share in zip(COLOURS, (0.34, 0.6, 1), strict=True):
        origins: list[int] = []
        for _ in range(20):
            origins = origins or outermost[: max(1, round(len(beside) * share))]
            origin = origins.pop(int(luck.random() * len(origins)))
            steps = distances(beside, origin)
            far = luck.pick(
                [n for n in (3, 4, 5, 6, 6, 7, 7, 8, 8, 9) if n in steps] or [max(steps)]
            )
            goal = luck.pick([at for at, n in enumerate(steps) if n == far])
            ends = board.ids[origin], board.ids[goal]
            rows.append((f"T{len(rows) + 1:02}", colour, *ends, _points(far, colour)))
    return Table(COLUMNS, tuple(rows), "generated")


def _outermost_first(beside: list[list[int]]) -> list[int]:
    """By distance from up to 40 stations: a large board needs no table of every pair."""
    samples = [distances(beside, at) for at in range(0, len(beside), -(-len(beside) // 40))]
    return sorted(range(len(beside)), key=lambda at: -sum(steps[at] for steps in samples))
