"""Errors, messages, and the offer of a new match."""

from html import escape

import ipywidgets as w

from ...core.language import tr
from ..model.commands import Message
from ..model.model import Model
from ..parts.common import mark, row, styled
from .panel import Panel


class MessagePanel(Panel):
    def __init__(self, model: Model, has_table: bool) -> None:
        super().__init__(model)
        self._has_table = has_table
        self._text, self._why = w.HTML(), w.HTML()
        self._message = styled(
            row(self._text, self.button(tr("Dismiss"), "", lambda: None)), "notice"
        )
        start = self.button(
            tr("New match with these rules"),
            tr("The match on the table is kept, under Match"),
            lambda: model.new_match(model.session.match.seed),
        )
        self._offer = styled(row(self._why, start), "notice")
        self.widget = w.VBox([self._message, self._offer])

    def refresh(self) -> None:
        message, waiting = self.model.message, self.session.deferred
        mark(self._message, "hidden", message is None)
        mark(self._offer, "hidden", not (waiting and self._has_table))
        mark(self._message, "error", bool(message and message.error))
        self._text.value = _html(message) if message else ""
        self._why.value = bool(waiting) * tr(
            "Only set-up can change <b>{names}</b>. "
            "The curves have the change; the match on the table does not.",
            names=escape(", ".join(waiting)),
        )


def _html(message: Message) -> str:
    text = escape(message.text).replace("\n", "<br>") + message.html
    if message.code:
        text += f" <code>{escape(message.code)}</code>"
    if message.details:
        text += f"<details><summary>Details</summary><pre>{escape(message.details)}</pre></details>"
    return f'<div role="{"alert" if message.error else "status"}">{text}</div>'
