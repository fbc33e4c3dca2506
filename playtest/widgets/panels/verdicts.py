"""The change from the pinned baseline, with verdicts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from math import isnan

import ipywidgets as w
import pandas as pd

from ...analysis.compare import Comparison, typical_change
from ...analysis.results import Results
from ...analysis.stats import caveats
from ...analysis.stats.metrics import NO_LEADS, STANDARD, Metric
from ...analysis.stats.verdicts import UNTESTED
from ...api.match import Match
from ...api.players import LEARNED
from ...core.language import Term, tr
from ..model.model import Model
from ..model.tutor import NOT_ADAPTED
from ..parts.common import mark, styled
from ..scheduler import Scheduler
from .examples import Examples
from .panel import Panel

SIGNS = {"higher": "▲", "lower": "▼", "negligible": "=", "unclear": "?", "untested": "∅"}


class VerdictPanel(Panel):
    """It waits for both runs to end: a verdict read while they grow would be read too often."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._arms: tuple[Results, Results] | None = None
        self.worker = Scheduler("verdicts", model.fail)
        self._text, self._examples = styled(w.HTML(), "figures"), Examples(model)
        self.widget = styled(w.VBox([self._text, self._examples.widget]), "verdicts", "hidden")

    def refresh(self) -> None:
        simulation = self.model.simulation
        mark(self.widget, "hidden", simulation.pinned == self.model.game)
        arms = simulation.arms()
        if arms != self._arms or not self._text.value:
            self._arms = arms
            self._text.value = f"<p>{tr('Verdicts come when the games are played…')}</p>"
            mark(self._examples.widget, "hidden", True)
            if arms:
                self.worker.ask(partial(self._judge, arms))

    def _judge(self, arms: tuple[Results, Results], stopped: Callable[[], bool]) -> None:
        table = Comparison({None: (arms[0].frames, arms[1].frames)}).table
        html = _html(table) + _caveats(table, arms)
        with self.model.lock:
            if arms == self._arms and not self.model.closed:
                self._text.value = html
                self._examples.offer(
                    [
                        (
                            tr("a typical change in {what}", what=Term(m.label)),
                            partial(_game, m, arms),
                        )
                        for m in map(STANDARD.__getitem__, table.dropna(subset="difference").index)
                    ]
                )
                mark(self._examples.widget, "hidden", False)


def _game(metric: Metric, arms: tuple[Results, Results]) -> Match:
    return arms[1].match(typical_change(metric, arms[0].frames, arms[1].frames))


def _html(table: pd.DataFrame) -> str:
    heads = [tr("Against the baseline"), tr("baseline"), tr("now"), tr("change")]
    heads += [tr("95% interval"), tr("5th to 95th percentile"), tr("verdict")]
    lines = ["".join(f"<th>{escape(head)}</th>" for head in heads)]
    for name, row in table.iterrows():
        metric = STANDARD[str(name)]
        a, b, p5, p95 = (metric.show(row[key]) for key in ("a", "b", "b_p5", "b_p95"))
        change, low, high = (metric.show(row[key], "+") for key in ("difference", "low", "high"))
        verdict = f'<b class="pt-{row["verdict"]}">{SIGNS[row["verdict"]]} {tr(row["verdict"])}</b>'
        if not isnan(row["games_needed"]):
            verdict += " " + tr("(needs about {n:,.0f} games)", n=row["games_needed"])
        spread = "" if isnan(row["b_p5"]) else f"{p5} … {p95}"
        interval = "" if isnan(row["low"]) else f"{low} … {high}"
        cells = escape(metric.words), a, b, change, interval, spread, verdict
        lines.append("".join(f"<td>{cell}</td>" for cell in cells))
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _caveats(table: pd.DataFrame, arms: tuple[Results, Results]) -> str:
    runs, said = [each.frames for each in arms], []
    if (table["verdict"].eq(UNTESTED) & table["difference"].notna()).any():
        said.append(tr("The bots never used what changed, so it is untested, not harmless."))
    if any(STANDARD["comebacks"].why_none(each) == NO_LEADS for each in runs):
        said.append(tr("Points come only at the end, so there are no leads to measure."))
    if caveats.fair_shares([STANDARD[name] for name in table.index], runs):
        before, after = (1 / each.game.seats for each in runs)
        said.append(tr("The fair share of wins goes from {a:.0%} to {b:.0%}.", a=before, b=after))
    if any(each.bots[0] == NOT_ADAPTED for each in runs):
        said.append(tr("The learned player has not yet adapted to both, so these may change."))
    elif runs[0].bots[0] == LEARNED:
        said.append(tr("These rest on one training. pt.compare checks them with a second."))
    if caveats.guessed_rounds(runs):
        said.append(tr("Rounds are a guess here. Keep a round in the state."))
    return f"<p>{escape(' '.join(said))}</p>" if said else ""
