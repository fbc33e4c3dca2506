"""The chart of a team's report. A row has `ending`, `won`, `round` and `share`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from ...core.language import tr
from .spec import Spec, data, tip

WINS, LOSSES = ("#009e73", "#56b4e9"), ("#d55e00", "#6b4c9a", "#e69f00", "#6f6f6f", "#cc79a7")


def endings(rows: Sequence[Mapping[Any, Any]], title: str) -> Spec:
    inks = {True: cycle(WINS), False: cycle(LOSSES)}
    kinds = sorted({(row["won"], row["ending"]) for row in rows}, reverse=True)
    colours = {tr(name): next(inks[won]) for won, name in kinds}
    scale = {"domain": list(colours), "range": list(colours.values())}
    rounds = [row["round"] for row in rows]
    return {
        "title": title,
        "width": 420,
        "height": 170,
        "data": data({**row, "ending": tr(row["ending"])} for row in rows),
        "mark": "bar",
        "encoding": {
            "x": {
                "field": "round",
                "type": "ordinal",
                "title": tr("round"),
                "axis": {"labelAngle": 0},
                "scale": {"domain": list(range(min(rounds), max(rounds) + 1))},
            },
            "y": {
                "field": "share",
                "type": "quantitative",
                "title": tr("games"),
                "axis": {"format": ".0%", "tickCount": 4},
            },
            "color": {"field": "ending", "title": None, "scale": scale},
            "tooltip": [tip("ending"), tip("round"), tip("share", format=".1%")],
        },
    }
