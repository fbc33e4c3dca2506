"""What an analysis says is so, and what it cannot know is said to be untested."""

import re
from math import isnan

import calibration
import pytest
from scipy import stats
from toys import Forage

import playtest as pt

QUICK = {"bots": "random", "workers": 1}


class Treasure(Forage):
    """`dig` finds 50 points at the end, which a bot that looks one move ahead does not see."""

    class Params(Forage.Params):
        treasure: int = pt.param(50, range=(0, 99))
        digging: bool = pt.param(True)
        afford: int = pt.param(0, range=(0, 999), help="The score that digging takes")

    def moves(self, state):
        can = self.params.digging and state["scores"][self.player(state)] >= self.params.afford
        last = state["made"] >= 2 * self.params.turns - 2
        return super().moves(state) + [pt.Move("dig")] * (can and not last)

    def apply(self, state, move, chance, log):
        if move.kind == "dig":
            state["dug"] = sorted({*state.get("dug", ()), self.player(state)})
        super().apply(state, pt.Move("nap") if move.kind == "dig" else move, chance, log)
        if self.result(state) is not None:
            for seat in state.get("dug", ()):
                state["scores"][seat] += self.params.treasure


def test_forbidding_what_a_bot_never_chooses_tests_nothing():
    found = pt.restrict(Treasure, 200, forbid=["dig", "left"], workers=1)
    assert found.table.verdict["no dig"] == "untested" != found.table.verdict["no left"]
    assert "greedy never chose it" in str(found)


def test_a_move_that_the_bot_never_reaches_is_untested_and_not_unknown():
    found = pt.restrict(pt.load(Treasure, afford=999), 20, forbid="dig", workers=1)
    assert (found.table.verdict.tolist(), "never had that choice" in str(found)) == (
        ["untested"],
        1,
    )


def test_a_move_can_be_made_at_the_first_chance():
    game = pt.load(Treasure, afford=4)  # never at once, and surely after four rolls
    found = pt.restrict(game, 200, first_chance="dig", workers=1)
    row = found.table.loc["dig at the first chance"]
    assert (row.verdict, row.restricted) == ("higher", pytest.approx(1, abs=0.03))
    moves = found.example("dig at the first chance")[1].history()["move"].tolist()
    assert (moves.count("dig"), "dig" in moves[:2]) == (1, False)
    never = pt.restrict(game.replace(afford=999), 20, first_chance="dig", workers=1)
    assert never.table.verdict.tolist() == ["untested"]


def test_a_move_worth_50_points_is_not_dead():
    [finding] = pt.report(Treasure, 300, bots="greedy", workers=1).findings
    assert (finding.kind, finding.sentence[:11]) == ("overlooked option", '"dig" helps')
    assert finding.confirmed
    [dead] = pt.report(pt.load(Treasure, treasure=0), 300, bots="greedy", workers=1).findings
    assert (dead.kind, dead.confirmed) == ("dead option", True)


@pytest.mark.parametrize("change", [{"treasure": 99}, {"digging": False}])
def test_compare_says_that_what_changed_was_never_used(change):
    game = pt.load(Treasure)
    found = pt.compare(game, game.replace(**change), 400, workers=1)
    assert ("never used" in str(found), "negligible" in str(found)) == (True, False)
    assert "untested" in set(found.table.verdict) <= {"untested", "unclear"}
    assert "never used" not in str(pt.compare(game, game.replace(**change), 40, **QUICK))


def test_so_do_sensitivity_and_sweep():
    found = pt.sensitivity(Treasure, "score", 40, over=["treasure", "bonus"], workers=1)
    assert set(found.table.verdict["treasure"]) == {"untested"}
    assert "untested: treasure." in str(found)
    assert "untested" in str(pt.sweep(Treasure, {"treasure": [0, 99]}, 10, workers=1))


def test_a_second_bot_that_often_plays_a_dead_move_is_not_said_to_agree_on_its_use():
    game = pt.load(Forage, colour="blue")

    def lefty(rules, observation, moves, luck):
        return moves[0]

    [finding] = pt.report(game, 2000, bots=lefty, check_with="random", workers=1).findings
    assert (finding.kind, finding.confirmed) == ("dead option", True)
    assert not re.search(r"agree: \d+% \(", finding.check)
    assert "of its players choose it" in finding.check


def test_a_player_does_not_confirm_itself():
    game = pt.load(Forage, head_start=9)
    finding = pt.report(game, 100, bots="greedy:noise=0", workers=1).findings[0]
    assert finding.check.startswith("Games by greedy:noise=0,noise=0.1 agree")
    finding = pt.report(game, 100, check_with="greedy:noise=0", workers=1).findings[0]
    assert (finding.confirmed, "checks nothing" in finding.check) == (False, True)
    found = pt.compare(Forage, game, 20, check_with="greedy:noise=0", workers=1)
    assert "checks nothing" in str(found)


