import pytest
from yardsticks.rivals import Perfect

import playtest as pt


def test_the_move_that_threw_a_drawn_game_away_is_found():
    """Against a corner, all but the centre loses."""
    match = pt.Match(pt.load("tictactoe"))
    match.play(match.moves[0])
    match.play(match.moves[0])
    while not match.is_over:
        match.step(Perfect())
    review = pt.review(match, 10, bots=Perfect(), workers=1)
    worst = review.table.iloc[0]
    assert (worst.name, worst["seat"], worst["swing"], worst["verdict"]) == (2, 1, -0.5, "worse")
    chances = review.chances.query("seat == 0").set_index("move_number")["win"]
    assert chances[:2].tolist() == [0.5, 0.5]
    assert set(chances[2:]) == {1}
    assert review.before(2).move_number == 1
    assert "Move 2" in str(review)


def matches(bot):
    results = pt.simulate(pt.load("pig"), 12, bots=bot, workers=1)
    return [results.match(index) for index in range(12)]


def test_over_many_plays_a_habit_is_found():
    table = pt.review(matches("random"), bots="greedy", workers=1).table
    assert table.loc["hold", "verdict"] == "higher"
    assert table.loc["hold", "people"] == pytest.approx(0.5, abs=0.05)


def test_a_bot_has_no_habit_beside_itself():
    habits = pt.review(matches("greedy"), bots="greedy", workers=1)
    assert set(habits.table["difference"]) == {0}
    assert "100% of the time" in str(habits)


def test_a_match_with_no_moves_is_refused():
    with pytest.raises(pt.ParameterError, match="some moves"):
        pt.review(pt.Match(pt.load("pig")))
