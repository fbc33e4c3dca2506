"""`minutes=`, by a clock that the games themselves move on."""

import inspect

import pandas as pd
import pytest
from yardsticks.exchange import Exchange

import playtest as pt
from playtest.analysis import hurry
from playtest.learning import training
from playtest.running import deadline
from playtest.running.worker import outcome_of

LONG = "appraise balance compare forecast heat_map ladder matchups price_list report restrict"
LONG += " review sensitivity simulate sweep tournament train tune"
PIG = {"bots": "random", "workers": 1}


@pytest.fixture
def clock(monkeypatch):
    """Each game takes a tenth of a second."""
    now = [0.0]

    def slowly(task, context):
        games = [getattr(task, name, ()) for name in ("indices", "games", "deals")]
        now[0] += sum(map(len, games)) / 10
        return outcome_of(task, context)

    monkeypatch.setattr("playtest.running.runner.outcome_of", slowly)
    monkeypatch.setattr("playtest.running.batches.LARGEST_BATCH", 10)
    for module in (deadline, hurry, training):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


@pytest.mark.parametrize("name", LONG.split())
def test_every_long_call_takes_it(name):
    assert inspect.signature(getattr(pt, name)).parameters["minutes"].default is None


def test_a_simulation_keeps_the_games_that_fit(clock):
    with pytest.warns(pt.Notice, match="minutes=1, it played 5.. games in place of 5,000"):
        games = pt.simulate(Exchange, 5000, minutes=1, **PIG).games
    assert clock[0] <= 60
    pd.testing.assert_frame_equal(games, pt.simulate(Exchange, games.game.nunique(), **PIG).games)


def test_an_analysis_gives_the_answer_of_as_many_games_as_fit(clock):
    a, b = pt.load("pig", goal=10), pt.load("pig", goal=20)
    with pytest.warns(pt.Notice, match="in place of 5,000") as said:
        found = pt.compare(a, b, 5000, minutes=1, **PIG)
    games = int(str(said[0].message).split("played ")[1].split()[0])
    assert (clock[0] <= 60, 200 <= games <= 300) == (True, True)
    pd.testing.assert_frame_equal(found.table, pt.compare(a, b, games, **PIG).table)


def test_with_time_to_spare_nothing_changes(clock):
    a, b = pt.load("pig", goal=10), pt.load("pig", goal=20)
    assert str(pt.compare(a, b, 50, minutes=9, **PIG)) == str(pt.compare(a, b, 50, **PIG))


def test_a_hurried_player_is_not_kept_for_later(clock):
    game = pt.load("pig", goal=17)
    with pytest.warns(pt.Notice, match="trained less"):
        hurried = pt.train(game, minutes=0.3, workers=1)
    usual = pt.simulate(game, 1, bots="learned", workers=1).frames.job.lineups[0][0].bot
    assert hurried.history.decisions < usual.history.decisions / 2


def test_an_experiment_answers_from_what_it_has(clock):
    with pytest.warns(pt.Notice, match="in place of 30,000"):
        found = pt.price_list(Exchange, minutes=0.6, **PIG)
    assert clock[0] <= 36
    assert found.rates.price["stars"] == pytest.approx(3, rel=0.15)
    with pytest.warns(pt.Notice, match="it stopped while"):
        assert not pt.appraise(Exchange, minutes=0.7, check_with="greedy", **PIG).finished


@pytest.mark.parametrize("minutes", [0, -1, "soon", float("nan"), True])
def test_it_is_a_number_above_nothing(minutes):
    with pytest.raises(pt.ParameterError, match="minutes is a number above 0"):
        pt.simulate(Exchange, 1, minutes=minutes, **PIG)
