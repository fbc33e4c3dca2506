import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from toys import Forage

import playtest as pt
from playtest import testing
from playtest.games.uchropolis import UchroPolis

SAVED = Path(__file__).resolve().parents[1] / "saved"
QUICK = {"bots": "random", "workers": 1}


@pytest.fixture
def accept(monkeypatch):
    def run(check, *arguments, **options):
        with monkeypatch.context() as patch:
            patch.setenv("PLAYTEST_ACCEPT", "1")
            return check(*arguments, **options)

    return run


def test_a_playthrough_names_the_first_move_field_and_values(tmp_path, accept):
    path, position = tmp_path / "turn.json", {"shuttles": [{"id": "0a", "at": "1", "level": 2}]}
    match = pt.Match(pt.load("uchropolis"), position=position)
    for move in ("move 0a 3", "control 3", "end"):
        match.play(move)
    match.save(path)
    assert "replays" in repr(testing.playthrough(path))
    dearer = pt.load("uchropolis", control_cost=3)
    words = r'move 2, "control 3".* scores was \[8, 10, 10, 10\], and is now \[7, 10, 10, 10\]'
    with pytest.raises(AssertionError, match=words):
        testing.playthrough(path, dearer)
    accept(testing.playthrough, path, dearer)
    testing.playthrough(path, dearer)
    assert pt.Match.load(path).history().move.tolist() == ["move 0a 3", "control 3", "end"]


def test_a_playthrough_without_its_game_sees_a_changed_default(tmp_path, accept, monkeypatch):
    path, declared = tmp_path / "pig.json", pt.load("pig").params.declared()
    match = pt.Match(pt.load("pig", die="d8+1"))
    for move in ("roll", "roll", "hold"):
        match.play(move, outcomes=[9] * (move == "roll"))
    match.save(path)
    pt.Match.load(path).save(path)
    testing.playthrough(path)
    monkeypatch.setitem(declared, "goal", replace(declared["goal"], default=10))
    with pytest.raises(AssertionError, match="playtest accept"):
        testing.playthrough(path)
    accept(testing.playthrough, path)
    testing.playthrough(path)
    params = pt.Match.load(path).game.params
    assert (params.goal, params.die) == (10, "d8+1")


def test_a_playthrough_without_its_game_sees_a_changed_card(tmp_path, monkeypatch):
    game = pt.load("foundry", **{"cards.Furnace.cost": 5})
    pt.Match(game).save(path := tmp_path / "foundry.json")
    testing.playthrough(path)
    cards, content = game.content.cards, game.rules_class.Content
    cards.loc[cards["id"] == "Furnace", "count"] += 1
    monkeypatch.setitem(content, "cards", replace(content["cards"], default=cards))
    with pytest.raises(AssertionError, match=r"supply\.Furnace was"):
        testing.playthrough(path)


def test_a_playthrough_that_does_not_say_what_was_chosen_keeps_its_settings():
    with pytest.warns(pt.Notice, match="its own goal"):
        assert "replays" in repr(testing.playthrough(SAVED / "playthrough-format-1.json"))


def test_a_playthrough_sees_a_move_that_has_become_legal(tmp_path, accept):
    class Lax(UchroPolis):
        def upgrade_refusal(self, state, shuttle):
            return ""

    path = tmp_path / "whole.json"
    with pytest.raises(AssertionError, match="playtest accept"):
        testing.playthrough(path, "uchropolis")
    accept(testing.playthrough, path, "uchropolis")
    with pytest.raises(AssertionError, match=r"There were \d+ legal moves, and now there are"):
        testing.playthrough(path, Lax)
    assert pt.Match.load(path, game=Lax).finished  # it still opens


def test_accepting_never_replaces_a_file_that_is_something_else(tmp_path, accept):
    path = tmp_path / "notes.json"
    path.write_text('{"mine": true}')
    for check in (testing.playthrough, testing.baseline):
        with pytest.raises(pt.RecordError):
            accept(check, path, pt.load("pig"))
    assert path.read_text() == '{"mine": true}'


def test_an_expectation_passes_fails_or_asks_for_more_games():
    fair = {"first_player_win": (0.42, 0.58), "rounds": (6, 6), "score": (20, None)}
    assert "rounds is 6.00 to 6.00" in repr(testing.expect(Forage, fair, **QUICK))
    with pytest.raises(AssertionError, match=r"first_player_win should be 42.0% to 58.0%. It is 9"):
        testing.expect(pt.load(Forage, head_start=11), fair, **QUICK)
    with pytest.raises(AssertionError, match="30 games are too few to tell"):
        testing.expect(Forage, fair, games=30, **QUICK)
    with pytest.raises(pt.ParameterError, match=r"must be \(low, high\)"):
        testing.expect(Forage, {"rounds": (7, 5)})


def test_a_baseline_allows_other_luck_and_fails_on_drift(tmp_path, accept):
    path = tmp_path / "baseline.json"
    with pytest.raises(AssertionError, match="no baseline"):
        testing.baseline(path, Forage, 200, **QUICK)
    accept(testing.baseline, path, Forage, 200, **QUICK)
    for seed in range(1, 6):
        testing.baseline(path, Forage, 200, seed=seed, **QUICK)
    richer = pt.load(Forage, bonus=1)
    with pytest.raises(AssertionError, match="bonus was 0 and is 1") as caught:
        testing.baseline(path, richer, 200, **QUICK)
    moved = [line.split() for line in str(caught.value).splitlines()[3:-2]]
    assert [(row[0], float(row[3])) for row in moved] == [("score", pytest.approx(6))]
    accept(testing.baseline, path, richer, 200, **QUICK)
    testing.baseline(path, richer, 200, **QUICK)


def test_files_of_an_earlier_release_open_whole(tmp_path):
    testing.baseline(SAVED / "baseline-format-1.json", pt.load("pig", goal=30), 200)
    with pytest.raises(AssertionError, match="rounds"):
        testing.baseline(SAVED / "baseline-format-1.json", pt.load("pig", goal=60), 200)
    book = pt.load(SAVED / "workbook-format-1.xlsx")
    assert (book.name, book.params.die, book.params.overshoot) == ("snakes", "2d4", "bounce")
    assert book.content.jumps.to_numpy().tolist() == [[3, 40], [55, 7]]
    testing.playthrough(SAVED / "playthrough-format-1.json")

    journal = shutil.copy(SAVED / "journal-format-1.jsonl", tmp_path)
    bench = pt.Workbench(pt.load("pig"), games=2, journal=journal)
    assert bench.journal[["variant", "note"]].to_numpy().tolist()[1] == ["goal=30", "quicker"]
    bench.close()


@pytest.mark.slow
def test_one_command_accepts_a_change_in_a_notebook(tmp_path):
    def write(goal):
        code = (
            f"import playtest as pt\npt.testing.playthrough('p.json', pt.load('pig', goal={goal}))"
        )
        path = tmp_path / "pig.ipynb"
        notebook = nbformat.read(path, 4) if path.exists() else nbformat.v4.new_notebook()
        notebook.cells = notebook.cells or [nbformat.v4.new_code_cell()]
        notebook.cells[0].source = code
        nbformat.write(notebook, path)

    def run(*command):
        return subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True)

    nbval = "pytest", "--nbval", "--nbval-current-env", "-p", "playtest.testing.notebooks"
    write(goal=40)
    assert run("playtest", "accept", ".").returncode == 0
    write(goal=10)
    assert b"no longer" in run(*nbval).stdout
    assert run("playtest", "accept", "pig.ipynb").returncode == 0
    assert run(*nbval).returncode == 0
