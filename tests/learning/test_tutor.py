"""The Workbench's learned player."""

import pytest
from controls import control, words
from puzzles import Market

import playtest as pt
from playtest.running import limits

pytestmark = pytest.mark.slow


def show(bench):
    """What a browser's first message does."""
    with bench._model.command(quiet=True):
        bench._model.tutor.shown()


def learn(bench):
    bench.press("Train a player")
    bench.wait()


def bots_of(results):
    return set(results.games.bot)


def test_nothing_is_learned_until_a_browser_shows_it_and_then_only_without_a_best(open_bench):
    own, bare = open_bench("pig"), open_bench(pt.load(Market, players=3))
    assert not bare._model.tutor.is_working
    show(own), show(bare)
    assert not own._model.tutor.is_working
    assert "A player is learning this game" in words(bare)
    bare.press("Stop learning")
    assert "A player is learning this game" not in words(bare)


def test_a_stand_in_gives_no_verdict_and_the_best_takes_over_by_itself(open_bench):
    bench = open_bench(pt.load(Market, players=4), games=30)
    show(bench)
    bench.press("Stop learning")
    bench.set(relic=9)
    bench.wait()
    assert "Played by a stand-in: greedy." in words(bench)
    assert ("no verdict from a stand-in" in words(bench), len(bench.journal)) == (True, 0)
    bench.press("Go on learning")
    assert bench.results.games.score.mean() == pytest.approx(5 * 9 + 3.5, abs=4)
    bench.wait()
    assert "stand-in" not in words(bench)
    assert "raises <em>mean score</em>" in words(bench)
    assert "These rest on one training." in words(bench)
    assert bench._model.session.seating.names(4) == [None, *["learned"] * 3]


def test_a_bot_that_was_chosen_keeps_the_curves_until_a_click(open_bench):
    bench = open_bench(pt.load(Market, players=5), games=30, bots="greedy")
    learn(bench)
    assert "The learned player is stronger than greedy." in words(bench)
    assert "Played by greedy." in words(bench)
    assert bots_of(bench.results) == {"greedy"}
    bench.press("Give it the curves")
    assert bots_of(bench.results) == {"learned"}
    assert "Played by learned." in words(bench)
    bench.choose("Bots", "greedy")
    assert bots_of(bench.results) == {"greedy"}


def test_after_a_slider_it_answers_at_once_and_again_when_it_has_adapted(open_bench):
    bench = open_bench(Market, games=30, bots="learned")
    before = bench.results.games.score.mean()
    with bench._model.command():
        bench._model.tutor.stop()
    bench.choose("relic", 8)
    bench.wait()
    assert "Played by a stand-in: learned (not adapted)." in words(bench)
    bench.press("Go on learning")
    assert bench.results.games.score.mean() > before + 15


def test_its_games_are_those_of_a_simulation(open_bench):
    bench = open_bench(Market, games=20)
    assert bench.results.games.equals(pt.simulate(Market, 20).games)


def test_a_person_plays_against_it_at_three_levels(open_bench):
    bench = open_bench(Market)
    bench.wait()
    labels = [label for label, _ in control(bench, "Seat 1").options]
    assert labels[1:4] == ["learned: easy", "learned: medium", "learned: hard"]
    bench.choose("Seat 1", "learned: hard")
    bench.click("take Cart")
    bench.wait()
    assert str(bench.match.history().move.iloc[1]) == "take Mill"


def test_a_shared_host_never_trains_for_a_visitor(open_bench, monkeypatch):
    monkeypatch.setenv(limits.VARIABLE, "somewhere")
    bench = open_bench(pt.load(Market, players=6))
    show(bench)
    assert not bench._model.tutor.is_working
    with pytest.raises(pt.ParameterError, match="No button"):
        bench.press("Train a player")
    assert "A shared host trains no player" in words(bench)
