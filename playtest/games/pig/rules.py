from dataclasses import dataclass, replace
from typing import Any

from ...core import params as declarations
from ...core.bot import Bot
from ...core.chance import Chance, Luck
from ...core.dice import Die
from ...core.log import Log
from ...core.move import Move
from ...core.options import BotOptions
from ...core.params import RULEBOOK, param
from ...core.result import Result, highest_wins
from ...core.rules import Rules

ROLL, HOLD = Move("roll"), Move("hold")


@dataclass
class State:
    scores: list[int]
    to_play: int = 0
    total: int = 0
    round: int = 1


class Pig(Rules[State]):
    name, title, move_kinds = "pig", "Pig", ("roll", "hold")

    class Params(declarations.Params):
        players: int = param(2, range=(1, 6), live=False, origin=RULEBOOK, help="Seats in play")
        goal: int = param(100, range=(1, 10_000), origin=RULEBOOK, help="Points to bank to win")
        die: Die = param(Die("d6"), origin=RULEBOOK, help="A 1 on it loses the turn's total")

    def setup(self, chance: Chance) -> State:
        return State([0] * self.params.players)

    def player(self, state: State) -> int:
        return state.to_play

    def moves(self, state: State) -> list[Move]:
        return [ROLL, HOLD]

    def apply(self, state: State, move: Move, chance: Chance, log: Log) -> None:
        seat = state.to_play
        if move.kind == "hold":
            state.scores[seat] += state.total
            log.points(seat, "hold", state.total)
            log.say("Seat {seat} holds and banks {total}.", seat=seat, total=state.total)
        elif (rolled := chance.roll(self.params.die)) != 1:
            state.total += rolled
            log.say(
                "Seat {seat} rolls {n}: {total} so far.", seat=seat, n=rolled, total=state.total
            )
            return
        else:
            log.say("Seat {seat} rolls 1 and loses {total}.", seat=seat, total=state.total)
        state.total, state.to_play = 0, (seat + 1) % len(state.scores)
        if state.to_play == 0 and self.result(state) is None:
            state.round += 1

    def scores(self, state: State) -> list[int]:
        return state.scores

    def result(self, state: State) -> Result:
        return highest_wins(state.scores) if max(state.scores) >= self.params.goal else None

    def copy(self, state: State) -> State:
        return replace(state, scores=list(state.scores))

    def bots(self) -> dict[str, type[Bot]]:
        return {"hold": Hold, "greedy": Hold}


class Hold(Bot):
    """Rolls until the turn is worth `at`, or would reach the goal."""

    class Options(BotOptions):
        at: int = param(20, range=(1, 10_000), help="The turn's total at which to hold")

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        needed = rules.params.goal - observation.scores[observation.to_play]
        return HOLD if observation.total >= min(self.options.at, needed) else ROLL
