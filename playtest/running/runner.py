"""The one loop by which `pt.simulate`, every analysis and the Workbench play their games."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from typing import TYPE_CHECKING, Any

from ..api.arguments import whole
from . import batches
from .executors import check_executor, workers_for, workers_of
from .frames import Frames, Gathered
from .job import Job
from .limits import Limits
from .pickling import pack
from .worker import Batch

if TYPE_CHECKING:
    from .store import Store

MAX_GAMES = 10_000_000


def games_of(games: object, least: int = 1) -> int:
    return whole("games", games, least, MAX_GAMES)


def progress_bar(total: int, unit: str, wanted: bool | None, limits: Limits) -> Any:
    """Or `None`. By default it shows wherever someone is watching, after half a second."""
    from tqdm.auto import tqdm

    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if wanted or (wanted is None and watched and limits.notebook):
        return tqdm(total=total, unit=unit, leave=False, delay=0 if wanted else 0.5)
    return None


class CutShort(KeyboardInterrupt):
    """An interrupt during a run. `frames` has the games played by then, or is `None`."""

    def __init__(self, games: int, frames: Frames | None) -> None:
        super().__init__(f"Stopped after {frames.count if frames else 0:,} of {games:,} games.")
        self.frames = frames


class Cancelled(Exception):
    """Whoever asked for these games no longer wants them."""


class Runner:
    """Where games are played, with one progress bar for all that an analysis plays.

    With `stopped`, they are always played elsewhere, so that they can be given up at any moment.
    """

    def __init__(
        self,
        workers: int | None,
        executor: Any,
        limits: Limits,
        stopped: Callable[[], bool] | None = None,
        batch_seconds: float = batches.BATCH_SECONDS,
    ) -> None:
        check_executor(executor)
        self._workers, self._executor, self._limits = workers_of(workers), executor, limits
        self.stopped, self._batch_seconds = stopped, batch_seconds
        self._bar: Any = None

    def show_progress(self, games: int, wanted: bool | None) -> None:
        self._bar = progress_bar(games, "game", wanted, self._limits)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def play(
        self,
        job: Job,
        games: int,
        into: Store | Gathered | None = None,
        after_batch: Callable[[], None] = lambda: None,
    ) -> Frames:
        """`into` may already hold some of the games."""
        kept = Gathered(job) if into is None else into
        self._advance(kept.count)
        try:
            while wanted := kept.next_games(games):
                self._play_into(kept, job, wanted, after_batch)
        except KeyboardInterrupt:
            raise CutShort(games, kept.frames(last=True) if kept.count else None) from None
        return kept.frames(last=into is None)

    def _play_into(
        self, kept: Store | Gathered, job: Job, games: range, after_batch: Callable[[], None]
    ) -> None:
        with closing(self._batches(job, games)) as played:
            for batch in played:
                before = kept.count
                kept.add(batch)
                self._advance(kept.count - before)
                after_batch()
        if kept.count < games.stop:
            raise Cancelled

    def _batches(self, job: Job, games: range) -> Generator[Batch]:
        elsewhere = self._executor is not None or self.stopped or self._limits.pool
        if self._workers == 1 and not elsewhere:
            yield from batches.in_process(job, games)
        else:
            workers = workers_for(pack(job), self._workers, self._executor, self._limits)
            stopped = self.stopped or (lambda: False)
            yield from batches.on_workers(job, games, workers, stopped, self._batch_seconds)

    def _advance(self, games: int) -> None:
        if self._bar is not None:
            self._bar.total = max(self._bar.total, self._bar.n + games)
            self._bar.update(games)
