"""Dive: dice, with a turn that pushes its luck.

Roll six dice, and keep all that show one face that you have not yet kept. Then roll the rest, or
surface and score what you kept, which is allowed once it includes a 1, your air. A roll with no
new face loses the turn's haul. The first to reach 60 wins.
"""

from typing import Any

import playtest as pt

DICE, AIR, GOAL = 6, 1, 60
State = dict[str, Any]


class Diver(pt.Bot):
    """Takes air when it is running out of dice, and otherwise the richest face. It surfaces when
    one more roll would lose more than it gains."""

    def choose(
        self, rules: Any, observation: State, moves: list[pt.Move], luck: pt.Luck
    ) -> pt.Move:
        kept, rolled = observation["kept"], observation["rolled"]
        if rolled:
            if pt.Move("keep", AIR) in moves and (len(kept) >= 2 or rolled.count(AIR) == 1):
                return pt.Move("keep", AIR)
            return max(moves, key=lambda move: (move.args[0] - 2.5) * rolled.count(move.args[0]))
        bust = (len(set(kept)) / 6) ** (DICE - len(kept))
        wins = observation["scores"][observation["seat"]] + sum(kept) >= GOAL
        surfaces = wins or bust * sum(kept) > (1 - bust) * 5
        return moves[-1] if surfaces else moves[0]


class Dive(pt.Rules[State]):
    def setup(self, chance: pt.Chance) -> State:
        return {"scores": [0, 0], "seat": 0, "round": 1, "kept": [], "rolled": []}

    def player(self, state: State) -> int:
        return int(state["seat"])

    def moves(self, state: State) -> list[pt.Move]:
        if state["rolled"]:
            return [pt.Move("keep", n) for n in sorted(set(state["rolled"]) - set(state["kept"]))]
        moves = [pt.Move("roll")] * (len(state["kept"]) < DICE)
        return moves + [pt.Move("surface")] * (AIR in state["kept"])

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        if move.kind == "roll":
            state["rolled"] = sorted(chance.roll("d6") for _ in range(DICE - len(state["kept"])))
        elif move.kind == "keep":
            state["kept"] += [face for face in state["rolled"] if face == move.args[0]]
            state["rolled"] = []
        else:
            state["scores"][state["seat"]] += sum(state["kept"])
        if move.kind == "surface" or not self.moves(state):
            state["round"] += state["seat"]
            state.update(seat=1 - state["seat"], kept=[], rolled=[])

    def scores(self, state: State) -> list[int]:
        return list(state["scores"])

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(state["scores"]) if max(state["scores"]) >= GOAL else None

    def bots(self) -> dict[str, type[pt.Bot]]:
        return {"diver": Diver}
