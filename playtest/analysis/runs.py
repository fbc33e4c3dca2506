"""Games in batches, on the reusable pool of local workers or on any executor."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from typing import Any

import loky

from ..api.game import Game
from ..api.players import Player
from ..core.errors import PlaytestError
from . import worker
from .parcel import pack
from .worker import Batch

# A batch should be short enough to cancel and to stream, and long enough to be worth sending.
BATCH_SECONDS = 0.12
FIRST_BATCH, LARGEST_BATCH = 4, 2000
IDLE_SECONDS = 600
# A rule or a bot may never return. Workers still busy this long after a stop are killed.
GRACE_SECONDS = 3

_pools: dict[int, Any] = {}
_pools_lock = threading.Lock()


def default_workers() -> int:
    return loky.cpu_count()


def _pool(workers: int) -> Any:
    """The pool of that size. Its processes leave when idle, and come back when needed."""
    with _pools_lock:
        if workers not in _pools:
            _pools[workers] = loky.ProcessPoolExecutor(
                workers, timeout=IDLE_SECONDS, initializer=worker.ignore_interrupts
            )
        return _pools[workers]


def _discard(pool: Any) -> None:
    with _pools_lock:
        sizes = [size for size, each in _pools.items() if each is pool]
        for size in sizes:
            del _pools[size]
    if sizes:
        pool.shutdown(wait=True, kill_workers=True)


def _next_size(batch: Batch) -> int:
    fitting = int(BATCH_SECONDS * batch.count / max(batch.seconds, 1e-6))
    return max(1, min(fitting, 4 * batch.count, LARGEST_BATCH))


def in_process(game: Game, players: list[Player], seed: int, games: int) -> Generator[Batch]:
    done, size = 0, FIRST_BATCH
    while done < games:
        batch = worker.play(game, players, seed, done, min(size, games - done))
        done, size = done + batch.count, _next_size(batch)
        yield batch


def on_workers(
    game: Game,
    players: list[Player],
    seed: int,
    games: int,
    workers: int,
    executor: Executor | None = None,
    stopped: Callable[[], bool] = lambda: False,
) -> Generator[Batch]:
    """Batches in the order of their games, so that a partial result favours no short games."""
    parcel = pack(game, players)
    done, size, may_retry = 0, FIRST_BATCH, executor is None
    while done < games and not stopped():
        pool, sent = executor or _pool(workers), done
        flying: deque[Future[Batch]] = deque()
        try:
            while done < games and not stopped():
                while sent < games and len(flying) <= workers:
                    count = min(size, max(1, (games - sent) // workers))
                    flying.append(pool.submit(worker.play_parcel, parcel, seed, sent, count))
                    sent += count
                if wait([flying[0]], timeout=0.02).done:
                    batch = flying.popleft().result()
                    done, size = done + batch.count, _next_size(batch)
                    yield batch
        except (BrokenExecutor, loky.process_executor.ShutdownExecutorError) as error:
            # Another run may have stopped the pool that this one shares. One more try tells.
            _discard(pool)
            if not may_retry:
                raise PlaytestError(
                    f"A worker process died near game {done}. Use workers=1 to see why."
                ) from error
            may_retry = False
        except KeyboardInterrupt:
            _discard(pool)
            raise
        finally:
            _abandon(pool, list(flying), own=executor is None)


def _abandon(pool: Any, futures: list[Future[Batch]], own: bool) -> None:
    if not own:
        for future in futures:
            future.cancel()
    elif not all(future.done() for future in futures):

        def kill_if_stuck() -> None:
            if wait(futures, timeout=GRACE_SECONDS).not_done:
                _discard(pool)

        threading.Thread(target=kill_if_stuck, name="playtest-abandon", daemon=True).start()
