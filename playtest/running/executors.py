"""Who plays the batches: the kit's own pool, a user's executor, or a Dask cluster."""

from __future__ import annotations

import os
import threading
import uuid
from collections.abc import Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any

import loky

from .. import __version__
from ..api.arguments import whole
from ..core.errors import ParameterError, PlaytestError, brief
from . import lifeline, shared_pool, worker
from .limits import Limits
from .worker import Task

MAX_WORKERS = 61  # the most that Windows can wait on
IDLE_SECONDS = 600
# A rule or a bot may never return. Workers still busy this long after a stop are killed.
GRACE_SECONDS = 3
CLUSTER_GRACE_SECONDS = 10
RESTART_SECONDS = 20  # Dask waits most of this for a stuck worker to leave, before it kills it
# Bytes, past which a worker is taken to leak. A batch of training may need more than loky's 3e8.
MOST_GROWTH = "LOKY_MAX_MEMORY_LEAK_SIZE"
TO_KEEP = "A simulation with out= keeps its finished games, and the same call goes on from them."

_pools: dict[int, Any] = {}
_pools_lock = threading.Lock()
_to_host = ThreadPoolExecutor(2, "playtest-visitor")  # all that one visitor can have waiting


def workers_of(workers: object) -> int:
    if workers is None:
        return min(loky.cpu_count(), MAX_WORKERS)
    return whole("workers", workers, 1, MAX_WORKERS)


def _is_dask(executor: object) -> bool:
    return any(kind.__module__ == "distributed.client" for kind in type(executor).__mro__)


def check_executor(executor: object) -> None:
    if not (executor is None or isinstance(executor, Executor) or _is_dask(executor)):
        raise ParameterError(
            f"executor must be a concurrent.futures.Executor or a Dask Client: {brief(executor)}."
        )


def workers_for(pickled: bytes, workers: int, executor: Any, limits: Limits) -> Workers:
    if executor is None and limits.pool:
        return HostsPool(pickled, limits)
    if executor is None:
        return OwnPool(pickled, workers)
    if _is_dask(executor):
        return Cluster(pickled, executor)
    return UsersExecutor(pickled, getattr(executor, "_max_workers", workers), executor)


class Workers:
    """Any executor. The job goes with the first batches, and after that only when asked for."""

    deaths: tuple[type[BaseException], ...] = (BrokenExecutor,)
    can_restart = False  # and so go on after a worker has died
    batch: int | None = None  # games, if every batch must be of one size

    def __init__(self, pickled: bytes, size: int, executor: Any) -> None:
        self.pickled = pickled
        self.key = blake2b(pickled, digest_size=16).hexdigest()
        self.size = size
        self.executor = executor
        self.sent = self.restarts = 0

    def submit(self, task: Task, with_job: bool) -> Future[Any]:
        self.sent += 1
        pickled = self.pickled if with_job or self.sent <= self.size else None
        return self._send(worker.work, __version__, self.key, pickled, task)

    def _send(self, *call: Any) -> Future[Any]:
        return self.executor.submit(*call)

    def check(self) -> None:
        """Raise `lost()`, if the batches that were sent will never come back."""

    def lost(self) -> PlaytestError:
        return PlaytestError(f"The executor was shut down, or cancelled the games. {TO_KEEP}")

    def restart(self) -> None:
        """After a death or an interrupt."""

    def abandon(self, futures: list[Future[Any]]) -> None:
        for future in futures:
            future.cancel()


class UsersExecutor(Workers):
    def _send(self, *call: Any) -> Future[Any]:
        try:
            return super()._send(*call)
        except BrokenExecutor:
            raise
        except RuntimeError as error:  # how an executor says that it is shut down
            raise self.lost() from error


def pool_of(workers: int) -> Any:
    """The pool of that size. Its processes leave when idle, and come back when needed."""
    with _pools_lock:
        if workers not in _pools:
            _pools[workers] = loky.ProcessPoolExecutor(
                workers,
                timeout=IDLE_SECONDS,
                initializer=worker.prepare,
                initargs=[lifeline.for_workers()],
                env={MOST_GROWTH: os.environ.get(MOST_GROWTH, "1e9"), **worker.ONE_THREAD},
            )
        return _pools[workers]


def _discard(pool: Any) -> None:
    with _pools_lock:
        sizes = [size for size, each in _pools.items() if each is pool]
        for size in sizes:
            del _pools[size]
    if sizes:
        pool.shutdown(wait=True, kill_workers=True)


