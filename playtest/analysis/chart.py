"""A chart, described once in Vega-Lite for the Workbench, saved notebooks and Altair."""

from __future__ import annotations

import os
from copy import deepcopy
from functools import cached_property
from math import isfinite
from typing import Any

from ..core.language import figures
from ..draw.pictures import save_picture
from ..draw.svg import FONT, still

Spec = dict[str, Any]

INK, GREY = "#2b2622", "#6f6f6f"
_CONFIG = {
    "background": "#ffffff",
    "font": FONT,
    "padding": 6,
    "view": {"stroke": None},
    "title": {"anchor": "start", "fontSize": 12, "color": INK, "subtitleColor": GREY},
    "axis": {"titleFontWeight": "normal", "titleColor": GREY, "gridColor": "#ececec"},
    "legend": {"titleFontWeight": "normal", "titleColor": GREY, "offset": 8},
    "concat": {"spacing": 22},
}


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


class Chart:
    """Shows as SVG in a notebook, with no network and no kernel."""

    def __init__(self, spec: Spec, caption: str) -> None:
        self._spec = whole_spec(spec)
        self._caption = caption

    def to_dict(self) -> Spec:
        """The Vega-Lite description."""
        return deepcopy(self._spec)

    def to_altair(self) -> Any:
        """An Altair chart, to restyle, combine or save."""
        import altair

        return altair.Chart.from_dict(self.to_dict())

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as `.svg` or `.png`."""
        save_picture(self._svg, path, overwrite)

    @cached_property
    def _svg(self) -> str:
        import vl_convert

        return vl_convert.vegalite_to_svg(self._spec)

    def __repr__(self) -> str:
        return f"<Chart: {self._caption}>"

    def _repr_svg_(self) -> str:
        return self._svg

    def _repr_html_(self) -> str:
        return still(self._svg, self._caption)
