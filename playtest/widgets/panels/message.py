"""Errors and messages, a file that is still broken, and the offer of a new match."""

from html import escape

from ...core.language import tr
from ...session.naming import setting_label
from ..model.commands import Message
from ..model.model import Model
from ..model.watching import Watching
from ..parts import bare as w
from ..parts.common import mark, row, styled
from .panel import Panel


class MessagePanel(Panel):
    def __init__(self, model: Model, watching: Watching, has_table: bool) -> None:
        super().__init__(model)
        self._watching, self._has_table = watching, has_table
        self._text, self._why, self._trouble = w.HTML(), w.HTML(), w.HTML()
        self._message = styled(
            row(self._text, self.button(tr("Dismiss"), "", lambda: None)), "notice", "message"
        )
        start = self.button(
            tr("New match with these rules"),
            tr("The match on the table is kept, under Match"),
            lambda: model.new_match(model.session.match.seed),
        )
        self._offer = styled(row(self._why, start), "notice")
        self._broken = styled(row(self._trouble), "notice", "error")
        self.widget = styled(w.VBox([self._message, self._broken, self._offer]), "notices")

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
