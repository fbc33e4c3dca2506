"""Foundry, Envoy, and the deck-builder whose strategies have known results."""

from collections import Counter

import pytest
from deckbuilder.on_decks import OnDecks
from deckbuilder.on_zones import OnZones

import playtest as pt
from playtest.api.match.secrets import scene_for
from playtest.core.pieces.zones import piles_of


def state_of(match):
    return match.timeline.now.table.state


def play(match, *moves):
    for move in moves:
        match.play(move)
    return match.position()


@pytest.mark.slow
@pytest.mark.parametrize("rules", [OnZones, OnDecks])
@pytest.mark.parametrize(("style", "turns"), [("money", 16.83), ("smithy", 14.98)])
def test_turns_alone_to_four_provinces(rules, style, turns):
    """The known value is ±0.06, and ours ±0.09: three standard errors of the gap are 0.17."""
    games = pt.simulate(pt.load(rules, players=1), 1500, bots=f"strategy:style={style}", workers=1)
    assert games.games["rounds"].mean() == pytest.approx(turns, abs=0.17)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "share", "gap"), [("smithy", 0.71, 0.045), ("witches", 0.95, 0.02)]
)
def test_wins_against_big_money(style, share, gap):
    """`gap` is three standard errors of the difference from the known value."""
    bots, wins = ["strategy", f"strategy:style={style}"], 0
    for seed, lineup in enumerate([bots, bots[::-1]]):
        games = pt.simulate(OnZones, 750, bots=lineup, seed=seed, workers=1).games
        wins += games[games.bot == bots[1]].win.mean() / 2
    assert wins == pytest.approx(share, abs=gap)


@pytest.mark.slow
def test_check_is_clean_on_the_deck_builder():
    """tests/authoring/test_check.py does the same for every shipped game."""
    report = pt.check(OnZones, games=5)
    assert report.ok, report


@pytest.mark.parametrize("name", ["foundry", "envoy"])
@pytest.mark.parametrize("players", [2, 4])
def test_cards_are_conserved_and_a_seat_is_shown_nothing_of_a_new_deal(name, players):
    game = pt.load(name, players=players)
    match, rules = pt.Match(game, players), game.rules

    def cards(state):
        return Counter(card for pile in piles_of(state.zones) for card in pile.listed())

    at_first = cards(state_of(match))
    while not match.is_over and match.move_number < 120:
        match.step("random")
        assert cards(state_of(match)) == at_first
        if match.move_number % 4 == 0 and not match.is_over:
            seat = match.move_number // 4 % players
            other = rules.determinize(rules.observe(state_of(match), seat), pt.Luck(seat))
            real, twin = (
                pt.Match(game, position=rules.position(each)) for each in (state_of(match), other)
            )
            assert scene_for(real.timeline.now, seat) == scene_for(twin.timeline.now, seat)


@pytest.mark.parametrize("name", ["foundry", "envoy"])
def test_neither_has_a_view_an_observe_or_a_greedy(name):
    rules = pt.load(name).rules
    assert not {"view", "observe", "determinize"} & vars(type(rules)).keys()
    assert "greedy" not in rules.bots()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(
    ("name", "zones"),
    [
        ("envoy", {"hand": [["Spy", "Ambassador"], ["Censor"]]}),
        ("envoy", {"played": [["Bodyguard", "Censor", "Ambassador"], []]}),
        ("foundry", {"hand": [["Tower", "Scrap"], ["Railing"] * 3]}),
    ],
)
def test_the_cards_of_a_typed_position_come_out_of_the_other_zones(name, zones, seed):
    game = pt.load(name, players=2)
    usual, typed = (
        state_of(pt.Match(game, seed, position=p)).zones for p in (None, {"zones": zones})
    )
    cards = [
        Counter(card for pile in piles_of(z) for card in pile.listed()) for z in (usual, typed)
    ]
    assert cards[0] == cards[1]
    if name == "envoy":
        assert [typed.count(place) for place in ("aside", ("hand", 0), ("hand", 1))] == [1, 2, 1]
    else:
        assert typed.owned(1) == usual.owned(1)


def test_a_misspelt_card_in_a_position_is_refused():
    with pytest.raises(pt.ContentError, match=r'card "Spyy"\. Did you mean "Spy"'):
        pt.Match(pt.load("envoy", players=2), position={"zones": {"hand": [["Spyy"], []]}})


def foundry(hand, rival=("Scrap",) * 5, **params):
    position = {
        "zones": {"hand": [list(hand), list(rival)], "play": [[], []], "deck": [["Iron"] * 9] * 2},
        "turns": {"phase": "work"},
        "coins": 0,
    }
    return pt.Match(pt.load("foundry", **params), position=position)


