"""What all the Vega-Lite descriptions share."""

from math import isfinite
from typing import Any

from ...core.language import figures, tr, translatable
from ...draw.svg import FONT

Spec = dict[str, Any]

INK, GREY = "#2b2622", "#6f6f6f"
NOW = "#d9560b"  # the rules in question, as against the grey baseline. No seat has this colour.
SMALLEST = 11  # px, of any text
_GUIDE = {"titleFontWeight": "normal", "titleColor": GREY, "labelFontSize": SMALLEST}
_HEADINGS = {
    "value": translatable("value"),
    "low": translatable("from"),
    "high": translatable("to"),
    "count": translatable("games"),
    "end": translatable("ending"),
    "label": translatable("name"),
    "id": translatable("name"),
    "group": translatable("group"),
    "source": translatable("source"),
}
_CONFIG = {
    "background": "#ffffff",
    "font": FONT,
    "padding": 6,
    "view": {"stroke": None},
    "title": {"anchor": "start", "fontSize": 12, "color": INK, "subtitleColor": GREY},
    "axis": {**_GUIDE, "gridColor": "#ececec", "labelSeparation": 5},
    "axisX": {"labelOverlap": "greedy"},
    "legend": {**_GUIDE, "offset": 8},
    "concat": {"spacing": 22},
}


def tip(field: str, **more: Any) -> Spec:
    """A line of what a pointer is shown. Vega would head it with the field's own name."""
    return {"field": field, "title": tr(_HEADINGS.get(field, field)), **more}


def data(rows: Any) -> Spec:
    """Inline data. JSON has no NaN, and four decimals are more than a chart can show."""

    def plain(value: Any) -> Any:
        if isinstance(value, float):
            return round(value, 4) if isfinite(value) else None
        return value

    return {"values": [{key: plain(value) for key, value in row.items()} for row in rows]}


def whole_spec(spec: Spec) -> Spec:
    number = {"decimal": figures("."), "thousands": figures(","), "percent": figures("%")}
    config = {**_CONFIG, "locale": {"number": {**number, "grouping": [3], "currency": ["", ""]}}}
    return {"$schema": "https://vega.github.io/schema/vega-lite/v6.json", "config": config, **spec}
