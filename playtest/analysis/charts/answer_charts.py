"""The charts of the analyses, as Vega-Lite. A row has `label`, `value`, `low` and `high`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import isnan
from typing import Any

from ...core.language import tr
from ..stats.verdicts import HIGHER, LOWER, NEGLIGIBLE, UNCLEAR, UNTESTED
from .spec import GREY, INK, NOW, Spec, data, tip

Rows = Sequence[Mapping[str, Any]]

BLUE, BAND = "#0072b2", "#e9e9e9"
VERDICTS = {
    HIGHER: ("#d55e00", "triangle-right"),
    LOWER: (BLUE, "triangle-left"),
    NEGLIGIBLE: ("#009e73", "square"),
    UNCLEAR: ("#8a8a8a", "circle"),
    UNTESTED: ("#b07d00", "diamond"),
}


def _format(percent: bool) -> str:
    return ".3~%" if percent else ".4~r"


def _x(field: str, title: str | None, percent: bool) -> Spec:
    axis = {"format": _format(percent), "tickCount": 6}
    scale = {"zero": False, "padding": 12, "nice": False}
    return {"field": field, "type": "quantitative", "title": title, "axis": axis, "scale": scale}


def _by_verdict() -> Spec:
    domain = [tr(verdict) for verdict in VERDICTS]
    colours, shapes = zip(*VERDICTS.values(), strict=True)
    field = {"field": "verdict", "title": None, "legend": {"orient": "bottom"}}
    return {
        "color": {**field, "scale": {"domain": domain, "range": colours}},
        "shape": {**field, "scale": {"domain": domain, "range": shapes}},
    }


def spans(
    rows: Rows,
    title: str | Spec | None,
    unit: str | None,
    *,
    percent: bool,
    line: float | None = None,
    band: tuple[float, float] | None = None,
) -> Spec:
    """A dot and its interval for each row, against a dotted `line` or a grey `band`."""
    judged = any("verdict" in row for row in rows)
    rows = [{**row, "verdict": tr(row["verdict"])} if judged else row for row in rows]
    marks = _by_verdict() if judged else {"color": {"value": NOW}}
    axis = {"labelLimit": 260, "minExtent": 130, "ticks": False, "domain": False}
    y = {"field": "label", "type": "nominal", "sort": None, "title": None, "axis": axis}
    x = _x("value", unit, percent)
    tips = [tip(f, format=_format(percent)) for f in ("value", "low", "high")]
    layers: list[Spec] = []
    if band is not None:
        zone = data([{"value": band[0], "end": band[1]}])
        encoding = {"x": x, "x2": {"field": "end"}}
        layers.append({"data": zone, "mark": {"type": "rect", "color": BAND}, "encoding": encoding})
    if line is not None:
        rule = {"type": "rule", "strokeDash": [2, 3], "color": INK}
        layers.append({"data": data([{"value": line}]), "mark": rule, "encoding": {"x": x}})
    reach = {"y": y, "x": {**x, "field": "low"}, "x2": {"field": "high"}, "color": marks["color"]}
    dot = {"type": "point", "filled": True, "size": 80, "opacity": 1}
    layers += [
        {"mark": {"type": "rule", "strokeWidth": 2}, "encoding": reach},
        {"mark": dot, "encoding": {"y": y, "x": x, **marks, "tooltip": tips}},
    ]
    spec = {"width": 420, "height": {"step": 22}, "data": data(rows), "layer": layers}
    return {**spec, "title": title} if title else spec


def stacked(specs: Sequence[Spec], title: str, note: str) -> Spec:
    return {"title": {"text": title, "subtitle": note}, "vconcat": list(specs), "spacing": 6}


def changes(rows: Rows, percents: Sequence[bool]) -> Spec:
    """Each row's `difference` on a scale of its own, against its `tolerance`."""
    charts = [
        spans(
            [{**row, "value": row["difference"]}],
            None,
            None,
            percent=percent,
            line=0,
            band=(-row["tolerance"], row["tolerance"]),
        )
        for row, percent in zip(rows, percents, strict=True)
        if not isnan(row["difference"])
    ]
    note = tr("95% intervals. Grey: too small to matter")
    return stacked(charts, tr("The change in each metric"), note)


