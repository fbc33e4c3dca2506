"""The figures of one run, as tables."""

from collections.abc import Iterable

import pandas as pd

from ...api.sides import is_contest
from ...core.language import tr
from ...core.statistics import intervals
from ...running.frames import Frames
from . import metrics as catalogue
from .metrics import MetricLike

NOT_MEASURES = ("game", "seat", "order", "win")


def summary(frames: Frames) -> pd.DataFrame:
    places = [f"win_{by}_{place}" for by in ("order", "seat") for place in range(frames.game.seats)]
    names = ["finished", "rounds", "score", "first_player_win", *places[1:]]
    names += catalogue.of_teams(frames.game)
    rows = {metric.name: metric.estimate(frames) for metric in catalogue.resolve(names, frames)}
    for name in frames.games.select_dtypes(["number", "bool"]).columns:
        if name not in rows and name not in NOT_MEASURES:
            rows[name] = catalogue.column(name, frames.game).estimate(frames)
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="metric"))


def of_metrics(
    frames: Frames, metrics: MetricLike | Iterable[MetricLike] | None = None
) -> pd.DataFrame:
    if metrics is None:
        uses = [f"use_{name[5:]}" for name in frames.games.columns if name.startswith("used_")]
        contest = is_contest(frames.game)
        alone = [*catalogue.usual(frames.game), "branching"]
        standard = [name for name in catalogue.STANDARD if name != "win"] if contest else alone
        metrics = [*standard, *catalogue.of_teams(frames.game) * contest, *uses]
    found = catalogue.resolve(metrics, frames)
    rows = [(*metric.estimate(frames), *metric.percentiles(frames)) for metric in found]
    index = pd.Index([metric.name for metric in found], name="metric")
    table = pd.DataFrame(rows, index, [*intervals.Estimate._fields, "p5", "p95"])
    notes = [metric.note(frames) for metric in found]
    return table.assign(note=notes) if any(notes) else table


def in_words(frames: Frames) -> pd.DataFrame:
    """The usual metrics, for a reader who does not know their names in code."""
    table = of_metrics(frames).drop(columns="note", errors="ignore")
    found = catalogue.resolve(list(table.index), frames)
    headings = {
        "value": tr("value"),
        "low": tr("95% interval, low"),
        "high": tr("95% interval, high"),
        "games": tr("games"),
        "p5": tr("5th percentile"),
        "p95": tr("95th percentile"),
    }
    table = table.rename(columns=headings).set_axis([each.words for each in found])
    table[tr("note")] = [each.why_none(frames) or None for each in found]
    return table
