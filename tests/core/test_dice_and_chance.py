import itertools
import pickle
from collections import Counter
from fractions import Fraction
from hashlib import blake2b

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playtest as pt
from playtest.core.chance.chance import Chance, Luck
from playtest.core.move import split


@pytest.mark.parametrize(
    ("text", "dice", "bonus"),
    [
        ("d6", [range(1, 7)], 0),
        (" 2 D6 ", [range(1, 7)] * 2, 0),
        ("d8+1", [range(1, 9)], 1),
        ("3d4 - 2", [range(1, 5)] * 3, -2),
        ("[1, 1,2,3,5,8]", [[1, 1, 2, 3, 5, 8]], 0),
    ],
)
def test_odds_agree_with_brute_force(text, dice, bonus):
    totals = Counter(sum(faces) + bonus for faces in itertools.product(*dice))
    die = pt.Die(text)
    assert die.odds() == {total: Fraction(n, totals.total()) for total, n in totals.items()}
    assert pt.Die(str(die)) == die == pickle.loads(pickle.dumps(die))
    evenly = [(2 * n + 1) * 2**52 // totals.total() for n in range(totals.total())]
    assert Counter(map(die.total, evenly)) == totals


def test_an_icepool_die_is_accepted_and_survives_as_text():
    advantage = pt.Die(icepool.d20.pool(2).highest(1).sum())
    assert advantage.at_least(20) == 1 - Fraction(19, 20) ** 2
    assert pt.Die(str(advantage)) == advantage
    assert pt.load("pig", die=2 @ icepool.d6).params.die == pt.Die("2d6")


@pytest.mark.parametrize(
    "die",
    [
        *(
            "d0",
            "0d6",
            "1000000d1000000",
            "20d1000",
            "d6+999999",
            "six",
            "",
            "[]",
            "[1.5]",
            "[1 2]",
        ),
        *(6, None, [], ["x y"], itertools.count(), icepool.Die([0.5]), "d" + "9" * 5000),
    ],
    ids=lambda die: str(die)[:20],
)
def test_an_unusable_die_is_refused(die):
    with pytest.raises(pt.ParameterError, match="not a usable die"):
        pt.Die(die)


def rolls(chance, seat, round, count, die="d1000"):
    chance._begin(seat, round)
    return [chance.roll(die) for _ in range(count)]


def test_a_roll_is_the_documented_hash_of_its_key():
    """Saved seeds must mean the same on every platform and in every release."""
    bits = int.from_bytes(blake2b(b"7/3/die/1/2/0", digest_size=8).digest(), "little") >> 11
    assert rolls(Chance(7, 3), seat=1, round=2, count=1) == [1 + bits * 1000 // 2**53]


def test_a_roll_does_not_depend_on_earlier_turns():
    busy = Chance(5)
    rolls(busy, 0, 1, 9), rolls(busy, 0, 2, 4)
    assert rolls(busy, 1, 2, 5) == rolls(Chance(5), 1, 2, 5) != rolls(Chance(5, 1), 1, 2, 5)


def test_good_luck_is_good_on_every_die():
    small, large = (rolls(Chance(1), 0, 1, 50, die) for die in ("d6", "d12"))
    assert small == [(total + 1) // 2 for total in large]


def test_a_bag_is_a_set_with_one_order_for_each_shuffle():
    items = list("abcdefghij")
    order = Chance(3).sample(items, 10)
    assert sorted(order) == items
    assert Chance(3).draw(items[::-1]) == order[0]
    assert Chance(3).draw(order[4:][::-1]) == order[4]
    assert Chance(3).sample(items, 10, shuffle=1) != order


def test_bags_lots_and_bots_luck_are_fair():
    for draw in (
        lambda n: Chance(0, n).draw("abc"),
        lambda n: Chance(n).pick("abc"),
        lambda n: Luck(0, n).sample("abc", 2)[1],
    ):
        counts = Counter(map(draw, range(3000)))
        assert all(abs(counts[item] - 1000) < 4 * 25.8 for item in "abc")  # 4 standard errors


def test_forcing_one_roll_shifts_no_other():
    game = pt.load("pig", die="d100+1")
    free, forced = pt.Match(game, 4), pt.Match(game, 4)
    free.play("roll"), forced.play("roll", outcomes=[2])
    gap = free.position()["total"] - 2
    for _ in range(5):
        free.play("roll"), forced.play("roll")
    assert free.position()["total"] - forced.position()["total"] == gap != 0


@given(st.lists(st.text(), max_size=4))
def test_any_name_survives_in_a_moves_text(names):
    assert split(str(pt.Move("go", *names))) == ["go", *names]
