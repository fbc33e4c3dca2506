"""The chart of a price list. A row has `id`, `price`, `fair`, `low`, `high` and `verdict`."""

from __future__ import annotations

from ...core.language import tr
from .appraisal_charts import HEIGHT, WIDTH, Rows, labelled, side_by_side
from .spec import GREY, Spec, data, tip

LOOKS = {
    "bargain": ("#d55e00", "triangle-up"),
    "near fair": ("#009e73", "circle"),
    "overpriced": ("#0072b2", "triangle-down"),
}
MOST_NAMED = 6  # at each end


def fair_against_price(rows: Rows, price: str) -> Spec:
    """`rows` has the best bargain first. One that is priced fairly lies on the dotted line."""
    prices = sorted({row["price"] for row in rows}) or [0]
    gap = max(1, prices[-1] - prices[0]) / max(4, len(prices) - 1)
    left, right = prices[0] - 0.6 * gap, prices[-1] + 0.9 * gap
    fairs = [left, right, *(row["fair"] for row in rows)]
    room = 0.12 * (max(fairs) - min(fairs))
    bottom, top = min(fairs) - room, max(fairs) + room
    points = [
        {**row, "x": x, "low": max(bottom, row["low"]), "high": min(top, row["high"])}
        | {"verdict": tr(row["verdict"])}
        for row, x in side_by_side(rows, gap / 2)
    ]
    number: Spec = {"type": "quantitative"}
    x = {**number, "field": "x", "title": price, "scale": {"domain": [left, right], "nice": False}}
    x["axis"] = {"values": prices, "grid": False, "format": ".6~r", "labelOverlap": True}
    y = {**number, "field": "fair", "title": tr("fair price")}
    y["scale"] = {"domain": [bottom, top], "nice": False}
    by_verdict = {"field": "verdict", "title": None, "legend": {"orient": "bottom"}}
    colour, shape = (
        {**by_verdict, "scale": {"domain": [*map(tr, LOOKS)], "range": list(looks)}}
        for looks in zip(*LOOKS.values(), strict=True)
    )
    tips = [tip("id"), tip("price"), *(tip(name, format=".1f") for name in ("fair", "low", "high"))]
    layers = [
        {
            "data": data([{"x": each, "fair": each} for each in (left, right)]),
            "mark": {"type": "line", "strokeDash": [2, 3], "color": GREY, "strokeWidth": 1},
            "encoding": {"x": x, "y": y},
        },
        {
            "mark": {"type": "rule", "opacity": 0.4},
            "encoding": {
                "x": x,
                "y": {**y, "field": "low"},
                "y2": {"field": "high"},
                "color": colour,
            },
        },
        {
            "mark": {"type": "point", "filled": True, "size": 60, "opacity": 1},
            "encoding": {"x": x, "y": y, "color": colour, "shape": shape, "tooltip": tips},
        },
    ]
    pixels = {
        each["id"]: (
            WIDTH * (each["x"] - left) / (right - left),
            HEIGHT * (top - each["fair"]) / (top - bottom),
        )
        for each in points
    }
    ends = [*rows[:MOST_NAMED], *reversed(rows[-MOST_NAMED:])]
    named = list(dict.fromkeys(row["id"] for row in ends if row["verdict"] != "near fair"))
    return {
        "title": {
            "text": tr("What each is worth, against what it costs"),
            "subtitle": tr("Rows above the line are bargains"),
        },
        "width": WIDTH,
        "height": HEIGHT,
        "data": data(points),
        "layer": [*layers, *labelled(pixels, named)],
    }
