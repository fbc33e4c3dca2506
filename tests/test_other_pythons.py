"""A browser's Python has another order of sets, and may round a sum otherwise."""

import inspect
from functools import reduce
from math import fsum
from operator import add

import pytest
from set_games import Careful, Helped, Least, Lists, Loops, OnLoading, Pops, Tenths, first_of

import playtest as pt


def line_of(function):
    return inspect.getsourcelines(function)[1] + 1


@pytest.mark.parametrize(
    ("rules", "reader"),
    [(Least, Least.nearest), (Loops, Loops.nearest), (Pops, Pops.nearest), (Helped, first_of)],
)
def test_a_check_names_the_line_at_which_the_order_of_a_set_has_a_say(rules, reader):
    code = reader.__code__
    (fault,) = pt.check(rules, games=5).faults
    assert fault.kind == "set order"
    assert fault.message.startswith(f"Line {line_of(reader)} of set_games.py")
    assert reader.__code__ is code


@pytest.mark.parametrize("rules", [Least, OnLoading])
def test_rules_that_depend_on_the_order_of_a_set_are_not_shared(tmp_path, rules):
    with pytest.raises(pt.RulesError, match=r"order of a set|reads a set"):
        pt.share(rules, tmp_path / "site", bots="random")
    assert not (tmp_path / "site").exists()


def test_sets_whose_order_has_no_say_are_no_fault(tmp_path):
    assert pt.check(Careful, games=5).ok
    assert "index.html" in pt.share(Careful, tmp_path, bots="random").files


def test_moves_in_the_order_of_a_set_spoil_a_seed_but_not_a_returned_play(tmp_path):
    (fault,) = pt.check(Lists, games=5).faults
    assert "the legal moves are listed in its order" in fault.message
    assert "index.html" in pt.share(Lists, tmp_path, bots="random").files


class Exactly(Tenths):
    def total(self, tenths):
        return fsum(tenths)

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["turn"] == 19 else None


class OneByOne(Exactly):
    def total(self, tenths):
        return reduce(add, tenths)


class Generous(Exactly):
    def total(self, tenths):
        return fsum(tenths) + 1e-6


def test_a_match_opens_where_floats_are_rounded_otherwise_but_not_where_they_differ(tmp_path):
    pt.Match(Exactly).finish("random").save(path := tmp_path / "match.json")
    assert pt.Match.load(path, game=OneByOne).scores == (0.9999999999999999, 0.8999999999999999)
    with pytest.raises(pt.RecordError, match=r"scores was \[0.1, 0.0\]"):
        pt.Match.load(path, game=Generous)
