"""The simulation behind the curves: always of the current rules, then of the baseline."""

from __future__ import annotations

import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from ...analysis.results import Results
from ...api.game import Game
from ...api.players import players
from ...running import batches
from ...running.frames import Gathered
from ...running.job import Job
from ..scheduler import LOCK, Later
from .model import Model

SETTLE_SECONDS = 0.03  # a slider on the move starts no run for each value that it passes
BATCH_SECONDS = 0.04  # batches of the old rules are all that the new ones wait behind
STREAM_SECONDS = 0.9
FIRST_SHOWING = 16  # games; fewer make curves that only mislead
KEPT_RUNS = 8


@dataclass(frozen=True)
class Run:
    game: Game
    bots: Any
    games: int


class Simulation:
    def __init__(
        self,
        model: Model,
        games: int,
        bots: Any,
        seed: int,
        workers: int,
        executor: Any,
        on_complete: Callable[[Results], None],
    ) -> None:
        self.model, self._on_complete = model, on_complete
        self.games, self.bots, self.seed = games, bots, seed
        self.workers, self.executor = workers, executor
        self.wanted = True  # False while nothing shows it
        self.pinned = model.game
        self.failure: Exception | None = None
        self.runner = Later("simulation", model.fail)
        self._results: OrderedDict[Run, Results] = OrderedDict()
        self._asked: tuple[Run, Run] | None = None

    def _wanted(self) -> tuple[Run, Run]:
        return Run(self.model.game, self.bots, self.games), Run(self.pinned, self.bots, self.games)

    @property
    def current(self) -> Results | None:
        """The games so far under the rules that the controls show, and never any others."""
        return self._results.get(self._wanted()[0])

    def shown(self) -> tuple[Results | None, Results | None]:
        """The results to draw, and the baseline to draw under them if it is another game."""
        now, pinned = self._wanted()
        return self.current, self._results.get(pinned) if pinned != now else None

    def complete(self) -> tuple[Results | None, Results | None]:
        """The baseline's games and the current ones, each once they are all played."""
        now, pinned = (self._results[run] if self._is_done(run) else None for run in self._wanted())
        return pinned, now

    def arms(self) -> tuple[Results, Results] | None:
        pinned, now = self.complete()
        return (pinned, now) if pinned and now and pinned is not now else None

    def _is_done(self, run: Run) -> bool:
        return run in self._results and self._results[run]._count == run.games

    def follow(self) -> None:
        """Start on whatever is wanted now, which cancels the run in progress."""
        wanted = self._wanted()
        if self.wanted and wanted != self._asked:
            self._asked, self.failure = wanted, None
            for run in wanted:
                if run in self._results:
                    self._results.move_to_end(run)
            self.runner.ask(lambda stopped: self._work(wanted, stopped), SETTLE_SECONDS)

    def forget(self) -> None:
        """The rules' own code has changed, so every result is out of date."""
        self.runner.cancel()
        self._results, self._asked = OrderedDict(), None

    def retry(self) -> None:
        self._asked = None

    def _work(self, wanted: tuple[Run, Run], stopped: Callable[[], bool]) -> None:
        try:
            for run in wanted:
                self._simulate(run, stopped)
        except Exception as error:
            with LOCK:
                if not stopped():
                    self.failure = error
                    raise

    def _simulate(self, run: Run, stopped: Callable[[], bool]) -> None:
        if self._is_done(run) or stopped():
            return
        job, kept = Job(run.game, [players(run.game, run.bots)], self.seed), self._results
        gathered, shown = Gathered(job), 0.0
        where = self.workers, self.executor
        with closing(
            batches.on_workers(job, range(run.games), *where, stopped, BATCH_SECONDS)
        ) as each:
            for batch in each:
                gathered.add(batch)
                # Each showing costs more as the games add up.
                pause = STREAM_SECONDS + gathered.count / 10_000
                due = gathered.count >= FIRST_SHOWING and time.monotonic() > shown + pause
                if due or gathered.count == run.games:
                    self._keep(run, gathered.results(), kept)
                    shown = time.monotonic()

    def _keep(self, run: Run, results: Results, kept: OrderedDict[Run, Results]) -> None:
        """Into the store that the run began with, which `forget` may have dropped since."""
        with self.model.command(quiet=True):
            if run not in kept or kept[run]._count < results._count:
                kept[run] = results
            spare = [each for each in kept if each not in self._wanted()]
            for each in spare[:-KEPT_RUNS]:
                del kept[each]
            if results._count == run.games and kept is self._results and not self.model.closed:
                self._on_complete(results)
