import numpy as np
import pandas as pd
import pytest
from real_tables import false_alarms, sheet_of
from toys import Forage
from yardsticks.rivals import Perfect

import playtest as pt
from playtest.core.statistics.intervals import Sample, unpaired

PIG = pt.load("pig", goal=30)


@pytest.fixture(scope="module")
def bots():
    return pt.simulate(PIG, 1000, workers=1)


def plays_of(game, count, **options):
    return pt.read_plays(
        sheet_of(pt.simulate(game, count, seed=7, workers=1).games), PIG, **options
    )


@pytest.mark.slow
def test_bots_plays_read_back_from_a_sheet_seldom_differ_from_those_bots():
    assert false_alarms(PIG, plays=8, trials=200) <= 0.07


def test_a_planted_difference_is_found_and_said_to_be_by_bots(bots):
    answer = pt.compare(bots, plays_of(PIG.replace(goal=60), 12, by="greedy"))
    assert answer.table.loc[["score", "rounds"], "verdict"].tolist() == ["higher", "higher"]
    assert "say nothing about people" in str(answer)


def test_eight_plays_by_the_same_friends_are_said_to_tell_only_of_them(bots):
    said = str(pt.compare(bots, plays_of(PIG, 8)))
    assert "8 plays can show only large differences" in said
    assert "the same 2 people" in said


def test_a_game_is_simulated_to_stand_beside_plays():
    table = pt.compare(PIG, plays_of(PIG, 8), 200, workers=1).table
    assert table.loc["score", ["a_games", "b_games"]].tolist() == [200, 8]


def test_the_error_is_that_of_two_independent_means():
    a, b = np.array([0.0, 2, 0, 2]), np.array([0.0, 6])
    found = unpaired(Sample(a), Sample(b), is_rate=False)
    assert (found.value, found.error) == pytest.approx((2, (4 / 3 / 4 + 18 / 2) ** 0.5))


def test_more_plays_by_the_same_tables_do_not_narrow_the_interval():
    tables, many = np.array([0.0, 1, 2, 3, 4]), Sample(np.zeros(1000))
    found = unpaired(many, Sample(tables.repeat(20), np.arange(5).repeat(20)), is_rate=False)
    assert found.error == pytest.approx(tables.std(ddof=1) / 5**0.5)


def test_a_metric_that_a_sheet_cannot_tell_is_left_out_and_named(bots):
    answer = pt.compare(bots, plays_of(PIG, 8), metrics=["score", "lead_changes"])
    assert answer.table.index.tolist() == ["score"]
    assert "Only one side can tell" in str(answer)


def test_a_stated_pace_gives_minutes_and_the_longest_wait():
    """In noughts and crosses a player waits for one move, and perfect play fills nine squares."""
    pace = pt.pace(20)
    results = pt.simulate("tictactoe", 20, bots=Perfect(), workers=1)
    table = results.metrics([pace.minutes, pace.longest_wait])
    assert table["value"].tolist() == pytest.approx([3, 1 / 3])
    assert "stated by the designer" in str(pace)


def test_a_pace_is_fitted_from_the_lengths_of_plays():
    sheet = pd.DataFrame({"play": [1, 2], "A": 0, "B": 0, "minutes": [4, 5]})
    pace = pt.pace(pt.read_plays(sheet, "tictactoe"), bots=Perfect())
    assert pace.seconds == {"other": pytest.approx(4.5 * 60 / 9)}


@pytest.mark.parametrize("given", [-1, "slow", {"roll": 3}, None])
def test_a_pace_that_is_none_is_refused(given):
    with pytest.raises(pt.ParameterError, match="A pace is seconds"):
        pt.pace(given)


@pytest.mark.parametrize("metric", ["minutes", "longest_wait"])
def test_a_pace_for_a_misspelt_kind_of_move_is_refused(bots, metric):
    with pytest.raises(pt.ParameterError, match=r'"hodl".*Did you mean "hold"'):
        bots.metrics([getattr(pt.pace({"hodl": 6, "other": 3}), metric)])


def test_a_pace_may_name_a_kind_of_move_that_these_bots_never_play():
    class Left(pt.Bot):
        def choose(self, rules, observation, moves, luck):
            return moves[0]

    results = pt.simulate(Forage, 2, bots=Left(), workers=1)  # twelve moves to the left
    assert results.metrics([pt.pace({"right": 60, "other": 5}).minutes])["value"].tolist() == [1]


def test_the_workbench_draws_plays_only_over_the_rules_that_they_were_played_by():
    bench = pt.Workbench(PIG, plays=plays_of(PIG, 8, by="<b>bots</b>"), games=20, journal=False)

    def drawn():
        bench.wait()
        return "8 plays by <b>bots</b>" in str([c.spec for c in charts(bench)])

    assert drawn()
    bench.set(goal=40)
    assert not drawn()
    bench.close()


def charts(widget):
    yield from [widget] * hasattr(widget, "spec")
    for child in getattr(widget, "children", ()):
        yield from charts(child)
