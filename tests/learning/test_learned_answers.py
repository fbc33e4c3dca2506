"""Answers that know their player."""

import re

import pytest
from puzzles import Market, share_taken

import playtest as pt
from playtest.analysis.stats.opinions import judged_by_both
from playtest.analysis.stats.verdicts import judge
from playtest.core.statistics.intervals import Difference

pytestmark = pytest.mark.slow
LEARNED = {"bots": "learned", "workers": 1}


def test_its_strategy_names_what_it_takes_and_what_it_never_does(shopper):
    strategy = shopper.strategy(games=40, workers=1)
    assert 'it chooses "take Mill"' in str(strategy)
    assert re.search('never chooses .*"take Relic"', str(strategy))
    assert strategy.table.offered.tolist() == [40 * 2 * 5] * 4
    assert strategy.table.a_game.sum() == pytest.approx(5)
    assert "take Mill" in strategy._repr_html_()


def test_compare_lets_it_adapt_and_asks_a_second_training():
    """Five Relics at 9 score 30 more than five Mills. A player that kept to Mills would see 0."""
    found = pt.compare(Market, pt.load(Market, relic=9), 60, metrics="score", **LEARNED)
    row = found.table.loc["score"]
    assert (row["verdict"], row["trainings_agree"]) == ("higher", True)
    assert 20 < row["difference"] <= 31
    assert "A second training of the player agrees." in str(found)


def test_a_fixed_player_is_said_not_to_have_adapted(shopper):
    found = pt.compare(Market, pt.load(Market, relic=9), 20, metrics="score", bots=shopper)
    assert "did not adapt" in str(found)


@pytest.mark.parametrize(
    ("second", "verdict"),
    [(9.0, "higher"), (-9.0, "unclear"), (0.1, "unclear"), (40.0, "unclear")],
)
def test_a_verdict_stands_only_if_both_trainings_give_it(second, verdict):
    differences = Difference(10.0, 0.5, 1000), Difference(second, 0.5, 1000)
    both = judged_by_both(tuple(judge([each], [1.0])[0] for each in differences), differences)
    assert both["verdict"] == verdict
    assert both["low"] < min(10, second) <= max(10, second) < both["high"]


def test_sweep_sensitivity_and_tune_adapt_too():
    game = pt.load(Market)
    swept = pt.sweep(game, {"relic": [0, 9]}, 40, metrics="score", **LEARNED)
    assert swept.table.score.diff().iloc[-1] > 20
    assert "a second training of the player agrees" in str(swept)
    sensed = pt.sensitivity(game, "score", 40, over={"relic": [9]}, **LEARNED)
    assert sensed.table.verdict.tolist() == ["higher"]
    tuned = pt.tune(game, {"relic": [0, 9]}, {"score": (38, 50)}, games=20, trials=2, **LEARNED)
    assert (tuned.met, tuned.best.params.relic) == (True, 9)
    assert "A second training of the player agrees." in str(tuned)


def test_a_report_finds_its_strongest_player_and_opens_with_it():
    """Points come only at the end, so `greedy` plays all but its last move at random."""
    said = pt.report(Market, 100, workers=1).sentences()
    assert said[0].startswith("learned played, the best player that was found. It beats greedy")
    assert any(each.startswith("Not examined: openings, and single cards") for each in said)


def test_a_report_by_a_crushed_bot_opens_with_that_and_clears_nothing():
    report = pt.report(pt.load("pig", goal=30), 60, bots="random", workers=1)
    assert report.sentences()[0].startswith("pace crushes random")
    assert "No fault stands out" not in str(report)


def test_mcts_can_search_with_it(shopper):
    game = pt.load(Market)
    assert share_taken(game, shopper.searching(iterations=60), "Mill") >= 0.8
    results = pt.simulate(game, 2, bots="mcts:policy=learned,iterations=5", workers=2)
    assert results.games.win.sum() == 2
    with pytest.raises(pt.PlaytestError, match='policy is "learned"'):
        pt.simulate(game, 2, bots="mcts:policy=greedy")


def test_its_levels_rise(shopper):
    levels = [shopper.at_level(each) for each in ("easy", "medium", "hard")]
    easy, medium, hard = (pt.simulate(Market, 400, bots=b).games.score.mean() for b in levels)
    assert easy < medium < hard


class Sage(pt.Bot):
    def choose(self, rules, observation, moves, luck):
        return pt.Move("say", Password.answer(observation))


class Password(pt.Rules):
    """A point for the right one of 16 words, which follows from the die in no way that shows."""

    @staticmethod
    def answer(state):
        return pow(7, state["die"], 1_000_003) % 16

    def setup(self, chance):
        return {"turn": 0, "die": chance.roll("d1000"), "points": [0, 0]}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("say", word) for word in range(16)]

    def apply(self, state, move, chance, log):
        state["points"][state["turn"] % 2] += move.args[0] == self.answer(state)
        state["turn"], state["die"] = state["turn"] + 1, chance.roll("d1000")

    def scores(self, state):
        return state["points"] if state["turn"] == 20 else [0, 0]

    def result(self, state):
        return pt.highest_wins(state["points"]) if state["turn"] == 20 else None

    def bots(self):
        return {"sage": Sage}


def test_a_training_that_gets_nowhere_gives_way_to_the_games_own_bot():
    assert str(pt.report(Password, 20, workers=1)).startswith("sage played, the best player")
