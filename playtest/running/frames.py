"""The frames of a run, and how batches are joined into them, which leaves no trace."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..api.match import Match
from ..core.charts import Tallies
from .job import Job, Rerun
from .worker import Batch

GAME_COLUMNS = ("game", "seat", "order", "bot", "score", "win", "rounds", "finished")
CURVE_COLUMNS = ("game", "round", "seat", "score", "standing")

Arrays = dict[str, Any]
Totals = Counter[tuple[str, str, str]]


class Frames:
    """The games of one job. `games` and `curves` are read when first used, if they are on disk."""

    def __init__(
        self,
        job: Job,
        count: int,
        unfinished: int,
        games: Callable[[], pd.DataFrame],
        curves: Callable[[], pd.DataFrame],
        tallies: Tallies,
    ) -> None:
        self.job, self.game, self.seed = job, job.game, job.seed
        self.count, self.unfinished, self.tallies = count, unfinished, tallies
        self.samples: dict[Any, Any] = {}  # each metric's values, once they are worked out
        self._read = games, curves

    @cached_property
    def games(self) -> pd.DataFrame:
        return self._read[0]()

    @cached_property
    def curves(self) -> pd.DataFrame:
        return self._read[1]()

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.job.lineups[0])

    @property
    def headline(self) -> str:
        bots = self.bots[0] if len(set(self.bots)) == 1 else ", ".join(self.bots)
        unfinished = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        games = f"{self.count:,} game{'s' * (self.count != 1)}"
        return f"{games} of {self.game.name} by {bots}, seed {self.seed}{unfinished}"

    def match(self, index: int) -> Match:
        """That game, played again to its end."""
        return Rerun(self.job, int(index)).finish()

    def __getstate__(self) -> dict[str, Any]:
        read = {"games": self.games, "curves": self.curves}
        return {**vars(self), **read, "_read": None, "samples": {}}


class Gathered:
    """Batches so far, in memory."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.totals: Totals = Counter()
        self._games: list[Arrays] = []
        self._curves: list[Arrays] = []
        self.count = 0

    def add(self, batch: Batch) -> None:
        games, curves = _arrays(batch.games), _arrays(batch.curves)
        self._games.append(games)
        self._curves.append(curves)
        self.totals.update(batch.tallies)
        self.count += batch.count

    def frames(self, last: bool = False) -> Frames:
        """The `last` frames use the batches up as they go, which halves the peak of memory."""
        games, curves = (
            parts if last else [dict(part) for part in parts]
            for parts in (self._games, self._curves)
        )
        by_game, by_round = games_frame(self.job, games), join(curves, CURVE_COLUMNS, ())
        unfinished = int((~by_game["finished"]).sum()) // self.job.game.seats
        tallies = nested(self.totals)
        return Frames(self.job, self.count, unfinished, lambda: by_game, lambda: by_round, tallies)


def nested(totals: Totals) -> Tallies:
    tables: dict[str, dict[str, dict[str, int]]] = {}
    for (table, row, column), total in sorted(totals.items()):
        tables.setdefault(table, {}).setdefault(row, {})[column] = total
    return tables


def games_frame(job: Job, parts: list[Arrays]) -> pd.DataFrame:
    kind = job.game.rules_class
    declared = [
        *kind.counts,
        *(f"points_{source}" for source in kind.sources),
        *(f"used_{move}" for move in kind.move_kinds),
    ]
    for part in parts:
        part.pop("bot", None)
    games = join(parts, GAME_COLUMNS, declared)
    names = np.array([[player.name for player in lineup] for lineup in job.lineups], dtype=object)
    games["bot"] = names[games["game"].to_numpy() % len(names), games["seat"].to_numpy()]
    for name in games.columns:
        if name.startswith("points_") and (games[name] % 1 == 0).all():
            games[name] = _roomy(games[name].to_numpy().astype("int64"))
    return games


def _arrays(columns: Mapping[str, Sequence[Any]]) -> Arrays:
    arrays = {}
    for name, values in columns.items():
        numbers = np.asarray(values)
        if numbers.dtype.kind not in "bif":
            numbers = np.asarray(values, dtype=object)
        arrays[name] = numbers.copy() if isinstance(values, array) else numbers
    return arrays


def _roomy(column: Any) -> Any:
    """Whole numbers as 32 bits, or as 64 if they need it."""
    if column.dtype.kind != "i":
        return column
    fits = column.itemsize <= 4 or not len(column) or np.abs(column).max() < 2**31
    return column.astype("int32" if fits else "int64", copy=False)


def join(parts: list[Arrays], first: Sequence[str], last: Sequence[str]) -> pd.DataFrame:
    """Empties the parts. A column that a part lacks is 0 there."""
    others = sorted({name for part in parts for name in part} - {*first, *last})
    rows, columns = [len(part["game"]) for part in parts], {}
    for name in (*first, *others, *last):
        pieces = [
            part.pop(name) if name in part else np.zeros(count, "int8")
            for part, count in zip(parts, rows, strict=True)
        ]
        columns[name] = _roomy(np.concatenate(pieces))
    return pd.DataFrame(columns, copy=False)
