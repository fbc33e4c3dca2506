"""The end of a match: who won, and where the points came from."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from ...core.language import figures, tr
from ...core.scene import seat_colour
from ...session.outcome import Outcome
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import mark, styled
from .panel import Panel


class OutcomePanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self.widget = styled(w.HTML(), "figures", "outcome", "hidden")

    def refresh(self) -> None:
        shown = self.model.view.step, self.session.names
        if shown != self._shown:
            outcome = self.model.frame.outcome
            if outcome and self._shown and not self.widget.value:
                self.model.bring_into_view("outcome")
            self._shown = shown
            mark(self.widget, "hidden", outcome is None)
            self.widget.value = self._html(outcome) if outcome else ""

    def _html(self, outcome: Outcome) -> str:
        names, scores = self.session.names, outcome.scores
        order = [each.seat for each in self.model.frame.standings()]
        heads = "".join(
            f'<th><span style="background:{seat_colour(seat)}">'
            f"{'★ ' * (seat in outcome.winners)}{escape(names.heading(seat))}</span></th>"
            for seat in order
        )

        def line(label: str, points: Sequence[float], sign: str = "+") -> str:
            cells = (figures(f"{points[s]:{sign * bool(points[s])}g}") for s in order)
            return f"<tr><td>{escape(label)}</td>{''.join(f'<td>{c}</td>' for c in cells)}</tr>"

        lines = [line(tr("Score"), scores, "")]
        if outcome.teams:
            labels = "".join(f"<td>{escape(outcome.teams[seat])}</td>" for seat in order)
            lines.insert(0, f"<tr><td>{tr('Team')}</td>{labels}</tr>")
        if outcome.sources:
            lines += [line(tr("at the start"), outcome.start, "")] * any(outcome.start)
            lines += [line(tr(n.replace("_", " ")), each) for n, each in outcome.sources.items()]
            lines += [line(tr("other"), outcome.other)] * any(outcome.other)
        heading = f'<p role="status"><b>{escape(self.model.frame.result)}</b></p>'
        return f"{heading}<table><tr><th></th>{heads}</tr>{''.join(lines)}</table>"
