"""Each headline question with nothing cut short, on games that have no bot of their own.

In Market a seat takes five cards and a die, so the best play scores 5 × the best card + 3.5.
"""

from functools import cache
from itertools import product

import pytest
from puzzles import Market
from yardsticks.exchange import RATES, Exchange
from yardsticks.mispriced import Wares

import playtest as pt

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_defaults")]
GAME = pt.load(Market)


def test_simulate():
    assert pt.simulate(GAME).games.score.mean() == pytest.approx(18.5, abs=0.3)


def test_compare():
    row = pt.compare(GAME, GAME.replace(relic=6)).table.loc["score"]
    assert (row["verdict"], row["difference"]) == ("higher", pytest.approx(15, abs=0.5))


def test_sweep():
    table = pt.sweep(GAME, {"relic": [2, 6]}, metrics="score").table
    assert table["score"].tolist() == pytest.approx([18.5, 33.5], abs=0.5)


def test_tune():
    tuning = pt.tune(GAME, over={"relic": [2, 6, 9]}, targets={"score": (31, 36)})
    assert (tuning.met, tuning.best.params.relic) == (True, 6)


def test_report():
    found = [each.sentence for each in pt.report(Wares).findings]
    assert any("Crown" in sentence and "dominant" in sentence for sentence in found), found


def test_appraise():
    table = pt.appraise(Wares).table
    assert list(table.index[table["verdict"] == "dominant"]) == ["Crown"]


def test_price_list():
    assert pt.price_list(Exchange).rates.price.to_dict() == pytest.approx(RATES, rel=0.1)


class Ferry(pt.Rules):
    """Row 12 in 11 turns, before 6 of water have leaked in. Bailing takes out 3."""

    cooperative = True
    LEAKS = (0, 1, 1, 3)

    class Params(pt.Params):
        players: int = pt.param(1, range=(1, 2), live=False)

    def setup(self, chance):
        return {"rowed": 0, "water": 0, "turn": 0}

    def player(self, state):
        return state["turn"] % self.params.players

    def moves(self, state):
        return [pt.Move("row"), pt.Move("bail")]

    def apply(self, state, move, chance, log):
        if move.kind == "row":
            state["rowed"] += chance.roll("d3")
        else:
            state["water"] = max(0, state["water"] - 3)
        state["water"] += chance.pick(self.LEAKS)
        state["turn"] += 1

    def scores(self, state):
        return [state["rowed"]] * self.params.players

    def result(self, state):
        if state["rowed"] >= 12 or state["water"] >= 6 or state["turn"] == 11:
            return [int(state["rowed"] >= 12)] * self.params.players
        return None


@cache
def best_chance(rowed=0, water=0, turn=0):
    if rowed >= 12 or water >= 6 or turn == 11:
        return float(rowed >= 12)
    rows = [(rowed + roll, water + leak) for roll, leak in product((1, 2, 3), Ferry.LEAKS)]
    bails = [(rowed, max(0, water - 3) + leak) for leak in Ferry.LEAKS]
    return max(sum(best_chance(*at, turn + 1) for at in ways) / len(ways) for ways in (rows, bails))


def test_a_small_team_game_is_as_hard_as_it_is_with_the_best_play():
    """Whoever makes the moves, they are the same."""
    wins = pt.report(Ferry).team.players.win.tolist()
    assert wins == pytest.approx([best_chance()] * 2, abs=0.05)
