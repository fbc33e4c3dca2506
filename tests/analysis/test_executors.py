"""Games played elsewhere: a real Dask cluster on loopback, and other executors."""

import multiprocessing
import os
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import psutil
import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal
from toys import Forage, Race

import playtest as pt
from playtest.api.players import players
from playtest.cli import main
from playtest.running import executors, worker
from playtest.running.job import Job
from playtest.running.outcomes import Cancelled
from playtest.running.runner import Means, Runner


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as it,
    ):
        yield it


def same(a, b):
    assert_frame_equal(a.games, b.games)
    assert_frame_equal(a.curves, b.curves)
    assert a.frames.tallies == b.frames.tallies


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def dying_once(mark):
    """As if typed in a cell. The first worker to roll three sixes for a seat dies."""

    class Mortal(Forage):
        def apply(self, state, move, chance, log):
            super().apply(state, move, chance, log)
            if state["made"] == 5 and state["scores"][0] == 18 and not mark.exists():
                mark.write_text(str(os.getpid()))
                os._exit(1)

    return pt.load(Mortal)


def test_a_cluster_gives_the_local_frames(client):
    for name in ("uchropolis", "bazaar"):
        same(pt.simulate(name, 10, executor=client), pt.simulate(name, 10, workers=1))


@pytest.mark.parametrize("where", ["cluster", "pool"])
def test_a_dead_workers_batch_is_played_again(client, tmp_path, where):
    game, executor = dying_once(tmp_path / "died"), client if where == "cluster" else None
    results = pt.simulate(game, 1500, bots="random", workers=2, executor=executor)
    assert not psutil.pid_exists(int((tmp_path / "died").read_text()))
    same(results, pt.simulate(game, 1500, bots="random", workers=1))
    client.wait_for_workers(2)


def test_every_analysis_and_the_workbench_take_a_client(client, monkeypatch):
    game, more = pt.load(Forage), pt.load(Forage, bonus=1)
    calls = [
        lambda **on: pt.compare(game, more, 8, **on),
        lambda **on: pt.sweep(game, {"bonus": [0, 1]}, 8, **on),
        lambda **on: pt.tune(game, {"bonus": (0, 1)}, {"score": (25, 30)}, 8, **on),
    ]
    local = [call(workers=1).table for call in calls]
    monkeypatch.setattr(executors, "pool_of", None)  # nothing may fall back on it
    for call, table in zip(calls, local, strict=True):
        assert_frame_equal(call(executor=client).table, table)
    bench = pt.Workbench(game, games=8, executor=client, journal=False)
    same(bench.results, pt.simulate(game, 8, workers=1))
    bench.close()


def test_the_command_line_takes_a_scheduler(client, capsys):
    command = ["simulate", "pig", "--games", "20"]
    assert main([*command, "--scheduler", client.scheduler.address]) == 0
    remote = capsys.readouterr().out
    assert (main(command), capsys.readouterr().out) == (0, remote)


def test_a_worker_of_another_version_is_refused_by_name(client):
    def claim(version):
        __import__("playtest").__version__ = version

    odd = sorted(client.nthreads())[1]
    client.run(claim, "0.0.1", workers=[odd])
    try:
        with pytest.raises(pt.PlaytestError, match=f"{odd} has playtest 0.0.1, and this is"):
            pt.simulate("pig", 4, executor=client)
    finally:
        client.run(claim, pt.__version__, workers=[odd])
    with pytest.raises(pt.PlaytestError, match=r"process \d+\) has playtest .* is playtest 9"):
        worker.work("9", "", b"", None)


def test_a_game_travels_once_to_each_worker():
    class Counting(ThreadPoolExecutor):
        parcels = batches = 0

        def submit(self, work, version, key, parcel, *rest):
            self.parcels, self.batches = self.parcels + (parcel is not None), self.batches + 1
            return super().submit(work, version, key, parcel, *rest)

    with Counting(1) as executor:
        pt.simulate(Forage, 300, bots="random", executor=executor)
    assert (executor.parcels, executor.batches > 4) == (1, True)


def test_the_standard_librarys_processes_take_a_game_from_a_cell(tmp_path):
    (tmp_path / "died").touch()
    game = dying_once(tmp_path / "died")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        same(pt.simulate(game, 60, executor=executor), pt.simulate(game, 60, workers=1))


def test_an_error_comes_back_with_a_match_that_reproduces_it(client):
    with pytest.raises(pt.RulesError) as caught:
        pt.simulate(pt.load(Race, fault="raise", goal=3), 50, bots="random", executor=client)
    error, healthy = caught.value, pt.load(Race, goal=3)
    gains = [pt.Match(healthy, index=n).finish("random").history() for n in range(error.index + 1)]
    sixes = [(each.filter(like="score").diff().fillna(each) == 6).any(axis=None) for each in gains]
    assert sixes == [False] * error.index + [True]
    with pytest.raises(ZeroDivisionError, match="a six"):
        error.match.play(error.move)


@pytest.mark.parametrize("where", ["cluster", "pool"])
@pytest.mark.slow
def test_a_rule_that_never_returns_is_cancelled_and_leaves_no_process(
    client, tmp_path, monkeypatch, where
):
    class Endless(Race):
        def apply(self, state, move, chance, log):
            (tmp_path / str(os.getpid())).touch()
            while True:
                pass

    monkeypatch.setattr(executors, "CLUSTER_GRACE_SECONDS", 0.5)
    monkeypatch.setattr(executors, "GRACE_SECONDS", 0.5)
    game, executor = pt.load(Endless), client if where == "cluster" else None
    runner = Runner(Means(2, executor, stopped=lambda: any(tmp_path.iterdir())))
    with pytest.raises(Cancelled):
        runner.play(Job(game, [players(game, "random")], 0), 50)
    until(lambda: not any(psutil.pid_exists(int(mark.name)) for mark in tmp_path.iterdir()))
    until(lambda: all(thread.name != "playtest-abandon" for thread in threading.enumerate()))
    assert len(pt.simulate("pig", 4, workers=2, executor=executor).games) == 8
