"""Where the chores of a training are done. What they give never depends on that."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from dataclasses import dataclass
from typing import Any

from ..core.errors import PlaytestError, RulesError
from ..running.batches import TRIES
from ..running.executors import check_executor, workers_for, workers_of
from ..running.job import Job
from ..running.limits import Limits
from ..running.pickling import pack
from ..running.runner import Cancelled
from ..running.worker import Failure
from . import desk
from .desk import Chore, Desk

POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Means:
    """What a training may use. With `yields_to`, it does one chore at a time, and none while that
    is true. With `stopped`, it can be given up at any moment."""

    workers: int | None = None
    executor: Any = None
    progress: bool | None = None
    stopped: Callable[[], bool] | None = None
    yields_to: Callable[[], bool] | None = None
    told: Callable[[float], None] | None = None  # the share that is done
    may_wait: bool = True  # for a training. Otherwise only players that are at hand will do.


def fault_of(failure: Failure, task: str = "Training") -> RulesError:
    error = RulesError(
        f"{task} failed in {failure.summary}\n"
        "It tries moves that other bots never make. pt.check(game) may find a short match "
        "that shows the fault."
    )
    error.add_note(failure.traceback)
    return error


@dataclass(eq=False)
class Ticket:
    chore: Chore
    future: Future[Any] | None = None


class Dispatcher:
    def __init__(self, job: Job, means: Means, task: str = "Training") -> None:
        check_executor(means.executor)
        count, self._means, self._task = workers_of(means.workers), means, task
        here = count == 1 and means.executor is None and means.stopped is None
        self._desk = Desk(job) if here else None
        self._workers: Any = (
            None if here else workers_for(pack(job), count, means.executor, Limits())
        )
        self._open: list[Ticket] = []

    def send(self, chore: Chore) -> Ticket:
        self._open.append(ticket := Ticket(chore))
        if self._desk is None and self._means.yields_to is None:
            self._persist(lambda: self._submit(ticket))
        return ticket

    def collect(self, ticket: Ticket) -> Any:
        if self._desk is not None:
            outcome = desk.done(ticket.chore, self._desk)
        else:
            outcome = self._persist(lambda: self._awaited(ticket))
        self._open.remove(ticket)
        if isinstance(outcome, Failure):
            raise fault_of(outcome, self._task)
        return outcome

    def close(self, interrupted: bool = False) -> None:
        if self._workers is not None:
            if interrupted:
                self._workers.restart()
            self._workers.abandon([each.future for each in self._open if each.future])

    def _submit(self, ticket: Ticket) -> Future[Any]:
        if ticket.future is None:
            ticket.future = self._workers.call(desk.work, ticket.chore)
        return ticket.future

    def _awaited(self, ticket: Ticket) -> Any:
        stopped, yields_to = self._means.stopped, self._means.yields_to
        while not (stopped and stopped()):
            if ticket.future is None and yields_to and yields_to():
                time.sleep(POLL_SECONDS)
                continue
            future = self._submit(ticket)
            wait([future], timeout=POLL_SECONDS)
            if future.done():
                return future.result()
            self._workers.check()
        raise Cancelled

    def _persist(self, attempt: Callable[[], Any]) -> Any:
        """A worker may die, or another run may stop the pool that this one shares."""
        for tries in range(1, TRIES + 1):
            try:
                return attempt()
            except CancelledError:
                raise self._workers.lost() from None
            except self._workers.deaths as error:
                self._workers.restart()
                for each in self._open:
                    each.future = None
                if tries == TRIES or not self._workers.restarts:
                    raise PlaytestError(
                        f"{self._task} failed: a worker process died. Use workers=1 to see why."
                    ) from error
