"""The figures of one run, as tables."""

from collections.abc import Iterable

import pandas as pd

from ...running.frames import Frames
from . import aggregates, intervals
from . import metrics as catalogue
from .metrics import MetricLike


def summary(frames: Frames) -> pd.DataFrame:
    rows = {
        "finished": intervals.rate(aggregates.by_seat(frames, "finished")[:, 0]),
        "rounds": intervals.mean(aggregates.by_seat(frames, "rounds")[:, 0]),
        "score": intervals.mean(aggregates.by_seat(frames, "score").mean(axis=1)),
    }
    for by in ("order", "seat"):
        for place, row in enumerate(aggregates.wins(frames, by)):
            name = "first_player_win" if (by, place) == ("order", 0) else f"win_{by}_{place}"
            rows[name] = intervals.Estimate(*(row[key] for key in intervals.Estimate._fields))
    for name in frames.games.select_dtypes(["number", "bool"]).columns:
        if name not in rows and name not in ("game", "seat", "order", "win"):
            per_game = pd.DataFrame(aggregates.by_seat(frames, name)).mean(axis=1)
            rows[name] = intervals.mean(per_game.dropna())
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="metric"))


def of_metrics(
    frames: Frames, metrics: MetricLike | Iterable[MetricLike] | None = None
) -> pd.DataFrame:
    if metrics is None:
        uses = [f"use_{name[5:]}" for name in frames.games.columns if name.startswith("used_")]
        contest = catalogue.is_contest(frames.game)
        alone = [*catalogue.usual(frames.game), "branching"]
        standard = [name for name in catalogue.STANDARD if name != "win"] if contest else alone
        metrics = [*standard, *uses]
    found = catalogue.resolve(metrics, frames)
    rows = [(*metric.estimate(frames), *metric.percentiles(frames)) for metric in found]
    index = pd.Index([metric.name for metric in found], name="metric")
    table = pd.DataFrame(rows, index, [*intervals.Estimate._fields, "p5", "p95"])
    notes = [metric.note(frames) for metric in found]
    return table.assign(note=notes) if any(notes) else table
