"""Verdicts, sweeps, examples, forecasts and the journal, driven as a person would."""

import gc
import threading

import pandas as pd
import psutil
import pytest
from controls import control, words
from ipywidgets.widgets.widget import _instances
from pandas.testing import assert_frame_equal
from toys import Forage

import playtest as pt


def test_the_verdicts_are_those_of_compare_and_follow_the_pin(open_bench):
    bench = open_bench(Forage, games=40)
    bench.choose("bonus", 2)
    bench.wait()
    assert_frame_equal(bench.comparison.table, pt.compare(Forage, bench.game, 40).table)
    assert "+12.0</td>" in words(bench)
    bench.press("Pin as baseline")
    bench.choose("bonus", 1)
    bench.wait()
    assert "-6.00</td>" in words(bench)
    assert "▼ lower" in words(bench)


def test_an_extreme_game_opens_on_the_table_and_the_match_is_kept(open_bench):
    bench = open_bench(Forage, games=30)
    mine, best = bench.match, bench.results.games.groupby("game").score.mean().max()
    bench.choose("Example", "the highest scores")
    bench.press("Open game")
    assert sum(bench.match.scores) / 2 == best
    bench.choose("Match", 0)
    assert bench.match is mine


def test_sweep_this(open_bench):
    bench = open_bench(Forage)
    bench.press("Sweep turns")
    bench.wait()
    rows = bench._subjects.questions.reply.spec["concat"][0]["data"]["values"]
    assert [(row["x"], row["value"]) for row in rows] == [(n, n) for n in range(3, 10)]
    bench.choose("Example", "turns=9: a typical game")
    bench.press("Open game")
    assert (bench.match.round, "have changed since" in words(bench)) == (9, False)
    bench.choose("bonus", 1)
    assert "have changed since" in words(bench)


def test_who_wins_from_here_under_both_rules(open_bench):
    match = pt.Match(pt.load(Forage, turns=1), position={"scores": [7, 0], "made": 1})
    bench = open_bench(match, seats=["person"] * 2)
    bench.choose("bonus", 7)
    bench.press("Who wins from here?")
    bench.wait()
    charts = bench._subjects.questions.reply.spec["vconcat"]
    wins = [[row["win"] for row in chart["data"]["values"]] for chart in charts]
    assert wins == [[0, 1], [1, 0]]  # d6 + 7 always beats 7, and d6 never does


def test_the_journal_survives_restores_and_exports(open_bench, tmp_path):
    bench = open_bench("snakes")
    bench.wait()
    assert list(tmp_path.iterdir()) == []
    bench.set(die="d8", jumps=pd.DataFrame({"from": [2], "to": [90]}))
    bench.wait()
    bench.choose("Note", "=far <i>too</i> quick")
    tried = bench.game
    bench.close()

    bench = open_bench("snakes")
    bench.wait()
    assert bench.journal.variant.tolist() == ["", "die=d8, own jumps"]
    assert "far &lt;i&gt;too" in words(bench)
    bench.press("Restore")
    assert bench.game == tried
    bench.choose("Variant", "1: default rules")
    bench.press("Restore", "Export")
    assert bench.game == pt.load("snakes")
    assert pd.read_csv(tmp_path / "snakes-journal.csv").note[1] == "'=far <i>too</i> quick"
    with pytest.raises(pt.PlaytestError, match="already exists"):
        bench.press("Export")


def test_the_journal_marks_older_rule_code(open_bench):
    def define(factor):
        class Mine(Forage):
            def standing(self, state):
                return [factor * score for score in state["scores"]]

        return Mine

    bench = open_bench(define(1))
    bench.set(bonus=1)
    bench.wait()
    bench = open_bench(define(2))
    bench.wait()
    assert bench.journal.older_code.tolist() == [True, True, False]
    assert words(bench).count("older rule code") == 2


def test_a_torn_or_foreign_journal_loses_nothing(open_bench, tmp_path):
    path = tmp_path / "journal.jsonl"
    for tail, entries in (('{"format": 1, "id"', 2), ("", 3)):
        bench = open_bench("pig", journal=path)
        bench.set(goal=10 + entries)
        bench.wait()
        path.write_text(path.read_text() + tail)
    assert len(open_bench("pig", journal=path).journal) == 3
    path.write_text("my diary\n")
    bench = open_bench("pig", journal=path)
    bench.set(goal=10)
    bench.wait()
    assert (path.read_text(), "is not a journal" in words(bench)) == ("my diary\n", True)


def test_clicks_from_code_go_through_the_canvas_and_bots_reply(open_bench):
    position = {"shuttles": [{"id": "0a", "at": "1", "level": 2}], "bag": ["T01", "T02"]}
    bench = open_bench(pt.Match(pt.load("uchropolis"), position=position))
    before = bench.picture()._repr_svg_()
    assert {"shuttle 0a", "End turn"} <= set(bench.targets)
    bench.click("shuttle 0a", "station 3", "End turn")
    assert bench.match.history().move.tolist()[:2] == ["move 0a 3", "end"]
    assert "round 2" in repr(bench)
    assert bench.picture()._repr_svg_() != before
    with pytest.raises(pt.ParameterError, match="cannot be clicked now"):
        bench.click("station 30")
    with pytest.raises(pt.ParameterError, match="goes from 0 to 10"):
        bench.choose("toll", 11)


def test_an_error_in_a_callback_fails_the_cell(open_bench):
    class Broken(Forage):
        def apply(self, state, move, chance, log):
            if log.talking and move.kind == "right":
                raise KeyError("mine")
            super().apply(state, move, chance, log)

    bench = open_bench(Broken, seats=["person", "person"])
    with pytest.raises(KeyError, match="mine"):
        bench.click("right")
    control(bench, "Move").value = "right"
    control(bench, "Play").click()  # as a browser would, with no cell to fail
    control(bench, "Dismiss").click()
    with pytest.raises(KeyError, match="mine"):
        bench.wait()


@pytest.mark.slow
def test_500_quick_slider_changes_end_on_the_right_curves_and_leave_nothing_behind(open_bench):
    bench, me = open_bench("uchropolis", games=30, workers=2, journal=False), psutil.Process()

    def drag(changes):
        for number in range(changes):
            control(bench, "toll").value = number * 7 % 11
            if number % 50 == 0:
                bench.wait()
        bench.wait()
        gc.collect()
        ours = [each for each in threading.enumerate() if each.name.startswith("playtest")]
        for thread in ours:
            thread.join(10)
        sizes = threading.active_count(), len(me.children()), len(_instances)
        return sizes, len(bench.match.timeline), len(gc.get_objects())

    before, after = drag(500), drag(500)
    assert all(now <= was for now, was in zip(after[0], before[0], strict=True))
    assert (after[1], after[2] < 1.02 * before[2]) == (before[1], True)
    expected = pt.simulate(pt.load("uchropolis", toll=499 * 7 % 11), 30)
    assert_frame_equal(bench.results.curves, expected.curves)
    bench.choose("by", "turn order")
    bench.wait()
    drawn = bench._layout.curves._slots["curves"].chart.spec["data"]
    assert drawn == expected.plot("curves").to_dict()["data"]
