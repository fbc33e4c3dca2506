"""Places on a shared host."""

import subprocess
import sys

import pytest

from playtest.cli import main
from playtest.cli.door import GRACE_SECONDS, Door
from playtest.running.limits import Limits


@pytest.fixture
def door():
    """A full one, at the time 0. Browser a has kernel A, and b has B."""
    door = Door(2, clock=lambda: 0)
    for browser in "ab":
        place = door.enter(browser)
        place.kernel, place.sent_at = browser.upper(), 0
    return door


def test_those_who_are_still_arriving_have_their_places():
    door = Door(2)
    assert [door.make_room(each, {}) or bool(door.enter(each)) for each in "abcde"].count(True) == 2


def test_a_reload_gets_its_own_place_back_at_once(door):
    assert door.make_room("a", {"A": 0, "B": 0}) == ["A"]
    assert door.enter("a")


def test_a_second_tab_does_not_take_the_place_of_the_first(door):
    assert (door.make_room("a", {"A": 1, "B": 1}), door.enter("a")) == ([], None)
    assert door.has("a")


def test_a_page_that_is_gone_gives_way_after_its_grace(door):
    assert door.make_room("c", {"A": 1, "B": 0}) == []
    door.clock = lambda: GRACE_SECONDS + 1
    assert door.make_room("c", {"A": 1, "B": 0}) == ["B"]


def test_a_kernel_that_has_stopped_frees_its_place(door):
    assert (door.make_room("c", {"A": 1}), bool(door.enter("c"))) == ([], True)


def test_a_misspelt_lesson_is_refused_with_the_nearest(capsys):
    assert main(["serve", "lesson2"]) == 2
    assert 'Did you mean "lesson-2"?' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_host_makes_room_for_the_files_of_its_visitors():
    code = """
import os, resource
from playtest.cli.serve import allow_open_files
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
allow_open_files(30)
print(len([open(os.devnull) for _ in range(900)]))"""
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "900\n"


def test_each_visitor_has_their_own_dice_unless_the_notebook_gives_a_seed(open_bench, monkeypatch):
    monkeypatch.setattr("playtest.widgets.workbench.limits_here", lambda: Limits(own_luck=True))
    few = {"games": 2, "bots": "random"}
    assert len({open_bench("pig", **few).match.seed for _ in range(3)}) == 3
    assert open_bench("pig", seed=7, **few).match.seed == 7
