"""The buttons and the timeline under the board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ...core.language import tr, translatable
from ...session.naming import bot_label
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import row, styled
from .panel import Panel

UNITS = {"move": translatable("Move"), "turn": translatable("Turn"), "round": translatable("Round")}


class TransportPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        transport = self.session.transport
        plays_on = tr(
            "At the end of the line bots play on, and {bot} plays for a person.",
            bot=bot_label(self.session.seating.best.name),
        )
        self._back = [
            self._step(f"‹ {tr(UNITS[unit])}", tr("Go back"), partial(transport.back, unit))
            for unit in reversed(UNITS)
        ]
        self._forward = [
            self._step(f"{tr(UNITS[unit])} ›", plays_on, partial(transport.forward, unit))
            for unit in UNITS
        ]
        self._auto = styled(self.button(tr("Autoplay"), plays_on, self._toggle), "auto")
        timeline = w.IntSlider(max=0, readout=False, tooltip=tr("Timeline"))
        self._timeline = styled(timeline, "timeline")
        self.watch(self._timeline, lambda move: model.travel(partial(transport.goto, move)))
        self._where = styled(w.Label(), "where")
        buttons = *self._back, self._auto, *self._forward
        self.widget = styled(row(*buttons, self._timeline, self._where), "transport")

    def _step(self, label: str, tooltip: str, go: Callable[[], None]) -> Any:
        return self.button(label, tooltip, partial(self.model.travel, go))

    def _toggle(self) -> None:
        (
            self.session.transport.stop
            if self.session.transport.autoplaying
            else self.session.transport.autoplay
        )()

    def refresh(self) -> None:
        view, transport = self.model.view, self.session.transport
        last = view.last_move_number
        # In two messages: given both at once, the browser clips the value to the old range.
        self._timeline.max = max(1, last)  # its range cannot be empty
        self._timeline.value = view.move_number
        self._timeline.disabled = not last
        self._where.value = f"{view.move_number} / {last}"
        self._auto.description = tr("Pause" if transport.autoplaying else "Autoplay")
        for button in self._back:
            button.disabled = not transport.can_go_back
        for button in self._forward:
            button.disabled = transport.hurrying or not transport.can_go_on
        self._auto.disabled = not transport.can_go_on
