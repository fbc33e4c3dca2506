"""What a simulation found."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from html import escape
from typing import Any

import pandas as pd

from ..api.arguments import whole
from ..api.game import Game
from ..api.match import Match
from ..core.errors import ParameterError, brief, suggest
from ..core.play.record_game import KITS_TABLE
from ..running.frames import Frames
from .chart import Chart
from .charts import run_charts
from .stats import aggregates, caveats, tables
from .stats import metrics as catalogue
from .stats.metrics import MetricLike
from .stats.teams import UndeclaredTeams

GROUPINGS = ("order", "rank", "seat")
EXAMPLES = {"typical": 0.5, "lowest": 0.0, "highest": 1.0}


class Results:
    """`games` has a row for each game and seat; `curves`, for each game, round and seat."""

    def __init__(self, frames: Frames) -> None:
        self.frames = frames  # the kit's own door; not part of the public API

    @property
    def game(self) -> Game:
        """The rules that were played."""
        return self.frames.game

    @property
    def seed(self) -> int:
        return self.frames.seed

    @property
    def bots(self) -> tuple[str, ...]:
        """Each seat's bot."""
        return self.frames.bots

    @property
    def count(self) -> int:
        """How many games were played."""
        return self.frames.count

    @property
    def unfinished(self) -> int:
        """How many of them ran into the round limit."""
        return self.frames.unfinished

    @property
    def games(self) -> pd.DataFrame:
        """A row for each game and seat."""
        return self.frames.games

    @games.setter
    def games(self, frame: pd.DataFrame) -> None:
        self.frames.games = frame

    @property
    def curves(self) -> pd.DataFrame:
        """A row for each game, round and seat."""
        return self.frames.curves

    @curves.setter
    def curves(self, frame: pd.DataFrame) -> None:
        self.frames.curves = frame

    @cached_property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The game's own tallies, such as traffic by station, summed over all games."""
        found = {}
        for name, rows in self.frames.tallies.items():
            if name == KITS_TABLE:
                continue
            frame = pd.DataFrame(rows).T.fillna(0).astype("int64")
            shown = sorted(column for column in frame.columns if not column.startswith("_"))
            timed = [column for column in shown if f"_{column}_round" in frame]
            rounds = {f"{c}_round": frame[f"_{c}_round"] / frame[c] for c in timed}
            found[name] = frame[shown].assign(**rounds)
        return found

    def summary(self) -> pd.DataFrame:
        """A row for each metric: its value, a 95% interval, and the games that it rests on.

        Win rates and lengths count finished games only. The other metrics count every game, and a
        column of `games` is averaged over the seats of each game first.
        """
        return tables.summary(self.frames)

    def metrics(self, metrics: MetricLike | Iterable[MetricLike] | None = None) -> pd.DataFrame:
        """Every standard metric, or those asked for: value, 95% interval, games and percentiles."""
        return tables.of_metrics(self.frames, metrics)

    def example(self, metric: MetricLike = "rounds", which: str = "typical") -> Match:
        """The game with the `"typical"` (median), `"lowest"` or `"highest"` value of a metric."""
        if which not in EXAMPLES:
            raise ParameterError(f"There is no example {brief(which)}.{suggest(which, EXAMPLES)}")
        [found] = catalogue.resolve([metric], self.frames)
        values = pd.Series(found.values(self.frames)).dropna().sort_values(kind="stable")
        if values.empty:
            raise ParameterError(
                f"None of these games has a value for {found.name}: {found.why_none(self.frames)}."
            )
        return self.match(values.index[round(EXAMPLES[which] * (len(values) - 1))])

    def plot(
        self,
        chart: str = "overview",
        *,
        by: str = "order",
        value: str = "score",
        baseline: Results | None = None,
        plays: Any = None,
    ) -> Chart:
        """A chart: `overview`, `curves`, `wins`, `length`, `sources`, or one of the game's own.

        `by` is `order`, `rank` or `seat`. `value` is a column of `curves`, or `lead`: standing
        above the table's mean. A `baseline` is drawn dashed, under these results, and `plays`
        from `pt.read_plays` over the curves.
        """
        for what, given, known in (
            ("chart", chart, run_charts.names(self.frames.game)),
            ("grouping", by, GROUPINGS),
            ("curve", value, aggregates.values_of(self.frames)),
        ):
            if given not in known:
                raise ParameterError(f"There is no {what} {brief(given)}.{suggest(given, known)}")
        if baseline is not None and not isinstance(baseline, Results):
            raise ParameterError(f"baseline must come from pt.simulate, not {brief(baseline)}.")
        if plays is not None and not hasattr(plays, "apart"):
            raise ParameterError(f"plays must come from pt.read_plays, not {brief(plays)}.")
        others = [each.frames if each else None for each in (baseline, plays)]
        spec = run_charts.named(chart, self.frames, by, value, *others)
        return Chart(spec, f"{chart} of {self.frames.headline}")

    def match(self, game: int) -> Match:
        """One of the games, played again and left at its end. `goto(0)` rewinds it."""
        return self.frames.match(whole("The game's number", game, 0, self.count - 1))

    def __repr__(self) -> str:
        return f"<Results: {self.frames.headline}>"

    def _repr_html_(self) -> str:
        headline = escape(self.frames.headline)
        try:
            table = tables.summary(self.frames).head(3 + self.frames.game.seats)
        except UndeclaredTeams as refusal:
            return f"<p>{headline}<br>{escape(str(refusal))}</p>"
        notes = caveats.notes([catalogue.STANDARD["rounds"]], [self.frames])
        said = "<br>".join([headline, *map(escape, notes)])
        return f"<p>{said}</p>{table.round(3).to_html(border=0)}"
