"""A place for a live chart."""

from __future__ import annotations

from collections.abc import Callable

from ...analysis.charts.spec import Spec, whole_spec
from ...session.naming import Names
from ..model.model import Model
from . import bare as w
from .common import mark, styled
from .live_chart import LiveChart


class ChartSlot:
    """One chart. It is dimmed from the moment that its subject changes until it is redrawn."""

    def __init__(self, look: str, model: Model) -> None:
        self._model, self._lock, self.chart = model, model.lock, LiveChart()
        self.widget = styled(w.Box([self.chart]), "chart", look)
        self.subject: object = None  # the rules and choices that it must be about
        self.wanted: object = None  # exactly what it should show
        self.drawn: object = None
        self.make: Callable[[], Spec] | None = None
        self._clearings = 0

    def want(self, subject: object, wanted: object, make: Callable[[], Spec] | None) -> bool:
        """Whether there is something new to draw."""
        if subject != self.subject:
            mark(self.widget, "stale", True)
            self.subject, self.drawn, self.wanted = subject, None, None
        changed = wanted != self.wanted and make is not None
        self.wanted, self.make = wanted, make
        return changed

    def clear(self) -> None:
        """At once, since what it has is not for the next viewer."""
        self.chart.spec = self.drawn = None
        self._clearings += 1

    def draw(self) -> None:
        with self._lock:
            subject, wanted, make = self.subject, self.wanted, self.make
            clearings = self._clearings
            names = Names(max(self._model.game.seats, self._model.session.names.seats))
        if make is None or wanted == self.drawn:
            return
        with names.in_use():
            spec = whole_spec(make())
        with self._lock:
            if subject == self.subject and clearings == self._clearings:
                self.chart.spec, self.drawn = spec, wanted
                mark(self.widget, "stale", False)
