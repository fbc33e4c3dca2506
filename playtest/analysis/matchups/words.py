"""What is said and drawn of matchups, both in their own answer and in a report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.language import Term, tr
from ..charts import answer_charts
from ..charts.spec import Spec
from .standings import Standings

Row = Mapping[Any, Any]


def of_option(row: Row, fair: float) -> str:
    return tr(
        "{option} is {verdict}: over all seats it wins {win:.0%} ({low:.0%} to "
        "{high:.0%}), where {fair:.0%} is fair.",
        option=row["option"],
        verdict=Term(row["verdict"]),
        win=row["win"],
        low=row["low"],
        high=row["high"],
        fair=fair,
    )


def of_seats(standings: Standings) -> str:
    seat, win = max(standings.by_seat().items(), key=lambda each: each[1].value)
    if win.low <= standings.fair:
        return tr("No seat does clearly better than the others.")
    return tr(
        "Apart from the options, seat {seat} does best, with {value:.0%} ({low:.0%} to "
        "{high:.0%}).",
        seat=seat,
        value=win.value,
        low=win.low,
        high=win.high,
    )


def ranking(rows: Sequence[Row], fair: float) -> Spec:
    spans = [
        {"label": str(r["option"]), "value": r["win"], "low": r["low"], "high": r["high"]}
        for r in rows
    ]
    title = {"text": tr("Wins, over all seats"), "subtitle": tr("95% intervals. Dotted: fair")}
    return answer_charts.spans(spans, title, tr("wins"), percent=True, line=fair)
