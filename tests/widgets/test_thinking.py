"""A bot that is thinking holds up nobody. Its thought here lasts until the test ends it."""

import threading

import pytest
from controls import click, control, press, words
from toys import Forage

import playtest as pt
from playtest.running import limits
from playtest.widgets import automation


class Signal(threading.Event):
    def __reduce__(self):  # the bot also travels to the workers, where it does not wait
        return Signal, ()


class Ponderer(pt.Bot):
    thinking, may_go_on = Signal(), Signal()

    def choose(self, rules, observation, moves, luck):
        if threading.current_thread().name.startswith("playtest"):
            self.thinking.set()
            assert self.may_go_on.wait(60)
        return moves[-1]


class Pondered(Forage):
    def bots(self):
        return {"ponderer": Ponderer}


@pytest.fixture(autouse=True)
def a_fresh_thought():
    Ponderer.thinking.clear()
    Ponderer.may_go_on.clear()
    yield
    Ponderer.may_go_on.set()


def played(bench):
    return bench.match.history().move.tolist()


def answers(bench):
    click(bench, "left")


def steps_on(bench):
    bench._model.session.sit(1, "person")
    click(bench, "left")
    bench._model.session.seating.put(1, "ponderer")
    control(bench, "Move ›").click()


def autoplays(bench):
    control(bench, "Autoplay").click()


def gives_a_hint(bench):
    bench.choose("Hints by", "ponderer")
    control(bench, "Hint").click()


def plays_an_example(bench):
    bench.wait()
    automation.button(bench, "Open game").click()


@pytest.mark.parametrize("begin", [answers, steps_on, autoplays, gives_a_hint, plays_an_example])
def test_this_workbench_and_others_go_on_while_a_bot(open_bench, begin):
    bench = open_bench(Pondered, seats=["person", "ponderer"], bots="ponderer")
    other = open_bench(Forage)
    begin(bench)
    assert Ponderer.thinking.wait(60)
    other.click("left")
    bench.set(bonus=1)
    assert (len(played(other)), len(bench.results.games)) == (2, 12)
    assert not Ponderer.may_go_on.is_set()
    assert bench._model.message is None  # it has not given up waiting


def test_its_move_counts_if_the_step_is_unchanged(open_bench):
    bench = open_bench(Pondered, seats=["person", "ponderer"])
    click(bench, "left")
    assert Ponderer.thinking.wait(60)
    assert (bench.targets, "Green is playing" in repr(bench.picture())) == ([], True)
    Ponderer.may_go_on.set()
    bench.wait()
    assert played(bench) == ["left", "right"]


def test_its_move_is_dropped_after_a_step_back(open_bench):
    bench = open_bench(Pondered, seats=["person", "ponderer"])
    click(bench, "left")
    assert Ponderer.thinking.wait(60)
    press(bench, "‹ Move")
    Ponderer.may_go_on.set()
    bench.wait()
    assert (played(bench), bench.match.lines[0].moves) == ([], 1)


def test_it_thinks_again_under_new_rules(open_bench):
    bench = open_bench(Pondered, seats=["person", "ponderer"])
    click(bench, "left")
    assert Ponderer.thinking.wait(60)
    bench.set(feast=True)
    Ponderer.may_go_on.set()
    bench.wait()
    assert played(bench) == ["left", "feast"]


def test_reading_a_workbench_changes_nothing(open_bench):
    bench = open_bench(Forage, panels=["table", "rules"])
    shown = []
    bench._model.listeners.append(lambda: shown.append(bench.match.move_number))
    bench.match.retune(bonus=2)
    for name in ("game", "match", "results", "comparison", "journal", "targets"):
        getattr(bench, name)
    assert (shown, bench.results.game.params.bonus) == ([], 2)
    bench.set(bonus=3)
    bench.wait()
    assert bench._model.simulation.current is None


def test_a_workbench_keeps_to_the_limits_that_it_is_handed(open_bench, monkeypatch, tmp_path):
    tight = limits.Limits(games=4, matches=2, slow_bots=False, files=False, tracebacks=False)
    monkeypatch.setattr("playtest.widgets.workbench.limits_here", lambda: tight)
    bench = open_bench(Forage, games=100)
    bench.set(bonus=1)
    bench.press("New match", "New match", "New match")
    bench.wait()
    assert (bench.results.count, len(control(bench, "Match").options)) == (100, 2)
    assert dict(control(bench, "Games").options) == {
        "100": 100
    }  # the host's own, and no other over 4
    assert "mcts" not in dict(control(bench, "Bots").options).values()
    for label in ("Save", "Open", "Export", "Watch"):
        with pytest.raises(pt.ParameterError, match="No button"):
            bench.press(label)
    try:
        {}["mine"]
    except KeyError as error:
        bench._model.fail(error)
    assert ("KeyError" in words(bench), "Traceback" in words(bench)) == (True, False)
    assert list(tmp_path.iterdir()) == []
