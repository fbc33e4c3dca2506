"""The charts that a game declares for itself."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.charts import Bars, GameChart, HeatMap
from ...core.language import tr
from ...running.frames import Frames
from .spec import INK, SMALLEST, Spec, data, tip

GROUP_COLOURS = ["#efa672", "#a32c00", "#999999", "#f2a900", "#c9a98a", "#a8a23a"]


def _declared(frames: Frames, name: str) -> GameChart | None:
    return next((chart for chart in frames.game.rules.charts() if chart.name == name), None)


def plot(frames: Frames, baseline: Frames | None, name: str) -> Spec:
    chart = _declared(frames, name)
    assert chart is not None
    rows = chart.rows(frames.tallies, frames.count)
    if isinstance(chart, HeatMap):
        return _heat_map(chart, rows)
    old = _declared(baseline, name) if baseline else None
    return _bars(
        chart, rows, old.rows(baseline.tallies, baseline.count) if baseline and old else []
    )


def _bars(
    chart: Bars, rows: Sequence[Mapping[str, Any]], before: Sequence[Mapping[str, Any]]
) -> Spec:
    format = ".0%" if chart.percent else ".3~g"
    upright = all(len(row["label"]) <= 3 for row in rows) and len(rows) <= 36
    slant = -50 if len(rows) <= 12 else -90  # only upright boxes can be kept from overlapping
    axis = {"labelAngle": 0 if upright else slant, "labelLimit": 130, "labelSeparation": 0}
    axis["labelOverlap"] = upright or slant == -90
    x = {"field": "label", "type": "nominal", "sort": None, "title": None, "axis": axis}
    y = {"field": "value", "type": "quantitative", "title": chart.unit, "axis": {"format": format}}
    has = {key for row in rows for key in row}
    tips = [tip("label"), {"field": "value", "title": chart.unit, "format": format}]
    bars = {
        "x": x,
        "y": y,
        "tooltip": tips + [tip(key) for key in ("group", "note") if key in has],
    }
    if "group" in has:
        bars["color"] = {"field": "group", "title": None, "scale": {"range": GROUP_COLOURS}}
    layers: list[Spec] = [{"mark": {"type": "bar", "color": GROUP_COLOURS[0]}, "encoding": bars}]
    notes = []
    if "low" in has:
        span = {"x": x, "y": {**y, "field": "low"}, "y2": {"field": "high"}}
        layers.append({"mark": {"type": "rule", "color": INK}, "encoding": span})
        notes.append(tr("95% intervals"))
    if before:
        tick = {"type": "tick", "color": INK, "thickness": 2, "opacity": 1}
        layers.append({"data": data(before), "mark": tick, "encoding": {"x": x, "y": y}})
        notes.append(tr("Black: baseline"))
    title = {"text": chart.title, "subtitle": ". ".join(notes)}
    return {"title": title, "width": 760, "height": 150, "data": data(rows), "layer": layers}


def _heat_map(chart: HeatMap, rows: Sequence[Mapping[str, Any]]) -> Spec:
    columns, height = len(chart.ground[0]), len(chart.ground)
    cell = min(22, 700 / columns, 420 / height)
    # Runs of equal cells, so that a large grid stays a small chart.
    ground = []
    for row, symbols in enumerate(chart.ground):
        starts = [at for at in range(columns) if at == 0 or symbols[at] != symbols[at - 1]]
        ground += [
            {"x": start, "x2": end, "y": row, "y2": row + 1, "fill": chart.colours[symbols[start]]}
            for start, end in zip(starts, [*starts[1:], columns], strict=True)
        ]
    cells = [
        {**row, "x": row["column"], "x2": row["column"] + 1, "y": row["row"], "y2": row["row"] + 1}
        for row in rows
    ]
    number = {"type": "quantitative", "axis": None}
    x = {"field": "x", **number, "scale": {"domain": [0, columns], "nice": False}}
    y = {"field": "y", **number, "scale": {"domain": [height, 0], "nice": False}}
    area = {"x": x, "y": y, "x2": {"field": "x2"}, "y2": {"field": "y2"}}
    value = {"field": "value", "type": "quantitative", "title": chart.unit}
    heat = {
        **area,
        "color": {**value, "scale": {"scheme": "inferno", "reverse": True}},
        "tooltip": [{"field": "note", "title": tr("where")}, {**value, "format": ".1f"}],
    }
    values = [row["value"] for row in rows] or [0]
    dark = f"datum.value > {min(values) + 0.35 * (max(values) - min(values))}"
    figures = {
        "transform": [{"calculate": f"datum.{axis} + 0.5", "as": axis} for axis in "xy"],
        "mark": {
            "type": "text",
            "fontSize": SMALLEST,
            "color": {"expr": f"{dark} ? 'white' : 'black'"},
        },
        "encoding": {"x": x, "y": y, "text": {**value, "format": ".0f"}},
    }
    fill = {"field": "fill", "type": "nominal", "scale": None}
    return {
        "title": chart.title,
        "usermeta": {"keepsItsShape": True},
        "width": columns * cell,
        "height": height * cell,
        "data": data(cells),
        "layer": [
            {"data": data(ground), "mark": "rect", "encoding": {**area, "fill": fill}},
            {"mark": {"type": "rect", "stroke": INK, "strokeWidth": 0.5}, "encoding": heat},
            *([figures] if cell > 17 else []),
        ],
    }
