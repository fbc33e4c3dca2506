"""How a session's games are played in a kernel: on workers, and shown as they come."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from ...analysis.results import Results
from ...analysis.simulate import playing
from ...api.players import players
from ...running.executors import check_executor, workers_of
from ...running.frames import Gathered
from ...running.job import Job
from ...running.limits import Limits
from ...running.outcomes import Cancelled
from ...running.runner import Means, Runner
from ...session.services import Run
from ..scheduler import Scheduler
from .commands import Commands

SETTLE_SECONDS = 0.03  # a slider on the move starts no run for each value that it passes
BATCH_SECONDS = 0.04  # batches of the old rules are all that the new ones wait behind
STREAM_SECONDS = 0.9
FIRST_SHOWING = 16  # games; fewer make curves that only mislead

Stopped = Callable[[], bool]
Keep = Callable[[Run, Results], None]


def job_of(run: Run) -> Job:
    return Job(run.game, [players(run.game, run.bots)], run.seed)


class Runs:
    """The session's `Running`."""

    def __init__(
        self, commands: Commands, workers: int | None, executor: Any, limits: Limits
    ) -> None:
        check_executor(executor)
        self._commands, self._limits = commands, limits
        self._workers, self._executor = workers_of(workers), executor
        self.means = Means(workers, executor, progress=False)
        self.scheduler = Scheduler("simulation", commands.fail)
        self.unseen = lru_cache(maxsize=2)(self._unseen)

    def is_busy(self) -> bool:
        return self.scheduler.busy

    def runner(self, stopped: Stopped, **options: float) -> Runner:
        return Runner(replace(self.means, stopped=stopped), self._limits, **options)

    def start(self, runs: Sequence[Run], keep: Keep, fail: Callable[[Exception], None]) -> None:
        self.scheduler.ask(partial(self._play_all, runs, keep, fail), SETTLE_SECONDS)

    def cancel(self) -> None:
        self.scheduler.cancel()
        self.unseen.cache_clear()

    def _unseen(self, run: Run) -> Results:
        """A run that code wants and no panel shows. The caller waits for it."""
        with playing(run.games, self._workers, self._executor, progress=False) as runner:
            return Results(runner.play(job_of(run), run.games))

    def _play_all(
        self, runs: Sequence[Run], keep: Keep, fail: Callable[[Exception], None], stopped: Stopped
    ) -> None:
        try:
            with suppress(Cancelled):
                for run in runs:
                    self._play(run, keep, stopped)
        except Exception as error:
            with self._commands.command(quiet=True):
                if not stopped():
                    fail(error)

    def _play(self, run: Run, keep: Keep, stopped: Stopped) -> None:
        job, shown = job_of(run), 0.0
        gathered = Gathered(job)

        def show(results: Results) -> None:
            with self._commands.command(quiet=True):
                if not self._commands.closed:
                    keep(run, results)

        def show_so_far() -> None:
            nonlocal shown
            pause = STREAM_SECONDS + gathered.count / 10_000  # a showing costs more as they add up
            if FIRST_SHOWING <= gathered.count < run.games and time.monotonic() > shown + pause:
                show(Results(gathered.frames()))
                shown = time.monotonic()

        runner = self.runner(stopped, batch_seconds=BATCH_SECONDS)
        show(Results(runner.play(job, run.games, gathered, show_so_far)))
