"""A match in progress outlasts the kernel, until it is over or dismissed."""

import pytest
from controls import control, press, words
from test_own_content import edit_cell

import playtest as pt
from playtest.widgets.automation import in_view

PEOPLE = ["person"] * 2


@pytest.fixture
def run_the_cell(open_bench, monkeypatch):
    """As after a restart: the Workbench of the run before is gone."""
    monkeypatch.setattr("playtest.widgets.workbench._cell_in", lambda shell: "cell")
    benches = []

    def run(game="pig", **options):
        for each in benches:
            each.close()
        benches[:] = [open_bench(game, seats=PEOPLE, games=2, bots="random", **options)]
        return benches[0]

    return run


def offers(bench):
    is_shown = any(getattr(each, "description", "") == "Take it up" for each in in_view(bench))
    return len(control(bench, "Last played").options) if is_shown else 0


def test_a_move_on_the_fresh_board_does_not_take_the_place_of_the_copy(run_the_cell):
    run_the_cell().press("Play", "Play", "Play")
    run_the_cell().press("Play")
    bench, reached = run_the_cell(), set()
    assert offers(bench) == 2
    for _ in range(2):
        bench.press("Take it up")
        reached.add(bench.match.move_number)
    assert (reached, offers(bench)) == ({1, 3}, 0)


def test_opening_a_finished_match_leaves_it_and_only_dismissing_it_removes_it(run_the_cell):
    pt.Match(pt.load("pig"), seed=1).finish("random").save("done.json")
    run_the_cell().press("Play")
    bench = run_the_cell()
    bench.choose("File", "done.json")
    bench.press("Open")
    assert bench.match.is_over
    bench = run_the_cell()
    assert offers(bench) == 1
    bench.press("Forget it")
    assert offers(run_the_cell()) == 0


def test_a_match_that_is_played_to_its_end_is_not_offered(run_the_cell):
    bench = run_the_cell("tictactoe")
    bench.press("Play")
    bench = run_the_cell("tictactoe")
    bench.press("Take it up")
    while not bench.match.is_over:
        bench.press("Play")
    assert offers(run_the_cell("tictactoe")) == 0


def test_a_match_that_is_taken_up_is_saved_over_its_own_file_and_over_no_other(run_the_cell):
    run_the_cell().press("Play", "Save", "Play")
    bench = run_the_cell()
    bench.press("Take it up", "Save")
    assert pt.Match.load("pig-match.json").move_number == 2
    bench.press("New match", "Play")
    press(bench, "Save")
    assert "already exists" in words(bench)
    assert pt.Match.load("pig-match.json").move_number == 2


def test_a_workbook_that_is_saved_after_taking_up_reaches_the_game(run_the_cell, tmp_path):
    pt.load("missions", players=2).export(path := tmp_path / "game.xlsx")
    run_the_cell(pt.load(path)).press("Play")
    edit_cell(path, "cards", "B2", "A new title")
    bench = run_the_cell(pt.load(path))
    bench.press("Take it up")
    edit_cell(path, "cards", "B2", "A new title")
    bench.wait()
    assert bench.game.content.cards.title[0] == "A new title"
