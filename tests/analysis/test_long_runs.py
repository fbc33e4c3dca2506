import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from filelock import FileLock
from pandas.testing import assert_frame_equal
from toys import Forage

import playtest as pt
from playtest.running import store

SAVED = Path(__file__).resolve().parents[1] / "saved"


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(store, "PART_GAMES", 3)


def same(a, b):
    assert_frame_equal(a.games, b.games)
    assert_frame_equal(a.curves, b.curves)
    assert (a.frames.tallies, repr(a)) == (b.frames.tallies, repr(b))


@pytest.mark.parametrize("name", ["uchropolis", "missions", "bazaar"])
def test_a_run_on_disk_gives_the_frames_of_one_in_memory(tmp_path, name):
    pt.simulate(name, 5, out=tmp_path)
    results = pt.simulate(name, 12, out=tmp_path)
    assert "games" not in vars(results.frames)  # not read until asked for
    same(results, pt.simulate(name, 12))
    assert pd.read_parquet(tmp_path / "games").score.tolist() == results.games.score.tolist()


@pytest.mark.skipif(os.name == "nt", reason="kills a process group")
def test_a_run_killed_and_resumed_equals_one_left_alone(tmp_path):
    code = (
        "import sys, playtest as pt, playtest.running.store as store; store.PART_GAMES = 50;"
        "pt.simulate(pt.load('pig', goal=20), 5_000_000, out=sys.argv[1], workers=2)"
    )
    with subprocess.Popen(
        [sys.executable, "-P", "-c", code, tmp_path], start_new_session=True
    ) as run:
        while len(list(tmp_path.glob("games/part-*"))) < 2 and run.poll() is None:
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGKILL)
    parts = {path: path.stat().st_mtime_ns for path in tmp_path.glob("games/part-*")}
    game, games = pt.load("pig", goal=20), pd.read_parquet(tmp_path / "games").game.max() + 100
    same(pt.simulate(game, games, out=tmp_path), pt.simulate(game, games))
    assert parts == {path: path.stat().st_mtime_ns for path in parts}  # kept, not played again


def test_a_damaged_part_is_played_again(tmp_path):
    whole = pt.simulate("pig", 40, workers=1)
    pt.simulate("pig", 40, out=tmp_path, workers=1)
    sorted(tmp_path.glob("curves/*"))[1].write_bytes(b"PAR1")
    same(pt.simulate("pig", 40, out=tmp_path), whole)
    assert len(pd.read_parquet(tmp_path / "games")) == 80


def test_other_rules_are_refused_and_nothing_is_touched(tmp_path):
    class Edited(Forage):
        def scores(self, state):
            return [2 * score for score in state["scores"]]

    Edited.__name__ = "Forage"
    pt.simulate(Forage, 6, out=tmp_path, workers=1)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for game, options, words in (
        (pt.load(Forage, bonus=1), {}, "bonus was 0, and is now 1"),
        (Forage, {"seed": 1}, "seed was 0"),
        (Forage, {"bots": "random"}, "bots was"),
        (Edited, {}, "rule code differs"),
        (Forage, {"games": 3}, "already holds 6 games"),
    ):
        with pytest.raises(pt.PlaytestError, match=words):
            pt.simulate(game, **{"games": 9, **options}, out=tmp_path)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*.*")}


def test_a_folder_in_other_use_is_refused(tmp_path):
    with FileLock(tmp_path / ".lock"), pytest.raises(pt.PlaytestError, match="Another run"):
        pt.simulate("pig", 2, out=tmp_path)
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(pt.ParameterError, match="holds other files"):
        pt.simulate("pig", 2, out=tmp_path)
