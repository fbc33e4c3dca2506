"""`pt.simulate`, and the way in which every analysis plays its games."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..api.arguments import seed_of, whole
from ..api.game import Game, as_game
from ..api.players import BotLike, players
from ..running import batches
from ..running.executors import check_executor, workers_of
from ..running.frames import Gathered
from ..running.job import Job
from ..running.shared_pool import hosted
from .results import Results

if TYPE_CHECKING:
    from ..running.store import Store

MAX_GAMES = 10_000_000

Bots = BotLike | Iterable[BotLike]


class Interrupted(KeyboardInterrupt):
    """An interrupt during a simulation. `results` has the games played by then, or is `None`."""

    def __init__(self, done: int, games: int, results: Results | None) -> None:
        super().__init__(f"Stopped after {done:,} of {games:,} games.")
        self.results = results


class Cancelled(Exception):
    """Whoever asked for these games no longer wants them."""


def simulate(
    game: Game,
    games: int = 1000,
    *,
    bots: Bots = "greedy",
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
) -> Results:
    """Let bots play many games. A seed gives the same frames whoever plays the batches.

    `workers=1` plays in this process. `executor` is a `concurrent.futures.Executor` or a Dask
    `Client`. With `out`, games go to Parquet in that folder as they finish, and the same call
    resumes an interrupted run. The progress bar shows in a notebook or a terminal once a run has
    taken half a second, unless `progress` says otherwise.
    """
    game, games = as_game(game), games_of(games)
    job = Job(game, [players(game, bots)], seed_of(seed))
    with Runner(workers, executor, progress).expecting(games) as runner:
        if out is None:
            return runner.play(job, games)
        from ..running.store import opened

        with opened(out, job, games) as store:
            return runner.play(job, games, store)


def games_of(games: object, least: int = 1) -> int:
    return whole("games", games, least, MAX_GAMES)


class Runner:
    """Where games are played, with one progress bar for all that an analysis plays."""

    def __init__(
        self,
        workers: int | None = None,
        executor: Any = None,
        progress: bool | None = None,
        stopped: Callable[[], bool] | None = None,
    ) -> None:
        check_executor(executor)
        self.workers, self.executor = workers_of(workers), executor
        self._progress, self._stopped = progress, stopped
        self._bar: Any = None

    def expecting(self, games: int) -> closing[Runner]:
        from tqdm.auto import tqdm

        wanted = self._progress
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        if watched and not hosted() if wanted is None else wanted:
            self._bar = tqdm(total=games, unit="game", leave=False, delay=0 if wanted else 0.5)
        return closing(self)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _advance(self, games: int) -> None:
        if self._bar is not None:
            self._bar.total = max(self._bar.total, self._bar.n + games)
            self._bar.update(games)

    def play(self, job: Job, games: int, into: Store | Gathered | None = None) -> Results:
        """`into` may already hold the first games."""
        kept = Gathered(job) if into is None else into
        wanted, stopped = range(kept.count, games), self._stopped or (lambda: False)
        if self.workers == 1 and self.executor is None and not (self._stopped or hosted()):
            played = batches.in_process(job, wanted)
        else:
            played = batches.on_workers(job, wanted, self.workers, self.executor, stopped)
        self._advance(kept.count)
        with closing(played):
            try:
                for batch in played:
                    kept.add(batch)
                    self._advance(batch.count)
            except KeyboardInterrupt:
                partial = kept.results(last=True) if kept.count else None
                raise Interrupted(kept.count, games, partial) from None
        if kept.count < games:
            raise Cancelled
        return kept.results(last=into is None)
