import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats
from toys import Race

import playtest as pt
from playtest.analysis.charts import run_charts
from playtest.analysis.stats import aggregates
from playtest.core.statistics import intervals
from playtest.running import executors

each_game = pytest.mark.parametrize("name", pt.available())


@each_game
def test_the_frames_are_the_same_for_any_number_of_workers(name):
    game, bots = pt.load(name), "greedy"
    alone = pt.simulate(game, games=14, bots=bots, seed=3, workers=1)
    with ThreadPoolExecutor(3) as threads:
        for how in ({"workers": 2}, {"workers": 3}, {"executor": threads}):
            other = pt.simulate(game, games=14, bots=bots, seed=3, **how)
            assert_frame_equal(other.games, alone.games)
            assert_frame_equal(other.curves, alone.curves)
            assert other.frames.tallies == alone.frames.tallies
    assert not pt.simulate(game, games=14, seed=4, workers=1).games.equals(alone.games)


@pytest.mark.slow
def test_the_frames_are_the_same_on_both_builds_and_for_any_hash_seed():
    """The other process runs the checkout's source, which is always plain."""
    code = """
import playtest as pt
for name in pt.available():
    for bots in ("greedy", "random"):
        game = pt.load(name)
        game = game.replace(max_rounds=90) if hasattr(game.params, "max_rounds") else game
        results = pt.simulate(game, games=4, bots=bots, seed=9, workers=1)
        print(game.fingerprint, results.games.to_csv(), results.curves.to_csv())
    match = pt.Match(game, seed=9).finish()
    match.goto(match.move_number // 2)
    print([str(match.step("mcts:iterations=20,depth=6")) for _ in range(3)])
    print(match.is_over or match.explain("mcts:iterations=20,depth=6").table.to_csv())
"""

    def run(**env):
        return subprocess.check_output(
            [sys.executable, "-P", "-c", code], env={**os.environ, **env}
        )

    source = str(Path(__file__).resolve().parents[2])
    assert run(PYTHONHASHSEED="1") == run(PYTHONHASHSEED="2", PYTHONPATH=source)


def test_the_frames_describe_the_games():
    results = pt.simulate(
        pt.load("uchropolis", players=3), games=5, bots=["greedy", "random", "greedy"]
    )
    games = results.games[results.games.game == 4]
    match = results.match(4)
    history = match.history()
    assert list(games.columns[:8]) == [
        "game",
        "seat",
        "order",
        "bot",
        "score",
        "win",
        "rounds",
        "finished",
    ]
    assert games.bot.tolist() == ["greedy", "random", "greedy"]
    assert (
        games.sort_values("order").seat.tolist()
        == history[history["round"] == 1].seat.unique().tolist()
    )
    assert (tuple(games.score), tuple(games.seat[games.win > 0])) == (match.scores, match.winners)
    curves = results.curves[(results.curves.game == 4) & (results.curves.seat == 2)]
    assert (
        curves.score.tolist()
        == history[history["round"] > 0].groupby("round").score_2.last().tolist()
    )
    assert (curves.standing >= curves.score).all()
    assert games.delivered.sum() + games.aboard.sum() + games.vanished.max() == 30 - 1  # one stays


def test_both_arms_of_a_comparison_draw_the_same_tiles():
    def drawn(**params):
        log = pt.Match(pt.load("uchropolis", **params), seed=8).finish().log()
        return [sentence for sentence in log if " appears " in sentence]

    assert drawn() == drawn(toll=3, clock_depth=8)


def test_unfinished_games_are_kept_counted_and_won_by_nobody():
    results = pt.simulate(pt.load("uchropolis", max_rounds=3), games=4, workers=1)
    assert (results.games.finished.any(), results.games.win.sum(), len(results.games)) == (
        False,
        0,
        16,
    )
    assert "4 unfinished" in repr(results)
    assert results.summary().loc["first_player_win", "games"] == 0
    assert "4 unfinished" in results.plot()._repr_svg_()


def test_a_game_with_no_end_and_no_limit_is_stopped():
    results = pt.simulate(pt.load("pig", die="[1]"), games=1, workers=1)
    assert not results.games.finished.any()