class OwnPool(Workers):
    # Another run may have stopped the pool that this one shares.
    deaths = (BrokenExecutor, loky.process_executor.ShutdownExecutorError)
    can_restart = True

    def __init__(self, pickled: bytes, workers: int) -> None:
        super().__init__(pickled, workers, None)

    def _send(self, *call: Any) -> Future[Any]:
        if self.executor is None:
            self.executor = pool_of(self.size)
        return super()._send(*call)

    def restart(self) -> None:
        _discard(self.executor)
        self.executor, self.sent, self.restarts = None, 0, self.restarts + 1

    def abandon(self, futures: list[Future[Any]]) -> None:
        pool = self.executor
        if pool is None or all(future.done() for future in futures):
            return

        def kill_if_stuck() -> None:
            if wait(futures, timeout=GRACE_SECONDS).not_done:
                _discard(pool)

        threading.Thread(target=kill_if_stuck, name="playtest-abandon", daemon=True).start()


class HostsPool(Workers):
    """A share of the pool of `playtest serve`. Batches of one size can be told from its memory."""

    can_restart, batch = True, shared_pool.BATCH_GAMES

    def __init__(self, pickled: bytes, limits: Limits) -> None:
        super().__init__(pickled, 1, _to_host)
        self.pool = limits.pool

    def submit(self, task: Task, with_job: bool) -> Future[Any]:
        request = __version__, self.key, self.pickled, task
        return self.executor.submit(shared_pool.ask_host, self.pool, *request)


class Cluster(Workers):
    """Dask moves the job between its workers, and gives a dead one's batches to another."""

    def __init__(self, pickled: bytes, client: Any) -> None:
        from distributed import KilledWorker

        def version() -> str:  # nested, so that it travels whole to a worker that lacks the kit
            try:
                return __import__("playtest").__version__
            except (ImportError, AttributeError):
                return "not installed"

        self.client, self.deaths, self.run = client, (KilledWorker,), uuid.uuid4().hex
        self.address = getattr(client.scheduler, "address", None)  # a closed client forgets it
        with self._in_touch():
            for name, theirs in sorted(client.run(version).items()):
                if theirs != __version__:
                    raise worker.wrong_version(name, theirs, __version__)
            threads = sum(client.nthreads().values()) or os.cpu_count() or 1  # more may yet join
            super().__init__(pickled, threads, client.get_executor(pure=False))
            self.job = client.submit(bytes, pickled, key=f"playtest-job-{self.run}")

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        """Dask has many errors for a cluster that has gone, by how far it has noticed."""
        self.check()
        try:
            yield
        except (OSError, CancelledError) as error:
            raise self.lost() from error
        except Exception:
            self.check()
            raise

    def check(self) -> None:
        if self.client.status != "running":
            raise self.lost()

    def lost(self) -> PlaytestError:
        where = f" at {self.address}" if self.address else ""
        return PlaytestError(
            f"The Dask cluster{where} is lost: its scheduler has stopped or cannot be reached, "
            f"or the client was closed or restarted. {TO_KEEP}"
        )

    def submit(self, task: Task, with_job: bool) -> Future[Any]:
        return self._send(worker.work, __version__, self.key, self.job, task, self.run)

    def _send(self, *call: Any) -> Future[Any]:
        with self._in_touch():
            return super()._send(*call)

    def abandon(self, futures: list[Future[Any]]) -> None:
        if all(future.done() for future in futures):
            return
        super().abandon(futures)
        timer = threading.Timer(CLUSTER_GRACE_SECONDS, self._restart_the_stuck)
        timer.name, timer.daemon = "playtest-abandon", True
        timer.start()

    def _restart_the_stuck(self) -> None:
        with suppress(Exception):  # the user may have closed the cluster by now
            busy = self.client.run(worker.is_busy_with, self.run, on_error="ignore")
            if stuck := [name for name in busy if busy[name]]:
                self.client.restart_workers(stuck, timeout=RESTART_SECONDS)


def connect(address: str) -> Any:
    """A Dask client for `--scheduler`."""
    try:
        from distributed import Client
    except ImportError:
        raise PlaytestError('A scheduler needs Dask: install the kit with "[dask]".') from None
    try:
        return Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise PlaytestError(f"No Dask scheduler answers at {brief(address)}: {error}") from None
