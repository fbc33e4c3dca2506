"""Text with buttons after it, as one widget. Each of dozens of parameters has two."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from . import bare


class InlineButton(bare.Button):
    """Code presses it like any other, but the page has no model of it."""

    def __init__(self, look: str, **traits: str) -> None:
        super().__init__(**traits)
        self.look = look

    def open(self) -> None:
        pass


class TextWithButtons(bare.HTML):
    """`page.js` tells it which of its buttons has been pressed."""

    def __init__(self, html: str, buttons: Sequence[InlineButton]) -> None:
        super().__init__()
        self.children = buttons
        self.value = f"<div>{html}</div>" + "".join(
            f'<button class="jupyter-button pt-{each.look}" data-widget="{self.model_id}" '
            f'value="{at}" title="{escape(each.tooltip)}" aria-label="{escape(each.tooltip)}">'
            f"{escape(each.description)}</button>"
            for at, each in enumerate(buttons)
        )
        self.on_msg(lambda _, message, buffers: buttons[int(message["pressed"])].click())
