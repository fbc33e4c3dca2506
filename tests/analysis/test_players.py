"""mcts, tournaments, ladders, restricted play and forecasts."""

import pytest
from toys import Forage, Race

import playtest as pt


@pytest.mark.slow
@pytest.mark.parametrize("seat", [0, 1])
def test_mcts_never_loses_at_tictactoe_whatever_the_other_plays(seat):
    def worst(match):
        if match.is_over:
            return seat in match.winners
        if match.player == seat:
            match.step("mcts")
            return worst(match)
        branches = [(match.branch(), move) for move in match.moves]
        return all(other.play(move) or worst(other) for other, move in branches)

    assert worst(pt.Match(pt.load("tictactoe"), seed=seat))


def test_mcts_takes_a_sure_win_and_rolls_for_nothing_at_stake():
    game = pt.load("pig")
    assert str(pt.Match(game, position={"scores": [90, 95], "total": 10}).hint("mcts")) == "hold"
    assert str(pt.Match(game, position={"scores": [0, 0], "total": 0}).hint("mcts")) == "roll"


def test_mcts_without_a_policy_finds_the_better_move():
    match = pt.Match(pt.load(Forage, nap=True, feast=True)).finish("mcts:iterations=40")
    assert set(match.history().move) == {"feast"}


def test_mcts_decides_from_its_observation_alone():
    def reasons(bag):
        position = {"bag": bag, "clock": [{"tile": "T01", "row": 1}]}
        table = (
            pt.Match(pt.load("uchropolis"), position=position).explain("mcts:iterations=30").table
        )
        return table.to_dict()

    assert reasons(["T02", "T03", "T04", "T05"]) == reasons(["T12", "T23", "T34", "T45"])


@pytest.mark.parametrize("name", pt.available())
def test_mcts_plays_every_game_and_repeats(name):
    def moves():
        match = pt.Match(pt.load(name), seed=2)
        return [
            str(match.step("mcts:iterations=8,depth=4")) for _ in range(25) if not match.is_over
        ]

    assert moves() == moves()


@pytest.mark.slow
def test_mcts_beats_greedy_at_uchropolis():
    bots = ["mcts:iterations=40,depth=10", "greedy", "greedy", "greedy"]
    table = pt.tournament("uchropolis", bots, games=8).table
    assert table.low[bots[0]] > 0.25


def test_a_tournament_rotates_the_seats_so_that_a_favoured_one_favours_no_bot():
    def left(rules, observation, moves, luck):
        return moves[0]

    class Right:
        def choose(self, rules, observation, moves, luck):
            return moves[1]

    game = pt.load(Forage, players=3, turns=1, head_start=20)
    with pytest.warns(pt.Notice, match="barely beats random"):
        ranking = pt.tournament(game, [left, Right], games=10, workers=1)
    games = ranking.results.games
    assert games.groupby(["bot", "seat"]).size().tolist() == [6] * 6
    assert ranking.table.win.tolist() == pytest.approx([1 / 3, 1 / 3])
    assert "within luck" in str(ranking)
    assert ranking.results.match(1).timeline.bots == tuple(games[games.game == 1].bot)


def test_a_tournament_ranks_bots(recwarn):
    ranking = pt.tournament("pig", ["random", "hold:at=20", "hold:at=2"], games=120, workers=1)
    assert ranking.table.index[0] == "hold:at=20"
    assert ranking.table.games.tolist() == [80] * 3
    assert "hold:at=20 is the best" in str(ranking)
    assert not recwarn.list
    with pytest.raises(pt.ParameterError, match="different bots"):
        pt.tournament("pig", ["greedy", "greedy"])


def test_every_bot_takes_noise():
    results = pt.simulate("pig", games=30, bots="hold:at=1000,noise=0.5", workers=1)
    share = results.games.used_hold.sum() / results.games.decisions.sum()
    assert share == pytest.approx(0.25, abs=0.03)


def test_a_ladder_tells_skill_from_luck():
    luck = pt.ladder("snakes", ["random", "greedy"], games=200, workers=1)
    assert luck.table.low.iloc[0] < 0 < luck.table.high.iloc[0]
    assert pt.ladder(Race, ["random", "greedy"], games=200, workers=1).table.low.iloc[0] > 0.6


def test_restricted_play_gives_the_causal_worth_of_a_move():
    game = pt.load(Forage, turns=1, nap=True, feast=True)
    found = pt.restrict(game, 1500, forbid=["nap", ["left", "right", "feast"]], opening="nap")
    table = found.table
    assert table.verdict.tolist() == ["untested", "unclear", "lower"]  # greedy cannot adapt
    assert table.restricted["begin nap"] == pytest.approx(0, abs=0.01)
    free, napping = found.example("begin nap")
    assert (0 in napping.scores, 0 in free.scores) == (True, False)

    # d6 against d6 + 4: one pair in 36 wins, and two tie.
    def feaster(rules, observation, moves, luck):
        return moves[-1] if moves[-1].kind == "feast" else moves[0]

    row = pt.restrict(game, 1500, forbid="feast", bots=feaster).table.iloc[0]
    assert row.low < (1 + 2 / 2) / 36 - 1 / 2 < row.high < row.low + 0.06


def test_a_bot_that_ignores_its_list_is_still_restricted():
    found = pt.restrict(pt.load("pig", goal=20), 4, forbid="roll", workers=1)
    games = found._runs["no roll"].limited.games
    assert games[games.seat == games.game % 2].used_roll.sum() == 0


def test_a_bad_restriction_is_refused():
    with pytest.raises(pt.ParameterError, match='Did you mean "mechanic"'):
        pt.restrict("uchropolis", 4, forbid="mecanic")
    with pytest.raises(pt.PlaytestError, match='opening move "open 7" is not legal'):
        pt.restrict("uchropolis", 4, opening="open 7")


def test_a_forecast_gives_the_exact_chances_under_either_rules():
    game = pt.load(Forage, turns=1)
    match = pt.Match(game)
    match.play("left", outcomes=[5])
    row = pt.forecast(match, 1500).table.loc[1]  # a 6 wins, and a 5 ties
    assert row.low < 1.5 / 6 < row.high < row.low + 0.06
    assert pt.forecast(match, 50, rules=game.replace(bonus=5)).table.win.tolist() == [0, 1]
    assert (match.move_number, match.game) == (1, game)
    with pytest.raises(pt.ParameterError, match="Only set-up"):
        pt.forecast(match, rules=game.replace(players=3))


@pytest.mark.parametrize("name", ["uchropolis", "missions", "bazaar"])
def test_a_forecast_starts_from_the_table(name):
    match = pt.Match(pt.load(name), seed=3).finish()
    match.goto(match.move_number - 3)
    forecast = pt.forecast(match, 6)
    assert forecast.table.win.sum() == pytest.approx(1)
    assert forecast._frames.games["rounds"].min() >= match.round
