import copy
from collections import Counter

import pytest

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.bots import Lookahead
from playtest.core.statistics import intervals

GAME = pt.load("bazaar")


def swapped(position, seat):
    """Every card and bid that the seat cannot see, changed for another."""
    position = copy.deepcopy(position)
    deck = position["deck"]
    piles = [deck["items"], *(hand for at, hand in enumerate(deck["hands"]) if at != seat)]
    cards = [card for pile in piles for card in pile]
    cards = cards[3:] + cards[:3]
    for pile in piles:
        pile[:] = [cards.pop(0) for _ in pile]
    for at, options in enumerate(position["bids"]["options"]):
        if options and at != seat:
            position["bids"]["choices"][at] = (position["bids"]["choices"][at] + 1) % len(options)
    return position


@pytest.mark.parametrize("seed", range(3))
def test_swapping_what_a_seat_cannot_see_changes_neither_its_view_nor_its_bots_move(seed):
    match = pt.Match(GAME, seed)
    while not match.is_over:
        seat = (match.player + match.move_number % 2) % 3
        same, other = (
            pt.Match(GAME, position=p) for p in (match.position(), swapped(match.position(), seat))
        )
        assert match.round > 5 or same.position() != other.position()  # later, few are unseen
        assert scene_for(same.timeline.now, seat) == scene_for(other.timeline.now, seat)
        if seat == match.player:
            assert same.hint() == other.hint()
            assert match.move_number % 6 or same.hint(Lookahead) == other.hint(Lookahead)
        match.step()


def test_the_log_tells_each_seat_its_own_bid_and_the_designer_all():
    match = pt.Match(GAME)
    match.play("bid 3")
    assert match.log(seat=1) == ["Seat 0 seals a bid."]
    assert match.log(seat=0) == match.log() == ["Seat 0 seals a bid.", "It is 3."]


def test_the_highest_bid_takes_the_lot_and_a_tie_goes_to_the_earlier_seat():
    match = pt.Match(GAME)
    lot = match.position()["lot"]
    for coins in (1, 3, 3):
        match.play(f"bid {coins}")
    assert (match.position()["coins"], match.position()["deck"]["hands"][1][-1]) == ([4, 1, 4], lot)


def trading(hand, stall=(), dice=(6, 6, 6), game=GAME):
    position = {"step": "trade", "dice": list(dice), "market": [], "stalls": [list(stall), [], []]}
    return pt.Match(
        game, position={**position, "deck": {"items": ["B40"], "hands": [hand, [], []]}}
    )


@pytest.mark.parametrize(
    ("card", "outcomes", "fame", "coins"),
    [
        ("B01", [], 1, [6, 4, 4]),  # coins 2
        ("B09", [], 2 + 2 * 2, [4, 4, 4]),  # collection 2, beside two spices
        ("B16", [], 1 + 2, [4, 4, 4]),  # variety 1, with spice and silk
        ("B27", [], 2, [8, 2, 2]),  # toll 2
        ("B05", [3], 1, [4, 4, 4]),  # wager 4 5
        ("B05", [4], 1 + 5, [4, 4, 4]),
    ],
)
def test_a_cards_effect_runs_with_its_numbers(card, outcomes, fame, coins):
    match = trading([card], stall=["B03", "B06"])
    match.play(f"play {card}", outcomes=outcomes)
    assert (match.scores[0], match.position()["coins"]) == (fame, coins)


def test_a_card_needs_its_dice_and_one_is_played_a_turn():
    match = trading(["B03", "B06", "B11"], dice=(3, 3, 4))
    assert [str(move) for move in match.moves] == ["play B03", "play B11", "end"]
    match.play("play B03")
    assert [str(move) for move in match.moves] == ["end"]


def test_unwritten_effects_are_listed_and_can_be_left_out():
    cards = GAME.content.cards
    cards.loc[[0, 1], "effect"] = ["coyns 2", "Steal a card, somehow"]
    with pytest.warns(pt.Notice, match='not written yet: "B01: coyns 2", "B02: Steal.*"coins"'):
        game = GAME.replace(cards=cards)
    assert "B01" not in str(pt.Match(game).position())
    assert "B01" in str(pt.Match(game.replace(leave_out_unwritten=False)).position())
    cards.loc[0, "effect"] = "wager 4"
    with pytest.raises(pt.ContentError, match=r'row 1, column "effect".*"wager NEEDS FAME"'):
        GAME.replace(cards=cards)


def test_the_table_of_cards_says_how_often_and_when():
    results = pt.simulate(GAME, games=20)
    cards = results.tables["cards"]
    assert cards.played.sum() == results.games.used_play.sum()
    assert (cards.seen >= cards.bought).all()
    plays = [
        row.round
        for game in range(20)
        for row in results.match(game).history().itertuples()
        if row.move == "play B03"
    ]
    assert cards.loc["B03", ["played", "played_round"]].tolist() == [
        len(plays),
        sum(plays) / len(plays),
    ]


def test_a_deck_takes_back_its_discards_and_then_runs_out():
    deck, chance = pt.Deck("abc", hands=2), pt.Chance()
    deck.deal(0, chance, 3)
    deck.discard("b", seat=0)
    assert (deck.deal(1, chance, 2), deck.draw(chance), len(deck)) == (["b"], None, 0)


def test_a_bag_with_like_items_is_fair_also_after_one_is_put_back():
    orders, again = Counter(), []
    for seed in range(3000):
        bag, chance = pt.Bag("rrb"), pt.Chance(seed)
        orders["".join(bag.draw(chance) for _ in range(3))] += 1
        bag = pt.Bag("xy")
        bag.put(first := bag.draw(chance))
        again.append(bag.draw(chance) == first)
    assert all(abs(orders[order] - 1000) < 4 * 25.8 for order in ("rrb", "rbr", "brr"))
    assert abs(intervals.rate(again).value - 0.5) < 4 * 0.0092
