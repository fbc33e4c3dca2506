"""The greedy bot's reckoning, in words. Values are in experience."""

from __future__ import annotations

from ....core.bot import Reason
from ....core.language import translatable
from ....core.move import Move
from .greedy import Dispatch
from .timing import NEVER


def reasons(dispatch: Dispatch, moves: list[Move]) -> list[Reason]:
    return [_reason(dispatch, move) for move in moves]


def _reason(dispatch: Dispatch, move: Move) -> Reason:
    timing, coast, card = dispatch.timing, dispatch.coast, dispatch.card
    if move.kind == "send":
        turns = min(999.0, timing.round_trip(card, coast.unit_index[move.args[0]]))
        return Reason(move, None, translatable("About {n} turns there and back"), n=round(turns, 1))
    if move.kind == "roll":
        unit = coast.unit_index[move.args[0]]
        if unit in dispatch.spare:
            return Reason(move, None, translatable("Its work is done, and it must go home"))
        if unit in dispatch.later:
            return Reason(move, None, translatable("Only a later action needs it"))
        why = translatable("The next action needs it. Steps to the scene: {n}")
        return Reason(move, None, why, n=dispatch.steps(unit))
    if move.kind == "go":
        number = dispatch.state.rolling
        rolled, homeward = coast.units[number], number in dispatch.spare
        steps = coast.terrain.steps(rolled.domain, rolled.base if homeward else card.cell)
        left = steps[coast.terrain.index[move.args[0]]]
        why = (
            translatable("Steps left to its base: {n}")
            if homeward
            else translatable("Steps left: {n}")
        )
        return Reason(move, None, why, n=left)
    if move.kind == "try":
        tries = timing.tries[dispatch.rules.threshold(dispatch.rules.next_action(dispatch.mission))]
        chance = 0 if tries >= NEVER else round(100 / tries)
        return Reason(move, None, translatable("It succeeds {n} times in 100"), n=chance)
    if move.kind == "abandon":
        gain = dispatch.gain_by_abandoning(dispatch.seat, dispatch.mission, True)
        why = translatable("What the turns saved would earn, less this call and the penalty")
        return Reason(move, min(999.0, gain), why)
    return Reason(move, None, translatable("Others hold the units that it needs"))
