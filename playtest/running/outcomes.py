"""Tasks on their way to workers and back."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Any

from ..core.errors import PlaytestError
from .executors import Workers
from .worker import Task

AHEAD = 8  # tasks that a worker may finish while an earlier one is awaited
TRIES = 3  # for a task whose worker dies
POLL_SECONDS = 0.02


class Cancelled(Exception):
    """Whoever asked for these games no longer wants them."""


class WorkerDied(PlaytestError):
    """Again and again, at the same task."""


@dataclass(eq=False)
class Ticket:
    task: Task
    future: Future[Any] | None = None
    needs_job: bool = False

    @property
    def is_flying(self) -> bool:
        return self.future is not None and not self.future.done()


class Outcomes(Iterator[Any]):
    """They come in the order of their tasks, so that no prefix of a run favours short games.

    A list of tasks is sent at once, and is done while the caller does something else. An iterator
    is asked for a task only when a worker is about to need one. With `yields_to`, one task is done
    at a time, and none is begun while that is true.
    """

    def __init__(
        self,
        workers: Workers,
        tasks: Iterable[Task],
        stopped: Callable[[], bool] | None,
        yields_to: Callable[[], bool] | None,
    ) -> None:
        self._workers, self._tasks = workers, iter(tasks)
        self._stopped, self._yields_to = stopped, yields_to
        self._tickets: deque[Ticket] = deque()
        # One more than there are workers, and more on a cluster, so that none waits for us.
        self._room: float = workers.size + 1 + workers.size // 2 * (workers.size > 2)
        self._restarts = workers.restarts  # as they were when the tickets were sent
        self._tries = self._suspects = 0  # the suspects are the tasks that were out at a death
        if isinstance(tasks, Sequence):
            self._room, self._tickets = inf, deque(map(Ticket, self._tasks))
        if yields_to is None:
            self._safely(self._send)

    def __next__(self) -> Any:
        while not (self._stopped and self._stopped()):
            if self._safely(self._has_arrived):
                self._suspects -= 1
                return self._tickets.popleft().future.result()  # type: ignore[union-attr]
            if not self._tickets:
                raise StopIteration
        raise Cancelled

    @property
    def is_over(self) -> bool:
        return not self._tickets

    @property
    def flying(self) -> list[Future[Any]]:
        return [each.future for each in self._tickets if each.future and each.is_flying]

    def _send(self) -> None:
        tickets, workers = self._tickets, self._workers
        if not any(each.future for each in tickets):
            self._restarts = workers.restarts
        due = sum(each.future is None or each.is_flying for each in tickets)
        room = min(self._room - due, AHEAD * workers.size - len(tickets))
        tickets.extend(map(Ticket, islice(self._tasks, max(0, int(room)))))
        for ticket in islice(tickets, int(not self._yields_to()) if self._yields_to else None):
            if ticket.future is None:
                ticket.future = workers.submit(ticket.task, ticket.needs_job)

    def _has_arrived(self) -> bool:
        """Whether the first outcome is in, after a moment's wait if need be."""
        self._send()
        for ticket in self._tickets:
            if ticket.future and ticket.future.done() and ticket.future.result() is None:
                ticket.future, ticket.needs_job = None, True
                return False
        first = self._tickets[0].future if self._tickets else None
        if first and first.done():
            return first.result() is not None
        if first:
            # `wait` never reports a future that was cancelled by an executor as it shut down.
            if not wait(self.flying, POLL_SECONDS, FIRST_COMPLETED).done:
                self._workers.check()
        elif self._tickets:
            time.sleep(POLL_SECONDS)
        return False

    def _safely(self, step: Callable[[], Any]) -> Any:
        """A worker may die, or another run may stop the pool that this one shares."""
        try:
            return step()
        except CancelledError:
            raise self._workers.lost() from None
        except self._workers.deaths as error:
            if self._restarts == self._workers.restarts:
                self._workers.restart()
            # A task that kills its worker does so each time, before the run has got past it.
            self._tries = self._tries + 1 if self._suspects > 0 else 1
            self._suspects = len(self._tickets)
            if self._tries >= TRIES or not self._workers.can_restart:
                raise WorkerDied("A worker process died. Use workers=1 to see why.") from error
            for ticket in self._tickets:
                ticket.future = None
            return None
