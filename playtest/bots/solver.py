"""Exact play where a two-seat game is small enough, and has no chance and no secret left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from ..core.chance.chance import Chance
from ..core.log import SILENT
from ..core.move import Move
from ..core.result import Unfinished
from ..core.rules import Rules

T = TypeVar("T")

DEEPEST: Final = 12  # moves


class Tripwire(Chance):
    """Notes that the rules asked for luck."""

    def __init__(self) -> None:
        super().__init__()
        self.tripped = False

    def _draw_for_piece(self, items: list[Any], name: str, shuffle: int) -> tuple[int, bool]:
        self.tripped = True
        return 0, False

    def _luck_at(self, place: str) -> float:
        self.tripped = True
        return 0.0

    def _outcome(self, drawn: T, possible: Sequence[T], source: str) -> T:
        self.tripped = True
        return drawn


class Solver:
    """Alpha-beta on one seat's share of the win. Once it has given up, its values mean nothing."""

    def __init__(self, rules: Rules[Any], seat: int, budget: int) -> None:
        self.rules = rules
        self.seat = seat
        self.left = budget
        self.chance = Tripwire()

    def gave_up(self) -> bool:
        return self.left < 0 or self.chance.tripped

    def after(self, state: Any, move: Move) -> Any:
        self.left -= 1
        following = self.rules.copy(state)
        self.rules.apply(following, move, self.chance, SILENT)
        return following

    def value(self, state: Any, low: float, high: float, depth: int) -> float:
        result = self.rules.result(state)
        if result is not None:
            return 0.0 if isinstance(result, Unfinished) else float(result[self.seat])
        if depth >= DEEPEST:
            self.left = -1
        mine = self.rules.player(state) == self.seat
        for move in self.rules.moves(state):
            if self.gave_up() or low >= high:
                break
            value = self.value(self.after(state, move), low, high, depth + 1)
            low, high = (max(low, value), high) if mine else (low, min(high, value))
        return low if mine else high


def safest(rules: Rules[Any], observation: Any, moves: list[Move], budget: int) -> Move:
    """The first of the moves that is proven best; with no proof within `budget`, the first."""
    solver = Solver(rules, rules.player(observation), budget)
    state = rules.determinize(observation, solver.chance)
    teams = rules.teams(state)
    if len(teams) != 2 or teams[0] == teams[1]:
        return moves[0]
    best, assured = moves[0], 0.0
    for move in moves:
        if solver.gave_up() or assured >= 1.0:
            break
        value = solver.value(solver.after(state, move), assured, 1.0, 1)
        if value > assured and not solver.gave_up():
            best, assured = move, value
    return best
