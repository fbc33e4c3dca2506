"""Games as a user would type them, with only what is required."""

import os
import time

import playtest as pt


class Race(pt.Rules):
    """Each turn adds a die. `fault` breaks the game on a 6."""

    class Params(pt.Params):
        goal: int = pt.param(20, range=(1, 100))
        fault: str = pt.param("none", choices=("none", "raise", "die", "hang"))

    def setup(self, chance):
        return {"scores": [0, 0], "turn": chance.pick([0, 1])}

    def player(self, state):
        return state["turn"]

    def moves(self, state):
        return [pt.Move("rest"), pt.Move("run")]

    def apply(self, state, move, chance, log):
        rolled = chance.roll("d6") if move.kind == "run" else 0
        if rolled == 6 and self.params.fault == "raise":
            raise ZeroDivisionError("<b>a six</b>")
        if rolled == 6 and self.params.fault == "die":
            os._exit(1)
        if rolled == 6 and self.params.fault == "hang":
            time.sleep(600)
        state["scores"][state["turn"]] += rolled
        state["turn"] = 1 - state["turn"]

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        if max(state["scores"]) >= self.params.goal:
            return pt.highest_wins(state["scores"])
        return None
