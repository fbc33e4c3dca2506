"""What a simulation found."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..api.arguments import whole
from ..api.game import Game
from ..api.match import Match
from ..core.charts import Tallies
from ..core.errors import ParameterError, brief, suggest
from ..running.job import Job
from .stats import aggregates, intervals
from .stats import metrics as catalogue
from .stats.metrics import MetricLike

if TYPE_CHECKING:
    from .chart import Chart

GROUPINGS = ("order", "rank", "seat")
EXAMPLES = {"typical": 0.5, "lowest": 0.0, "highest": 1.0}


class Results:
    """`games` has a row for each game and seat; `curves`, for each game, round and seat."""

    def __init__(
        self,
        job: Job,
        count: int,
        games: Callable[[], pd.DataFrame],
        curves: Callable[[], pd.DataFrame],
        tallies: Tallies,
    ) -> None:
        self.game: Game = job.game
        self.seed = job.seed
        self._job = job
        self._count = count
        self._read = games, curves  # a run on disk is read only when asked for
        self._tallies = tallies
        self._samples: dict[Any, Any] = {}  # by metric

    @cached_property
    def games(self) -> pd.DataFrame:
        """A row for each game and seat."""
        return self._read[0]()

    @cached_property
    def curves(self) -> pd.DataFrame:
        """A row for each game, round and seat."""
        return self._read[1]()

    @cached_property
    def _unfinished(self) -> int:
        return int((~self.games["finished"]).sum()) // self.game._seats

    def __getstate__(self) -> dict[str, Any]:
        return {
            **vars(self),
            "games": self.games,
            "curves": self.curves,
            "_read": None,
            "_samples": {},
        }

    @property
    def bots(self) -> tuple[str, ...]:
        """Each seat's bot."""
        return tuple(player.name for player in self._job.lineups[0])

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The game's own tallies, such as traffic by station, summed over all games."""
        tables = {}
        for name, rows in self._tallies.items():
            frame = pd.DataFrame(rows).T.fillna(0).astype("int64")
            shown = sorted(column for column in frame.columns if not column.startswith("_"))
            timed = [column for column in shown if f"_{column}_round" in frame]
            rounds = {f"{c}_round": frame[f"_{c}_round"] / frame[c] for c in timed}
            tables[name] = frame[shown].assign(**rounds)
        return tables

    def summary(self) -> pd.DataFrame:
        """A row for each metric: its value, a 95% interval, and the games that it rests on.

        Win rates count finished games only. The other metrics count every game, and a column of
        `games` is averaged over the seats of each game first.
        """
        rows = {
            "finished": intervals.rate(aggregates.by_seat(self, "finished")[:, 0]),
            "rounds": intervals.mean(aggregates.by_seat(self, "rounds")[:, 0]),
            "score": intervals.mean(aggregates.by_seat(self, "score").mean(axis=1)),
        }
        for by in ("order", "seat"):
            for place, row in enumerate(aggregates.wins(self, by)):
                name = "first_player_win" if (by, place) == ("order", 0) else f"win_{by}_{place}"
                rows[name] = intervals.Estimate(*(row[key] for key in intervals.Estimate._fields))
        for name in self.games.select_dtypes(["number", "bool"]).columns:
            if name not in rows and name not in ("game", "seat", "order", "win"):
                per_game = pd.DataFrame(aggregates.by_seat(self, name)).mean(axis=1)
                rows[name] = intervals.mean(per_game.dropna())
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="metric"))

    def metrics(self, metrics: MetricLike | Iterable[MetricLike] | None = None) -> pd.DataFrame:
        """Every standard metric, or those asked for: value, 95% interval, games and percentiles."""
        if metrics is None:
            uses = [f"use_{name[5:]}" for name in self.games.columns if name.startswith("used_")]
            contest = catalogue.is_contest(self.game)
            alone = [*catalogue.usual(self.game), "branching"]
            standard = [name for name in catalogue.STANDARD if name != "win"] if contest else alone
            metrics = [*standard, *uses]
        found = catalogue.resolve(metrics, self)
        rows = [(*metric.estimate(self), *metric.percentiles(self)) for metric in found]
        index = pd.Index([metric.name for metric in found], name="metric")
        return pd.DataFrame(rows, index, [*intervals.Estimate._fields, "p5", "p95"])

    def example(self, metric: MetricLike = "rounds", which: str = "typical") -> Match:
        """The game with the `"typical"` (median), `"lowest"` or `"highest"` value of a metric."""
        return self.match(self._example(metric, which))

    def _example(self, metric: MetricLike, which: str) -> int:
        if which not in EXAMPLES:
            raise ParameterError(f"There is no example {brief(which)}.{suggest(which, EXAMPLES)}")
        [found] = catalogue.resolve([metric], self)
        values = pd.Series(found.values(self)).dropna().sort_values(kind="stable")
        if values.empty:
            raise ParameterError(f"None of these games has a value for {found.name}.")
        return int(values.index[round(EXAMPLES[which] * (len(values) - 1))])

    def plot(
        self,
        chart: str = "overview",
        *,
        by: str = "order",
        value: str = "score",
        baseline: Results | None = None,
    ) -> Chart:
        """A chart: `overview`, `curves`, `wins`, `length`, `sources`, or one of the game's own.

        `by` is `order`, `rank` or `seat`. `value` is a column of `curves`, or `lead`: standing
        above the table's mean. A `baseline` is drawn dashed, under these results.
        """
        from .charts import run_charts

        for what, given, known in (
            ("chart", chart, run_charts.names(self.game)),
            ("grouping", by, GROUPINGS),
            ("curve", value, aggregates.values_of(self)),
        ):
            if given not in known:
                raise ParameterError(f"There is no {what} {brief(given)}.{suggest(given, known)}")
        if baseline is not None and not isinstance(baseline, Results):
            raise ParameterError(f"baseline must come from pt.simulate, not {brief(baseline)}.")
        return run_charts.plot(self, chart, by, value, baseline)

    def match(self, game: int) -> Match:
        """One of the games, played again and left at its end. `goto(0)` rewinds it."""
        index = whole("The game's number", game, 0, self._count - 1)
        seated: Any = self._job.lineup(index)
        return self._job.match(index).finish(seated)

    def _headline(self) -> str:
        bots = self.bots[0] if len(set(self.bots)) == 1 else ", ".join(self.bots)
        unfinished = f", {self._unfinished:,} unfinished" if self._unfinished else ""
        games = f"{self._count:,} game{'s' * (self._count != 1)}"
        return f"{games} of {self.game.name} by {bots}, seed {self.seed}{unfinished}"

    def __repr__(self) -> str:
        return f"<Results: {self._headline()}>"

    def _repr_html_(self) -> str:
        table = self.summary().head(3 + self.game._seats)
        return f"<p>{escape(self._headline())}</p>{table.round(3).to_html(border=0)}"
