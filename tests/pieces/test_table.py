"""The table that draws itself, and the log that writes itself."""

import pytest
from deckbuilder.on_decks import OnDecks
from plain_games import CLICKED, EVERY, Drop, Duel, Farms, Liars, Maze, Roads, Short, Tricks

import playtest as pt
from playtest.api.match.secrets import scene_for, svg_for
from playtest.core.scene import Text, text_width
from playtest.session.selection import Selection


def scene_of(match, seat):
    return scene_for(match.timeline.now, seat)


def texts(match, seat):
    return [shape.text for shape in scene_of(match, seat).shapes if isinstance(shape, Text)]


def whole_match(game, seed=1):
    match = pt.Match(pt.load(game), seed)
    for _ in range(70):
        yield match
        if match.is_over:
            return
        match.step("random")


def click(match, *spots):
    selection = Selection(scene_of(match, match.player))
    for spot in spots:
        found = selection.spot_at(*selection.spots[spot].centre)
        played = selection.click(found.name)
    return str(played.move)


@pytest.mark.parametrize("game", [*EVERY, "foundry", "envoy"])
def test_no_text_is_json_or_tiny_or_off_the_table(game):
    for match in whole_match(game):
        for seat in (None, 0):
            scene = scene_of(match, seat)
            for text in [shape for shape in scene.shapes if isinstance(shape, Text)]:
                half = text_width(text.text, text.size) / 2
                middle = text.x + {"left": half, "center": 0, "right": -half}[text.align]
                assert not set(text.text) & set('[]{}"')
                assert text.size >= 11
                assert half - 1 <= middle <= scene.width - half + 1
                assert 0 < text.y < scene.height


@pytest.mark.parametrize("game", [*CLICKED, "foundry", "envoy"])
def test_each_move_that_names_something_is_played_by_clicking_it(game):
    for match in whole_match(game):
        for target in scene_of(match, match.player).targets:
            if target.move.args:
                assert click(match, *target.clicks) == str(target.move)


def test_a_click_lands_on_what_the_move_names():
    assert click(pt.Match(pt.load(Drop)), "board C4") == "drop 2"
    assert click(pt.Match(pt.load(Maze)), "place B1") == "step 1 0"
    assert click(pt.Match(pt.load(Roads)), "place Cove") == "go Cove"
    match = pt.Match(pt.load("foundry"), position={"zones": {"hand": [["Scrap"], []]}})
    assert click(match, "supply Scrap") == "buy Scrap"


def test_a_number_is_a_card_only_in_a_move_that_takes_that_card():
    match = pt.Match(pt.load(Duel))
    clicks = {target.move.kind: target.clicks for target in scene_of(match, 0).targets}
    assert (len(clicks["play"]), clicks["bid"]) == (1, ())


def test_a_seat_reads_its_own_hand_and_no_other():
    match = pt.Match(pt.load(Tricks))
    hands = [{f"{suit} {rank}" for suit, rank in hand} for hand in match.position()["hands"]]
    for seat in range(3):
        assert [bool(hand & {*texts(match, seat)}) for hand in hands] == [
            at == seat for at in range(3)
        ]
        assert hands[seat] <= {*texts(match, seat)}
    assert set.union(*hands) <= {*texts(match, None)}


def test_cards_are_made_from_the_table_and_three_dice_are_not_three_seats():
    match = pt.Match(pt.load(Farms), position={"dice": [4, 5, 6]})
    shown = texts(match, 0)
    assert {"Water mill", "weather", "rain"} <= set(shown)
    assert shown[shown.index("dice") :][:4] == ["dice", "4", "5", "6"]
    assert "<b>" not in svg_for(match.timeline.now, 0)


def test_a_known_card_of_a_stack_says_where_it_lies():
    hands = [["Astrologer", "Spy"], ["Censor"]]
    match = pt.Match(pt.load("envoy", players=2), position={"zones": {"hand": hands}})
    match.play("play Astrologer", outcomes=["Courier", "Ambassador"])
    shown = texts(match, 0)
    assert "top" in shown[shown.index("Ambassador") :]
    assert ("Courier" in shown, "Ambassador" in texts(match, 1)) == (True, False)


def test_the_last_roll_is_shown_and_a_draw_is_told_to_whoever_took_it():
    match = pt.Match(pt.load(Duel))
    card = match.position()["deck"]["items"][0]
    match.play(match.moves[0], outcomes=[11, card])
    assert texts(match, 1)[texts(match, 1).index("last roll, 2d6") + 1] == "11"
    assert match.log(0)[1:] == ["The roll of 2d6 is 11.", f"Drawn from deck: “{card}”."]
    assert match.log(1)[1:] == ["The roll of 2d6 is 11."]


class LiarsWhoLook(Liars):
    def apply(self, state, move, chance, log):
        seat = self.player(state)
        super().apply(state, move, chance, log)
        log.say("Seat {seat} shakes.", seat=seat)
        log.say("It is {die}.", die=state["dice"][seat][0], audience=[seat])


def test_under_a_games_own_observe_the_rules_say_who_is_told_of_a_roll():
    match = pt.Match(pt.load(Liars))
    match.play("shake", outcomes=[5])
    assert (match.log()[1:], match.log(1)[1:]) == (["The roll of d6 is 5."], [])
    assert ("5" in texts(match, 0), "5" in texts(match, 1)) == (True, False)
    match = pt.Match(pt.load(LiarsWhoLook))
    match.play("shake", outcomes=[5])
    assert (match.log(0), match.log(1)) == (["Seat 0 shakes.", "It is 5."], ["Seat 0 shakes."])


class FromABag(Short):
    def setup(self, chance):
        return {"bag": pt.Bag("abcdefgh"), "hands": [[], []], "scores": [0, 0], "turn": 0}

    def moves(self, state):
        return [pt.Move("take")] * len(state["bag"].items[:1])

    def apply(self, state, move, chance, log):
        state["hands"][state["turn"]].append(state["bag"].draw(chance))
        state["turn"] = 1 - state["turn"]


def test_a_draw_into_a_plain_hand_is_told_to_its_owner_down_to_the_last():
    match = pt.Match(pt.load(FromABag)).finish("random")
    for seat, hand in enumerate(match.position()["hands"]):
        assert [line[-2] for line in match.log(seat) if "Drawn" in line] == hand


def test_a_deck_a_seat_and_a_dict_of_counts_are_a_deck_builders_table():
    match = pt.Match(pt.load(OnDecks))
    assert click(match, "supply Estate") == "buy Estate"
    match.play("pass")
    assert [len(match.log(seat)) for seat in (0, 1)] == [2, 1]  # five draws make one sentence


class Hoarders(Duel):
    """A card is discarded face up, and its like is drawn from a deck that has no other."""

    def setup(self, chance):
        deck = pt.Deck([7, 7], hands=2)
        deck.hands = [[7], [1]]
        return {"deck": deck, "scores": [0, 0], "turn": 0}


def test_the_last_cards_of_a_deck_are_not_told_to_a_rival():
    match = pt.Match(pt.load(Hoarders))
    match.play("play 7")
    assert not any("Drawn" in line for line in match.log(1))


class SecretScores(Duel):
    def scores(self, state):
        return [sum(hand) for hand in state["deck"].hands]


def test_a_score_that_depends_on_a_secret_is_not_drawn():
    match = pt.Match(pt.load(SecretScores))
    shown = texts(match, 0)
    assert shown[shown.index("Seat 1") + 2] == "?"
    assert shown[shown.index("Seat 0") + 2] == str(match.scores[0])
