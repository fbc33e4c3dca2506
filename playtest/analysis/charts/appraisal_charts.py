"""The charts of an appraisal. A row has `id`, `worth`, `low`, `high`, `verdict` and `price`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isnan
from typing import Any

from ...core.language import tr
from .spec import GREY, INK, Spec, data, tip

Rows = Sequence[Mapping[str, Any]]

VERDICTS = {
    "dominant": ("#d55e00", "triangle-up"),
    "useful": ("#009e73", "circle"),
    "dead": ("#0072b2", "square"),
    "trap": ("#a8327f", "triangle-down"),
    "unclear": ("#8a8a8a", "diamond"),
    "untested": ("#b07d00", "cross"),
}
WIDTH, HEIGHT = 560, 340
LETTER, LINE = 6.2, 12  # of a label, in pixels
MOST_RANKED = 40
_WORTH = {
    "type": "quantitative",
    "axis": {"format": "+.0%", "tickCount": 7},
}


def _tips() -> list[Spec]:
    figures = (tip(name, format="+.1%") for name in ("worth", "low", "high"))
    return [tip("id"), tip("verdict"), *figures]


def _marks(rows: Rows) -> Spec:
    shown = [name for name in VERDICTS if any(row["verdict"] == name for row in rows)]
    field = {"field": "verdict", "title": None, "legend": {"orient": "bottom"}}
    return {
        channel: {
            **field,
            "scale": {"domain": [tr(v) for v in shown], "range": [VERDICTS[v][at] for v in shown]},
        }
        for at, channel in enumerate(("color", "shape"))
    }


def _layers(rows: Rows, along: str, scale: Spec, across: Spec) -> list[Spec]:
    worth, marks = {**_WORTH, "title": tr("worth, in games won"), "scale": scale}, _marks(rows)
    reach = {along: {**worth, "field": "low"}, f"{along}2": {"field": "high"}}
    return [
        {
            "data": data([{"worth": 0}]),
            "mark": {"type": "rule", "strokeDash": [2, 3], "color": GREY},
            "encoding": {along: {**worth, "field": "worth"}},
        },
        {
            "mark": {"type": "rule", "strokeWidth": 1.5, "opacity": 0.55},
            "encoding": {**across, **reach, "color": marks["color"]},
        },
        {
            "mark": {"type": "point", "filled": True, "size": 75, "opacity": 1},
            "encoding": {**across, along: {**worth, "field": "worth"}, **marks, "tooltip": _tips()},
        },
    ]


def _plain(row: Mapping[str, Any]) -> dict[str, Any]:
    shown = {name: row[name] for name in ("id", "worth", "low", "high")}
    return {**shown, "verdict": tr(row["verdict"])}


def ranked(rows: Rows, title: str = "") -> Spec:
    """Of a long table, both ends."""
    half, note = MOST_RANKED // 2, tr("95% intervals")
    if len(rows) > MOST_RANKED:
        rows, note = (
            [*rows[:half], *rows[-half:]],
            tr("{note}. The best and the worst {half}", note=note, half=half),
        )
    axis = {"labelLimit": 260, "ticks": False, "domain": False}
    y = {"field": "id", "type": "nominal", "sort": None, "title": None, "axis": axis}
    return {
        "title": {"text": title or tr("What each is worth"), "subtitle": note},
        "width": 420,
        "height": {"step": 20},
        "data": data([_plain(row) for row in rows]),
        "layer": _layers(rows, "x", {"nice": True}, {"y": y}),
    }


def against_price(rows: Rows, price: str, named: Sequence[str]) -> Spec:
    """Rows of one price stand side by side. `named` get a label, the first if there is no room."""
    rows = [row for row in rows if not isnan(row["price"])]
    if not rows:
        return ranked(rows)
    prices = sorted({row["price"] for row in rows})
    gap = min((b - a for a, b in pairwise(prices)), default=1)
    gap = max(gap, (prices[-1] - prices[0]) / 20)
    left, right = prices[0] - 0.6 * gap, prices[-1] + 0.9 * gap
    bottom, top = min(0, *(row["low"] for row in rows)), max(0, *(row["high"] for row in rows))
    bottom, top = bottom - 0.06 * (top - bottom), top + 0.06 * (top - bottom)
    points = [{**_plain(row), "x": x} for row, x in side_by_side(rows, gap)]
    pixels = {
        each["id"]: (
            WIDTH * (each["x"] - left) / (right - left),
            HEIGHT * (top - each["worth"]) / ((top - bottom) or 1),
        )
        for each in points
    }
    axis = {"values": prices, "grid": False, "format": ".6~r", "labelOverlap": True}
    x = {"field": "x", "type": "quantitative", "title": price, "axis": axis}
    x["scale"] = {"domain": [left, right], "nice": False}
    layers = _layers(rows, "y", {"domain": [bottom, top], "nice": False}, {"x": x})
    layers += labelled(pixels, named)
    return {
        "title": {
            "text": tr("Worth against {price}", price=price),
            "subtitle": tr("95% intervals. Outliers are named"),
        },
        "width": WIDTH,
        "height": HEIGHT,
        "data": data(points),
        "layer": layers,
    }


def labelled(pixels: Mapping[str, tuple[float, float]], named: Sequence[str]) -> list[Spec]:
    """The layers that name some dots."""
    sides = {"x": "left", "y": "top"}
    place = {
        axis: {"field": at, "scale": None, "type": "quantitative"} for axis, at in sides.items()
    }
    mark = {"type": "text", "align": "left", "baseline": "middle", "fontSize": 11}
    layer = {"data": data(_labels(pixels, named)), "encoding": {**place, "text": {"field": "id"}}}
    inks = {"stroke": "white", "strokeWidth": 3, "opacity": 0.85}, {"color": INK}
    return [{**layer, "mark": {**mark, **ink}} for ink in inks]


def side_by_side(rows: Rows, gap: float) -> list[tuple[Mapping[str, Any], float]]:
    """Each row, and where it stands among those of its price."""
    by_price = defaultdict(list)
    for row in rows:
        by_price[row["price"]].append(row)
    points = []
    for price, alike in by_price.items():
        step = min(0.12, 0.6 / len(alike)) * gap
        for at, row in enumerate(alike):
            points.append((row, price + (at - (len(alike) - 1) / 2) * step))
    return points


def _labels(pixels: Mapping[str, tuple[float, float]], named: Sequence[str]) -> Rows:
    """Each beside its dot, on a side where it hides no other dot or label, if there is one."""
    dots = [(x - 4, y - 4, x + 4, y + 4) for x, y in pixels.values()]
    boxes, labels = list[tuple[float, ...]](), []
    for name in (each for each in named if each in pixels):
        (x, y), text = pixels[name], name if len(name) <= 24 else f"{name[:23]}…"
        width = LETTER * len(text)
        spots = [(left, y + down) for down in (0, -9, 9) for left in (x + 8, x - 8 - width)]
        spans = [(a, b - LINE / 2, a + width, b + LINE / 2) for a, b in spots]
        free = [s for s in spans if s[0] >= 0 and s[2] <= WIDTH + 30 and not _touches(s, boxes)]
        if free:
            boxes.append(box := min(free, key=lambda span: _touches(span, dots)))
            labels.append({"id": text, "left": box[0], "top": box[1] + LINE / 2})
    return labels


def _touches(box: Sequence[float], others: Sequence[Sequence[float]]) -> int:
    left, top, right, bottom = box
    return sum(left < r and lt < right and top < b and t < bottom for lt, t, r, b in others)
