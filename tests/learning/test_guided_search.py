"""A learned player that thinks ahead."""

import itertools

import pytest
from puzzles import CARDS, Market

import playtest as pt


class Safe(pt.Rules[dict]):
    """A turn is three steps. Only one code opens the safe, and nothing tells a learner which."""

    class Params(pt.Params):
        code: str = pt.param(
            "aaa", choices=["".join(each) for each in itertools.product("ab", repeat=3)]
        )

    def setup(self, chance):
        return {"dialled": []}

    def player(self, state):
        return 0

    def moves(self, state):
        return pt.Move.each("dial", "ab")

    def apply(self, state, move, chance, log):
        state["dialled"].append(move.args[0])

    def scores(self, state):
        return [int("".join(state["dialled"]) == self.params.code)]

    def result(self, state):
        return self.scores(state) if len(state["dialled"]) == 3 else None


@pytest.mark.parametrize("code", ["bab", "abb", "bba"])
def test_it_looks_through_the_steps_of_a_turn(code):
    expert = pt.train(Safe, 1, workers=1).searching(iterations=400)
    assert pt.Match(pt.load(Safe, code=code)).finish(expert).scores == (1,)


def test_it_blocks_a_row_that_its_training_was_too_short_to_see():
    expert, match = (
        pt.train("tictactoe", 1, teacher=None, workers=1).at_level("expert"),
        pt.Match("tictactoe"),
    )
    first, _, _, _, middle, *_, last = match.moves
    for move in (first, match.moves[1], middle):
        match.play(move)
    assert (match.hint(expert), expert.name) == (last, "learned:level=expert")
    assert sum(each.value for each in match.explain(expert).reasons) == pytest.approx(1)


@pytest.mark.parametrize("bot", [None, "mcts:iterations=1000000"])
def test_a_hint_stops_when_its_time_is_up(bot, shopper):
    """Either would otherwise try a million lines."""
    match = pt.Match(Market)
    assert match.hint(bot or shopper, seconds=0.05) in match.moves
    with pytest.raises(pt.ParameterError, match="seconds"):
        match.hint(bot or shopper, seconds=0)


@pytest.mark.slow
def test_twenty_thousand_moves_on_offer_do_not_defeat_it():
    class Wide(Market):
        def moves(self, state):
            return WIDE

        def scores(self, state):
            return state.points or [sum(map(CARDS.get, each)) for each in state.owned]

    game, player = pt.load(Wide), pt.train(Wide, 6000, workers=1)
    for bot in (player, player.searching(iterations=4)):
        assert pt.Match(game).hint(bot).args[0] == "Mill"


WIDE = [pt.Move("take", card, n) for card in ("Cart", "Loom", "Mill", "Relic") for n in range(5000)]
