import json
from math import isnan

import calibration
import numpy as np
import pytest
from scipy import stats
from toys import Forage, Race, Scripted

import playtest as pt
from playtest.analysis.stats import verdicts
from playtest.core.statistics import intervals
from playtest.core.statistics.intervals import Difference

QUICK = {"bots": "random", "workers": 1}


@pytest.mark.parametrize("name", ["uchropolis", "pig", "bazaar"])
def test_a_game_against_itself_differs_by_exactly_nothing(name):
    table = pt.compare(pt.load(name), pt.load(name), games=6).table
    assert (table[["difference", "low", "high"]] == 0).all(axis=None)
    assert set(table.verdict) == {"negligible"}
    assert list(table.columns[:6]) == ["a", "b", "difference", "low", "high", "verdict"]


def test_a_known_change_is_measured_exactly_on_paired_seeds():
    game = pt.load(Forage)
    comparison = pt.compare(game, game.replace(bonus=1), games=300, **QUICK)
    score, first = comparison.table.loc["score"], comparison.table.loc["first_player_win"]
    assert (score.difference, score.verdict) == (pytest.approx(6), "higher")  # 1 on each of 6 turns
    assert score.b_p5 - score.a_p5 == pytest.approx(6)
    assert score.pairing_gain > 100
    assert (first.difference, first.verdict) == (0, "negligible")
    assert "score higher" in str(comparison)
    before, after = comparison.example("score")
    assert after.scores == tuple(score + 6 for score in before.scores)
    assert pt.compare(game.replace(bonus=1), game, 50, **QUICK).table.verdict["score"] == "lower"


def test_a_few_games_that_never_differ_do_not_prove_a_rate_unchanged():
    game = pt.load(Forage)
    row = pt.compare(game, game.replace(colour="blue"), games=10, **QUICK).table.loc["finished"]
    assert (row.difference, row.verdict) == (0, "unclear")
    assert row.high > 3 / 10  # the rule of three


def test_the_tolerance_decides_what_is_negligible():
    game, more = pt.load(Forage), pt.load(Forage, bonus=1)
    table = pt.compare(game, more, 50, metrics="score", tolerance={"score": 7}, **QUICK).table
    assert table.verdict.tolist() == ["negligible"]
    with pytest.raises(pt.ParameterError, match='Did you mean "score"'):
        pt.compare(game, more, 5, tolerance={"scor": 1}, **QUICK)


def test_verdicts_allow_for_the_number_of_metrics():
    borderline, nothing = Difference(2.1, 1, 10_000), Difference(0, 1, 10_000)
    assert verdicts.judge([borderline], [0])[0]["verdict"] == "higher"
    row = verdicts.judge([borderline, *[nothing] * 9], [0] * 10)[0]
    assert (row["verdict"], row["low"] > 0) == ("unclear", True)
    needed = 10_000 * ((stats.norm.ppf(1 - 0.025 / 10) + stats.norm.ppf(0.8)) / 2.1) ** 2
    assert row["games_needed"] == pytest.approx(needed, rel=0.05)


def test_a_paired_interval_is_students():
    a, b = np.random.default_rng(0).normal(size=(2, 40))
    expected = stats.ttest_rel(b, a)
    assert intervals.paired(a, b).interval() == pytest.approx(expected.confidence_interval())
    assert intervals.paired(a, b).p == pytest.approx(expected.pvalue)


def test_unfinished_games_are_counted_and_said():
    comparison = pt.compare(pt.load("uchropolis"), pt.load("uchropolis", max_rounds=2), games=12)
    table = comparison.table
    assert (table.b_unfinished["rounds"], table.verdict["finished"]) == (12, "lower")
    assert isnan(table.b["first_player_win"])
    assert "12 of the 24 games did not finish" in str(comparison)
    assert json.loads(json.dumps(comparison.to_dict(), allow_nan=False))["table"][2]["b"] is None
    assert "<svg" in comparison.plot()._repr_svg_()


def test_a_conclusion_that_depends_on_who_plays_is_flagged():
    game = pt.load(Forage)
    options = {"metrics": ["score", "rounds"], "check_with": "random", "workers": 1}
    comparison = pt.compare(game, game.replace(nap=True), 200, **options)
    row = comparison.table.loc["score"]  # greedy never naps; random does on a third of its turns
    assert (row.verdict, row.check_verdict, row.depends_on_bots) == ("untested", "lower", True)
    assert row.check_difference == pytest.approx(-6 * 3.5 / 3, abs=0.8)
    assert not comparison.table.depends_on_bots["rounds"]
    assert "depends on who plays" in str(comparison)


