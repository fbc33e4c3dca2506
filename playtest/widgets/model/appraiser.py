"""The Workbench's appraisals: one at a time, in the background, each beside the one before."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ...analysis.appraisal.answer import Appraisal
from ...analysis.appraisal.appraise import appraised
from ...analysis.appraisal.live import Live
from ...analysis.appraisal.question import Question
from ...api.game import Game
from ...api.players import BEST
from ...running.outcomes import Cancelled
from ..scheduler import Scheduler
from .model import Model

GAMES = 600  # a row, at the most


@dataclass(frozen=True, eq=False)
class Appraised:
    game: Game
    appraisal: Appraisal


class Appraiser:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.scheduler = Scheduler("appraisal", self._failed)
        self.may_run = not model.limits.pool
        self.running: str | None = None  # the table
        self.found: dict[str, Appraised] = {}
        self.earlier: dict[str, Appraised] = {}

    def start(self, table: str) -> None:
        """The strongest player plays, whoever has the curves."""
        model, game = self._model, self._model.game
        question, seed, self.running = Question.of(game, table), model.simulation.seed, table
        last = self.found.pop(table, None)
        if last and (last.appraisal.finished or table not in self.earlier):
            self.earlier[table] = last

        def task(stopped: Callable[[], bool]) -> None:
            def keep(appraisal: Appraisal) -> None:
                with model.command(quiet=True):
                    if not stopped():
                        self.found[table] = Appraised(game, appraisal)
                        self.running = None if appraisal.finished else table

            means = replace(model.runs.means, stopped=stopped, progress=False)
            with suppress(Cancelled):
                keep(appraised(question, GAMES, seed, BEST, None, means, Live(False, keep)))

        self.scheduler.ask(task)

    def stop(self) -> None:
        self.scheduler.cancel()
        self.running = None

    def _failed(self, error: Exception) -> None:
        self.running = None
        self._model.fail(error)
