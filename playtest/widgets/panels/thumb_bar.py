"""The board's prompt and buttons again, at a size for thumbs. Only a narrow page has them."""

from __future__ import annotations

from functools import partial
from html import escape

import ipywidgets as w

from ..parts.common import mark, row, styled
from .panel import Panel
from .table import TablePanel

MOST_BUTTONS = 8  # the list of moves has any others


class ThumbBar(Panel):
    def __init__(self, table: TablePanel) -> None:
        super().__init__(table.model)
        self._table, self.is_wanted = table, False
        self._prompt = styled(w.HTML(), "said")
        self.widget = styled(row(self._prompt), "thumbs", "hidden")

    def _play(self, at: int) -> None:
        for target in self._table.selection.buttons()[at : at + 1]:  # it may have just gone
            self._table.play(target.move)

    def refresh(self) -> None:
        mark(self.widget, "hidden", not self.is_wanted)
        if not self.is_wanted:
            return
        if len(self.widget.children) == 1:
            buttons = [self.button("", "", partial(self._play, at)) for at in range(MOST_BUTTONS)]
            self.widget.children = [self._prompt, *buttons]
        targets = self._table.selection.buttons()
        self._prompt.value = escape(self._table.prompt())
        for at, button in enumerate(self.widget.children[1:]):
            mark(button, "hidden", at >= len(targets))
            button.description = targets[at].label if at < len(targets) else ""