def line(rows: Rows, parameter: str, metric: str, percent: bool, now: object) -> Spec:
    """A metric against a parameter, in its interval. A row has `x` for `label`."""
    values = [row["x"] for row in rows]
    numeric = all(type(value) in (int, float) for value in values)
    x: Spec = {"field": "x", "title": parameter, "type": "ordinal", "sort": None}
    x["axis"] = {"labelAngle": 0, "labelOverlap": True}
    if numeric:
        axis = {"values": values, "grid": False, "format": ".6~r", "labelOverlap": True}
        x |= {"type": "quantitative", "axis": axis, "scale": {"zero": False, "nice": False}}
    y = _x("value", None, percent)
    reach = {"y": {**y, "field": "low"}, "y2": {"field": "high"}}
    tips = [{"field": "x", "title": parameter}, tip("value", format=_format(percent))]
    dot = {"type": "point", "filled": True, "color": NOW, "opacity": 1, "size": 35}
    layers: list[Spec] = [
        {"mark": {"type": "area", "color": NOW, "opacity": 0.15}, "encoding": reach},
        {"mark": {"type": "line", "color": NOW}, "encoding": {"y": y}},
    ]
    if not numeric:
        layers = [{"mark": {"type": "rule", "color": NOW, "strokeWidth": 2}, "encoding": reach}]
    layers.append({"mark": dot, "encoding": {"y": y, "tooltip": tips}})
    if now in values:
        rule = {"type": "rule", "strokeDash": [2, 3], "color": GREY}
        layers.append({"data": data([{"x": now}]), "mark": rule})
    size = {"width": 230, "height": 130}
    return {"title": metric, **size, "data": data(rows), "encoding": {"x": x}, "layer": layers}


def heat(rows: Rows, across: str, down: str, metric: str, percent: bool) -> Spec:
    """A row has `x`, `y`, `value` and `text`."""
    common = {"type": "ordinal", "sort": None}
    place = {
        "x": {"field": "x", "title": across, "axis": {"labelAngle": 0}, **common},
        "y": {"field": "y", "title": down, **common},
    }
    values = [row["value"] for row in rows if row["value"] == row["value"]] or [0]
    dark = f"datum.value > {(min(values) + max(values)) / 2}"
    shade = {"field": "value", "type": "quantitative", "scale": {"scheme": "blues"}, "legend": None}
    tips = [tip(f, format=_format(percent)) for f in ("value", "low", "high")]
    ink = {"condition": {"test": dark, "value": "white"}, "value": INK}
    return {
        "title": metric,
        "width": {"step": 46},
        "height": {"step": 26},
        "data": data(rows),
        "encoding": place,
        "layer": [
            {"mark": "rect", "encoding": {"color": shade, "tooltip": tips}},
            {"mark": "text", "encoding": {"text": {"field": "text"}, "color": ink}},
        ],
    }


def grid(specs: Sequence[Spec], title: str, note: str, columns: int = 3) -> Spec:
    return {
        "title": {"text": title, "subtitle": note},
        "concat": list(specs),
        "columns": columns,
        "resolve": {"scale": {"color": "independent"}},
    }


def tornado(rows: Rows, title: Spec, unit: str, percent: bool) -> Spec:
    """Bars out from 0, the widest first, each with its interval."""
    chart = spans(rows, title, unit, percent=percent, line=0)
    rule, reach, dot = chart["layer"]
    bars = {name: dot["encoding"][name] for name in ("x", "y", "color", "tooltip")}
    bars["x2"] = {"datum": 0}
    whisker = {**reach["encoding"], "color": {"value": INK}}
    return {
        **chart,
        "height": {"step": 16},
        "layer": [
            {"mark": {"type": "bar", "height": 11}, "encoding": bars},
            {"mark": "rule", "encoding": whisker},
            rule,
        ],
    }
