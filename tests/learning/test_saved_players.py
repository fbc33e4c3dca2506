"""The `.player` file, and a player as a part of what a run is."""

import json
from pathlib import Path

import pytest
from puzzles import Market

import playtest as pt
from playtest.cli import main

SAMPLE = Path(__file__).parents[1] / "saved/player-format-1.player"


def test_a_player_plays_the_same_from_its_file(shopper, tmp_path):
    file = tmp_path / "shopper.player"
    shopper.save(file)
    again = pt.Learned.load(file)
    assert (again.digest, str(again)) == (shopper.digest, str(shopper))
    runs = [pt.simulate(Market, 20, bots=bot).games.score for bot in (shopper, again, file)]
    assert all(runs[0].equals(each) for each in runs)
    with pytest.raises(pt.PlaytestError, match="exists"):
        shopper.save(file)


def test_the_first_format_plays_the_moves_that_it_played_when_it_was_saved():
    """The match beside it was played by it, on another machine and perhaps another build."""
    saved = pt.Match.load(SAMPLE.with_name("player-format-1-match.json"))
    match = pt.Match("pig", seed=saved.seed)
    match.finish(pt.Learned.load(SAMPLE))
    assert match.history().move.tolist() == saved.history().move.tolist()


def test_the_first_format_keeps_its_digest_when_it_is_saved_anew(tmp_path):
    pt.Learned.load(SAMPLE).save(tmp_path / "anew.player")
    assert json.loads((tmp_path / "anew.player").read_text())["format"] == 2
    digest = json.loads(SAMPLE.read_text())["digest"]
    assert pt.Learned.load(tmp_path / "anew.player").digest == digest


@pytest.mark.parametrize("name", ["caravan", "meadow", "tictactoe", "whist", "wildfire"])
def test_the_second_format_plays_the_moves_that_it_played_when_it_was_saved(name):
    path = SAMPLE.with_name("player-format-2") / f"{name}.json"
    player, match = pt.Learned.load(path.with_suffix(".player")), pt.Match.load(path)
    for number, step in enumerate(json.loads(path.read_text(encoding="utf-8"))["steps"]):
        match.goto(number)
        assert str(match.hint(player)) == step["move"], number


def edited(change):
    data = json.loads(SAMPLE.read_text())
    change(data)
    return json.dumps(data)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a saved player"),
        ("[1, 2]", "not a saved player"),
        (SAMPLE.read_text()[:5000], "cut short"),
        (edited(lambda data: data.update(format=3)), "newer playtest"),
        (edited(lambda data: data.pop("weights")), "damaged: it has no"),
        (edited(lambda data: data.update(reach=1.5)), "do not match its digest"),
        (edited(lambda data: data["centre"].pop()), "sizes do not fit"),
        (edited(lambda data: data["history"].update(exams=7)), "damaged"),
    ],
    ids=range(8),
)
def test_a_damaged_file_is_refused_with_the_cause(text, words, tmp_path):
    (tmp_path / "a.player").write_text(text)
    with pytest.raises(pt.PlaytestError, match=words):
        pt.Learned.load(tmp_path / "a.player")


def test_a_player_of_another_game_is_noted():
    with pytest.warns(pt.Notice, match="learned pig, not Market"):
        pt.simulate(Market, 2, bots=SAMPLE)


def test_a_run_does_not_go_on_with_another_player(shopper, tmp_path):
    pt.simulate(Market, 4, bots=shopper, out=tmp_path / "run")
    pt.simulate(Market, 8, bots=shopper, out=tmp_path / "run")
    with pytest.raises(pt.PlaytestError, match="run"):
        pt.simulate(Market, 12, bots=pt.train(Market, 1000, workers=1), out=tmp_path / "run")


def test_from_a_shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    train = ["train", "tictactoe", "--decisions", "2000", "--workers", "1", "-o", "noughts.player"]
    assert main(train) == 0
    assert "Wrote noughts.player" in capsys.readouterr().out
    assert main(["simulate", "tictactoe", "--games", "4", "--bots", "noughts.player"]) == 0
    before = Path("noughts.player").read_bytes()
    assert main([*train, "--seed", "1"]) != 0
    assert Path("noughts.player").read_bytes() == before


def test_a_shell_can_choose_the_teacher(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    train = ["train", "pig", "--set", "goal=10", "--decisions", "500", "--workers", "1"]
    assert main([*train, "--teacher", "hold:at=5"]) == 0
    assert "began by copying hold:at=5" in capsys.readouterr().out
    assert main([*train, "--teacher", "none"]) == 0
    assert "began by copying" not in capsys.readouterr().out
    Path("orchard.py").touch()
    assert main(["train", "orchard"]) != 0
    assert 'Did you mean "orchard.py"?' in capsys.readouterr().err
