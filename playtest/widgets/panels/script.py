"""The caption of a script, and the buttons that go through it."""

from html import escape

from ...core.language import tr
from ..model.model import Model
from ..model.script import Script
from ..parts import bare as w
from ..parts.common import row, styled
from .panel import Panel


class ScriptPanel(Panel):
    def __init__(self, model: Model, script: Script) -> None:
        super().__init__(model)
        self._script = script
        self._caption = styled(w.HTML(), "caption")
        self._back = self.button("‹ " + tr("Back"), "", lambda: self._step(-1))
        self._next = self.button(tr("Next") + " ›", "", lambda: self._step(1))
        self._count = w.Label()
        again = self.button(tr("New game"), tr("From the start, with other dice"), script.new_game)
        buttons = row(self._count, self._back, self._next, again)
        self.widget = styled(row(self._caption, buttons), "script")

    def _step(self, by: int) -> None:
        self._script.go(max(0, min(len(self._script.cues) - 1, self._script.at + by)))

    def refresh(self) -> None:
        at, cues = self._script.at, self._script.cues
        caption = self.session.names.in_a_caption(str(cues[at].caption))
        if not self._script.is_on_the_table:
            caption = tr("This game is yours. The arrows go back to the demonstration.")
        self._caption.value = f'<div role="status">{escape(caption)}</div>'
        self._count.value = f"{at + 1} / {len(cues)}"
        self._back.disabled, self._next.disabled = at == 0, at == len(cues) - 1