def test_a_bot_that_loses_to_random_is_said_to():
    def napper(rules, observation, moves, luck):
        return moves[-1]

    game = pt.load(Forage, nap=True)
    said = str(pt.report(game, 20, bots=napper, workers=1))
    assert ("napper loses to random" in said, "barely" in said) == (True, False)
    said = str(pt.ladder(game, ["random", napper], 40, workers=1))
    assert ("napper loses to random" in said, "barely" in said) == (True, False)


class Hidden(Forage):
    def scores(self, state):
        return state["scores"] if self.result(state) else [self.params.head_start, 0]


@pytest.mark.parametrize("head_start", [0, 2])
def test_a_game_that_scores_at_its_end_has_no_leads_and_says_why(head_start):
    game = pt.load(Hidden, head_start=head_start)
    table = pt.simulate(game, 30, **QUICK).metrics()
    for name in ("decided_round", "comebacks", "lead_changes"):
        assert isnan(table.value[name])
        assert "points come only at the end" in table.note[name]
    found = pt.compare(game, game.replace(bonus=1), 30, **QUICK)
    assert found.table.verdict["comebacks"] == "untested"
    assert "no value for lead_changes or comebacks: no side gains on another" in str(found)
    with pytest.raises(AssertionError, match="only at the end"):
        pt.testing.expect(game, {"comebacks": (None, 0.5)}, 100, **QUICK)


@pytest.mark.parametrize("games", [2, 5, 10])
def test_a_few_equal_games_prove_nothing_and_a_rate_stays_a_rate(games):
    found = pt.compare(Forage, pt.load(Forage, bonus=1), games, **QUICK)
    rounds, rates = found.table.loc["rounds"], found.table.loc[["first_player_win", "finished"]]
    assert (rounds.verdict, rounds.low < 0 < rounds.high) == ("unclear", True)
    assert -1 <= rates.low.min() < rates.high.max() <= 1
    row = found.results()[0].metrics("rounds").loc["rounds"]
    assert row.low < 6 < row.high
    row = pt.restrict(Forage, 2, forbid="left", **QUICK).table.iloc[0]
    assert -1 <= row.low < row.high <= 1


class Endless(Forage):
    def result(self, state):
        return pt.UNFINISHED if super().result(state) else None


def test_games_that_never_finish_meet_no_target_and_show_no_luck():
    found = pt.tune(Endless, {"bonus": [0, 1]}, {"rounds": (5, 7)}, 20, **QUICK)
    assert (found.met, str(found)[:23]) == (False, "The targets are not met")
    ladder = pt.ladder(Endless, ["random", "greedy"], 10, workers=1)
    assert (isnan(ladder.skill), "luck" in str(ladder)) == (True, False)
    assert "no game finished" in str(ladder)
    with pytest.raises(AssertionError, match="round limit"):
        pt.testing.expect(Endless, {"rounds": (5, 7)}, 100, **QUICK)


def test_another_number_of_players_has_another_fair_share():
    found = pt.compare(Forage, pt.load(Forage, players=4), 300, **QUICK)
    assert "50% with 2 players, 25% with 4 players" in str(found)
    assert found.table.verdict["first_player_win"] == "lower"
    assert found.table.verdict["first_player_advantage"] == "unclear"
    assert "fair share" in str(pt.sweep(Forage, {"players": [2, 4]}, 20, **QUICK))


def test_the_games_needed_settle_it_four_times_in_five_near_zero_too():
    game = pt.load(calibration.Duel)

    def swing(rows):  # +1 or -1 by turns when `edge` is set, so the change is exactly 0
        return (rows.score.sum() > 99) * (-1) ** int(rows.game.iloc[0])

    found = pt.compare(game, game.replace(edge=99), 400, metrics=swing, tolerance=0.05, **QUICK)
    row = found.table.iloc[0]
    assert (row.difference, row.verdict) == (0, "unclear")
    error = 1 / row.games_needed**0.5
    power = 2 * stats.norm.cdf(0.05 / error - 1.96) - 1  # that the interval fits the tolerance
    assert 0.8 <= power < 0.83  # the count is rounded up to two figures


def test_a_change_that_shows_only_in_a_games_own_column_was_used():
    class Cellar(Forage):
        def facts(self, state, log):
            return {"bottles": [int(self.params.colour == "blue")] * 2}

    found = pt.compare(Cellar, pt.load(Cellar, colour="blue"), 200, metrics="bottles", **QUICK)
    assert ("never used" in str(found), found.table.verdict["bottles"]) == (False, "higher")
    assert "makes bottles higher" in str(found)
