"""Sweeps, sensitivity and tuning. A Forage player's mean score is turns × (3.5 + bonus)."""

from xml.etree import ElementTree

import pytest
from toys import Forage

import playtest as pt

QUICK = {"bots": "random", "workers": 1}


def texts(answer):
    return " ".join(ElementTree.fromstring(answer.plot()._repr_svg_()).itertext())


def test_a_sweep_of_one_parameter():
    sweep = pt.sweep(Forage, {"turns": range(1, 5)}, games=150, **QUICK)
    table = sweep.table
    assert table["rounds"].to_dict() == {1: 1, 2: 2, 3: 3, 4: 4}
    assert table.score.tolist() == pytest.approx([3.5, 7, 10.5, 14], abs=0.6)
    assert ((table.score_low < table.score) & (table.score < table.score_high)).all()
    assert "goes from 1.00 at turns=1 to 4.00 at turns=4" in str(sweep)
    assert "No change in first_player_win" in str(sweep)
    assert sweep.results(3).game.params.turns == 3
    assert "Sweep of Turns" in texts(sweep)


def test_a_sweep_of_two_is_a_heat_map():
    over = {"turns": [1, 2], "bonus": [0, 10]}
    sweep = pt.sweep(Forage, over, games=20, metrics="score", **QUICK)
    score = sweep.table.score
    assert (score[1, 10] - score[1, 0], score[2, 10] - score[2, 0]) == pytest.approx((10, 20))
    assert f"{score[2, 10]:.1f}" in texts(sweep)


def test_a_setting_that_the_game_refuses_is_named_and_left_out():
    sweep = pt.sweep("uchropolis", {"bag_size": [2, 12]}, games=2)
    assert sweep.table.index.tolist() == [12]
    assert "bag_size=2 was left out" in str(sweep)


@pytest.mark.parametrize(
    ("over", "words"),
    [
        ({"turn": [1]}, 'Did you mean "turns"'),
        ({"turns": [0]}, "from 1 to 30"),
        ({"turns": 3}, "a list or a range"),
        ({"turns": range(10**12)}, "1 to 400 values"),
        ({"turns": range(1, 31), "bonus": range(21)}, "at most 400"),
        ({}, "one or two"),
    ],
)
def test_a_bad_sweep_is_refused(over, words):
    with pytest.raises(pt.ParameterError, match=words):
        pt.sweep(Forage, over)


def test_sensitivity_ranks_parameters_and_tells_which_rulings_matter():
    found = pt.sensitivity(Forage, "score", games=200, workers=1)
    table = found.table
    assert (table.index[0], table.difference["feast"]) == ("feast", pytest.approx(24, abs=1))
    assert table.difference["bonus"] == pytest.approx(6)
    assert table.difference["turns"].tolist() == pytest.approx([-7, 7], abs=0.5)
    assert table.verdict["colour"] == "untested"
    assert "These rulings matter: feast." in str(found)
    assert "feast=True *" in texts(found)
    rulings = pt.sensitivity(Forage, "score", games=5, over="rulings", **QUICK).table
    assert set(rulings.index) == {"nap", "feast", "colour"}


def test_tune_recovers_a_planted_setting():
    targets = {"rounds": (11, 11), "score": (11 * 10.5 - 4, 11 * 10.5 + 4)}
    over = {"turns": (1, 20), "bonus": (0, 10)}
    tuning = pt.tune(Forage, over, targets, games=12, trials=60, **QUICK)
    assert (tuning.best, tuning.met) == (pt.load(Forage, turns=11, bonus=7), True)
    assert tuning.table.verdict.tolist() == ["met", "met"]
    assert len(tuning.trials) == 60  # of 220 settings
    assert "The targets are met with turns=11, bonus=7." in str(tuning)


def test_tune_prefers_the_smallest_change():
    over = {"bonus": (0, 10), "colour": ["blue", "red"]}
    assert pt.tune(Forage, over, {"score": (36, None)}, 30, **QUICK).best.changed_params() == {
        "bonus": 3
    }
    assert pt.tune(Forage, over, {"score": (0, 99)}, 30, **QUICK).best == pt.load(Forage)


def test_tune_confirms_on_other_games_and_says_when_it_fails():
    tuning = pt.tune(Forage, {"bonus": (0, 2)}, {"score": (90, 95)}, 20, players=[2, 3], **QUICK)
    assert (tuning.met, tuning.best.params.bonus) == (False, 2)
    assert "The targets are not met" in str(tuning)
    assert tuning.table.verdict.to_dict() == {(2, "score"): "missed", (3, "score"): "missed"}
    searched = pt.simulate(tuning.best, 80, **QUICK).games.score.mean()
    assert tuning.table.value[2, "score"] != searched
    assert "the target" in texts(tuning)
