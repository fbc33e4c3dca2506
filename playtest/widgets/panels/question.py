"""The reply to "Sweep", "Who wins from here?" or "Its strategy"."""

from __future__ import annotations

from html import escape

from ...core.language import tr
from ..model.model import Model
from ..model.questions import Questions
from ..parts import bare as w
from ..parts.chart_slot import ChartSlot
from ..parts.common import mark, row, styled
from ..scheduler import Scheduler
from .examples import Examples
from .panel import Panel


class QuestionPanel(Panel):
    def __init__(self, model: Model, questions: Questions, has_table: bool) -> None:
        super().__init__(model)
        self._questions = questions
        self.drawer = Scheduler("reply", model.fail)
        self._words, self._slot = styled(w.HTML(), "said"), ChartSlot("own", model)
        self._examples = Examples(model)
        self.spare = self._examples.widget
        close = self.button(tr("Close"), "", questions.close)
        bar = styled(row(self._words, *[self._examples.widget] * has_table, close), "choices")
        self.widget = styled(w.VBox([bar, self._slot.widget]), "reply", "hidden")

    def refresh(self) -> None:
        reply = self._questions.reply
        mark(self.widget, "hidden", reply is None)
        if reply is None:
            return
        spec = reply.spec
        outdated = " " + tr("The rules or the table have changed since.") * (not reply.subject())
        self._words.value = f"{escape(reply.words)}<b>{outdated}</b>"
        mark(self._slot.widget, "hidden", spec is None)
        mark(self._examples.widget, "hidden", not reply.examples)
        if self._slot.want(reply, reply, None if spec is None else lambda: spec):
            self._examples.offer(reply.examples)
            self.drawer.ask(lambda stopped: self._slot.draw())
