"""A fingerprint is the same in every process, and follows all of the user's own code."""

import json
import subprocess
import sys

import pytest
from toys import Race

import playtest as pt

RULES = """
import playtest as pt
{imported}

effects = pt.Effects("state")

@effects.register
def gain(state, points):
    {inside}
    state["score"] += points * {bonus}

class Mine(pt.Rules):
    Content = {{"cards": pt.table([{{"effect": "gain 1"}}], {{"effect": effects}})}}
    def setup(self, chance): return {{"score": 0}}
    def player(self, state): return 0
    def moves(self, state): return [pt.Move("go")]
    def apply(self, state, move, chance, log): effects.run("gain 1", state)
    def scores(self, state): return [state["score"]]
    def result(self, state): return [1] if state["score"] else None
"""
WAYS = [
    ("import helper", "", "helper.bonus()"),
    ("from helper import bonus", "", "bonus()"),
    ("import helper", "", "helper.SIZE"),
    ("", "from helper import bonus", "bonus()"),
]


def simulate(folder, games):
    command = ["simulate", "mine.py", "--games", str(games), "--out", "run", "--workers", "1"]
    command = [sys.executable, "-B", "-P", "-m", "playtest", *command]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(("imported", "inside", "bonus"), WAYS)
def test_a_run_resumes_until_a_sibling_module_changes(tmp_path, imported, inside, bonus):
    (tmp_path / "mine.py").write_text(RULES.format(imported=imported, inside=inside, bonus=bonus))
    helper = "SIZE = {}\ndef bonus(): return SIZE\ndef unused(): return {}\n"
    (tmp_path / "helper.py").write_text(helper.format(1, 1))
    assert simulate(tmp_path, 2).returncode == 0
    (tmp_path / "helper.py").write_text(helper.format(1, 2))
    assert simulate(tmp_path, 4).returncode == 0
    (tmp_path / "helper.py").write_text(helper.format(2, 2))
    assert "rule code differs" in simulate(tmp_path, 6).stderr


def test_replace_reads_no_other_file_again(tmp_path):
    cards, tiles = tmp_path / "cards.csv", tmp_path / "tiles.csv"
    for path in (cards, tiles):
        path.write_text("points\n1\n")

    class Mine(Race):
        Content = {path.stem: pt.table(path, {"points": int}) for path in (cards, tiles)}

    game = pt.load(Mine)
    cards.write_text("points\n9\n")
    other = game.replace(tiles=[{"points": 2}])
    assert (other.content.cards.points[0], other.content.tiles.points[0]) == (1, 2)
    assert repr(other) == "<Game Mine: own tiles>"
    cards.unlink()
    assert other.replace(tiles=[{"points": 3}]).content.cards.points[0] == 1


@pytest.mark.parametrize("alike", [True, False])
def test_a_run_by_the_first_release_goes_on_only_if_it_plays_alike(tmp_path, alike):
    pt.simulate(Race, 6, out=tmp_path / "run", workers=1)
    pt.simulate(Race, 6, seed=int(not alike), out=tmp_path / "its games", workers=1)
    record = json.loads((tmp_path / "run" / "run.json").read_text())
    del record["plays_as"]
    (tmp_path / "its games" / "run.json").write_text(json.dumps(record))
    if alike:
        resumed = pt.simulate(Race, 9, out=tmp_path / "its games", workers=1)
        assert resumed.games.equals(pt.simulate(Race, 9, workers=1).games)
    else:
        with pytest.raises(pt.RecordError, match="come out otherwise now"):
            pt.simulate(Race, 9, out=tmp_path / "its games", workers=1)
