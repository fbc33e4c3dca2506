"""Exact values test the whole kit at once: rules, dice, seeding, workers and intervals."""

import pytest

import playtest as pt
from playtest.core.statistics import intervals


def agrees(estimate, exact, within):
    """Within 3.3 standard errors, from a sample large enough to tell."""
    half = (estimate.high - estimate.low) / 2
    assert half < within, "the interval is too wide to tell"
    assert abs(estimate.value - exact) < 1.7 * half


def test_a_one_loses_the_turn_and_holding_banks_it():
    match = pt.Match(pt.load("pig", goal=10))
    for rolled in (6, 1, 5):
        match.play("roll", outcomes=[rolled])
    assert (match.player, match.scores) == (1, (0, 0))
    match.play("roll", outcomes=[5])
    assert not match.is_over
    match.play("hold")
    assert (match.scores, match.winners, match.round) == ((0, 10), (1,), 1)


def test_the_points_of_a_turn_far_from_the_goal():
    curves = pt.simulate(pt.load("pig", players=1, goal=1000), games=450, bots="hold:at=20").curves
    early = curves[curves["round"] <= 60]
    assert early.score.max() < 950
    points = early.groupby("game").score.diff().fillna(early.score)
    agrees(intervals.mean(points), 8.141795, within=0.15)
    agrees(intervals.rate(points == 0), 0.624541, within=0.007)


def test_the_turns_for_one_player_to_reach_the_goal():
    results = pt.simulate(pt.load("pig", players=1), games=6000, bots="hold:at=20")
    agrees(results.summary().loc["rounds"], 12.636769, within=0.15)


@pytest.mark.slow
def test_the_first_players_wins():
    results = pt.simulate(pt.load("pig"), games=12_000, bots="hold:at=20")
    agrees(results.summary().loc["first_player_win"], 0.534698, within=0.01)


def test_the_turns_for_one_player_to_finish_snakes_and_ladders():
    results = pt.simulate(pt.load("snakes", players=1), games=8000, bots="random")
    agrees(results.summary().loc["rounds"], 39.225122, within=0.6)


@pytest.mark.parametrize(("overshoot", "square"), [("stay", 8), ("bounce", 2), ("win", 10)])
def test_an_overshoot(overshoot, square):
    game = pt.load("snakes", squares=10, overshoot=overshoot, jumps=[(7, 2)])
    match = pt.Match(game, position={"squares": [8, 0]})
    match.play("roll", outcomes=[5])
    assert (match.scores[0], match.is_over) == (square, square == 10)


def test_random_tic_tac_toe():
    first = pt.simulate(pt.load("tictactoe"), games=12_000, bots="random").games.query("seat == 0")
    for share, exact in ((1, 737 / 1260), (0, 121 / 420), (0.5, 8 / 63)):
        agrees(intervals.rate(first.win == share), exact, within=0.01)
