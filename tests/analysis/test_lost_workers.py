"""Workers whose parent is killed, and runs whose workers are taken away."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from distributed import Client, LocalCluster
from toys import Forage

import playtest as pt

PARENT = """
import os, pathlib, sys, threading, time
import playtest as pt
folder, hang, pool = sys.argv[1:]

class Endless(pt.Rules):
    def setup(self, chance):
        if hang != "never" and os.getpid() != parent:
            pathlib.Path(folder, str(os.getpid())).touch()
            while hang == "in Python":
                pass
            sum(range(10**18))  # never lets another thread run
        return {"made": 0}
    def player(self, state): return 0
    def moves(self, state): return [pt.Move("on")]
    def apply(self, state, move, chance, log): state["made"] += 1
    def scores(self, state): return [0]
    def result(self, state): return [1] if state["made"] else None

parent = os.getpid()
if pool == "shared":
    from playtest.running.shared_pool import SharedPool
    os.environ["PLAYTEST_HOST"] = SharedPool(1).address
pt.simulate(Endless, 8, bots="random", workers=2)
pathlib.Path(folder, "idle").touch()
time.sleep(600)
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("hang", "pool"), [("never", "own"), ("in Python", "own"), ("in C", "own"), ("in C", "shared")]
)
def test_workers_end_with_a_parent_that_is_killed(tmp_path, hang, pool):
    if hang == "in C" and sys.platform != "linux":
        pytest.skip("only Linux can end a worker that never leaves compiled code")
    children = []
    with subprocess.Popen([sys.executable, "-P", "-c", PARENT, tmp_path, hang, pool]) as parent:
        try:
            until(lambda: any(tmp_path.iterdir()) or parent.poll() is not None)
            children = psutil.Process(parent.pid).children(recursive=True)
            parent.kill()
            assert children
            until(lambda: not any(map(is_alive, children)))
        finally:
            parent.kill()
            for child in filter(is_alive, children):
                child.kill()


def test_workers_outlive_the_thread_that_started_them():
    def play():
        pt.simulate("pig", 12, workers=3)

    before = set(psutil.Process().children())
    thread = threading.Thread(target=play)
    thread.start()
    thread.join()
    started = set(psutil.Process().children()) - before
    play()
    assert all(map(is_alive, started))


def marking(mark):
    """A game that leaves a mark once a worker is playing it."""
    ours = os.getpid(), threading.get_ident()

    class Slow(Forage):
        def setup(self, chance):
            if (os.getpid(), threading.get_ident()) != ours:
                mark.touch()
            time.sleep(0.01)
            return super().setup(chance)

    return pt.load(Slow)


def once(mark, action):
    thread = threading.Thread(target=lambda: (until(mark.exists), action()))
    thread.start()
    return thread


@pytest.mark.parametrize("closed", ["cluster", "client"])
def test_a_lost_cluster_is_named(tmp_path, closed):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster,
        Client(cluster.scheduler_address, timeout=3, set_as_default=False) as client,
    ):
        game, address = marking(tmp_path / "playing"), cluster.scheduler_address
        closing = once(tmp_path / "playing", (cluster if closed == "cluster" else client).close)
        with pytest.raises(pt.PlaytestError, match=f"cluster at {address} is lost"):
            pt.simulate(game, 100_000, executor=client)
        closing.join()
        with pytest.raises(pt.PlaytestError, match="is lost"):
            pt.simulate(game, 4, executor=client)


def test_an_executor_that_is_shut_down_is_named(tmp_path):
    executor, game = ThreadPoolExecutor(1), marking(tmp_path / "playing")
    closing = once(tmp_path / "playing", lambda: executor.shutdown(cancel_futures=True))
    for _ in ("during the run", "before it"):
        with pytest.raises(pt.PlaytestError, match="executor was shut down"):
            pt.simulate(game, 100_000, executor=executor)
    closing.join()
