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


def test_nothing_is_learned_until_a_browser_shows_it_and_then_only_without_a_bot(open_bench):
    own, bare = open_bench("pig"), open_bench(Market)
    bare.wait()
    assert not bare._model.tutor.is_learning
    show(own), show(bare)
    assert not own._model.tutor.is_learning
    assert "A player is learning this game" in words(bare)
    bare.press("Stop learning")
    assert "A player is learning this game" not in words(bare)


def test_the_stronger_player_gets_the_curves_only_by_a_click(open_bench):
    bench = open_bench(Market, games=30)
    learn(bench)
    assert "The learned player is stronger than greedy." in words(bench)
    assert "Played by greedy." in words(bench)
    assert bots_of(bench.results) == {"greedy"}
    bench.press("Give it the curves")
    assert bots_of(bench.results) == {"learned"}
    assert "Played by learned." in words(bench)
    bench.choose("Bots", "greedy")
    assert bots_of(bench.results) == {"greedy"}


def test_after_a_slider_it_answers_at_once_and_again_when_it_has_adapted(open_bench, monkeypatch):
    bench = open_bench(Market, games=30, bots="learned")
    before = bench.results.games.score.mean()
    with monkeypatch.context() as patch:
        patch.setattr(bench._model.tutor.scheduler, "ask", lambda *_: None)
        bench.choose("relic", 9)
        bench.wait()
        assert "has not adapted to these rules" in words(bench)
    with bench._model.command():
        bench._model.tutor.train()
    assert bench.results.games.score.mean() > before + 15
    bench.wait()
    assert "has not adapted" not in words(bench)
    assert "These rest on one training." in words(bench)


def test_a_person_plays_against_it_at_three_levels(open_bench):
    bench = open_bench(Market)
    learn(bench)
    labels = [label for label, _ in control(bench, "Seat 1").options]
    assert labels[1:4] == ["learned: easy", "learned: medium", "learned: hard"]
    bench.choose("Seat 1", "learned: hard")
    bench.click("take Cart")
    bench.wait()
    assert str(bench.match.history().move.iloc[1]) == "take Mill"


def test_a_shared_host_never_trains_for_a_visitor(open_bench, monkeypatch):
    monkeypatch.setenv(limits.VARIABLE, "somewhere")
    bench = open_bench(pt.load(Market, relic=2))
    show(bench)
    assert not bench._model.tutor.is_learning
    assert "pt-hidden" in control(bench, "Train a player")._dom_classes