def test_an_attack_waits_for_each_answer_and_then_the_turn_goes_on():
    match = foundry(["Picket", "Steel"])
    match.play("play Picket")
    assert (match.player, list(map(str, match.moves))) == (1, ["pass"])
    position = play(match, "pass", "discard Scrap", "discard Scrap")
    assert position["zones"]["hand"][1] == ["Scrap"] * 3
    assert (match.player, position["coins"]) == (0, 1 + 3 + 2)


@pytest.mark.parametrize(("answer", "gained"), [("reveal Shutter", []), ("pass", ["Slag"])])
def test_a_shutter_stops_the_smoke_and_is_then_known(answer, gained):
    match = foundry(["Chimney"], ["Shutter", "Scrap"])
    assert play(match, "play Chimney", answer)["zones"]["discards"][1] == gained
    seen = match.game.rules.observe(state_of(match), 0).zones["hand", 1]
    assert seen == (("?", "?") if gained else ("Shutter", "?"))


def test_melting_and_recasting_take_cards_out_of_the_deck():
    position = play(foundry(["Crucible", "Slag", "Scrap"]), "play Crucible", "melt Slag", "pass")
    assert (position["zones"]["melted"], position["coins"]) == (["Slag"], 2)
    match = foundry(["Anvil", "Iron"])
    play(match, "play Anvil", "recast Iron")
    offered = set(map(str, match.moves))
    assert ("gain Bridge" in offered, "gain Steel" in offered) == (True, False)


def test_each_faction_has_its_own_edge():
    def start(faction):
        return state_of(pt.Match(pt.load("foundry", faction_0=faction)))

    assert start("Smiths").zones.owned(0) == {"Iron": 1, "Railing": 3, "Scrap": 7}
    assert (start("Traders").buys, start("Tinkers").actions, start("Masons").buys) == (2, 2, 1)
    assert pt.load("foundry").rules.price(start("Masons"), 0, "Bridge") == 4


def test_the_list_bot_buys_by_its_order():
    bot = "list:order=Tower > Furnace*2 > Iron"
    owned = state_of(pt.Match(pt.load("foundry"), 1).finish(bot)).zones.owned(0)
    assert (owned["Furnace"], {*owned} - {"Scrap", "Railing"}) == (2, {"Tower", "Furnace", "Iron"})
    with pytest.raises(pt.ParameterError, match='"Furnase", which is not a card'):
        pt.Match(pt.load("foundry")).step("list:order=Furnase")


def envoy(*hands, deck=("Spy", "Censor", "Courier")):
    zones = {"hand": [list(hand) for hand in hands], "deck": list(deck), "aside": ["Informer"]}
    return pt.Match(pt.load("envoy", players=len(hands)), position={"zones": zones})


@pytest.mark.parametrize(("named", "out"), [("Duellist", [1]), ("Spy", [])])
def test_an_informer_puts_out_a_rival_whose_card_it_names(named, out):
    match = envoy(["Informer", "Spy"], ["Duellist"], ["Astrologer"])
    position = play(match, "play Informer", "accuse seat 1", f"name {named}")
    assert (position["turns"]["out"], match.player) == (out, 2 if out else 1)


def test_a_lost_duel_ends_the_hand_and_its_winner_opens_the_next():
    match = envoy(["Duellist", "Spy"], ["Ambassador"])
    position = play(match, "play Duellist", "duel seat 1")
    assert (match.scores, match.round, match.player, position["turns"]["out"]) == ((0, 1), 2, 1, [])


def test_a_bodyguard_leaves_nobody_to_aim_at():
    match = envoy(["Bodyguard", "Spy"], ["Informer"])
    play(match, "play Bodyguard", "play Informer")
    assert (match.player, match.position()["turns"]["agenda"]) == (0, [])


@pytest.mark.parametrize("seed", range(5))
def test_a_bot_that_was_shown_a_card_names_it(seed):
    """Seat 1 draws and plays another card, so the card that seat 0 saw is still there."""
    match = envoy(["Spy", "Informer"], ["Ambassador"], deck=["Astrologer"] * 5 + ["Censor"])
    match = pt.Match(match.game, seed, position=match.position())
    match.play("play Spy")
    match.play("peek seat 1", outcomes=["Astrologer"])
    play(match, "play Astrologer", "play Informer", "accuse seat 1")
    assert str(match.hint("greedy")) == "name Ambassador"
