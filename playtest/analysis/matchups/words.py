"""What is said and drawn of matchups, both in their own answer and in a report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..charts import answer_charts
from ..charts.spec import Spec
from .standings import Standings

Row = Mapping[Any, Any]


def of_option(row: Row, fair: float) -> str:
    return (
        f"{row['option']} is {row['verdict']}: over all seats it wins {row['win']:.0%} "
        f"({row['low']:.0%} to {row['high']:.0%}), where {fair:.0%} is fair."
    )


def of_seats(standings: Standings) -> str:
    seat, win = max(standings.by_seat().items(), key=lambda each: each[1].value)
    if win.low <= standings.fair:
        return "No seat does clearly better than the others."
    return (
        f"Apart from the options, seat {seat} does best, with {win.value:.0%} "
        f"({win.low:.0%} to {win.high:.0%})."
    )


def ranking(rows: Sequence[Row], fair: float) -> Spec:
    spans = [
        {"label": str(r["option"]), "value": r["win"], "low": r["low"], "high": r["high"]}
        for r in rows
    ]
    title = {"text": "Wins, over all seats", "subtitle": "95% intervals. Dotted: fair"}
    return answer_charts.spans(spans, title, "wins", percent=True, line=fair)
