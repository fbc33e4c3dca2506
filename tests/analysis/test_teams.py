"""Partners are no rivals: in the figures, for the bots, and at the end of a match."""

import json
from itertools import product

import pytest
from controls import words
from team_games import Gifts, Outbreak, Partners, Teams, Traitor

import playtest as pt

QUICK = {"bots": "greedy", "workers": 1}
FOUR_DICE = [sum(dice) for dice in product(range(1, 7), repeat=4)]
TIE = sum(FOUR_DICE.count(total) ** 2 for total in set(FOUR_DICE)) / len(FOUR_DICE) ** 2


def holds(table, metric, value):
    return table.low[metric] <= value <= table.high[metric]


def test_two_against_two_tie_only_when_the_teams_do():
    table = pt.simulate(Teams, 2000, **QUICK).metrics()
    assert holds(table, "ties", TIE)
    assert holds(table, "first_player_win", 0.5)
    assert holds(table, "first_player_advantage", 0)
    assert holds(table, "win_team_north", 0.5)
    gaps = [
        abs(a - b) * FOUR_DICE.count(a) * FOUR_DICE.count(b)
        for a, b in product(range(25), repeat=2)
    ]
    assert holds(table, "margin", sum(gaps) / len(FOUR_DICE) ** 2 / 2)  # for each of two seats


def test_a_report_finds_no_unfair_seat_in_a_fair_game_of_teams_and_one_in_an_unfair():
    def seats(game):
        found = pt.report(game, 600, check_with="greedy:noise=0.1", **QUICK).findings
        return [each.sentence for each in found if each.kind == "unfair seat"]

    assert seats(Teams) == []
    [sentence] = seats(pt.load(Teams, head_start=5))
    assert "where 50% is fair" in sentence


def test_where_teams_are_dealt_each_seat_has_the_same_share():
    """A seat is of the crew three times in four, and the crew wins three games in four."""
    results = pt.simulate(Traitor, 2000, **QUICK)
    table = results.metrics()
    assert holds(table, "win_team_traitor", 1 / 4)
    assert holds(table, "first_player_win", 3 / 4 * 3 / 4 + 1 / 4 * 1 / 4)
    assert holds(table, "first_player_advantage", 0)
    assert table.value["ties"] == 0
    assert set(results.games.team) == {"crew", "traitor"}


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: pt.simulate(game, 60, **QUICK).summary(),
        lambda game: pt.compare(game, game.replace(head_start=1), 60, **QUICK),
        lambda game: pt.report(game, 60, check_with="random", **QUICK),
        lambda game: pt.restrict(game, 60, forbid="rest", **QUICK),
        lambda game: pt.sweep(game, {"head_start": [0, 1]}, 60, **QUICK),
    ],
)
def test_seats_that_always_win_together_must_be_declared(ask):
    with pytest.raises(pt.RulesError, match=r"Seats 0 and 2 always win and lose.*teams\("):
        ask(pt.load(Partners))


def test_a_check_finds_them_and_a_bot_that_fails():
    def broken(rules, observation, moves, luck):
        return observation["nothing"]

    class WithBot(Teams):
        def bots(self):
            return {"broken": broken}

    assert [fault.kind for fault in pt.check(Partners).faults] == ["undeclared teams"]
    assert (pt.check(Teams).ok, pt.check(WithBot).ok) == (True, False)


def test_so_must_a_table_that_wins_together_but_not_one_that_always_draws():
    class Undeclared(Outbreak):
        cooperative = False

    def treats(rules, observation, moves, luck):
        return pt.Move("treat", observation["sick"])

    with pytest.raises(pt.RulesError, match="cooperative = True"):
        pt.simulate(Undeclared, 60, bots=treats, workers=1).summary()
    assert pt.simulate("tictactoe", 30, workers=1).metrics().value["ties"] == 1


def test_a_tournament_seats_one_bot_for_each_team():
    def rests(rules, observation, moves, luck):
        return moves[1]

    found = pt.tournament(Teams, ["greedy", rests], 40, workers=1)
    assert found.table.win.to_dict() == {"greedy": 1, "rests": 0}
    assert found.results.games.groupby(["game", "team"]).bot.nunique().max() == 1
    assert "where 50% is fair" in str(found)


@pytest.mark.parametrize("bot", ["greedy:samples=30", "mcts:iterations=200", "learned"])
def test_a_bot_gives_to_its_partner(bot):
    moves = pt.Match(Gifts).finish(bot).history().move.tolist()
    assert moves.count("give 2") >= 7


def test_the_end_of_a_match_names_the_team(open_bench):
    bench = open_bench(pt.load(Teams, head_start=9), seats=["person", *["greedy"] * 3], **QUICK)
    match = pt.Match(bench.game)
    for move in ["roll", "rest"] * 4:
        match.play(move)
    assert (match.winners, match.status[:26]) == ((0, 2), "team north (seats 0 and 2)")
    assert "Your team wins!" in words(open_bench(match, **QUICK))


class Marching(Partners):
    """A march is sure, and better than any roll, so `greedy` plays one game over and over."""

    def moves(self, state):
        return [*super().moves(state), pt.Move("march")]

    def apply(self, state, move, chance, log):
        state["scores"][self.player(state)] += 7 * (move.kind == "march")
        super().apply(state, move, chance, log)


def test_partners_are_found_where_every_game_goes_alike():
    results = pt.simulate(pt.load(Marching, head_start=1), 30, bots="greedy", workers=1)
    assert set(results.games.query("seat == 0").win) == {0.5}
    with pytest.raises(pt.RulesError, match=r"Seats 0 and 2 always win and lose"):
        results.metrics()


def test_no_chart_shows_the_wins_of_undeclared_partners():
    chart = json.dumps(pt.simulate(Partners, 60, **QUICK).plot("wins").to_dict())
    assert "Not shown until the rules declare their teams" in chart
    assert '"low"' not in chart


@pytest.mark.parametrize("rules", [Teams, Traitor, Outbreak])
def test_a_workbench_has_the_figures_of_any_kind_of_side(open_bench, rules):
    bench = open_bench(rules, bots="greedy", games=20)
    bench.wait()
    bench.set(**{name: 1 for name in rules.Params.declared()})
    bench.wait()
    wins = "win" if rules is Outbreak else f"win_team_{bench.results.games.team[0]}"
    assert bench.journal[wins].between(0, 1).tolist() == [True, True]


def test_a_game_that_is_always_won_is_not_cleared():
    class Easy(Outbreak):
        def result(self, state):
            return [1, 1] if state["round"] == 5 else None

    report = pt.report(Easy, 60, bots="random", check_with="greedy", workers=1)
    assert "untested: this player wins it nearly every time" in str(report)


def test_bots_that_are_level_are_both_named():
    def rolls(rules, observation, moves, luck):
        return moves[0]

    def also_rolls(rules, observation, moves, luck):
        return moves[0]

    said = str(pt.tournament(Teams, [rolls, also_rolls], 40, workers=1))
    assert "rolls is level with" in said
    assert "also_rolls" in said
