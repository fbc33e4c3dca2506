"""Dice as people write them. Each is checked against every way in which its dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import playtest as pt

D4, D6, D8 = range(1, 5), range(1, 7), range(1, 9)
HITS = ["hit", "hit+hit", "miss", "miss"]


def exploded(rolls, top):
    """The rolls that count: each one after the first needs the one before to be the top face."""
    stop = next((at for at, roll in enumerate(rolls) if roll != top), len(rolls) - 1)
    return rolls[: stop + 1]


@pytest.mark.parametrize(
    ("text", "dice", "value"),
    [
        ("4d6kh3", [D6] * 4, lambda r: sum(sorted(r)[1:])),
        ("4D6 dl 1", [D6] * 4, lambda r: sum(sorted(r)[1:])),
        ("3d6dh", [D6] * 3, lambda r: sum(sorted(r)[:2])),
        ("2d8kl+1", [D8] * 2, lambda r: min(r) + 1),
        ("d6+d8", [D6, D8], sum),
        ("2 + d6 - d4 + 1", [D6, D4], lambda r: r[0] - r[1] + 3),
        ("3d6>=5", [D6] * 3, lambda r: sum(each >= 5 for each in r)),
        ("3d6 ≥ 5", [D6] * 3, lambda r: sum(each >= 5 for each in r)),
        ("2d6<3+d8=8", [D6, D6, D8], lambda r: (r[0] < 3) + (r[1] < 3) + (r[2] == 8)),
        ("3d6kl2>3", [D6] * 3, lambda r: sum(each > 3 for each in sorted(r)[:2])),
        ("d6!", [D6] * 4, lambda r: sum(exploded(r, 6))),
        ("2d4!max1", [D4] * 4, lambda r: sum(exploded(r[:2], 4) + exploded(r[2:], 4))),
        ("2d4!max1kh", [D4] * 4, lambda r: max(sum(exploded(r[:2], 4)), sum(exploded(r[2:], 4)))),
        ("d6!max2>=5", [D6] * 3, lambda r: sum(each >= 5 for each in exploded(r, 6))),
        ("d1!", [[1]] * 4, sum),
        ("2[5,5]!max1kh", [[5]] * 2, sum),
        ("d1!>=1", [[1]] * 4, sum),
        ("4dF", [(-1, 0, 1)] * 4, sum),
        ("d%", [range(1, 101)], sum),
        ("2[0,0,1,5]", [(0, 0, 1, 5)] * 2, sum),
        ("[hit, hit + hit, miss:2]", [HITS], lambda r: r[0]),
        ("[1,2,worm]", [(1, 2, "worm")], lambda r: r[0]),
        ("[⚔,⚔,🛡]", ["⚔⚔🛡"], lambda r: r[0]),
        ("3[hit,hit+hit,miss,miss]", [HITS] * 3, lambda r: tuple(sorted(r))),
        ("3d[hit,hit+hit,miss,miss]=hit", [HITS] * 3, lambda r: " ".join(r).count("hit")),
        ("2[Sword,shield,d]=Sword", [("Sword", "shield", "d")] * 2, lambda r: r.count("Sword")),
    ],
)
def test_the_odds_are_those_of_every_fall(text, dice, value):
    falls = Counter(map(value, product(*dice)))
    die = pt.Die(text)
    assert die.odds() == {each: Fraction(n, falls.total()) for each, n in falls.items()}
    assert pt.Die(str(die)) == die
    assert die.to_icepool().denominator() == sum(die.weights)
    assert {pt.Chance(seed).roll(text) for seed in range(30)} <= set(falls)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("4d6kh5", "keep 1 to 4"),
        ("2d6dl2", "keep 1 to 2"),
        ("d6+d8>=5", "Give each kind its own"),
        ("2d6+1>=8", "cannot be read"),
        ("d6!5", "cannot be read"),
        ("d6!max99", "explode 1 to 10"),
        ("d1000!", "more than 1,000 different totals"),
        ("10[1,10,100,1000,10000]", "more than 1,000 different totals"),
        ("2[1,60000]", "within ±100,000"),
        ("20d100kh3", "600 or fewer"),
        ("d6+" * 30 + "d6", "1 to 20 dice"),
        ("[hit,miss]+1", "symbols cannot be added"),
        ("2[hit,miss]kh", "no high or low"),
        ("3[hit,miss]=hti", 'shows "hti"'),
        ("20[a,b,c,e,f,g]", "Roll them one by one"),
        ("[<b>,miss]", "symbols of one word"),
        ("3", "cannot be read"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_unclear_or_too_large_is_refused(text, reason):
    with pytest.raises(pt.ParameterError, match=reason):
        pt.Die(text)


def test_a_die_is_judged_by_the_totals_that_it_has():
    hundreds = {100 * total: odds for total, odds in pt.Die("10d3").odds().items()}
    assert pt.Die("10[100,200,300]").odds() == hundreds
    assert pt.Die("19[0,1000]+d6").at_least(19_006) == Fraction(1, 2**19 * 6)
    assert pt.Die("[60000,60001]-[60000,60001]").totals == (-1, 0, 1)


def test_symbols_do_not_go_where_a_number_is_needed():
    with pytest.raises(pt.ParameterError, match="die must be a die that gives a number"):
        pt.load("pig", die="[1,2,skull]")
    with pytest.raises(pt.ParameterError, match="Count one of them"):
        pt.Die(["hit", "miss"]).at_least(1)
    with pytest.raises(pt.ContentError, match="has symbols"):
        pt.load("missions", dice=[("pump", "", "", "[a,b]")])


class Skirmish(pt.Rules):
    class Params(pt.Params):
        attack = pt.param(pt.Die("3[hit,miss,2]"))

    def setup(self, chance):
        return {"faces": []}

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("attack")]

    def apply(self, state, move, chance, log):
        state["faces"] = chance.roll(self.params.attack)

    def scores(self, state):
        return [state["faces"].count("hit")]

    def result(self, state):
        return [1.0] if state["faces"] else None


@pytest.mark.parametrize("typed", ["miss hit 2", ("hit", 2, "miss")])
def test_faces_can_be_forced_in_any_order_and_are_saved(typed, tmp_path):
    match = pt.Match(pt.load(Skirmish))
    match.play("attack", outcomes=[typed])
    assert match.position() == {"faces": [2, "hit", "miss"]}
    match.save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json", game=Skirmish).position() == match.position()
    assert pt.check(Skirmish, games=5).ok
