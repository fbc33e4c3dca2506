"""A job in batches, which come back in the order of their games: no prefix favours short ones."""

from __future__ import annotations

from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from typing import Any

from ..core.errors import PlaytestError
from . import worker
from .executors import Workers
from .failures import GameFailed
from .job import Job
from .worker import Batch, Failure

# A batch should be short enough to cancel and to stream, and long enough to be worth sending.
BATCH_SECONDS = 0.2
FIRST_BATCH, LARGEST_BATCH = 2, 2000
AHEAD = 8  # batches a worker may finish while an earlier one is awaited
TRIES = 3  # for a batch whose worker dies


def _next_size(batch: Batch, seconds: float) -> int:
    fitting = int(seconds * batch.count / max(batch.seconds, 1e-6))
    return max(1, min(fitting, 4 * batch.count, LARGEST_BATCH))


def _checked(job: Job, outcome: Batch | Failure) -> Batch:
    if isinstance(outcome, Failure):
        raise GameFailed(job, outcome)
    return outcome


def in_process(job: Job, games: range) -> Generator[Batch]:
    recorder, done, size = job.recorder(), games.start, FIRST_BATCH
    while done < games.stop:
        batch = _checked(job, worker.play(recorder, done, min(size, games.stop - done)))
        done, size = done + batch.count, _next_size(batch, BATCH_SECONDS)
        yield batch


def on_workers(
    job: Job, games: range, workers: Workers, stopped: Callable[[], bool], seconds: float
) -> Generator[Batch]:
    done, tries = games.start, 0
    died_near, played = -1, 0.0
    while done < games.stop and not stopped():
        flying: dict[Future[Any], tuple[int, int]] = {}
        try:
            for outcome in _outcomes(workers, flying, range(done, games.stop), stopped, seconds):
                batch = _checked(job, outcome)
                done, played = done + batch.count, played + batch.seconds
                yield batch
                if played > workers.most_seconds and done < games.stop:
                    raise PlaytestError(f"These games are slow: a shared host stops at {done:,}.")
        except workers.deaths as error:
            workers.restart()
            # A game that kills its worker does so each time, before the run has got past it.
            tries = tries + 1 if done <= died_near else 1
            died_near = max([done, *(sum(span) for span in flying.values())])
            if tries >= TRIES or not workers.restarts:
                raise PlaytestError(
                    f"A worker process died near game {done}. Use workers=1 to see why."
                ) from error
        except CancelledError:
            raise workers.lost() from None
        except KeyboardInterrupt:
            workers.restart()
            raise
        finally:
            workers.abandon(list(flying))


def _outcomes(
    workers: Workers,
    flying: dict[Future[Any], tuple[int, int]],
    games: range,
    stopped: Callable[[], bool],
    seconds: float,
) -> Generator[Batch | Failure]:
    done, sent, size = games.start, games.start, FIRST_BATCH
    early: dict[int, tuple[int, Batch | Failure]] = {}
    while done < games.stop and not stopped():
        # One more than there are workers, and more on a cluster, so that none waits for us.
        room = workers.size + 1 + workers.size // 2 * (workers.size > 2)
        while sent < games.stop and len(flying) < room and len(early) < AHEAD * workers.size:
            count = min(workers.batch or size, max(1, (games.stop - sent) // workers.size))
            flying[workers.submit(sent, count)] = sent, count
            sent += count
        wait(flying, timeout=0.02, return_when=FIRST_COMPLETED)
        # `wait` never reports a future that was cancelled by an executor as it shut down.
        ready = [future for future in flying if future.done()]
        if not ready:
            workers.check()
        for future in ready:
            outcome = future.result()
            first, count = flying.pop(future)
            if outcome is None:
                flying[workers.submit(first, count, with_job=True)] = first, count
                continue
            early[first] = count, outcome
            if isinstance(outcome, Batch):
                size = _next_size(outcome, seconds)
        while done in early:
            count, outcome = early.pop(done)
            done += count
            yield outcome
