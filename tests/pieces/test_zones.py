"""Zones: where cards go, and what each seat then knows."""

import copy
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from older_games import TurnedUp
from scipy import stats

import playtest as pt

CARDS = list("ABCDEF")


class Holder(pt.Rules):
    """Only its `observe` and `determinize` are used."""


RULES = Holder(None, {})


def table(cards=CARDS, seats=3, **more):
    return pt.Zones(
        seats,
        deck=pt.zone(cards, seen="nobody", ordered=True, refill="discards"),
        discards=pt.zone(ordered=True),
        aside=pt.zone(seen="nobody"),
        hand=pt.zone(each=True, seen="owner"),
        **more,
    )


def dealt(seed=0, each=1, **options):
    zones, chance = table(**options), pt.Chance(seed)
    for seat in range(options.get("seats", 3)):
        zones.draw("deck", "hand", chance, each, seat=seat)
    return zones, chance


def imagined(zones, seat, place, times=300):
    """How often the seat imagines each content of a place."""
    seen, luck = RULES.observe(zones, seat), pt.Luck(1)
    return Counter(RULES.determinize(seen, luck)[place] for _ in range(times))


def test_a_seat_sees_its_hand_and_takes_any_other_card_for_as_likely():
    zones, _ = dealt()
    seen, others = RULES.observe(zones, 0), sorted(set(CARDS) - {*zones["hand", 0]})
    assert (seen["hand", 0], seen["hand", 1], seen["deck"]) == (
        zones["hand", 0],
        ("?",),
        ("?",) * 3,
    )
    assert seen.unseen(("hand", 1)) == others
    counts = imagined(zones, 0, ("hand", 1), 2000)
    assert sorted(card for (card,) in counts) == others
    assert stats.chisquare(list(counts.values())).pvalue > 0.001


def test_a_card_that_was_shown_is_always_imagined_there_and_only_by_that_seat():
    zones, _ = dealt()
    zones.show(("hand", 1), to=0)
    assert imagined(zones, 0, ("hand", 1)) == {zones["hand", 1]: 300}
    assert len(imagined(zones, 2, ("hand", 1))) == 5


@pytest.mark.parametrize(("played", "still_known"), [("B", ("A",)), ("A", ("?",))])
def test_a_peek_outlasts_the_play_of_another_card_but_not_of_its_like(played, still_known):
    zones = table(["C", "D", played])
    zones.put("A", "hand", seat=1)
    zones.move(played, "deck", "hand", seat=1)
    assert RULES.observe(zones, 0)["hand", 1] == ("A", "?")
    zones.move(played, "hand", "discards", seat=1)
    assert RULES.observe(zones, 0)["hand", 1] == still_known


def test_a_card_taken_face_up_stays_known_until_one_leaves_face_down():
    zones, chance = dealt()
    (card,) = zones.draw("deck", "hand", chance, seat=1, face_up=True)
    assert all(card in hand for hand in imagined(zones, 2, ("hand", 1)))
    zones.move(card, "hand", "aside", seat=1)
    assert RULES.observe(zones, 2)["hand", 1] == ("?",)
    assert (card,) in imagined(zones, 2, ("hand", 1))
    assert RULES.observe(zones, 1)["aside"] == (card,)


def test_seats_that_swap_know_both_hands_and_a_third_follows_what_it_knew():
    zones, _ = dealt()
    first, second = zones["hand", 0], zones["hand", 1]
    zones.show(("hand", 0), to=2)
    zones.swap(("hand", 0), ("hand", 1))
    views = [RULES.observe(zones, seat) for seat in range(3)]
    hands = [(seen["hand", 0], seen["hand", 1]) for seen in views]
    assert hands == [(second, first), (second, first), (("?",), first)]


def test_a_look_at_the_top_fixes_the_next_draws_until_a_shuffle():
    zones, chance = dealt()
    top = zones.look("deck", chance, 2, to=0)
    assert RULES.observe(zones, 0)["deck"] == ("?", top[1], top[0])
    assert RULES.observe(zones, 1)["deck"] == ("?",) * 3
    shuffled = copy.deepcopy(zones)
    shuffled.shuffle("deck")
    assert RULES.observe(shuffled, 0)["deck"] == ("?",) * 3
    assert zones.draw("deck", "hand", pt.Chance(99), seat=1) == top[:1]
    assert top[0] in RULES.observe(zones, 0)["hand", 1]


def test_a_card_put_under_the_deck_comes_last():
    zones, chance = dealt()
    (card,) = zones["hand", 0]
    zones.move(card, "hand", "deck", seat=0, bottom=True)
    assert zones.draw("deck", "discards", chance, 9)[3] == card