def test_several_player_counts_at_once():
    game = pt.load(Forage)
    comparison = pt.compare(game, game.replace(head_start=20), 60, players=[2, 4], **QUICK)
    wins = comparison.table.xs("first_player_win", level="metric")
    assert wins.a.tolist() == pytest.approx([1 / 2, 1 / 4], abs=0.2)
    assert wins.verdict.to_dict() == {2: "higher", 4: "higher"}
    with pytest.raises(pt.ParameterError, match='no parameter "players"'):
        pt.compare(Race, Race, players=[2])


def test_a_users_metric_gets_one_game_at_a_time():
    def best(rows):
        return rows.score.max()

    def opening(rows, curves):
        return curves[curves["round"] == 1].score.sum()

    game = pt.load(Forage)
    table = pt.compare(game, game.replace(bonus=2), 20, metrics=[best, opening], **QUICK).table
    assert table.difference.to_dict() == pytest.approx({"best": 12, "opening": 4})
    with pytest.raises(pt.RulesError, match="must return one number"):
        pt.compare(game, game, 5, metrics=lambda rows: rows.score, **QUICK)


def test_each_metric_of_a_game_whose_course_is_known():
    values = pt.simulate(Scripted, games=3, **QUICK).metrics().value
    assert values.to_dict() == pytest.approx(
        {"rounds": 6, "score": 7, "finished": 1, "ties": 0, "margin": 4}
        | {"first_player_win": 0, "last_player_win": 1}
        | {"first_player_advantage": -0.5, "seat_balance": 1}
        | {"lead_changes": 3, "comebacks": 0, "decided_round": 5}  # seat 1 leads after round 3
        | {"branching": (3 * 3 + 9) / 12, "real_decisions": 3 / 12}
        | {"use_on": 3 / 12, "use_rest": 9 / 12}
    )

    class Late(Scripted):
        ROUNDS = ((1, 0), (2, 0), (3, 0), (3, 3), (3, 3), (3, 4))

    values = pt.simulate(Late, games=1, **QUICK).metrics().value
    assert values[["comebacks", "lead_changes", "decided_round"]].tolist() == [1, 1, 4]


def test_typical_and_extreme_games():
    results = pt.simulate(pt.load("pig", goal=30), games=41, workers=1)
    rounds = results.games["rounds"]
    found = [results.example("rounds", which).round for which in ("lowest", "typical", "highest")]
    assert found == [rounds.min(), rounds.median(), rounds.max()]


@pytest.mark.slow
@pytest.mark.parametrize("kind", calibration.GAINS)
def test_intervals_cover_the_truth(kind):
    """Of 60 trials at 95%, fewer than 51 hits have a chance of 1 in 1,400."""
    shares = calibration.calibrate(kind, trials=60, games=100)
    assert shares.pop("false verdict") <= 9 / 60
    assert min(shares.values()) >= 51 / 60, shares


@pytest.mark.slow
@pytest.mark.parametrize("part", ["on_a_shared_page", "of_people_in_groups", "of_appraisals"])
@pytest.mark.filterwarnings("ignore::playtest.Notice")
def test_other_intervals_cover_the_truth(part):
    """Of 100 trials at 95%, fewer than 88 hits have a chance of 1 in 680."""
    shares = getattr(calibration, part)(trials=100)
    assert min(shares.values()) >= 0.88, shares


@pytest.mark.parametrize("games", [50, 200, 1000])
def test_the_exact_coverage_of_a_rate_near_0_is_at_least_92_percent(games):
    bounds = np.array([intervals.rate([1] * n + [0] * (games - n))[1:3] for n in range(games + 1)])
    for chance in np.linspace(0.0002, 0.05, 250):
        holds = (bounds[:, 0] <= chance) & (chance <= bounds[:, 1])
        assert stats.binom.pmf(np.flatnonzero(holds), games, chance).sum() >= 0.92, chance


def test_a_lognormal_mean_is_covered_though_its_tail_is_seldom_seen():
    trials = 5000
    samples = np.random.default_rng(0).lognormal(0, 1.5, (trials, 200))
    estimates = [intervals.mean(sample) for sample in samples]
    covered = sum(each.low <= np.exp(1.5**2 / 2) <= each.high for each in estimates)
    assert covered >= 0.93 * trials
