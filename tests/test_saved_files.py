"""Files that earlier releases wrote open whole, and a player of their making plays as it did."""

import json
import shutil
from pathlib import Path

import pytest
from older_games import Numbered, Redealt, TurnedUp
from saved_games import Copies, Hands

import playtest as pt

SAVED = Path(__file__).parent / "saved" / "ce62e92"
FIRST = SAVED.with_name("b92fdff")


@pytest.mark.parametrize(
    ("name", "rules", "scores"),
    [
        ("bazaar-match.json", None, (32, 34, 29)),
        ("copies-match.json", Copies, (22, 22)),
        ("hands-match.json", Hands, (102, 117)),
    ],
)
def test_a_match_opens_with_both_its_lines(name, rules, scores):
    record = json.loads((SAVED / name).read_text(encoding="utf-8"))
    match = pt.Match.load(SAVED / name, game=rules and pt.load(rules))
    moves = [step.move for step in list(match.timeline)[1:]]
    assert moves == [step["move"] for step in record["steps"]]
    assert (len(match.lines), match.finished, match.scores) == (2, True, scores)


@pytest.mark.parametrize(
    ("name", "rules", "score"),
    [
        ("turned-up-match.json", TurnedUp, 67),
        ("redealt-match.json", Redealt, 250),
        ("numbered-match.json", Numbered, 21),
    ],
)
def test_a_match_that_would_now_be_dealt_otherwise_opens_and_goes_on(tmp_path, name, rules, score):
    match = pt.Match.load(SAVED / name, game=rules)
    assert (match.finished, match.scores) == (True, (score,))
    match.goto(1)
    match.finish().save(tmp_path / name)
    again = pt.Match.load(tmp_path / name, game=rules)
    again.follow(0)
    assert again.scores == (score,)


def test_a_foundry_player_makes_the_moves_that_it_made():
    """It meets the recorded draws, whatever the seed would give now."""
    path = SAVED / "foundry-player-match.json"
    player, match = pt.Learned.load(SAVED / "foundry.player"), pt.Match.load(path)
    steps = json.loads(path.read_text(encoding="utf-8"))["steps"]
    for number, step in enumerate(steps):
        match.goto(number)
        assert str(match.hint(player)) == step["move"], number


def test_a_baseline_opens_and_holds():
    table = pt.testing.baseline(FIRST / "uchropolis-baseline.json", pt.load("uchropolis"), 20).table
    stored = json.loads((FIRST / "uchropolis-baseline.json").read_text(encoding="utf-8"))
    assert set(table.index) == set(stored["metrics"])


def test_a_journal_opens_with_its_entries_marked_as_older(open_bench, tmp_path):
    journal = shutil.copy(FIRST / "uchropolis.jsonl", tmp_path)
    bench = open_bench("uchropolis", journal=journal, bots="greedy")
    shown = bench.journal[["variant", "note", "older_code"]].to_numpy().tolist()
    assert shown[:2] == [["", "", True], ["toll=2", "dearer", True]]
    bench.wait()
    bench.choose("Variant", "2: Toll 2")
    bench.press("Restore")
    assert bench.game == pt.load("uchropolis", toll=2)
