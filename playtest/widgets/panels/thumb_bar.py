"""The board's prompt and buttons as parts of the page. A narrow one shows them, at a size for
thumbs. On a wide one the prompt is for a screen reader."""

from __future__ import annotations

from functools import partial
from html import escape

from ..parts import bare as w
from ..parts.common import mark, row, styled
from .panel import Panel
from .table import TablePanel

MOST_BUTTONS = 8  # the list of moves has any others


class ThumbBar(Panel):
    def __init__(self, table: TablePanel) -> None:
        super().__init__(table.model)
        self._table = table
        self._prompt = styled(w.HTML(), "said", "prompt")
        self.widget = styled(row(self._prompt), "thumbs")

    def _play(self, at: int) -> None:
        for target in self._table.selection.buttons()[at : at + 1]:  # it may have just gone
            self._table.play(target.move)

    def refresh(self) -> None:
        is_narrow = self.session.screen.width is not None
        targets = self._table.selection.buttons()[:MOST_BUTTONS] if is_narrow else []
        self._prompt.value = escape(self._table.prompt())
        for at in range(len(self.widget.children) - 1, len(targets)):
            self.widget.children += (self.button("", "", partial(self._play, at)),)
        for at, button in enumerate(self.widget.children[1:]):
            mark(button, "hidden", at >= len(targets))
            button.description = targets[at].label if at < len(targets) else ""
