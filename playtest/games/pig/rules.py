from dataclasses import dataclass, replace
from functools import cache
from math import inf
from typing import Any

import playtest as pt

from .view import view

ROLL, HOLD = pt.Move("roll"), pt.Move("hold")


@dataclass
class State:
    scores: list[int]
    to_play: int = 0
    total: int = 0
    round: int = 1


class Pig(pt.Rules[State]):
    """Roll to add to the turn's total, or hold to bank it. A 1 loses the total and the turn.

    The first to bank the goal wins.
    """

    name, title, move_kinds = "pig", "Pig", ("roll", "hold")

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 6), live=False, help="Seats in play")
        goal: int = pt.param(100, range=(1, 1000), origin="rulebook", help="Points to bank to win")
        die: pt.Die = pt.param(pt.Die("d6"), origin="rulebook", help="A 1 loses the turn's total")

    def setup(self, chance: pt.Chance) -> State:
        return State([0] * self.params.players)

    def player(self, state: State) -> int:
        return state.to_play

    def moves(self, state: State) -> list[pt.Move]:
        return [ROLL, HOLD]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat = state.to_play
        if move.kind == "hold":
            state.scores[seat] += state.total
            log.points(seat, "hold", state.total)
            log.say("Seat {seat} holds and banks {total}.", seat=seat, total=state.total)
        elif (rolled := chance.roll(self.params.die)) != 1:
            state.total += rolled
            log.say("Seat {seat} rolls {n}: {sum} so far.", seat=seat, n=rolled, sum=state.total)
            return
        else:
            log.say("Seat {seat} rolls 1 and loses {total}.", seat=seat, total=state.total)
        state.total, state.to_play = 0, (seat + 1) % len(state.scores)
        if state.to_play == 0 and self.result(state) is None:
            state.round += 1

    def scores(self, state: State) -> list[int]:
        return state.scores

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(state.scores) if max(state.scores) >= self.params.goal else None

    def copy(self, state: State) -> State:
        return replace(state, scores=list(state.scores))

    def printout(self) -> pt.scene.Printout:
        return pt.scene.Printout()  # a die and a pencil are all that it needs

    def view(self, state: State, seat: int | None) -> Any:
        return view(self, state)

    def bots(self) -> dict[str, object]:
        return {"hold": Hold, "greedy": Hold, "pace": KeepPace, "best": "pace"}


class Hold(pt.Bot):
    """Rolls until the turn is worth `at`, or would reach the goal."""

    class Options(pt.Params):
        at: int = pt.param(20, range=(1, 1000), help="The turn's total at which to hold")

    def holds_at(self, rules: Any, observation: State) -> int:
        return int(self.options.at)

    def choose(
        self, rules: Any, observation: State, moves: list[pt.Move], luck: pt.Luck
    ) -> pt.Move:
        needed = rules.params.goal - observation.scores[observation.to_play]
        return HOLD if observation.total >= min(self.holds_at(rules, observation), needed) else ROLL

    def reasons(
        self, rules: Any, observation: State, moves: list[pt.Move], luck: pt.Luck
    ) -> list[pt.Reason]:
        odds, total = rules.params.die.odds(), observation.total
        rolled = sum(chance * (total + face) for face, chance in odds.items() if face != 1)
        why = "It holds at {at}. The value is the mean total after one more roll"
        held = pt.Reason(HOLD, total, "The turn's total, banked")
        return [pt.Reason(ROLL, rolled, why, at=self.holds_at(rules, observation)), held]


class KeepPace(Hold):
    """Holds where one more roll stops paying, later when it is behind, and races near the end.

    The plan is Neller and Presser's "keep pace and end race", scaled to the die.
    """

    Options = pt.Params  # type: ignore[assignment]

    def holds_at(self, rules: Any, observation: State) -> int:
        mine, even = observation.scores[observation.to_play], break_even(rules.params.die)
        rivals = [n for seat, n in enumerate(observation.scores) if seat != observation.to_play]
        leader, goal = max(rivals, default=mine), rules.params.goal
        if goal - max(mine, leader) < 1.5 * even:
            return goal
        return max(1, round(1.05 * even + (leader - mine) / 8))


@cache
def break_even(die: pt.Die) -> float:
    """The turn's total that one more roll leaves the same on average: 20 with a d6."""
    odds = die.odds()
    gain = sum(chance * face for face, chance in odds.items() if face != 1)
    return float(gain / odds[1]) if odds.get(1) else inf
