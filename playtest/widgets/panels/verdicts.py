"""The change from the pinned baseline: a sentence beside the controls, and a table of verdicts."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from html import escape
from math import isnan

from ...analysis.compare import typical_change
from ...analysis.results import Results
from ...analysis.stats.metric import Metric
from ...analysis.stats.teams import UndeclaredTeams
from ...api.match import Match
from ...core.language import tr
from ..model.effects import Effect, effects_of, games_to_try
from ..model.model import Model
from ..parts import bare as w
from ..parts import verdict_words
from ..parts.common import mark, row, styled
from ..scheduler import Scheduler
from .examples import Examples
from .panel import Panel

Arms = tuple[Results, Results]


class VerdictPanel(Panel):
    """It waits for both runs to end: a verdict read while they grow would be read too often."""

    def __init__(self, model: Model, has_table: bool) -> None:
        super().__init__(model)
        self._shown: object = None
        self._more_games = 0
        self.worker = Scheduler("verdicts", model.fail)
        self.headline = styled(w.HTML(), "headline")
        self._text, self._examples = styled(w.HTML(), "figures"), Examples(model)
        self._more = self.button("", tr("Play more games"), self._play_more)
        self._foot = styled(row(self._more, *[self._examples.widget] * has_table), "choices")
        self.widget = styled(w.VBox([self._text, self._foot]), "verdicts", "hidden")
        self.spare = self._examples.widget

    def _play_more(self) -> None:
        self.model.simulation.games = self._more_games

    def refresh(self) -> None:
        simulation, game = self.model.simulation, self.model.game
        arms, is_changed = simulation.arms(), simulation.pinned != game
        # A lesson may have no curves, and still asks for the figures of the rules as they stand.
        now = simulation.complete(simulation.wanted()[0]) if self.model.metrics else None
        is_waiting = self.model.tutor.has_a_stand_in
        if is_waiting:
            arms = now = None
        shown = arms, now, game, simulation.pinned, simulation.failure, is_waiting
        if shown == self._shown:
            return
        self._shown = shown
        mark(self.widget, "hidden", not is_changed)
        mark(self.headline, "changed", is_changed)
        mark(self._foot, "hidden", True)
        self._text.value = ""
        if simulation.failure:
            self._say(tr("The simulation failed."))
        elif is_changed:
            change = escape(verdict_words.change_of(game, simulation.pinned))
            coming = tr(
                "gets no verdict from a stand-in. It waits for the best player."
                if is_waiting
                else "is being played. Its verdict comes in a moment…"
            )
            self._say(f"<b>{change}</b> {coming}")
        else:
            self._invite()
            if now:
                self.worker.ask(partial(self._measure, now, shown))
        if arms:
            self.worker.ask(partial(self._judge, arms, shown))

    def _say(self, html: str) -> None:
        self.headline.value = f'<div role="status">{html}</div>'

    def _invite(self, figures: str = "") -> None:
        self._say(figures + tr("Move a control, and this line will say what it changed."))

    def _measure(self, now: Results, shown: object, stopped: Callable[[], bool]) -> None:
        figures = verdict_words.as_they_stand(self.model.metrics, now.frames)
        with self.model.lock:
            if shown is self._shown and not self.model.closed:
                self._invite(figures)

    def _judge(self, arms: Arms, shown: object, stopped: Callable[[], bool]) -> None:
        before, after = (each.frames for each in arms)
        try:
            effects = effects_of(before, after, self.model.metrics)
        except UndeclaredTeams as refusal:
            with self.model.lock:
                if shown is self._shown and not self.model.closed:
                    self._say(escape(str(refusal)))
            return
        sentence = verdict_words.headline(effects, before, after)
        tables = verdict_words.tables(effects, [before, after])
        with self.model.lock:
            if shown is self._shown and not self.model.closed:
                self._say(sentence)
                self._text.value = tables
                self._offer(effects, arms)

    def _offer(self, effects: list[Effect], arms: Arms) -> None:
        self._more_games = games_to_try(effects, arms[1].count, self.model.limits.games) or 0
        self._more.description = tr("Play {n:,} games", n=self._more_games)
        measured = [each.metric for each in effects if not isnan(each.row["difference"])]
        self._examples.offer(
            [
                (tr("a typical change in {what}", what=each.words), partial(_game, each, arms))
                for each in measured
            ]
        )
        mark(self._more, "hidden", not self._more_games)
        mark(self._foot, "hidden", False)


def _game(metric: Metric, arms: Arms) -> Match:
    return arms[1].match(typical_change(metric, arms[0].frames, arms[1].frames))
