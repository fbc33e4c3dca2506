"""A house rule is obeyed everywhere, and keeps its secrets."""

import networkx as nx
import pytest

import playtest as pt
from playtest.games.missions import Missions
from playtest.games.uchropolis import UchroPolis


@pytest.mark.parametrize("shipped", [UchroPolis, Missions])
@pytest.mark.parametrize("depth", [0, 6])
def test_a_deck_in_extra_hides_the_other_hands(shipped, depth):
    def deck_of(state):
        found = state.extra["deck"]
        for _ in range(depth):
            [found] = found
        return found

    class Omens(shipped):
        def setup(self, chance):
            state = super().setup(chance)
            deck = held = pt.Deck([f"omen {n}" for n in range(20)], hands=self.params.players)
            for seat in range(self.params.players):
                deck.deal(seat, chance, 2)
            for _ in range(depth):
                held = [held]
            state.extra["deck"] = held
            return state

    seen = []

    def spy(rules, observation, moves, luck):
        seat, hands = rules.player(observation), deck_of(observation).hands
        guessed = deck_of(rules.determinize(observation, luck)).hands
        assert guessed[seat] == hands[seat]
        assert len({card for hand in guessed for card in hand} - {"?"}) == 2 * len(hands)
        seen.append(
            [hand == ["?", "?"] for hand in hands] == [n != seat for n in range(len(hands))]
        )
        return moves[0]

    match = pt.Match(pt.load(Omens))
    for _ in range(8):
        match.step(spy)
    assert set(seen) == {True}


def fork(kind, markers):
    """Seat 0's shuttle is at 1, and can reach 4 by 2 or by 3."""
    board = nx.Graph([(1, 2), (1, 3), (2, 4), (3, 4), *((n, n + 1) for n in range(4, 12))])
    position = {"shuttles": [{"id": "0a", "at": "1", "level": 2}], "markers": markers}
    return pt.Match(pt.load(kind, board=board, players=3), position=position)


def to_four(match):
    return [str(move) for move in match.moves if str(move).startswith("move 0a 4")]


class Closed(UchroPolis):
    def moves(self, state):
        closed = self.city.index["3"]
        return [
            move
            for move in super().moves(state)
            if move.kind != "move" or closed not in move.route.stations()
        ]


def test_a_typed_move_obeys_the_list():
    match = fork(Closed, {})
    for text in ("move 0a 3", "move 0a 4 via 3"):  # the second is never listed
        with pytest.raises(pt.IllegalMove, match="house rule"):
            match.play(text)
    match.play("move 0a 4 via 2")
    fork(UchroPolis, {}).play("move 0a 4 via 3")
    match = fork(Closed, {"2": 1, "3": 2})
    match.play("move 0a 4")
    assert match.scores == (10, 11, 10)


def test_routes_are_listed_by_the_tolls_that_they_really_pay():
    class Free(UchroPolis):
        def toll(self, state, station):
            return {"2": 3, "3": 1}.get(self.city.ids[station], 0)

    class Params(UchroPolis.Params):
        toll = 0

    cheap = fork(Free, {"2": 1, "3": 1})
    cheap.play(*to_four(cheap))
    assert cheap.scores == (10, 11, 10)
    no_parameter = type("NoParameter", (Free,), {"Params": Params})
    assert to_four(fork(no_parameter, {"2": 1, "3": 2})) == ["move 0a 4 via 2", "move 0a 4 via 3"]
