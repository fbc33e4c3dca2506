"""A fingerprint is the same in every process, and follows all of the user's own code."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from fingerprinted import EDITS, fingerprint, game_with
from older_games import Redealt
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


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_changes_the_fingerprint_and_playing_does_not(name):
    game = game_with(name, 1)
    before = game.fingerprint
    assert before == fingerprint(name, 1) != fingerprint(name, 2)
    pt.simulate(game, 2, workers=1)
    assert pt.load(game.rules_class).fingerprint == before


def test_each_fingerprint_is_the_same_in_another_process():
    script = Path(__file__).parents[1] / "fingerprinted.py"
    other = {**os.environ, "PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, script], env=other, capture_output=True, text=True)
    assert json.loads(printed.stdout) == {name: fingerprint(name, 1) for name in EDITS}


@pytest.mark.parametrize(
    "reads", ["self.settings.SIZE", "getattr(self.settings, 'si' 'ze'.upper())", "from_file()"]
)
def test_a_module_that_is_passed_around_and_a_file_that_is_read_count(tmp_path, monkeypatch, reads):
    monkeypatch.chdir(tmp_path)
    settings, prints = type(sys)("settings"), []
    code = f"""
def from_file(): return json.loads(open("size.json").read())
class Mine(Race):
    settings = module
    def size(self): return {reads}
"""
    for size in (1, 1, 2):
        settings.SIZE = size
        Path("size.json").write_text(str(size if "file" in reads else 0))
        names = {"__name__": "cell", "Race": Race, "module": settings, "json": json}
        exec(code, names)
        prints.append(pt.load(names["Mine"]).fingerprint)
    assert prints[0] == prints[1] != prints[2]


def test_rules_that_use_what_cannot_be_read_never_count_as_unchanged(tmp_path):
    class Mine(Race):
        cards = sqlite3.connect(":memory:")

    assert pt.load(Mine).fingerprint != pt.load(Mine).fingerprint
    with pytest.warns(pt.Notice, match="cannot be resumed.*Connection"):
        assert pt.simulate(Mine, 2, out=tmp_path, workers=1).games["game"].nunique() == 2
    with pytest.raises(pt.RecordError, match="Connection"):
        pt.simulate(Mine, 4, out=tmp_path, workers=1)
    Mine.cards.close()


def nth_move(n, rules, observation, moves, luck):
    return moves[n]


class Nth:
    def __init__(self, n):
        self.n = n

    def choose(self, *asked):
        return nth_move(self.n, *asked)


@pytest.mark.parametrize("bot", [Nth, lambda n: partial(nth_move, n)])
def test_a_run_goes_on_only_with_a_bot_that_was_given_the_same_values(tmp_path, bot):
    for games in (2, 4):
        pt.simulate(Race, games, bots=bot(0), out=tmp_path, workers=1)
    with pytest.raises(pt.RecordError, match="a bot's code differs"):
        pt.simulate(Race, 6, bots=bot(-1), out=tmp_path, workers=1)


def test_a_run_whose_draws_would_now_differ_is_left_as_it_is(tmp_path):
    def files():
        return {path: path.read_bytes() for path in run.rglob("[!.]*.*")}

    run = shutil.copytree(Path(__file__).parents[1] / "saved/ce62e92/redealt-run", tmp_path / "run")
    before = files()
    with pytest.raises(pt.RecordError, match="another version of playtest"):
        pt.simulate(Redealt, 8, bots="greedy", out=run, workers=1)
    assert pt.read_run(run).bots == ("greedy",)
    assert (files(), len(before)) == (before, 3)
