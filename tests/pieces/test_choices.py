"""Turns in board games, choices in steps, auctions, trade, dice, teams and what is lacked."""

import pickle
from collections import Counter
from copy import deepcopy
from itertools import combinations, permutations

import pytest
from scipy.stats import chisquare

import playtest as pt
from playtest import Move
from playtest.core.pieces import guess, hide
from playtest.core.state.state_json import fill, to_plain


def play(turns, *words):
    return [(seat, str(step)) for seat, step in turns.resolve(Move(*words))]


def finished(turns, listing):
    """Each move that the steps can lead to. No step offers more than a dozen or so."""
    moves = listing(turns)
    assert len(moves) <= 13
    for move in moves:
        other = fill(pt.Turns(3), to_plain(turns))
        steps = list(other.resolve(move))
        yield from [steps[0][1].args] if steps else finished(other, listing)


def test_actions_come_back_with_each_turn():
    turns = pt.Turns(2, actions=3)
    turns.spend(3)
    assert fill(pt.Turns(2, actions=3), to_plain(turns)).actions == 0
    with pytest.raises(pt.RulesError, match="has 0 actions"):
        turns.spend()
    turns.end_turn()
    assert (turns.actions, pickle.loads(pickle.dumps(turns))) == (3, turns)


def test_a_pass_stands_until_some_seat_takes_a_turn():
    turns = pt.Turns(3)
    turns.pass_turn(), turns.pass_turn(), turns.end_turn(), turns.pass_turn(), turns.pass_turn()
    assert (turns.passed, turns.all_passed) == ([0, 1], False)
    turns.pass_turn()
    assert turns.all_passed


def test_a_seat_that_has_passed_for_the_round_sits_it_out():
    turns, seats = pt.Turns(3, laps=False), []
    for passes in (False, True, False, True, False, True):
        seats.append(turns.seat)
        turns.pass_turn(for_the_round=True) if passes else turns.end_turn()
    assert (seats, turns.passed, turns.all_passed) == ([0, 1, 2, 0, 2, 2], [1, 0, 2], True)
    turns.new_round(order=turns.passed)
    assert (turns.playing, turns.passed) == ([1, 0, 2], [])


@pytest.mark.parametrize(
    ("ending", "taken"), [("last_round", [2, 2, 2]), ("last_turns", [3, 3, 2])]
)
def test_the_last_turns(ending, taken):
    turns = pt.Turns(3)
    while not turns.is_over:
        if sum(turns.taken) >= 4:  # from seat 1's second turn on
            getattr(turns, ending)()
        turns.end_turn()
    assert turns.taken == taken


def test_the_steps_lead_to_every_choice_and_no_other():
    among = ["a", "a", "b", "c"]
    chosen = finished(pt.Turns(3), lambda turns: turns.some_of(Move("sell", "x"), among, 1, 3))
    assert {args[:1] + tuple(sorted(args[1:])) for args in chosen} == {
        ("x", *each) for n in (1, 2, 3) for each in combinations(among, n)
    }
    assert list(finished(pt.Turns(3), lambda turns: turns.some_of("take", ["a"], 3))) == [("a",)]
    for low, high in [(0, 1234), (-25, 9), (7, 7), (95, 200), (3, 2)]:
        numbers = finished(pt.Turns(3), lambda turns: turns.number("bet", low, high))  # noqa: B023
        assert list(numbers) == [(n,) for n in range(low, high + 1)]


def test_a_draft_is_its_seats_secret_and_shuts_out_other_drafts():
    turns = pt.Turns(3)
    assert play(turns, "keep", "Spy", "...") == []
    assert (hide(deepcopy(turns), 0).draft, hide(deepcopy(turns), 1)) == (
        Move("keep", "Spy"),
        pt.Turns(3),
    )
    assert turns.some_of("sell", "abc", 2) == []
    assert (play(turns, "pass"), turns.draft) == ([(0, "pass")], None)


def test_an_open_auction_goes_round_until_one_bidder_is_left():
    turns, bidders = pt.Turns(3), []
    turns.auction("Mill")
    for words in [("bid", 1), ("pass",), ("bid", 3), ("bid", 4), ("pass",)]:
        bidders.append(turns.decider)
        turns = fill(pt.Turns(3), to_plain(turns))
        assert Move(*words) in turns.bids(5)
        steps = play(turns, *words)
        if words == ("bid", 4):
            assert (turns.highest_bid, turns.bids(5)) == ((0, 4), [Move("bid", 5), Move("pass")])
    assert (bidders, steps, turns.asked) == ([0, 1, 2, 0, 2], [(0, "won Mill 4")], "")


