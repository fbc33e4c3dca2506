"""A picture of the Workbench that stays in the saved notebook, where widgets do not.

It is an output of its own, which the style sheet hides for as long as the widgets are alive.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..analysis.chart import Chart
from ..draw.svg import still
from .model.model import Model
from .model.runs import Simulation
from .scheduler import LOCK, Later
from .transport import Transport

IDLE_SECONDS = 1.5  # drawing charts as SVG holds up clicks, so it waits for a pause


class Still:
    def __init__(self, model: Model, simulation: Simulation, transport: Transport) -> None:
        self._model, self._simulation, self._transport = model, simulation, transport
        self._handles: list[Any] = []
        self._shown: object = None
        self._chart: tuple[object, Chart] | None = None
        self.taker = Later("still", model.fail)

    def display(self) -> None:
        from IPython.display import display

        with LOCK:
            self._handles.append(display(self._bundle(None), raw=True, display_id=True))
            self._shown = None
            self.refresh()

    def refresh(self) -> None:
        shown = self._model.match._now, self._simulation.shown()
        if self._handles and shown != self._shown:
            self._shown = shown
            self.taker.ask(self._take, IDLE_SECONDS)

    def _take(self, stopped: Callable[[], bool]) -> None:
        with LOCK:
            shown = results, baseline = self._simulation.shown()
        if results and (self._chart is None or self._chart[0] != shown):
            self._chart = shown, results.plot(baseline=baseline)
        picture = self._chart[1]._repr_html_() if results and self._chart else None
        with LOCK:
            if not stopped():
                for handle in filter(None, self._handles):
                    handle.update(self._bundle(picture), raw=True)

    def _bundle(self, charts: str | None) -> dict[str, str]:
        match = self._model.match
        try:
            board = match._svg(self._transport.viewer())
        except Exception:  # the table panel already shows this error
            return {"text/plain": repr(match)}
        html = still(board, repr(match)[1:-1]) + (f"<br>{charts}" if charts else "")
        return {"text/plain": repr(match), "image/svg+xml": board, "text/html": html}
