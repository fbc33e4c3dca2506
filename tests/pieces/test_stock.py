"""Resources: amounts, costs, discounts, wilds, secrets and positions."""

import pickle
from collections import Counter
from copy import deepcopy
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import playtest as pt
from playtest.core.pieces import guess, hide
from playtest.core.state.state_json import fill, to_plain

KINDS = ("wood", "ore", "wool", "gold")
GOODS = pt.Resources(KINDS, wild="gold")


def holding(*amounts, **options):
    stock = pt.Stock(len(amounts), GOODS, **options)
    for seat, amount in enumerate(amounts):
        stock.gain(seat, amount)
    return stock


@pytest.mark.parametrize(
    "written",
    [
        "2 wood, 1 ore",
        "2 wood 1 ore",
        "2 Wood + ore",
        "wood, wood and 1 ore",
        "2x wood; ore x1",
        "wood 2, ore 1",
        "2 {wood}, 1 {ore}",
        "2 woods,1 ore,",
        {"wood": 2, "ore": 1},
        ["wood", "ore", "wood"],
        {"id": "Mill", "wood": 2, "ore": 1, "wool": 0, "points": 4},
        {"id": "Mill", "cost_wood": 2, "cost_ore": 1, "wood": 5},
        {"id": "Mill", "cost": "2 wood, 1 ore"},
    ],
)
def test_an_amount_reads_alike_however_it_is_written(written):
    assert GOODS.amount(written) == {"wood": 2, "ore": 1}


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda s: s.gain(0, "2 wod"), 'no resource "wod". Did you mean "wood"'),
        (lambda s: s.gain(0, {"wod": 1}), 'Did you mean "wood"'),
        (lambda s: s.gain(0, 2), "say which kinds"),
        (lambda s: s.gain(0, {"wood": -1}), "must be 0 to"),
        (lambda s: s.gain(5, "wood"), "no seat 5"),
        (lambda s: s.pay(0, "2 ore"), "Seat 0 has 1 wood, and cannot pay 2 ore"),
        (lambda s: s.pay(0, {"id": "Mill"}), '"Mill" has no cost'),
        (lambda s: s.trade(0, "wood", "1 ore", 1), "Seat 1 has nothing"),
        (lambda s: pt.Resources({"wood": "browne"}), 'Did you mean "brown"'),
        (lambda s: pt.Resources({"wood": '"/><script>'}), "cannot have the colour"),
        (lambda s: pt.Resources(["any"]), "cannot be called"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, said):
    stock = holding("wood", "")
    with pytest.raises(pt.RulesError, match=said):
        call(stock)
    assert stock == holding("wood", "")


def pays(tokens, needs):
    """By trying every way to lay the tokens on what is needed."""
    return any(
        all(
            token in (need, "gold") or need == "any"
            for token, need in zip(tokens, way, strict=True)
        )
        for way in permutations(needs, len(tokens))
    )


def as_list(amount):
    return list(Counter(amount).elements())


amounts = st.dictionaries(st.sampled_from(KINDS), st.integers(0, 2))


@settings(max_examples=300)
@given(
    held=amounts, cost=st.lists(st.sampled_from([*KINDS, "any"]), max_size=5), off=st.integers(0, 2)
)
def test_the_ways_to_pay_are_those_found_by_trying_every_one(held, cost, off):
    stock, due = holding(held), max(0, len(cost) - off)
    every = [
        dict(zip(held, counts, strict=True))
        for counts in product(*(range(n + 1) for n in held.values()))
    ]
    useful = [
        as_list(way) for way in every if sum(way.values()) <= due and pays(as_list(way), cost)
    ]
    ways = sorted(sorted(way) for way in useful if len(way) == due)
    assert sorted(sorted(as_list(way)) for way in stock.ways(0, cost, off)) == ways
    assert stock.short(0, cost, off) == due - max(map(len, useful))

    def finished(turns):
        for move in turns.payment("pay", stock, cost, off):
            other = deepcopy(turns)
            steps = list(other.resolve(move))
            yield from [tuple(sorted(steps[0][1].args))] if steps else finished(other)

    assert set(finished(pt.Turns(1))) == set(map(tuple, ways))
    if ways:
        paid = stock.pay(0, cost, off)
        assert sorted(as_list(paid)) in ways
        assert paid.get("gold", 0) == min(way.count("gold") for way in ways)


