"""A picture of the Workbench that stays in the saved notebook, where widgets do not.

It is an output of its own, which the style sheet hides for as long as the widgets are alive.
"""

from __future__ import annotations

import uuid
from collections.abc import Callable
from typing import Any

from ..analysis.chart import Chart
from ..draw.svg import svg_as_html
from .model.model import Model
from .scheduler import Scheduler

IDLE_SECONDS = 1.5  # drawing charts as SVG holds up clicks, so it waits for a pause


class Snapshot:
    def __init__(self, model: Model) -> None:
        self._model, self._simulation = model, model.simulation
        self._handles: list[Any] = []
        self._shown: object = None
        self._chart: tuple[object, Chart] | None = None
        self._id, self._pages = uuid.uuid4().hex[:8], 0
        self.style = f".pt-still-{self._id} {{ display: none; }}"
        self.tell_the_page: Callable[[Any], None] = lambda message: None
        self.taker = Scheduler("snapshot", model.fail)

    def display(self) -> None:
        from IPython.display import display

        with self._model.lock:
            options: Any = {"raw": True, "display_id": True, "metadata": self._metadata}
            self._handles.append(display(self._bundle(None), **options))
            self._shown = None
            self.refresh()

    @property
    def _metadata(self) -> dict[str, str]:
        return {"playtest_still": self._id}

    def note_a_page(self) -> None:
        self._pages += 1

    def refresh(self) -> None:
        shown = self._model.view.step, self._model.still_view.seat, self._simulation.shown()
        if self._handles and shown != self._shown:
            self._shown = shown
            self.taker.ask(self._take, IDLE_SECONDS)

    def _take(self, stopped: Callable[[], bool]) -> None:
        with self._model.lock:
            shown = results, baseline = self._simulation.shown()
        if results and (self._chart is None or self._chart[0] != shown):
            self._chart = shown, results.plot(baseline=baseline)
        picture = self._chart[1]._repr_html_() if results and self._chart else None
        with self._model.lock:
            if not stopped():
                bundle = self._bundle(picture)
                for handle in filter(None, self._handles):
                    handle.update(bundle, raw=True, metadata=self._metadata)
                if self._pages > len(self._handles):  # one was reloaded, and hears no updates
                    self.tell_the_page({"still": self._id, "data": bundle})

    def _bundle(self, charts: str | None) -> dict[str, str]:
        view = self._model.still_view
        text = {"text/plain": f"<{view.caption}>"}
        try:
            board = view.svg()
        except Exception:  # the table panel already shows this error
            return text
        html = svg_as_html(board, view.caption) + (f"<br>{charts}" if charts else "")
        html = f'<div class="pt-still-{self._id}">{html}</div>'
        return {**text, "image/svg+xml": board, "text/html": html}
