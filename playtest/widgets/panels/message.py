"""Errors, messages, and the offer of a new match."""

from html import escape

import ipywidgets as w

from ...core.language import tr
from ..model.model import Model, Notice
from ..transport import Transport
from .panel import Panel, mark, row, styled


class NoticePanel(Panel):
    def __init__(self, model: Model, transport: Transport, has_table: bool) -> None:
        super().__init__(model)
        self._has_table = has_table
        self._text, self._why = w.HTML(), w.HTML()
        self._notice = styled(
            row(self._text, self.button(tr("Dismiss"), "", lambda: None)), "notice"
        )
        start = self.button(
            tr("New match with these rules"),
            tr("The match on the table is kept, under Match"),
            lambda: transport.new_match(model.match.seed),
        )
        self._offer = styled(row(self._why, start), "notice")
        self.widget = w.VBox([self._notice, self._offer])

    def refresh(self) -> None:
        notice, waiting = self.model.notice, self.model.waiting
        mark(self._notice, "hidden", notice is None)
        mark(self._offer, "hidden", not (waiting and self._has_table))
        mark(self._notice, "error", bool(notice and notice.error))
        self._text.value = _html(notice) if notice else ""
        self._why.value = bool(waiting) * tr(
            "Only set-up can change <b>{names}</b>. "
            "The curves have the change; the match on the table does not.",
            names=escape(", ".join(waiting)),
        )


def _html(notice: Notice) -> str:
    text = escape(notice.text).replace("\n", "<br>") + notice.html
    if notice.code:
        text += f" <code>{escape(notice.code)}</code>"
    if notice.details:
        text += f"<details><summary>Details</summary><pre>{escape(notice.details)}</pre></details>"
    return f'<div role="{"alert" if notice.error else "status"}">{text}</div>'
