"""The chart of a balancing."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice
from typing import Any

from ...core.language import tr, translatable
from .appraisal_charts import MOST_RANKED
from .spec import GREY, NOW, Spec, data, tip

STAGES = translatable("before"), translatable("after")


def before_and_after(rows: Mapping[Any, Mapping[Any, Any]]) -> Spec:
    """Each row has `worth_before`, `verdict_before`, and the same after."""
    dots = [
        {"id": id, "when": tr(when), "worth": worth, "verdict": tr(row[f"verdict_{when}"])}
        for id, row in islice(rows.items(), MOST_RANKED)
        for when in STAGES
        if (worth := row[f"worth_{when}"]) == worth
    ]
    axis = {"labelLimit": 260, "ticks": False, "domain": False}
    y = {"field": "id", "type": "nominal", "sort": None, "title": None, "axis": axis}
    x = {"field": "worth", "type": "quantitative", "title": tr("worth, in games won")}
    place = {"y": y, "x": {**x, "axis": {"format": "+.0%", "tickCount": 7}}}
    scale = {"domain": [*map(tr, STAGES)], "range": ["#b5b5b5", NOW]}
    colour = {"field": "when", "title": None, "scale": scale, "legend": {"orient": "bottom"}}
    tips = [tip("id"), tip("verdict"), tip("worth", format="+.0%")]
    return {
        "title": tr("What each was worth, and is worth now"),
        "width": 420,
        "height": {"step": 20},
        "data": data(dots),
        "layer": [
            {
                "mark": {"type": "rule", "strokeDash": [2, 3], "color": GREY},
                "encoding": {"x": {"datum": 0}},
            },
            {
                "mark": {"type": "line", "color": "#b5b5b5", "strokeWidth": 1},
                "encoding": {**place, "detail": {"field": "id"}},
            },
            {
                "mark": {"type": "point", "filled": True, "size": 75, "opacity": 1},
                "encoding": {**place, "color": colour, "tooltip": tips},
            },
        ],
    }