def test_only_a_card_gets_the_seats_discounts():
    stock, card = holding("1 wood, 1 ore", "1 wood, 1 ore"), {"id": "Mill", "cost": "3 wood, 2 ore"}
    stock.discount(0, "2 wood")
    assert (stock.short(0, card), stock.short(1, card), stock.short(0, card["cost"])) == (1, 3, 3)
    assert stock.price(0, card) == {"wood": 1, "ore": 2}
    stock.discount(0, "1 any")
    assert stock.pay(0, card) == {"wood": 1, "ore": 1}


def test_a_seat_gains_what_the_bank_has_and_knows_its_limit():
    stock = holding("3 wood", "", bank={"wood": 5}, limit=4)
    assert stock.gain(0, "2 wood, 1 ore", times=2) == 4
    assert (stock[0]["wood"], stock["bank"], stock.excess(0)) == (5, {"wood": 0}, 3)
    assert stock.in_bank() == ["ore", "wool"]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from("gpkts"), st.integers(0, 2), st.integers(0, 2), amounts, amounts)
    )
)
def test_tokens_are_conserved_and_a_position_gives_the_same_stock(steps):
    stock, chance = pt.Stock(3, GOODS, bank=6, seen="owner"), pt.Chance()
    for verb, a, b, one, other in steps:
        try:
            {
                "g": lambda: stock.gain(a, one),  # noqa: B023
                "p": lambda: stock.pay(a, one, to=b if b else None),  # noqa: B023
                "k": lambda: stock.show(a, one),  # noqa: B023
                "t": lambda: stock.trade(a, one, other, b if b else None),  # noqa: B023
                "s": lambda: stock.steal(a, b, chance),  # noqa: B023
            }[verb]()
        except pt.RulesError:
            continue
    imagined = guess(hide(deepcopy(stock), 0), pt.Luck(), None)
    for each in (stock, imagined):
        holders = [each[holder] for holder in ("bank", 0, 1, 2)]
        assert [sum(counts[kind] for counts in holders) for kind in KINDS] == [6] * 4
        assert min(n for counts in holders for n in counts.values()) >= 0
    assert imagined[0] == stock[0]
    assert [imagined.count(seat) for seat in range(3)] == [stock.count(seat) for seat in range(3)]
    assert fill(pt.Stock(3, GOODS, bank=6, seen="owner"), to_plain(stock)) == stock
    assert pickle.loads(pickle.dumps(stock)) == stock


def test_rivals_can_only_count_a_secret_stock_but_for_what_was_shown():
    one, other = (
        holding("", "2 wood", "2 ore", seen="owner"),
        holding("", "2 ore", "2 wood", seen="owner"),
    )
    assert hide(deepcopy(one), 0) == hide(other, 0)
    one.show(1, "wood")
    seen = hide(one, 0)
    assert {kind: n for kind, n in seen[1].items() if n} == {"wood": 1, "?": 1}
    assert {guess(deepcopy(seen), pt.Luck(n), None).count(1, "wood") for n in range(40)} == {1, 2}


def test_a_typed_position_takes_its_tokens_from_the_bank():
    stock = fill(holding("2 ore", "", bank=4), {"seats": [{"wood": 3}, {"wood": 1}]})
    assert stock["bank"] == {"wood": 0, "ore": 4, "wool": 4, "gold": 4}
    with pytest.raises(pt.ContentError, match="that is 5 wood, and the game has 4"):
        fill(holding("", "", bank=4), {"seats": [{"wood": 3}, {"wood": 2}]})


def test_a_misspelt_cost_is_refused_by_its_cell():
    class Shop(pt.load("pig").rules_class):
        Content = {"cards": pt.table([{"id": "Mill", "cost": "2 wod"}], {"id": str, "cost": GOODS})}

    with pytest.raises(pt.ContentError, match=r'column "cost": There is no resource "wod"'):
        pt.load(Shop)
