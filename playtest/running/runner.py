"""The one runner, on which simulations, trainings, appraisals and the Workbench do their work."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from ..api.arguments import whole
from ..core.errors import PlaytestError
from . import deadline
from .batches import BATCH_SECONDS, FIRST_BATCH, Games
from .executors import Workers, check_executor, workers_for, workers_of
from .failures import checked
from .frames import Frames, Gathered
from .job import Job
from .limits import Limits
from .outcomes import Outcomes, WorkerDied
from .pickling import pack
from .worker import Context, Task, outcome_of

if TYPE_CHECKING:
    from .store import Store

MAX_GAMES = 10_000_000

Mapper = Callable[[Sequence[Task]], Iterator[Any]]  # `Runner.map`, for one job


def games_of(games: object, least: int = 1) -> int:
    return whole("games", games, least, MAX_GAMES)


def progress_bar(total: int, unit: str, wanted: bool | None, limits: Limits) -> Any:
    """Or `None`. By default it shows wherever someone is watching, after half a second."""
    from tqdm.auto import tqdm

    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    # Nobody watches a test, and nbval loses a cell's end behind some thousands of a bar's updates.
    watched = watched and "PYTEST_CURRENT_TEST" not in os.environ
    if wanted or (wanted is None and watched and limits.notebook):
        return tqdm(total=total, unit=unit, leave=False, delay=0 if wanted else 0.5)
    return None


def _in_time(outcomes: Iterator[Any]) -> Iterator[Any]:
    for outcome in outcomes:
        yield outcome
        deadline.check()


class CutShort(KeyboardInterrupt):
    """An interrupt during a run. `frames` has the games played by then, or is `None`."""

    def __init__(self, games: int, frames: Frames | None) -> None:
        super().__init__(f"Stopped after {frames.count if frames else 0:,} of {games:,} games.")
        self.frames = frames


@dataclass(frozen=True)
class Means:
    """What a long piece of work may use, and whom it answers to."""

    workers: int | None = None
    executor: Any = None
    progress: bool | None = None
    stopped: Callable[[], bool] | None = None
    yields_to: Callable[[], bool] | None = None  # as in `Outcomes`
    told: Callable[[float], None] | None = None  # the share that is done
    may_wait: bool = True  # for a training. Otherwise only players that are at hand will do.


class Runner:
    """Where work is done, with one progress bar for all the games that an analysis plays.

    Work that may be `stopped` is always done elsewhere, so that it can be given up at any moment.
    """

    def __init__(
        self, means: Means, limits: Limits | None = None, batch_seconds: float = BATCH_SECONDS
    ) -> None:
        check_executor(means.executor)
        self.means, self._size = means, workers_of(means.workers)
        self._limits, self._batch_seconds = limits or Limits(), batch_seconds
        self._bar: Any = None
        self._job: Job | None = None
        self._place: Context | Workers | None = None  # where that job's tasks are done
        self._open: list[Outcomes] = []

    def show_progress(self, games: int) -> None:
        self._bar = progress_bar(games, "game", self.means.progress, self._limits)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._give_up(isinstance(error, KeyboardInterrupt))
        if self._bar is not None:
            self._bar.close()

    def map(self, job: Job, tasks: Iterable[Task], doing: str) -> Iterator[Any]:
        """What each task gives, in order. `doing` names the work, should the rules fail in it."""
        place, means = self._place_for(job), self.means
        if isinstance(place, Context):
            outcomes: Iterator[Any] = (outcome_of(task, place) for task in tasks)
        else:
            outcomes = Outcomes(place, tasks, means.stopped, means.yields_to)
            self._open = [*(each for each in self._open if not each.is_over), outcomes]
        return _in_time(checked(outcome, job, doing) for outcome in outcomes)

    def play(
        self,
        job: Job,
        games: int,
        into: Store | Gathered | None = None,
        after_batch: Callable[[], None] = lambda: None,
    ) -> Frames:
        """`into` may already hold some of the games."""
        kept = Gathered(job) if into is None else into
        self.gather(job, games, kept, after_batch)
        return kept.frames(last=into is None)

    def gather(
        self,
        job: Job,
        games: int,
        kept: Store | Gathered,
        after_batch: Callable[[], None] = lambda: None,
    ) -> None:
        self._advance(kept.count)
        try:
            while wanted := kept.next_games(games):
                self._play_into(kept, job, wanted, after_batch)
        except KeyboardInterrupt:
            self._give_up(interrupted=True)
            raise CutShort(games, kept.frames(last=True) if kept.count else None) from None
        except WorkerDied as death:
            said = f"A worker process died near game {kept.count}. Use workers=1 to see why."
            raise WorkerDied(said) from death.__cause__
        finally:
            self._give_up()

    def _play_into(
        self, kept: Store | Gathered, job: Job, games: range, after_batch: Callable[[], None]
    ) -> None:
        place, size, seconds = self._place_for(job), FIRST_BATCH, 0.0
        fixed, hands = (place.batch, place.size) if isinstance(place, Workers) else (None, 1)

        def batches() -> Iterator[Games]:
            left = games
            while left:
                count = min(fixed or size, max(1, len(left) // hands))
                yield Games(left[:count])
                left = left[count:]

        for batch in self.map(job, batches(), "A game"):
            before = kept.count
            kept.add(batch)
            self._advance(kept.count - before)
            after_batch()
            size, seconds = batch.next_size(self._batch_seconds), seconds + batch.seconds
            if seconds > self._limits.run_seconds and kept.count < games.stop:
                raise PlaytestError(f"These games are slow: a shared host stops at {kept.count:,}.")

    def _place_for(self, job: Job) -> Context | Workers:
        if self._place is None or job is not self._job:
            self._give_up()
            executor, limits = self.means.executor, self._limits
            is_here = self._size == 1 and not (executor or self.means.stopped or limits.pool)
            self._job = job
            self._place = (
                Context(job) if is_here else workers_for(pack(job), self._size, executor, limits)
            )
        return self._place

    def _give_up(self, interrupted: bool = False) -> None:
        """Leave the job in hand, with whatever of it is not done."""
        if isinstance(self._place, Workers):
            if interrupted:
                self._place.restart()
            self._place.abandon([future for each in self._open for future in each.flying])
        self._place, self._open = None, []

    def _advance(self, games: int) -> None:
        if self._bar is not None:
            self._bar.total = max(self._bar.total, self._bar.n + games)
            self._bar.update(games)
