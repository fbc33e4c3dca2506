"""The greedy bot's values, in words."""

from __future__ import annotations

from ....core.bot import Reason
from ....core.language import translatable
from ....core.move import Move
from ..moves import CHARACTERS
from ..routes import Trip
from ..state import LAUNCH, NO_TILE
from .greedy import FIRST, Decision

WHY = {
    "open": translatable("What these markers and this level would cost to buy later"),
    "mark": translatable("The traffic that should pass this station"),
    "launch": translatable("How near the best travellers are"),
    "control": translatable("Tolls and free steps that the station should bring, less its cost"),
    "buy": translatable("Deliveries that one more shuttle should make, less its cost"),
    "upgrade": translatable("Deliveries that a faster shuttle should add, less the cost"),
    "mackenzie": translatable("Playing first from the next round"),
    "chief": translatable("Points at once"),
    "reserve": translatable("Keeping a traveller from the others"),
    "mechanic": translatable("A busier station for this marker"),
    "professor": translatable("A free step toward a goal, or a rival set back"),
    "trafficker": translatable("What one more action would bring, less its cost"),
    "end": translatable("It ends the turn when nothing else is worth more than 0"),
}


def reasons(decision: Decision, moves: list[Move]) -> list[Reason]:
    if decision.state.phase <= LAUNCH:
        return [Reason(move, decision.set_up_value(move, 0.0), WHY[move.kind]) for move in moves]
    decision.make_plans()
    return [_reason(decision, move) for move in moves]


def _reason(decision: Decision, move: Move) -> Reason:
    if isinstance(move, Trip):
        value, errand = (
            decision.trip_value(move),
            decision.errand_of(decision.state.shuttle(move.shuttle)),
        )
        if errand is None:
            return Reason(
                move, value, translatable("Nobody to fetch: it drifts to where travellers come")
            )
        goal = decision.city.label(decision.city.tiles[errand.tile].destination)
        if not value:
            return Reason(
                move,
                value,
                translatable("No help in carrying the traveller for {goal} now"),
                goal=goal,
            )
        fetches = errand.shuttle.tile == NO_TILE
        why = (
            translatable("On the way to fetch the traveller for {goal}")
            if fetches
            else translatable("On the way with the traveller for {goal}")
        )
        return Reason(move, value, why, goal=goal)
    if move.kind == "deliver":
        return Reason(move, None, translatable("A delivery costs no action"))
    if move.kind == "board":
        if decision.wants_to_board(move):
            return Reason(move, None, translatable("Of those in reach, this traveller pays best"))
        return Reason(move, 0.0, translatable("Another traveller pays better"))
    if move.kind in CHARACTERS:
        return Reason(move, decision.character_value(move), WHY[move.kind])
    value = decision.purchase_value(move)
    return Reason(move, value - FIRST * (value > FIRST), WHY.get(move.kind, ""))
