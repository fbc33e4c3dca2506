"""An appraisal as it goes on: a progress bar, and in a notebook the table so far."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from ...core.language import tr, trn
from ...running.deadline import current
from ...running.limits import limits_here
from ...running.runner import progress_bar
from .answer import Appraisal
from .procedure import Procedure
from .words import html_of, rows_of


class Live:
    """`times` is how many appraisals the whole call is expected to take."""

    def __init__(
        self, progress: bool | None, watch: Callable[[Appraisal], object] | None, times: float = 1
    ) -> None:
        self._progress, self._watch, self._times = progress, watch, times
        self._seconds = current().seconds
        self._bar: Any = None
        self._table: Any = None
        self.latest: Procedure | None = None

    def tell(self, procedure: Procedure) -> None:
        if self.latest is None:
            self._seconds = min(self._seconds, self._times * procedure.seconds)
            self._open(len(procedure.trials))
        self.latest = procedure
        if self._bar is not None:
            self._bar.n = len(procedure.trials) - procedure.in_doubt
            self._bar.set_description_str(f"{tr(procedure.stage).capitalize()} ")
        if self._table is not None:
            self._table.value = html_of(rows_of(Appraisal(procedure).table))
        if self._watch is not None:
            self._watch(Appraisal(procedure))

    def _open(self, rows: int) -> None:
        self._bar = progress_bar(rows, "row", self._progress, limits_here())
        if self._bar is not None:
            self._bar.bar_format = "{l_bar}{bar}| {elapsed}, " + about(self._seconds)
        if self._bar is not None and "ipykernel" in sys.modules:
            import ipywidgets
            from IPython.core.getipython import get_ipython
            from IPython.display import display

            if not hasattr(get_ipython(), "kernel"):
                return
            self._table = ipywidgets.HTML()
            self._table.add_class("jp-RenderedHTMLCommon")
            self._shown = display(self._table, display_id=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
        if self._table is not None:
            self._shown.update({"text/plain": ""}, raw=True)
            self._table.close()


def about(seconds: float) -> str:
    if seconds < 50:
        return tr("under a minute in all")
    return trn("about {n} minute in all", "about {n} minutes in all", round(seconds / 60))
