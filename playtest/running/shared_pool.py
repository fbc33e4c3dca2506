"""Under `playtest serve`, every visitor's games are played by one pool, in the server's process."""

from __future__ import annotations

import secrets
import threading
from collections import OrderedDict
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from typing import Any

import loky

from ..core.errors import PlaytestError
from . import lifeline, worker

BATCH_GAMES, BATCH_SECONDS = 10, 20
BATCHES_KEPT = 3000  # a class asks the same questions, so most are answered from memory


def ask_host(pool: str, *request: Any) -> Any:
    """`worker.work`, done by the `SharedPool` whose `address` is `pool`."""
    key, address = pool.split(" ", 1)
    try:
        with Client(address, authkey=key.encode()) as connection:
            connection.send(request)
            reply = connection.recv()
    except (OSError, EOFError):
        raise PlaytestError("The host that plays these games has stopped.") from None
    if isinstance(reply, BaseException):
        raise reply
    return reply


class SharedPool:
    """Listens on a private socket, which only a process that has its key can use."""

    def __init__(self, workers: int) -> None:
        key = secrets.token_hex(16)
        self._listener = Listener(authkey=key.encode(), backlog=128)
        self.address = f"{key} {self._listener.address}"
        self._workers, self._turns = workers, threading.Semaphore(workers)
        self._lock, self._pool = threading.Lock(), self._new_pool()
        self._kept: OrderedDict[tuple[Any, ...], Any] = OrderedDict()
        threading.Thread(target=self._listen, name="playtest-host", daemon=True).start()

    def _new_pool(self) -> Any:
        return loky.ProcessPoolExecutor(
            self._workers,
            initializer=worker.prepare,
            initargs=[lifeline.for_workers()],
            env=worker.ONE_THREAD,
        )

    def _listen(self) -> None:
        while self._pool is not None:
            with suppress(OSError, EOFError, AuthenticationError):
                connection: Any = self._listener.accept()
                threading.Thread(target=self._answer, args=[connection], daemon=True).start()

    def _answer(self, connection: Connection) -> None:
        with connection, suppress(OSError, EOFError):
            request = connection.recv()
            try:
                reply = self._play(*request)
            except Exception as error:
                reply = error
            connection.send(reply)

    def _play(self, version: str, key: str, pickled: bytes, task: worker.Task) -> Any:
        if (known := self._kept.get((key, task))) is not None:
            return known
        with self._turns:
            if (known := self._kept.get((key, task))) is not None:
                return known
            pool = self._pool
            try:
                future = pool.submit(worker.work, version, key, pickled, task)
                outcome = future.result(BATCH_SECONDS)
            except TimeoutError:
                self._replace(pool)
                raise PlaytestError("These games are too slow to play on a shared host.") from None
            except (BrokenExecutor, loky.process_executor.ShutdownExecutorError):
                self._replace(pool)
                raise BrokenExecutor from None
            with self._lock:
                self._kept[key, task] = outcome
                if len(self._kept) > BATCHES_KEPT:
                    self._kept.popitem(last=False)
        return outcome

    def _replace(self, pool: Any) -> None:
        with self._lock:
            if self._pool is pool:
                pool.shutdown(wait=True, kill_workers=True)
                self._pool = self._new_pool()

    def close(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
        self._listener.close()
        pool.shutdown(wait=True, kill_workers=True)
