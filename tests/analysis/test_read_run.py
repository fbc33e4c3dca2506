"""A run's folder is read with no rules at hand."""

import json
import pickle
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from team_games import Outbreak, Teams
from toys import Forage

import playtest as pt

SAVED = Path(__file__).resolve().parents[1] / "saved"
RUNS = sorted(path.parent for path in SAVED.rglob("run.json"))


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("[!.]*.*")}


def play(game, games, out, **options):
    return pt.simulate(game, games, bots="random", out=out, workers=1, **options)


@pytest.mark.parametrize("folder", RUNS, ids=lambda path: path.name)
def test_a_run_of_an_earlier_release_is_read_whole(folder):
    results, record = pt.read_run(folder), json.loads((folder / "run.json").read_bytes())
    for table in ("games", "curves"):
        stored = pd.read_parquet(folder / table)
        assert_frame_equal(getattr(results, table), stored, check_like=True, check_dtype=False)
    assert (list(results.bots), results.seed) == (record["bots"], record["seed"])
    assert results.parameters == record["parameters"]
    assert results.summary().value["score"] == pytest.approx(results.games.score.mean())


def test_a_run_of_another_release_is_neither_continued_nor_changed(tmp_path):
    run = shutil.copytree(SAVED / "run-format-1", tmp_path / "run")
    before = files(run)
    with pytest.raises(pt.RecordError, match=r"another version of playtest.*pt.read_run"):
        pt.simulate(pt.load("pig", goal=20), 8, out=run)
    assert files(run) == before


@pytest.mark.parametrize("rules", [Forage, Teams, Outbreak])
def test_it_gives_the_figures_that_the_rules_gave(tmp_path, rules):
    play(rules, 10, tmp_path)
    played, read = play(rules, 30, tmp_path), pt.read_run(tmp_path)
    for results in (read, pickle.loads(pickle.dumps(read))):
        assert_frame_equal(results.games, played.games, check_like=True)
        assert_frame_equal(results.summary(), played.summary(), check_like=True)
        assert_frame_equal(results.metrics(), played.metrics(), check_like=True)
    assert "30 games" in repr(read.plot(baseline=played))


def test_two_runs_are_compared_on_their_shared_luck(tmp_path):
    played = [play(pt.load("pig", goal=goal), 50, tmp_path / f"to-{goal}") for goal in (10, 30)]
    read = pt.compare(pt.read_run(tmp_path / "to-10"), pt.read_run(tmp_path / "to-30"))
    assert_frame_equal(read.table, pt.compare(*played).table)
    assert read.title.startswith("pig (to-30) against pig (to-10)")


def test_what_needs_the_rules_says_so(tmp_path):
    play(Forage, 2, tmp_path)
    results = pt.read_run(tmp_path)
    for ask in (lambda: results.match(0), results.example, lambda: results.game):
        with pytest.raises(pt.PlaytestError, match="neither the rules nor the moves"):
            ask()


def test_a_folder_that_is_no_whole_run_is_refused_by_its_fault(tmp_path):
    with pytest.raises(pt.RecordError, match=r"has no run.json"):
        pt.read_run(tmp_path)
    for games in (2, 4):
        play(Forage, games, tmp_path)
    (tmp_path / "games/part-00000000.parquet").unlink()
    with pytest.raises(pt.RecordError, match=r"part-00000000.parquet is missing"):
        pt.read_run(tmp_path)
    (tmp_path / "games/part-00000002.parquet").unlink()
    with pytest.raises(pt.RecordError, match="no games yet"):
        pt.read_run(tmp_path)
    for text, fault in [("[]", "not the record"), ('{"format": 2}', "newer playtest")]:
        (tmp_path / "run.json").write_text(text)
        with pytest.raises(pt.RecordError, match=fault):
            pt.read_run(tmp_path)