def test_a_lot_that_nobody_bids_for_is_unsold_and_the_next_comes_up():
    turns = pt.Turns(2)
    turns.auction("Mill"), turns.auction("Farm", once=True, seats=[1, 0])
    assert [play(turns, "pass"), play(turns, "pass")] == [[], [(0, "unsold Mill")]]
    assert [play(turns, "bid", 1), play(turns, "bid", 2)] == [
        [(1, "bid 1")],
        [(0, "bid 2"), (0, "won Farm 2")],
    ]


def test_sealed_bids_stay_secret_and_a_tie_goes_to_the_earlier():
    turns, other = pt.Turns(3, first=1), pt.Turns(3, first=1)
    for each, bid in ((turns, 4), (other, 9)):
        each.auction("Mill", sealed=True)
        play(each, "bid", bid)
    assert (hide(other, 2), turns.highest_bid) == (hide(deepcopy(turns), 2), None)
    play(turns, "pass")
    assert play(turns, "bid", 4)[-1] == (1, "won Mill 4")


def test_an_offer_is_made_in_steps_and_taken_only_by_a_seat_that_can():
    stock, turns = pt.Stock(3, ["wood", "ore"], seen="owner"), pt.Turns(3)
    stock.gain(0, "2 wood"), stock.gain(2, "1 ore")
    offers = {
        " ".join(map(str, args)) for args in finished(turns, lambda each: each.offers(stock, 2))
    }
    assert offers == {
        f"seat 2 {a} for {b}" for a in ("wood", "wood wood") for b in ("ore", "ore ore")
    }
    greedy = deepcopy(turns)
    greedy.trade(deepcopy(stock), 0, Move("offer", "seat", 2, "wood", "for", "ore", "ore"))
    assert greedy.offers(stock) == [Move("refuse")]
    turns.trade(stock, 0, Move("offer", "seat", 2, "wood", "wood", "for", "ore"))
    assert hide(deepcopy(stock), 2)[0] == {"wood": 2, "ore": 0}
    for seat, step in turns.resolve(turns.offers(stock)[0]):
        turns.trade(stock, seat, step)
    assert (stock[0], stock[2]) == ({"wood": 0, "ore": 1}, {"wood": 2, "ore": 0})


class Liars(pt.Rules):
    def setup(self, chance):
        return {
            "dice": [pt.Dice("d6", 3, rerolls=1, seen_by=seat) for seat in (0, 1)],
            "turns": pt.Turns(2),
        }

    def player(self, state):
        return state["turns"].seat

    def moves(self, state):
        dice = state["dice"][self.player(state)]
        return state["turns"].some_of("reroll", dice.faces, 0, 3) if dice.faces else [Move("roll")]

    def apply(self, state, move, chance, log):
        for seat, step in state["turns"].resolve(move):
            if step.kind == "roll":
                state["dice"][seat].roll(chance)
            else:
                state["dice"][seat].reroll(step.args, chance)
                state["turns"].end_turn()

    def scores(self, state):
        return [dice.total for dice in state["dice"]]

    def result(self, state):
        return pt.highest_wins(self.scores(state)) if state["turns"].round > 1 else None


def test_dice_keep_their_faces_and_their_secrets():
    match = pt.Match(pt.load(Liars))
    match.play("roll", outcomes=[5, 1, 5])
    match.play("reroll 1 ...")
    match.play("reroll 1", outcomes=[6])
    assert match.position()["dice"][0] == {"faces": [5, 6, 5], "rerolls": 0}
    assert "5, 1, 5" in str(match.log(0))
    assert not set(str(match.log(1))) & set("156")
    seen = match.game.rules.observe(match.timeline.now.table.state, 1)
    assert seen["dice"][0].faces == ("?", "?", "?")
    with pytest.raises(pt.RulesError, match="no reroll left"):
        match.timeline.now.table.state["dice"][0].reroll([5], pt.Chance())
    assert pt.check(match.game, games=5).ok


