"""Games as a user would type them, with only what is required."""

import os
import time

import playtest as pt


class Simple(pt.Rules):
    """One look ahead plays it well, so no test waits for a player to learn it."""

    def bots(self):
        return {"best": "greedy"}


class Race(Simple):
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


class Forage(Simple):
    """Each turn, go left or right for a d6. It is fair until a parameter plants a fault."""

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 4), live=False)
        turns: int = pt.param(6, range=(1, 30))
        bonus: int = pt.param(0, range=(0, 20), help="Added to every roll")
        head_start: int = pt.param(0, range=(0, 20), live=False)
        interest: float = pt.param(0.0, range=(0, 2), help="Of the score so far, each turn")
        nap: bool = pt.param(False, origin="ruling", help="A move that gains nothing")
        feast: bool = pt.param(False, origin="ruling", help="A move that gains 4 more")
        colour: str = pt.param("red", choices=("red", "blue"), origin="ruling")

    def setup(self, chance):
        scores = [self.params.head_start] + [0] * (self.params.players - 1)
        return {"scores": scores, "made": 0}

    def player(self, state):
        return state["made"] % len(state["scores"])

    def moves(self, state):
        kinds = ["left", "right"] + ["nap"] * self.params.nap + ["feast"] * self.params.feast
        return [pt.Move(kind) for kind in kinds]

    def apply(self, state, move, chance, log):
        seat, params = self.player(state), self.params
        gain = chance.roll("d6") + params.bonus + 4 * (move.kind == "feast")
        interest = int(state["scores"][seat] * params.interest)
        state["scores"][seat] += 0 if move.kind == "nap" else gain + interest
        state["made"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        over = state["made"] >= self.params.turns * len(state["scores"])
        return pt.highest_wins(state["scores"]) if over else None


class Scripted(Simple):
    """Two seats whose scores after each round are given."""

    ROUNDS = ((1, 0), (1, 1), (1, 3), (5, 4), (5, 6), (5, 9))

    def setup(self, chance):
        return {"made": 0}

    def player(self, state):
        return state["made"] % 2

    def moves(self, state):
        return [pt.Move("on", n) for n in range(3)] if state["made"] < 3 else [pt.Move("rest")]

    def apply(self, state, move, chance, log):
        state["made"] += 1

    def scores(self, state):
        return ((0, 0), *self.ROUNDS)[state["made"] // 2]

    def result(self, state):
        return pt.highest_wins(self.scores(state)) if state["made"] == 12 else None