def test_a_bare_game_gets_rounds_and_a_greedy_bot():
    results = pt.simulate(pt.load(Race), games=200, bots=["greedy", "random"])
    assert results.summary().loc["win_seat_0", "low"] > 0.75
    match = results.match(0)
    assert match.history()["round"].tolist() == [1 + n // 2 for n in range(match.move_number)]


def test_games_that_have_ended_stay_in_the_curves_at_their_final_score():
    results = pt.simulate(pt.load("pig", goal=30), games=50, workers=1)
    assert results.games["rounds"].nunique() > 3
    wide = results.curves.pivot(index="round", columns=["seat", "game"], values="score").ffill()
    rows = pd.DataFrame(aggregates.curves(results, "seat", "score")).query("who == 'Seat 1'")
    assert rows["mean"].tolist() == pytest.approx(wide[1].mean(axis=1).tolist())
    assert rows["high"].tolist() == pytest.approx(wide[1].quantile(0.9, axis=1).tolist())
    winners = aggregates.curves(results, "rank", "score")[-2]
    assert winners["mean"] == pytest.approx(results.games.query("win == 1").score.mean())


def test_intervals_agree_with_scipy():
    for wins, games in ((0, 20), (7, 20), (16, 20), (20, 20)):
        wilson = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert intervals.rate([1] * wins + [0] * (games - wins))[1:3] == pytest.approx(wilson)
    sample = [3, 9, 4, 4, 12]
    assert intervals.mean(sample)[1:3] == pytest.approx(
        stats.ttest_1samp(sample, 0).confidence_interval()
    )


@each_game
@pytest.mark.slow
def test_every_chart_is_valid_and_draws(name):
    game = pt.load(name)
    results, baseline = (pt.simulate(game, games=6, seed=seed) for seed in (0, 1))
    for chart in run_charts.names(game):
        drawn = results.plot(chart, baseline=baseline)
        assert len(list(ElementTree.fromstring(drawn._repr_svg_()).iter())) > 30
    assert results.plot().to_altair().to_dict()["vconcat"]
    with pytest.raises(pt.ParameterError, match='Did you mean "standing"'):
        results.plot(value="standng")


@pytest.mark.parametrize(("chart", "labels"), [("length", ["1"]), ("curves", ["0", "1"])])
@pytest.mark.slow
def test_no_half_round_is_labelled_as_a_whole_one(chart, labels):
    results = pt.simulate(pt.load("bazaar", rounds=1), games=4, workers=1)
    texts = ElementTree.fromstring(results.plot(chart)._repr_svg_()).iterfind(".//{*}text")
    drawn = [each.text for each in texts if each.text]
    assert drawn[: drawn.index("rounds" if chart == "length" else "round")] == labels


@pytest.mark.parametrize("workers", [1, 2])
def test_an_error_in_a_rule_names_the_game_that_shows_it(workers):
    with pytest.raises(
        pt.RulesError, match=r"Game \d+ failed in apply\(\): ZeroDivisionError"
    ) as caught:
        pt.simulate(pt.load(Race, fault="raise"), games=50, workers=workers)
    index = int(str(caught.value).split()[1])
    with pytest.raises(ZeroDivisionError):
        pt.Match(pt.load(Race, fault="raise"), seed=0, index=index).finish()


def test_the_pool_is_reused_and_survives_a_dead_worker():
    def processes():
        pt.simulate(pt.load(Race), games=20, workers=2)
        return set(executors.pool_of(2)._processes)

    first = processes()
    assert processes() == first
    with pytest.raises(pt.PlaytestError, match="worker process died"):
        pt.simulate(pt.load(Race, fault="die"), games=50, workers=2)
    assert processes().isdisjoint(first)


@pytest.mark.parametrize(
    "arguments", [{"games": 0}, {"games": 10**9}, {"seed": -1}, {"workers": 0}]
)
def test_a_bad_argument_is_refused(arguments):
    with pytest.raises(pt.ParameterError, match=next(iter(arguments))):
        pt.simulate(pt.load("pig"), **arguments)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_an_interrupt_stops_cleanly_and_keeps_the_games_so_far():
    code = """
import signal, playtest as pt
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    pt.simulate(pt.load("pig"), games=5_000_000, workers=2, progress=True)
except KeyboardInterrupt as stop:
    print(stop.results.games.game.is_monotonic_increasing, flush=True)
print(pt.simulate(pt.load("pig"), games=10, workers=2))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, "-P", "-c", code], start_new_session=True, **pipes
    ) as run:
        shown = ""
        while shown.count("game/s") < 3:  # the bar has moved
            shown += run.stderr.read(1) or pytest.fail(shown)
        children = psutil.Process(run.pid).children()
        os.killpg(run.pid, signal.SIGINT)  # as a terminal does
        out, errors = run.communicate(timeout=120)
    assert out.splitlines() == ["True", "<Results: 10 games of pig by pace, seed 0>"]
    assert "Traceback" not in errors
    _, alive = psutil.wait_procs(children, timeout=10)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
