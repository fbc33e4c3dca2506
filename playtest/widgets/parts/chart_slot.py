"""A place for a live chart."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import ipywidgets as w

from ...analysis.charts.spec import Spec, whole_spec
from .common import mark, styled
from .live_chart import live_chart


class ChartSlot:
    """One chart. It is dimmed from the moment that its subject changes until it is redrawn."""

    def __init__(self, look: str, lock: AbstractContextManager[Any], at_once: bool = False) -> None:
        self._lock = lock
        # The first chart is slow to make, but Voilà would miss one made while its page loads.
        self.chart: Any = live_chart() if at_once else None
        self.widget = styled(w.Box([self.chart] * at_once), "chart", look)
        self.subject: object = None  # the rules and choices that it must be about
        self.wanted: object = None  # exactly what it should show
        self.drawn: object = None
        self.make: Callable[[], Spec] | None = None

    def want(self, subject: object, wanted: object, make: Callable[[], Spec] | None) -> bool:
        """Whether there is something new to draw."""
        if subject != self.subject:
            mark(self.widget, "stale", True)
            self.subject, self.drawn, self.wanted = subject, None, None
        changed = wanted != self.wanted and make is not None
        self.wanted, self.make = wanted, make
        return changed

    def draw(self) -> None:
        with self._lock:
            subject, wanted, make = self.subject, self.wanted, self.make
        if make is None or wanted == self.drawn:
            return
        spec, chart = whole_spec(make()), self.chart or live_chart()
        with self._lock:
            self.chart, self.widget.children = chart, [chart]
            if subject == self.subject:
                chart.spec, self.drawn = spec, wanted
                mark(self.widget, "stale", False)
