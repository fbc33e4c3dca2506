"""Errors and messages, a file that is still broken, and the offers of another match."""

from html import escape

import ipywidgets as w

from ...core.language import tr
from ...session.naming import setting_label
from ..model.commands import Message
from ..model.model import Model
from ..model.recovery import Recovery
from ..model.watching import Watching
from ..parts.common import mark, row, styled
from .panel import Panel


class MessagePanel(Panel):
    def __init__(
        self, model: Model, watching: Watching, recovery: Recovery, has_table: bool
    ) -> None:
        super().__init__(model)
        self._watching, self._recovery, self._has_table = watching, recovery, has_table
        self._text, self._why, self._trouble = w.HTML(), w.HTML(), w.HTML()
        self._message = styled(
            row(self._text, self.button(tr("Dismiss"), "", lambda: None)), "notice"
        )
        start = self.button(
            tr("New match with these rules"),
            tr("The match on the table is kept, under Match"),
            lambda: model.new_match(model.session.match.seed),
        )
        self._offer = styled(row(self._why, start), "notice")
        self._broken = styled(row(self._trouble), "notice", "error")
        earlier = row(
            w.HTML(tr("A match was in progress when this cell last ran.")),
            self.button(tr("Take it up"), "", recovery.take_up),
            self.button(tr("Forget it"), "", recovery.forget),
        )
        self._earlier = styled(earlier, "notice")
        notices = [self._message, self._broken, self._offer, self._earlier]
        self.widget = styled(w.VBox(notices), "notices")

    def refresh(self) -> None:
        message, waiting, trouble = (
            self.model.message,
            self.session.deferred,
            self._watching.trouble,
        )
        mark(self._message, "hidden", message is None)
        mark(self._message, "error", bool(message and message.error))
        self._text.value = _html(message) if message else ""
        is_said = message is not None and message.text == trouble
        mark(self._broken, "hidden", not trouble or is_said)
        self._trouble.value = "" if is_said else escape(trouble).replace("\n", "<br>")
        mark(self._earlier, "hidden", not (self._recovery.is_offered and self._has_table))
        mark(self._offer, "hidden", not (waiting and self._has_table))
        self._why.value = bool(waiting) * tr(
            "Only set-up can change <b>{names}</b>. "
            "The curves have the change; the match on the table does not.",
            names=escape(", ".join(setting_label(self.model.game, name) for name in waiting)),
        )


def _html(message: Message) -> str:
    text = escape(message.text).replace("\n", "<br>") + message.html
    if message.code:
        text += f" <code>{escape(message.code)}</code>"
    if message.details:
        details = f"<summary>{tr('Details')}</summary><pre>{escape(message.details)}</pre>"
        text += f"<details>{details}</details>"
    return f'<div role="{"alert" if message.error else "status"}">{text}</div>'
