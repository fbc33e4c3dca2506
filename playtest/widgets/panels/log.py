"""What has happened, in sentences, the latest first."""

from html import escape

from ...core.language import tr
from ...core.scene import seat_colour
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import styled
from .panel import Panel

SHOWN = 120  # moves; the timeline reaches the earlier ones


class LogPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self._text = styled(w.HTML(), "log")
        self.widget = styled(w.VBox([styled(w.VBox([self._text]), "scroll")]), "page")

    def refresh(self) -> None:
        frame = self.model.frame
        if frame.key == self._shown:
            return
        self._shown = frame.key
        if frame.is_covered:
            self._text.value = ""
            return
        entries, lines, round = frame.log(SHOWN + 1), [], None
        for entry in reversed(entries[-SHOWN:]):
            if entry.round != round:
                round = entry.round
                heading = tr("Round {n}" if round else "Set-up", n=round)
                lines.append(f'<div class="pt-heading">{heading}</div>')
            said = escape(" ".join(entry.sentences))
            if entry.forced:
                said += f" <i>{tr('(forced)')}</i>"
            if entry.seat is None:
                lines.append(f'<p class="pt-retune">{said}</p>')
            elif said:
                lines.append(f'<p style="border-color:{seat_colour(entry.seat)}">{said}</p>')
        if len(entries) > SHOWN:
            lines.append(f"<p>{tr('Go back along the timeline to read further.')}</p>")
        self._text.value = "".join(lines) or f"<p>{tr('Nothing has happened yet.')}</p>"
