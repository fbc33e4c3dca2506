"""What the table draws face down is hidden from bots, or else no answer is given."""

from collections import Counter

import pytest
from plain_games import Farms, Short, Tricks
from scipy import stats

import playtest as pt


class Draft(Short):
    """Play a card for its number, and draw. The deck and the hands are plain lists."""

    def setup(self, chance):
        deck = chance.sample(range(1, 9), 8)
        hands = [[deck.pop(), deck.pop()] for _ in range(2)]
        return {"deck": deck, "hands": hands, "discards": [], "scores": [0, 0], "turn": 0}

    def moves(self, state):
        return [pt.Move("play", card) for card in state["hands"][state["turn"]]]

    def apply(self, state, move, chance, log):
        seat, (card,) = state["turn"], move.args
        state["hands"][seat].remove(card)
        state["discards"].append(card)
        state["scores"][seat] += card
        state["hands"][seat] += [state["deck"].pop()] if state["deck"] else []
        state["turn"] = 1 - seat


DEAL = {"hands": [[1, 2], [3, 4]], "deck": [5, 6, 7, 8]}


def observed(match):
    found = []

    def look(rules, observation, moves, luck):
        found.append((rules, observation))
        return moves[0]

    match.hint(look)
    return found[0]


def test_a_bot_sees_its_own_plain_hand_and_neither_the_other_nor_the_deck():
    _, observation = observed(pt.Match(pt.load(Draft), position=DEAL))
    assert (observation["hands"], observation["deck"]) == ([[1, 2], ["?", "?"]], ["?"] * 4)


def test_each_hand_that_the_rival_could_hold_is_imagined_as_often():
    rules, observation = observed(pt.Match(pt.load(Draft), position=DEAL))
    deals = [rules.determinize(observation, pt.Luck(n)) for n in range(1500)]
    assert {tuple(sorted(deal["hands"][1] + deal["deck"])) for deal in deals} == {
        (3, 4, 5, 6, 7, 8)
    }
    hands = Counter(frozenset(deal["hands"][1]) for deal in deals)
    assert len(hands) == 15  # two of six
    assert stats.chisquare(list(hands.values())).pvalue > 0.001


def test_cards_that_were_never_dealt_and_lie_nowhere_are_refused_but_can_be_played():
    (fault,) = [each for each in pt.check(Tricks, games=5).faults if each.kind == "secret shown"]
    assert "pt.Zones" in str(fault)
    for analysis in (pt.simulate, pt.report):
        with pytest.raises(pt.RulesError, match=r'"hands" lie face down.*pt\.Zones'):
            analysis(pt.load(Tricks), games=20, bots="greedy")
    assert pt.Match(pt.load(Tricks)).finish("greedy").is_over


def test_check_prints_how_the_state_is_read():
    check = pt.check(Draft, games=5)
    lines = [line.strip() for line in str(check).splitlines()]
    assert check.ok
    assert {"deck: cards, seen by nobody", "hands/*: cards, seen by their owner"} <= set(lines)
    assert {"discards: cards", "scores: one for each seat"} <= set(lines)
    assert "dice: dice" in str(pt.check(Farms, games=5))