def test_a_passed_hand_is_known_but_for_which_card_was_kept():
    zones, _ = dealt(each=3, seats=2)
    passed = zones["hand", 0]
    zones.swap(("hand", 0), ("hand", 1))
    zones.move(passed[0], "hand", "aside", seat=1)
    assert set(imagined(zones, 0, "aside")) == {(card,) for card in passed}


def test_cards_of_two_decks_in_one_hand_are_not_imagined_in_each_others_deck():
    zones, chance = dealt(goals=pt.zone(["x", "y", "z"], seen="nobody"))
    zones.draw("goals", "hand", chance, seat=1)
    zones.move(zones["hand", 1][0], "hand", "discards", seat=1)
    assert set(imagined(zones, 0, ("hand", 1))) == {("x",), ("y",), ("z",)}


def test_an_empty_deck_takes_back_its_discards_and_an_observation_counts_what_a_seat_owns():
    zones = pt.Zones(
        2,
        deck=pt.zone({"Coin": 3, "Gem": 1}, each=True, seen="nobody", ordered=True, refill="used"),
        used=pt.zone(each=True),
        hand=pt.zone(each=True, seen="owner"),
    )
    chance = pt.Chance()
    zones.draw("deck", "used", chance, 3, seat=1)
    assert len(zones.draw("deck", "hand", chance, 2, seat=1)) == 2
    assert [zones.count(name, seat=1) for name in ("deck", "used", "hand")] == [2, 0, 2]
    assert RULES.observe(zones, 0).owned(1) == zones.owned(1) == {"Coin": 3, "Gem": 1}
    assert len(zones.draw("deck", "hand", chance, 5, seat=1)) == 2


def test_a_refill_can_leave_the_top_card():
    deck = pt.zone(seen="nobody", ordered=True, refill="pile", leave=1)
    zones = pt.Zones(1, deck=deck, pile=pt.zone(["C", "B", "A"], ordered=True), hand=pt.zone())
    zones.draw("deck", "hand", pt.Chance(), 5)
    assert (zones["hand"], zones["pile"]) == (("B", "C"), ("A",))


def test_a_supply_counts_its_piles_and_keeps_the_empty_ones():
    zones = table(supply=pt.zone({"Gem": 1, 5: 900}))
    zones.move("Gem", "supply", "hand", seat=np.int64(2))
    zones.move(np.int64(5), "supply", "hand", seat=2)
    assert zones.counts("supply") == {"Gem": 0, 5: 899}
    assert RULES.observe(zones, 0)["hand", 2] == (5, "Gem")


def test_every_order_of_a_deck_is_as_likely_and_a_new_deck_is_a_new_shuffle():
    orders = Counter()
    for seed in range(1800):
        chance = pt.Chance(seed)
        first, second = (table(CARDS[:3]) for _ in range(2))
        orders[
            *first.draw("deck", "aside", chance, 3), *second.draw("deck", "aside", chance, 3)
        ] += 1
    assert len(orders) == 36
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_the_eleventh_draw_is_no_echo_of_the_first():
    pairs = Counter()
    for seed in range(1200):
        drawn = table([0, 1, 2] * 300).draw("deck", "aside", pt.Chance(seed), 11)
        pairs[drawn[0], drawn[10]] += 1
    assert stats.chisquare(list(pairs.values())).pvalue > 0.001


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda z: z.move("Z", "hand", "discards", seat=1), 'no card "Z" in the hand of seat 1'),
        (lambda z: z.show("deck", "Z"), 'no card "Z" in the deck'),
        (lambda z: z.move("Gem", "supply", "aside"), 'no card "Gem" in the supply'),
        (lambda z: z["hnd", 0], 'no zone "hnd". Did you mean "hand"'),
        (lambda z: z["hand"], 'Each seat has its own "hand"'),
        (lambda z: z["hand", 3], "no seat 3"),
        (lambda z: z["hand", -1], "no seat -1"),
        (lambda z: z.draw("deck", "aside", pt.Chance(), -1), "cards must be 0 to 100,000, not -1"),
        (lambda z: z.draw("deck", "aside", 2), "Give `chance`"),
        (lambda z: z.look("aside", pt.Chance()), "aside has no top"),
        (lambda z: z.put(("red", 1), "aside"), "A card is its id"),
        (lambda z: RULES.observe(z, 0).draw("deck", "aside", pt.Chance()), "determinize"),
        (lambda z: pt.zone("ABC"), "a list of ids"),
        (lambda z: pt.zone(seen="owner"), "each=True"),
        (lambda z: pt.zone(seen="noboby"), 'Did you mean "nobody"'),
        (lambda z: pt.zone({"A": 10**9}, seen="nobody"), "0 to 100,000"),
        (lambda z: pt.Zones(2, deck=["A"]), "with pt.zone"),
        (lambda z: pt.Zones(2, deck=pt.zone(refill="pile")), 'refilled from "pile"'),
    ],
)
def test_a_slip_is_a_rules_error_that_names_the_zone_and_changes_nothing(act, reason):
    zones, _ = dealt(supply=pt.zone({"Gem": 0}))
    before = copy.deepcopy(zones)
    with pytest.raises(pt.RulesError, match=reason):
        act(zones)
    assert zones == before


