"""Places on a shared host."""

import pytest

from playtest.cli import main
from playtest.cli.door import GRACE_SECONDS, Door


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


def test_a_reload_gets_its_own_place_back_though_its_old_page_is_still_there(door):
    assert door.make_room("a", {"A": 1, "B": 0}) == ["A"]
    assert door.enter("a")


def test_a_page_that_is_gone_gives_way_after_its_grace(door):
    assert door.make_room("c", {"A": 1, "B": 0}) == []
    door.clock = lambda: GRACE_SECONDS + 1
    assert door.make_room("c", {"A": 1, "B": 0}) == ["B"]


def test_a_kernel_that_has_stopped_frees_its_place(door):
    assert (door.make_room("c", {"A": 1}), bool(door.enter("c"))) == ([], True)


def test_a_misspelt_lesson_is_refused_with_the_nearest(capsys):
    assert main(["serve", "lesson2"]) == 2
    assert 'Did you mean "lesson-2"?' in capsys.readouterr().err
