import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import playtest as pt
from playtest.api.match import returned

PIG = pt.load("pig", goal=20)
SAMPLE = Path(__file__).parents[1] / "saved" / "play-format-1.json"


def sent_back(path, seed, game=PIG, moves=1000, **answers):
    """Greedy's moves, as if a person had taken two seconds over each of seat 0's."""
    match, seconds = pt.Match(game, seed), {}
    while not match.is_over and match.move_number < moves:
        if match.player == 0:
            match.play(match.hint("greedy"))
            seconds[match.timeline.at] = 2
        else:
            match.step("greedy")
    path.write_text(
        returned.write(
            match.timeline, ["person", "greedy"], seconds, 0, returned.Answers(**answers)
        )
    )
    return match


def test_the_sample_of_format_1_still_opens():
    data, plays = json.loads(SAMPLE.read_text("utf-8")), pt.read_plays(SAMPLE, PIG)
    assert plays.comments[["player", "rating", "comment"]].values.tolist() == [
        ["greedy", 4, "Played by a bot, to test the page."]
    ]
    assert plays.decisions["seconds"].tolist() == [s for s in data["seconds"] if s is not None]
    assert max(plays.match(0).scores) >= 20


@pytest.mark.parametrize("name", ["uchropolis", "missions", "bazaar", "foundry", "envoy"])
def test_a_whole_record_is_counted_as_the_same_game_is_in_a_simulation(tmp_path, name):
    results = pt.simulate(name, 2, seed=5, workers=1)
    for index in range(2):
        results.match(index).save(tmp_path / f"{index}.json")
    plays = pt.read_plays(tmp_path, name)
    for ours, theirs in ((plays.games, results.games), (plays.curves, results.curves)):
        columns = [each for each in theirs if each != "bot"]
        pd.testing.assert_frame_equal(ours[columns], theirs[columns], check_dtype=False)
    assert plays.by == results.bots[0]


def test_bad_files_are_named_copies_count_once_and_other_rules_are_apart(tmp_path):
    sent_back(tmp_path / "a.json", 1, rating=5)
    shutil.copy(tmp_path / "a.json", tmp_path / "a copy.json")
    sent_back(tmp_path / "b.json", 2, PIG.replace(goal=30))
    sent_back(tmp_path / "early.json", 3, moves=1)
    sent_back(tmp_path / "other.json", 4, pt.load("tictactoe"))
    text = (tmp_path / "a.json").read_text()
    bad = {
        "cut.json": text[:200],
        "deep.json": "[" * 100_000,
        "forged.json": text.replace('"roll"', '"hold"', 1),
        "newer.json": text.replace('"format": 1', '"format": 2', 1),
        "photo.png": "",
    }
    for name, content in bad.items():
        (tmp_path / name).write_text(content)
    with pytest.warns(UserWarning, match="cut.json: it is not JSON"):
        plays = pt.read_plays(tmp_path, PIG)
    assert plays.count == 1
    assert [each.game for each in plays.apart.values()] == [PIG.replace(goal=30)]
    assert set(plays.skipped) == {*bad, "a.json", "early.json", "other.json"}
    assert plays.skipped["a.json"] == "it is the same play as a copy.json."


def test_answers_of_the_wrong_kind_are_dropped_and_the_play_is_kept(tmp_path):
    sent_back(path := tmp_path / "a.json", 1)
    wrong = {"rating": 99, "name": [1], "comment": "x" * 10**6, "seconds": [-1, "a", 1e999]}
    path.write_text(json.dumps(json.loads(path.read_text()) | wrong))
    plays = pt.read_plays(path, PIG)
    assert plays.games["rating"].isna().all()
    assert plays.decisions.empty
    assert len(plays.comments["comment"][0]) == returned.LONGEST_COMMENT


def test_a_slider_that_is_moved_after_the_end_does_not_set_the_play_apart():
    match = pt.Match(PIG).finish()
    match.retune(die="d8")
    plays = pt.read_plays([match], PIG)
    assert (plays.count, plays.apart) == (1, {})


def test_beside_a_bot_the_score_is_the_persons_own(tmp_path):
    scores = [sent_back(tmp_path / f"{seed}.json", seed).scores[0] for seed in range(4)]
    assert pt.read_plays(tmp_path, PIG).metrics()["value"]["score"] == sum(scores) / 4


def test_a_pace_is_fitted_from_the_times_of_decisions(tmp_path):
    for seed in range(3):
        sent_back(tmp_path / f"{seed}.json", seed)
    pace = pt.pace(pt.read_plays(tmp_path, PIG))
    assert set(pace.seconds.values()) == {2}
    assert "fitted from" in str(pace)
