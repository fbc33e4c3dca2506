import threading

import pytest
from controls import click, control, press, walk, words
from pandas.testing import assert_frame_equal
from toys import Race

import playtest as pt

GAME = pt.load("uchropolis")
PEOPLE = ["person"] * 4
POSITION = {
    "shuttles": [{"id": "0a", "at": "1", "level": 2}, {"id": "1a", "at": "30"}],
    "markers": {"2": 1},
    "bag": ["T01", "T02", "T03", "T04"],
}


@pytest.fixture
def bench(open_bench):
    return open_bench(pt.Match(GAME, position=POSITION), seats=PEOPLE)


def played(bench):
    return bench.match.history().move.tolist()


def test_a_piece_shows_its_targets_with_their_cost_and_a_click_plays_one(bench):
    click(bench, "shuttle 0a")
    costs = {spot: targets[0].cost for spot, targets in bench._table.selection.onward().items()}
    assert costs == {
        **dict.fromkeys(("station 2", "station 3"), "toll 1"),
        **dict.fromkeys(("station 7", "station 8", "station 14"), ""),
    }
    click(bench, "station 3", "station 3", "Control 3")
    click(bench, "character professor", "shuttle 1a", "station 31", "End turn")
    assert played(bench) == ["move 0a 3", "control 3", "professor 1a 31", "end"]
    assert "Green collects a toll of 1 at Observatory (2)." in words(bench)


def test_a_stray_click_plays_nothing(bench):
    click(bench, "shuttle 0a", "station 20", "station 3", "shuttle 0a", "character chief")
    assert played(bench) == []


def test_every_legal_move_is_in_the_keyboards_list(bench):
    moves = control(bench, "Move")
    assert [text for _, text in moves.options] == [str(move) for move in bench.match.moves]
    moves.value = "move 0a 8"
    press(bench, "Play", "Hint")
    assert (played(bench), moves.value) == (["move 0a 8"], str(bench.match.hint("best")))


def test_bots_answer_until_it_is_a_persons_turn(open_bench):
    bench = open_bench(pt.Match(GAME, position=POSITION))
    click(bench, "End turn")
    bench.wait()
    assert (bench.match.player, bench.match.history().seat.unique().tolist()) == (0, [0, 1, 2, 3])


def test_stepping_by_move_turn_and_round_both_ways(bench):
    match = bench.match
    press(bench, "Turn ›")
    first_turn = match.move_number
    assert (match.round, match.player) == (1, 1)
    press(bench, "Round ›", "Move ›")
    end = match.move_number
    press(bench, "‹ Turn")
    assert (match.round, match.move_number) == (2, end - 1)
    press(bench, "‹ Round")
    assert match.move_number == 0
    press(bench, "Turn ›", "‹ Move")
    assert (match.move_number, len(match.lines)) == (first_turn - 1, 1)


def test_autoplay_runs_to_the_end(open_bench):
    bench = open_bench(pt.load(Race, goal=6))
    press(bench, "Autoplay")
    bench.wait()
    assert (bench.match.finished, control(bench, "Autoplay").disabled) == (True, True)


def test_playing_from_the_past_keeps_the_old_line(bench):
    click(bench, "character chief", "End turn")
    next(each for each in walk(bench) if getattr(each, "tooltip", "") == "Timeline").value = 0
    click(bench, "character mackenzie")
    assert played(bench) == ["mackenzie"]
    control(bench, "Line").value = 0
    assert played(bench) == ["chief", "end"]


def test_a_slider_changes_the_match_from_here_on_as_one_step(bench):
    click(bench, "character mackenzie")
    for toll in (2, 3, 4):
        control(bench, "toll").value = toll
    click(bench, "shuttle 0a", "station 2")
    assert (bench.game.params.toll, bench.match.scores[1]) == (4, 14)
    changed = [each for each in walk(bench) if {"pt-changed", "pt-param"} <= {*each._dom_classes}]
    assert [row.children[0].description for row in changed] == ["Toll"]
    press(bench, "‹ Move", "‹ Move")
    assert (control(bench, "toll").value, played(bench)) == (1, ["mackenzie"])


