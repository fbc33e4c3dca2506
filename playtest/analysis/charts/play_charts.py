"""Real games, drawn over the bots' curves."""

from __future__ import annotations

from typing import Any

from ...core.language import Term, tr, trn
from .spec import INK, Spec, data

MOST_DRAWN = 60  # plays, the latest


def with_plays(curves: Spec, plays: Any, value: str) -> Spec:
    """A line for each whole record, and a cross at each play's end. Both are the mean of its
    people. `plays` are the frames of `pt.read_plays`."""
    first, lines = plays.count - MOST_DRAWN, []
    records, games = (
        rows[(rows["game"] >= first) & ~plays.beside_people(rows)]
        for rows in (plays.curves, plays.games)
    )
    if value in records and len(records):
        means = records.groupby(["game", "round"], as_index=False)[[value]].mean()
        lines = means.rename(columns={value: "mean"}).to_dict("records")
    ends: dict[Any, Any] = {row["game"]: row for row in lines}
    x = curves["encoding"]["x"]
    last = x["scale"]["domain"][1]
    if value in ("score", "standing"):
        sheets = games.groupby("game", as_index=False).agg(
            mean=("score", "mean"), round=("rounds", "max")
        )
        ends = {
            row["game"]: row for row in sheets.fillna({"round": last}).to_dict("records")
        } | ends
    if not ends:
        return curves
    last = max(last, *(row["round"] for row in ends.values()))
    y = {"field": "mean", "type": "quantitative", "title": tr(value), "scale": {"zero": False}}
    line = {"type": "line", "color": INK, "strokeWidth": 1, "opacity": 0.4}
    cross = {
        "type": "point",
        "shape": "cross",
        "filled": True,
        "color": INK,
        "size": 45,
        "opacity": 0.8,
    }
    tips = [
        {"field": "game", "title": tr("play")},
        {"field": "mean", "title": tr(value), "format": ".1f"},
    ]
    note = trn(
        ". Cross: {n} play by {who}",
        ". Crosses: {n} plays by {who}",
        len(ends),
        who=Term(plays.bots[0]),
    )
    return {
        **curves,
        "title": {**curves["title"], "subtitle": curves["title"]["subtitle"] + note},
        "encoding": {"x": {**x, "scale": {**x["scale"], "domain": [0, last]}}},
        "layer": [
            *curves["layer"],
            {"data": data(lines), "mark": line, "encoding": {"y": y, "detail": {"field": "game"}}},
            {"data": data(ends.values()), "mark": cross, "encoding": {"y": y, "tooltip": tips}},
        ],
    }
