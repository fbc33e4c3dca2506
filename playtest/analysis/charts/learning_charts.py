"""The charts of a learned player, as Vega-Lite."""

from __future__ import annotations

from ...core.language import Term, tr
from .answer_charts import BLUE, Rows
from .spec import INK, Spec, data


def curve(rows: Rows, rival: str, par: float) -> Spec:
    """A row has `x`, `kept`, `value`, `low` and `high`."""
    x = {"field": "x", "type": "quantitative", "title": tr("decisions of self-play")}
    x_axis = {"axis": {"format": "~s", "tickCount": 6, "grid": False}}
    scale = {"type": "quantitative", "title": None, "scale": {"domain": [0, 1]}}
    y = {**scale, "field": "value", "axis": {"format": "%", "tickCount": 4}}
    reach = {"x": x | x_axis, "y": {**y, "field": "low"}, "y2": {"field": "high"}}
    fill = {"condition": {"test": "datum.kept", "value": BLUE}, "value": "white"}
    dot = {"type": "point", "color": BLUE, "opacity": 1, "size": 50}
    level = {"type": "rule", "strokeDash": [2, 3], "color": INK}
    note = tr("95% intervals. Dotted: level") + tr(". Hollow: not kept") * any(
        not r["kept"] for r in rows
    )
    return {
        "title": {"text": tr("Wins against {rival}", rival=Term(rival)), "subtitle": note},
        "width": 380,
        "height": 150,
        "data": data(rows),
        "layer": [
            {"mark": {"type": "area", "color": BLUE, "opacity": 0.15}, "encoding": reach},
            {"mark": {"type": "line", "color": BLUE}, "encoding": {"x": x, "y": y}},
            {"mark": dot, "encoding": {"x": x, "y": y, "fill": fill}},
            {"data": data([{"value": par}]), "mark": level, "encoding": {"y": y}},
        ],
    }


def choices(rows: Rows, moves: list[str], stages: list[str]) -> Spec:
    """A row has `move`, `stage`, `value` and `text`."""
    across = {"orient": "top", "labelAngle": 0, "ticks": False, "domain": False}
    down = {"labelLimit": 220, "ticks": False, "domain": False, "labelPadding": 6}
    place = {
        "x": {
            "field": "stage",
            "type": "ordinal",
            "sort": stages,
            "title": "rounds",
            "axis": across,
        },
        "y": {"field": "move", "type": "nominal", "sort": moves, "title": None, "axis": down},
    }
    blues = {"domain": [0, 1], "range": ["#f3f7fb", BLUE], "interpolate": "rgb"}
    shade = {"field": "value", "type": "quantitative", "scale": blues, "legend": None}
    ink = {"condition": {"test": "datum.value > 0.6", "value": "white"}, "value": INK}
    return {
        "title": {
            "text": tr("How often it takes a move that is on offer"),
            "subtitle": tr("Blank: seldom offered"),
        },
        "width": {"step": 56},
        "height": {"step": 20},
        "data": data(rows),
        "encoding": place,
        "layer": [
            {"mark": {"type": "rect", "stroke": "white"}, "encoding": {"color": shade}},
            {"mark": "text", "encoding": {"text": {"field": "text"}, "color": ink}},
        ],
    }
