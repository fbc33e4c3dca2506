"""What has happened, in sentences, the latest first."""

from html import escape

import ipywidgets as w

from ...core.language import tr
from ...core.scene import seat_colour
from ..model.model import Model
from ..transport import Transport
from .panel import Panel, styled

SHOWN = 120  # moves; the timeline reaches the earlier ones


class LogPanel(Panel):
    def __init__(self, model: Model, transport: Transport) -> None:
        super().__init__(model)
        self._transport = transport
        self._shown: object = None
        self._text = styled(w.HTML(), "log")
        self.widget = styled(w.VBox([styled(w.VBox([self._text]), "scroll")]), "page")

    def refresh(self) -> None:
        match, viewer = self.model.match, self._transport.viewer()
        if (match._now, viewer) == self._shown:
            return
        self._shown = match._now, viewer
        steps, lines, round = match._past()[1:], [], None
        for step in reversed(steps[-SHOWN:]):
            before = match._timeline.steps[step.parent].table
            if before.round != round:
                round = before.round
                heading = tr("Round {n}" if round else "Set-up", n=round)
                lines.append(f'<div class="pt-heading">{heading}</div>')
            said = " ".join(escape(str(event)) for event in step.events if event.is_for(viewer))
            if step.forced:
                said += f" <i>{tr('(forced)')}</i>"
            if step.move is None:
                lines.append(f'<p class="pt-retune">{said}</p>')
            elif said:
                lines.append(f'<p style="border-color:{seat_colour(before.seat)}">{said}</p>')
        if len(steps) > SHOWN:
            lines.append(f"<p>{tr('Go back along the timeline to read further.')}</p>")
        self._text.value = "".join(lines) or f"<p>{tr('Nothing has happened yet.')}</p>"
