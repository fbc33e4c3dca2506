"""The frames of a run, and how batches are joined into them, which leaves no trace."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from ..api.match import Match
from ..api.sides import undeclared_in_trials
from ..core.charts import Tallies
from ..core.rules import Rules
from ..core.teams import undeclared_team
from .batches import Batch
from .columns import GrowingTable, as_array, roomy
from .job import Job, Rerun

GAME_COLUMNS = ("game", "seat", "order", "bot", "score", "win", "rounds", "finished")
CURVE_COLUMNS = ("game", "round", "seat", "score", "standing")

Arrays = dict[str, Any]
Totals = Counter[tuple[str, str, str]]


class Frames:
    """The games of one job. `games` and `curves` may be read or unpacked when first used."""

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

    @cached_property
    def undeclared_team(self) -> str:
        """What to say if some seats always won together, and the rules do not make them a team."""
        games, seats = self.games, self.game.seats
        if "team" in games or self.game.rules_class.cooperative or games.empty:
            return ""
        wins = games["win"][games["finished"] & games["win"].notna()].to_numpy(dtype=float)
        results = Counter(map(tuple, wins.reshape(-1, seats).tolist()))
        scores = games["score"].to_numpy(dtype=float).reshape(-1, seats)
        said = undeclared_team(results)
        is_one_game = len(results) < 2 and not np.ptp(scores, axis=0).any()  # over and over
        return undeclared_in_trials(self.game) if said and is_one_game else said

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
        self._games, self._curves = GrowingTable(), GrowingTable()
        self._rows = 0, 0  # of whole batches: an interrupt may leave the last one half added
        self.count = 0

    def next_games(self, games: int) -> range:
        """Those to play next, on the way to so many."""
        return range(self.count, games)

    def add(self, batch: Batch) -> None:
        self._games.add(for_games_table(batch.games))
        self._curves.add(batch.curves)
        self.totals.update(batch.tallies)
        self._rows, self.count = (self._games.rows, self._curves.rows), self.count + batch.count

    def frames(self, last: bool = False) -> Frames:
        """The `last` frames take over the memory of the batches, so no more can be added."""
        games = games_frame(self.job, self._games.arrays(self._rows[0], copy=not last))
        # Most of a run's memory is its curves, and as a frame they take three times as much.
        curves = partial(curves_frame, self._curves.arrays(self._rows[1], copy=not last))
        if last:
            self._games, self._curves = GrowingTable(), GrowingTable()
        unfinished = int((~games["finished"]).sum()) // self.job.game.seats
        tallies = nested(self.totals)
        return Frames(self.job, self.count, unfinished, lambda: games, curves, tallies)


def nested(totals: Totals) -> Tallies:
    tables: dict[str, dict[str, dict[str, int]]] = {}
    for (table, row, column), total in sorted(totals.items()):
        tables.setdefault(table, {}).setdefault(row, {})[column] = total
    return tables


def for_games_table(columns: Mapping[str, Sequence[Any]]) -> Arrays:
    """Without the bots, which the job knows, and with points as whole numbers where they are."""
    arrays = {name: as_array(values) for name, values in columns.items() if name != "bot"}
    for name, values in arrays.items():
        if name.startswith("points_") and _are_whole(values):
            arrays[name] = roomy(values.astype("int64"))
    return arrays


def _are_whole(values: Any) -> bool:
    if values.dtype.kind not in "bf":
        return False
    return bool(np.isfinite(values).all() and (values % 1 == 0).all())


def declared_columns(kind: type[Rules[Any]]) -> list[str]:
    """They are 0 where nothing was counted."""
    return [
        *kind.counts,
        *(f"points_{source}" for source in kind.sources),
        *(f"used_{move}" for move in kind.move_kinds),
    ]


def games_frame(job: Job, arrays: Arrays) -> pd.DataFrame:
    names = pd.Series([player.name for lineup in job.lineups for player in lineup])
    lineups = roomy(arrays["game"]) % len(job.lineups)
    arrays["bot"] = names.array.take(lineups * len(job.lineups[0]) + arrays["seat"])
    return _frame(arrays, GAME_COLUMNS, declared_columns(job.game.rules_class))


def curves_frame(arrays: Arrays) -> pd.DataFrame:
    return _frame(arrays, CURVE_COLUMNS, ())


def _frame(arrays: Arrays, first: Sequence[str], last: Sequence[str]) -> pd.DataFrame:
    for name in arrays:  # in place, so that only one column at a time is held twice
        arrays[name] = roomy(arrays[name])
    others = sorted(arrays.keys() - {*first, *last})
    columns = {
        name: arrays[name] if name in arrays else np.zeros(len(arrays["game"]), "int32")
        for name in (*first, *others, *last)
    }
    return pd.DataFrame(columns, copy=False)
