"""Small cities for scenarios. Stations are "1" to "12"; three players; the clock is 5 deep."""

import networkx as nx
import pandas as pd

import playtest as pt

LINE = [(n, n + 1) for n in range(1, 12)]
TILES = pd.DataFrame(
    [
        ("R", "red", 1, 3, 6),
        ("O", "orange", 1, 4, 5),
        ("Y", "yellow", 3, 1, 2),
        *((f"Y{n}", "yellow", 10, 12, 1) for n in range(1, 10)),
    ],
    columns=["id", "colour", "origin", "destination", "points"],
)
BAG = [f"Y{n}" for n in range(1, 10)]


def game(lines=LINE, tiles=TILES, **params):
    board = nx.Graph()
    board.add_nodes_from(range(1, 13))
    board.add_edges_from(lines)
    params = {"players": 3, "clock_depth": 5, "bag_size": 12, **params}
    return pt.load("uchropolis", board=board, tiles=tiles, **params)


def shuttle(id, at, level=1, tile=None):
    return {"id": id, "at": str(at), "level": level, "tile": tile}


def table(*, level=1, at=1, tile=None, lines=LINE, rules=None, **position):
    """Seat 0 to play, with one shuttle. The bag is full, so the game goes on."""
    position = {"shuttles": [shuttle("0a", at, level, tile)], "bag": BAG, **position}
    return pt.Match(game(lines, **(rules or {})), position=position)


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match


def end_round(match):
    round = match.round
    while match.round == round and not match.is_over:
        match.play("end")
    return match


def listed(match, prefix=""):
    return [str(move) for move in match.moves if str(move).startswith(prefix)]


def rows(match):
    return {entry["tile"]: entry["row"] for entry in match.position()["clock"]}