@pytest.mark.parametrize(
    ("declared", "seers"),
    [
        ({"each": True, "seen": "team", "teams": "abab"}, [1, 3]),
        ({"each": True, "seen": "others"}, [0, 2, 3]),
        ({"seen": [0, 3]}, [0, 3]),
    ],
)
def test_who_sees_a_zone(declared, seers):
    zones = pt.Zones(
        4, deck=pt.zone(["a", "b", "c", "d"], seen="nobody"), plans=pt.zone(**declared)
    )
    drawn = zones.draw("deck", "plans", pt.Chance(), seat=1)
    zones = pickle.loads(pickle.dumps(zones))
    views = [hide(deepcopy(zones), seat)["plans", 1] for seat in (0, 1, 2, 3, -1)]
    assert views == [tuple(drawn) if seat in seers else ("?",) for seat in (0, 1, 2, 3, -1)]


def test_a_market_is_topped_up_as_far_as_its_deck_goes():
    zones = pt.Zones(
        2,
        deck=pt.zone(range(5), seen="nobody"),
        row=pt.zone(source="deck", size=2),
        hand=pt.zone(each=True, source="deck", size=2),
    )
    zones.top_up(pt.Chance(), "hand", seat=1)
    assert [zones.count(place) for place in ("row", ("hand", 0), ("hand", 1))] == [0, 0, 2]
    zones.top_up(pt.Chance())
    assert [zones.count(place) for place in ("row", ("hand", 0), "deck")] == [2, 1, 0]


def test_stacked_cards_come_first_in_every_order_and_in_every_imagined_deal():
    orders = set()
    for n in range(60):
        zones = pt.Zones(
            2,
            deck=pt.zone(["d", "e", "f"], seen="nobody", ordered=True),
            used=pt.zone(["a", "b", "c"], ordered=True),
        )
        zones.stack("used", "deck", pt.Chance(n))
        imagined = guess(hide(deepcopy(zones), 0), pt.Luck(n), None)
        assert hide(deepcopy(zones), 0)["deck"] == ("?",) * 6
        assert sorted(imagined.draw("deck", "used", pt.Luck(n), 3)) == ["a", "b", "c"]
        orders.add(tuple(zones.draw("deck", "used", pt.Chance(n), 3)))
    assert orders == set(permutations("abc"))


def hands(*dealt):
    zones = pt.Zones(
        4,
        deck=pt.zone([card for hand in dealt for card in hand], seen="nobody"),
        hand=pt.zone(each=True, seen="owner"),
    )
    return fill(zones, {"deck": [], "hand": [list(hand) for hand in dealt]})


@pytest.mark.parametrize(
    ("dealt", "lacked"),
    [
        (["z", "ab", "cd", "ef"], ["ef", "a", ""]),
        (["z", "ab", "cd", "ef"], ["ef", "ab", "cd"]),
        (["z", "a", "b", "c"], ["c", "a", "b"]),
    ],
)
def test_imagined_deals_are_all_possible_and_all_as_likely(dealt, lacked):
    zones, cards = hands(*dealt), "".join(dealt[1:])
    for seat, absent in enumerate(lacked, 1):
        zones.lacks(("hand", seat), list(absent))
    size = len(dealt[1])
    deals = {
        tuple(tuple(sorted(order[at : at + size])) for at in range(0, 3 * size, size))
        for order in permutations(cards)
    }
    possible = {
        deal
        for deal in deals
        if not any(set(hand) & set(absent) for hand, absent in zip(deal, lacked, strict=True))
    }
    seen = hide(fill(hands(*dealt), to_plain(zones)), 0)
    imagined = [guess(deepcopy(seen), pt.Luck(n), None) for n in range(1200)]
    times = Counter(tuple(each["hand", seat] for seat in (1, 2, 3)) for each in imagined)
    assert set(times) == possible
    assert chisquare(list(times.values())).pvalue > 0.001


def test_what_is_lacked_must_be_true_and_ends_when_a_card_arrives():
    zones = hands("z", "a", "b", "c")
    with pytest.raises(pt.RulesError, match='hand of seat 1 does not lack "a"'):
        zones.lacks(("hand", 1), ["a"])
    zones.lacks(("hand", 1), ["b", "c"])
    zones.draw(("hand", 2), ("hand", 1), pt.Chance())
    imagined = {guess(hide(deepcopy(zones), 0), pt.Luck(n), None)["hand", 1] for n in range(40)}
    assert ("a", "b") in imagined
