"""Play that shows nothing is untested, and what is not known is not measured."""

from math import isnan

import pytest
from team_games import Outbreak
from toys import Forage, Race

import playtest as pt

QUICK = {"bots": "greedy", "workers": 1}
HARDER = pt.load(Outbreak, epidemics=8)


def test_a_player_that_never_wins_calls_nothing_negligible():
    found = pt.compare(Outbreak, HARDER, 300, **QUICK)
    assert found.table.verdict[["win", "score", "rounds"]].tolist() == ["untested"] * 3
    assert "greedy hardly ever wins" in str(found)
    assert "untested" in str(pt.sweep(Outbreak, {"epidemics": [1, 8]}, 50, **QUICK))
    assert set(pt.sensitivity(Outbreak, "win", 300, **QUICK).table.verdict) == {"untested"}
    assert pt.restrict(Outbreak, 300, opening="sightsee", **QUICK).table.verdict.tolist() == [
        "untested"
    ]
    assert "The game is untested" in str(pt.report(Outbreak, 50, check_with="random", **QUICK))


def test_nor_does_a_seat_that_always_wins():
    game = pt.load(Forage, turns=1, head_start=10)
    found = pt.compare(game, game.replace(head_start=20), 300, **QUICK)
    assert found.table.verdict[["first_player_win", "score"]].tolist() == ["untested", "higher"]


def test_a_tuning_by_a_player_that_never_wins_is_untested():
    found = pt.tune(Outbreak, {"epidemics": [1, 8]}, {"win": (None, 0.3)}, 100, **QUICK)
    assert (found.met, found.table.verdict.tolist()) == (False, ["untested"])
    assert (found.best, str(found)[:24]) == (pt.load(Outbreak), "The targets are untested")


class Limited(Race):
    """It is given up after 12 rounds."""

    def setup(self, chance):
        return {"scores": [0, 0], "turn": 0, "round": 1}

    def apply(self, state, move, chance, log):
        super().apply(state, move, chance, log)
        state["round"] += state["turn"] == 0

    def result(self, state):
        return super().result(state) or (pt.UNFINISHED if state["round"] > 12 else None)


def test_games_that_do_not_finish_have_no_length():
    found = pt.compare(Limited, pt.load(Limited, goal=100), 50, **QUICK)
    row = found.table.loc["rounds"]
    assert (isnan(row.b), row.verdict, found.table.verdict["finished"]) == (1, "untested", "lower")
    assert isnan(found.results()[1].summary().value["rounds"])


def test_the_short_games_that_finish_are_no_measure_of_the_rest():
    """Half of the games never end, and the others are as they were."""

    class Stuck(Limited):
        def setup(self, chance):
            return {**super().setup(chance), "stuck": chance.roll("d2") == 1}

        def result(self, state):
            result = super().result(state)
            return pt.UNFINISHED if result and state["stuck"] else result

    assert pt.compare(Limited, Stuck, 2000, **QUICK).table.verdict["rounds"] == "untested"


def test_a_constant_needs_no_more_games():
    found = pt.compare(Forage, pt.load(Forage, bonus=1), 30, **QUICK)
    rows = found.table.loc[["rounds", "finished"]]
    assert (set(rows.verdict), rows.games_needed.isna().all()) == ({"negligible"}, True)


class Interrupted(Forage):
    """Each seat moves twice running, or is it answering the other and then taking its turn?"""

    def player(self, state):
        return state["made"] // 2 % 2


def test_no_metric_rests_on_rounds_that_are_a_guess():
    table = pt.simulate(Interrupted, 30, **QUICK).metrics()
    guessed = ["rounds", "lead_changes", "comebacks", "decided_round"]
    assert table.value[guessed].isna().all()
    assert "Keep a `round` in the state" in table.note["rounds"]
    assert pt.simulate(Forage, 30, **QUICK).metrics().value["rounds"] == 6


class Stall(pt.Rules):
    """Each of six turns, buy a d6 of points, or pass. A second way to score may be open."""

    class Params(pt.Params):
        begging: bool = pt.param(False)

    def setup(self, chance):
        return {"scores": [0, 0], "made": 0}

    def player(self, state):
        return state["made"] % 2

    def moves(self, state):
        return [pt.Move("buy"), pt.Move("beg" if self.params.begging else "pass")]

    def apply(self, state, move, chance, log):
        gains = {"buy": chance.roll("d6") + 1, "beg": 1, "pass": 0}
        state["scores"][self.player(state)] += gains[move.kind]
        state["made"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["made"] == 12 else None


@pytest.mark.slow
def test_the_only_way_to_score_is_no_dominant_option():
    def dominant(game, **options):
        found = pt.report(game, 200, workers=1, **options).findings
        return [each.confirmed for each in found if each.kind == "dominant option"]

    assert dominant(Stall) == []
    assert dominant(pt.load(Stall, begging=True)) == [True]
    written = {"bots": "greedy", "check_with": "greedy:noise=0.1"}
    assert dominant(pt.load(Stall, begging=True), **written) == [False]


@pytest.mark.slow
def test_a_large_loss_is_unclear_unless_the_seat_can_adapt():
    """Without `left`, this bot naps. A player that adapts goes right, and loses nothing."""

    def one_idea(rules, observation, moves, luck):
        return moves[0] if moves[0].kind == "left" else moves[-1]

    game = pt.load(Forage, nap=True, feast=True)
    stuck = pt.restrict(game.replace(feast=False), 200, forbid="left", bots=one_idea, workers=1)
    assert (stuck.table.verdict.tolist(), "cannot learn" in str(stuck)) == (["unclear"], True)
    row = pt.restrict(game, 200, forbid="feast", bots="learned", workers=1).table.iloc[0]
    assert (row.verdict, row.adapted) == ("lower", True)
    assert row.restricted == pytest.approx(0, abs=0.02)  # 24 behind, with a spread of 6
