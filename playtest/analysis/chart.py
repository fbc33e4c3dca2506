"""A chart, described once in Vega-Lite for the Workbench, saved notebooks and Altair."""

from __future__ import annotations

import os
from copy import deepcopy
from functools import cached_property
from typing import Any

from ..core.errors import PlaytestError
from ..draw.pictures import save_picture
from ..draw.svg import svg_as_html
from ..draw.vega import chart_svg, svg_of_words
from .charts.spec import Spec, whole_spec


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
        return chart_svg(self._spec)

    @cached_property
    def _shown(self) -> str:
        """A chart that cannot be drawn must not take with it the report that it is in."""
        try:
            return self._svg
        except PlaytestError as error:
            return svg_of_words(str(error))

    def __repr__(self) -> str:
        return f"<Chart: {self._caption}>"

    def _repr_svg_(self) -> str:
        return self._shown

    def _repr_html_(self) -> str:
        return svg_as_html(self._shown, self._caption)
