"""Batches into frames. How the games were split into batches leaves no trace."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..api.game import Game
from ..api.players import Player
from .results import Results
from .worker import Batch

GAME_COLUMNS = ("game", "seat", "order", "bot", "score", "win", "rounds", "finished")
CURVE_COLUMNS = ("game", "round", "seat", "score", "standing")

Arrays = dict[str, Any]


class Gathered:
    def __init__(self, game: Game, players: list[Player], seed: int) -> None:
        self._game, self._players, self._seed = game, players, seed
        self._tallies: Counter[tuple[str, str, str]] = Counter()
        self._games: list[Arrays] = []
        self._curves: list[Arrays] = []
        self.count = 0

    def add(self, batch: Batch) -> None:
        games, curves = _arrays(batch.games), _arrays(batch.curves)
        self._games.append(games)
        self._curves.append(curves)
        self._tallies.update(batch.tallies)
        self.count += batch.count

    def results(self) -> Results:
        kind = self._game._kind
        declared = [
            *kind.counts,
            *(f"points_{source}" for source in kind.sources),
            *(f"used_{move}" for move in kind.move_kinds),
        ]
        games = _join(self._games, GAME_COLUMNS, declared)
        games["bot"] = [self._players[seat].name for seat in games["seat"]]
        for name in games.columns:
            if name.startswith("points_") and (games[name] % 1 == 0).all():
                games[name] = games[name].astype("int64")
        tables: dict[str, dict[str, dict[str, int]]] = {}
        for (table, row, column), total in sorted(self._tallies.items()):
            tables.setdefault(table, {}).setdefault(row, {})[column] = total
        curves = _join(self._curves, CURVE_COLUMNS, ())
        return Results(self._game, self._players, self._seed, games, curves, tables)


def _arrays(columns: dict[str, list[Any]]) -> Arrays:
    arrays = {}
    for name, values in columns.items():
        array = np.asarray(values)
        arrays[name] = array if array.dtype.kind in "bif" else np.asarray(values, dtype=object)
    return arrays


def _join(parts: list[Arrays], first: Sequence[str], last: Sequence[str]) -> pd.DataFrame:
    others = sorted({name for part in parts for name in part} - {*first, *last})
    return pd.DataFrame(
        {
            name: np.concatenate(
                [part[name] if name in part else np.zeros_like(part["game"]) for part in parts]
            )
            for name in (*first, *others, *last)
        },
        copy=False,
    )