TURNING_UP = {
    "move_all": lambda zones: zones.move_all("deck", "discards"),
    "swap": lambda zones: zones.swap("discards", "deck"),
    "shuffle": lambda zones: zones.shuffle("discards", "deck"),
    "a bag": lambda zones: (zones.move_all("deck", "aside"), zones.move_all("aside", "discards")),
}


@pytest.mark.parametrize("way", TURNING_UP)
def test_shuffled_cards_that_are_turned_up_lie_in_any_order_and_are_drawn_as_shown(way):
    orders = Counter()
    for seed in range(300):
        zones, chance = table(["A", "B", "C"]), pt.Chance(seed)
        TURNING_UP[way](zones)
        shown = RULES.observe(zones, 1)["discards"]
        assert tuple(zones.draw("discards", "hand", chance, 3, seat=0)) == shown[::-1]
        orders[shown] += 1
    assert len(orders) == 6
    assert stats.chisquare(list(orders.values())).pvalue > 0.001


def test_a_pile_that_only_its_owner_sees_has_an_order_that_the_others_do_not_know():
    zones, chance = table(stack=pt.zone(each=True, seen="owner", ordered=True)), pt.Chance(1)
    zones.move_all("deck", ("stack", 0), face_up=True)
    assert RULES.observe(zones, 1)["stack", 0] == ("?",) * 6
    top = RULES.observe(zones, 0)["stack", 0][-1]
    assert zones.draw(("stack", 0), "discards", chance) == [top]


def test_cards_turned_up_in_a_game_meet_its_luck_whatever_a_bot_imagines(tmp_path):
    class Choosy(TurnedUp):
        def moves(self, state):
            return [pt.Move("go"), pt.Move("go", "on")]

    greedy, blind = (pt.simulate(Choosy, 12, bots=bot, workers=1) for bot in ("greedy", "random"))
    scores = greedy.games["score"].tolist()
    assert scores == blind.games["score"].tolist() == [greedy.match(n).scores[0] for n in range(12)]
    tops = {pt.Match(Choosy, seed).position()["zones"]["pile"][-1] for seed in range(100)}
    assert tops == {1, 2, 3, 4, 5}
    greedy.match(3).save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json", game=Choosy) == greedy.match(3)


def test_the_top_cards_of_a_pile_that_is_turned_up_can_be_forced():
    position = {"zones": {"pile": [1, 2, 3], "hand": [[4, 5]]}, "turn": 2}
    for forced, left_on_top in (([1, 3], 3), ([3, 2], 2)):
        match = pt.Match(TurnedUp, position=position)
        match.play("go", outcomes=[forced, 6])
        assert match.scores == (6 * forced[0],)
        assert match.position()["zones"]["pile"][-1] == left_on_top


def test_a_supply_gives_the_draws_that_a_list_of_its_cards_would():
    counts = {"a": 30, "b": 0, "c": 1, "d": 12, "e": 7}
    cards = list(Counter(counts).elements())
    for seed in range(10):
        drawn = []
        for start in (counts, cards):
            zones, chance = pt.Zones(1, bank=pt.zone(start), up=pt.zone()), pt.Chance(seed)
            first = zones.draw("bank", "up", chance, 20)
            zones.move(first[0], "up", "bank")
            zones.put("f", "bank", 2)
            assert zones.count("bank") == 33
            drawn.append(first + zones.draw("bank", "up", chance, 99))
        assert drawn[0] == drawn[1]


def test_a_draw_from_a_supply_does_not_list_its_cards():
    zones = pt.Zones(1, bank=pt.zone({"Coin": 60_000, "Gem": 40_000}), up=pt.zone())
    tracemalloc.start()
    zones.draw("bank", "up", pt.Chance(), 5)
    _, most_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most_bytes < 100_000  # a list takes 8 for each card
