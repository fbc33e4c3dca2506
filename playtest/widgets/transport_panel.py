"""The buttons and the timeline under the board."""

from functools import partial

import ipywidgets as w

from .model import Model
from .panel import Panel, row, styled
from .transport import STAND_IN, Transport

UNITS = ("move", "turn", "round")


class TransportPanel(Panel):
    def __init__(self, model: Model, transport: Transport) -> None:
        super().__init__(model)
        self._transport = transport
        plays_on = f"At the end of the line bots play on, and {STAND_IN} plays for a person."
        self._back = [
            self.button(f"‹ {unit.title()}", f"Back a {unit}", partial(transport.back, unit))
            for unit in reversed(UNITS)
        ]
        self._forward = [
            self.button(
                f"{unit.title()} ›", f"On a {unit}. {plays_on}", partial(transport.forward, unit)
            )
            for unit in UNITS
        ]
        self._auto = styled(
            self.button("Autoplay", f"Play on to the end. {plays_on}", self._toggle), "auto"
        )
        self._timeline = styled(w.IntSlider(max=0, readout=False, tooltip="Timeline"), "timeline")
        self.watch(self._timeline, transport.scrub)
        self._where = styled(w.Label(), "where")
        self.widget = row(*self._back, self._auto, *self._forward, self._timeline, self._where)

    def _toggle(self) -> None:
        (self._transport.stop if self._transport.autoplaying else self._transport.autoplay)()

    def refresh(self) -> None:
        match, transport = self.model.match, self._transport
        timeline = match._timeline
        last = timeline.steps[timeline.line()[-1]].table.played
        # In two messages: given both at once, the browser clips the value to the old range.
        self._timeline.max = max(1, last)  # its range cannot be empty
        self._timeline.value = match.move_number
        self._timeline.disabled = not last
        self._where.value = f"{match.move_number} / {last}"
        self._auto.description = "Pause" if transport.autoplaying else "Autoplay"
        for button in self._back:
            button.disabled = not timeline.at
        for button in (*self._forward, self._auto):
            button.disabled = not transport.can_go_on