def test_reset_and_copy_as_code(bench):
    bench.set(toll=3, toll_payer="mover", players=3)
    code = control(bench, "Copy as code").text
    assert code == 'pt.load("uchropolis", toll=3, players=3, toll_payer="mover")'
    assert eval(code) == bench.game
    press(bench, "Reset all")
    assert bench.game == bench.match.game == GAME


def test_a_set_up_change_offers_a_new_match_and_keeps_the_old(bench):
    old = bench.match
    control(bench, "players").value = 2
    assert (bench.game.params.players, len(bench.match.scores)) == (2, 4)
    assert "Only set-up can change <b>Players</b>" in words(bench)
    press(bench, "New match with these rules")
    assert len(bench.match.scores) == 2
    control(bench, "Match").value = 0
    assert (bench.match is old, control(bench, "players").value) == (True, 4)


def test_a_refused_value_shows_why_and_its_control_goes_back(bench):
    control(bench, "bag_size").value = 61
    assert "above the deck" in words(bench)
    assert (control(bench, "bag_size").value, bench.game) == (30, GAME)


@pytest.mark.parametrize("steps_back", [0, 2])
def test_replay_shows_where_the_game_diverges(bench, steps_back):
    click(bench, "character mackenzie", "station 1", "Control 1")
    press(bench, *["‹ Move"] * steps_back)
    control(bench, "control_cost").value = 11
    press(bench, "Replay with these rules")
    assert "diverges at move 2" in words(bench)
    assert (played(bench), bench.match.game.params.control_cost) == (["mackenzie"], 11)


def test_save_and_open_and_never_over_another_file(bench, tmp_path):
    click(bench, "character chief")
    saved = bench.match.branch()
    press(bench, "Save", "Save", "New match", "Save")
    assert "already exists" in words(bench)
    press(bench, "Open")
    assert bench.match == saved
    (tmp_path / "broken.json").write_text("{")
    control(bench, "File").value = "broken"
    press(bench, "Open")
    assert ("not a saved match" in words(bench), bench.match) == (True, saved)


def test_the_curves_end_on_the_last_change_and_never_show_an_earlier_one(open_bench):
    bench = open_bench(pt.load("pig"), games=100)
    bench.wait()
    for goal in range(20, 60):
        control(bench, "goal").value = goal
        shown = bench._model.simulation.current
        assert shown is None or shown.game.params.goal == goal
    assert_frame_equal(bench.results.games, pt.simulate(pt.load("pig", goal=59), games=100).games)
    bench.wait()
    assert not [each for each in walk(bench) if "pt-stale" in each._dom_classes]
    assert "Baseline: Goal 100." in words(bench)
    press(bench, "Pin as baseline")
    assert "Baseline" not in words(bench)


def test_an_error_in_a_worker_shows_and_the_workbench_goes_on(open_bench):
    bench = open_bench(pt.load(Race), games=30, seats=["person"] * 2)
    bench.wait()
    control(bench, "fault").value = "raise"
    with pytest.raises(pt.RulesError, match="ZeroDivisionError"):
        bench.wait()
    assert "&lt;b&gt;a six&lt;/b&gt;" in words(bench)
    assert [each for each in walk(bench) if "pt-stale" in each._dom_classes]
    click(bench, "rest")
    control(bench, "fault").value = "none"
    assert (played(bench), len(bench.results.games)) == (["rest"], 60)


def test_a_rule_that_never_returns_does_not_block_the_next_run(open_bench):
    bench = open_bench(pt.load(Race), games=30, seats=["person"] * 2)
    bench.wait()
    bench.set(fault="hang")
    with pytest.raises(TimeoutError):
        bench.wait(timeout=1)
    bench.set(fault="none", goal=21)
    assert len(bench.results.games) == 60


def test_an_error_in_a_view_shows_and_the_moves_stay_playable(open_bench):
    class Blind(Race):
        def view(self, state, seat):
            raise KeyError("no picture")

    bench = open_bench(pt.load(Blind), seats=["person"] * 2)
    press(bench, "Play")
    assert (played(bench), "no picture" in words(bench)) == (["rest"], True)


def test_closing_leaves_no_thread(open_bench):
    bench = open_bench(GAME, games=5000)
    bench.close()
    assert all(job.wait(60) for job in bench._schedulers())
    for thread in threading.enumerate():
        if thread.name.startswith("playtest"):
            thread.join(60)
            assert not thread.is_alive()
