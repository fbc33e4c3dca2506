"""The greedy bot's values, in words."""

from __future__ import annotations

from ...core.bot import Reason
from ...core.language import later
from ...core.move import Move
from .bot import FIRST, Decision
from .moves import CHARACTERS
from .routes import Trip
from .state import LAUNCH, NO_TILE

WHY = {
    "open": later("What these markers and this level would cost to buy later"),
    "mark": later("The traffic that should pass this station"),
    "launch": later("How near the best travellers are"),
    "control": later("Tolls and free steps that the station should bring, less its cost"),
    "buy": later("Deliveries that one more shuttle should make, less its cost"),
    "upgrade": later("Deliveries that a faster shuttle should add, less the cost"),
    "mackenzie": later("Playing first from the next round"),
    "chief": later("Points at once"),
    "reserve": later("Keeping a traveller from the others"),
    "mechanic": later("A busier station for this marker"),
    "professor": later("A free step toward a goal, or a rival set back"),
    "trafficker": later("What one more action would bring, less its cost"),
    "end": later("It ends the turn when nothing else is worth more than 0"),
}


def reasons(decision: Decision, moves: list[Move]) -> list[Reason]:
    if decision.state.phase <= LAUNCH:
        return [Reason(move, decision.set_up_value(move, 0.0), WHY[move.kind]) for move in moves]
    decision.make_plans()
    return [_reason(decision, move) for move in moves]


def _reason(decision: Decision, move: Move) -> Reason:
    if isinstance(move, Trip):
        value, job = decision.trip_value(move), decision.job_of(decision.shuttle(move.shuttle))
        if job is None:
            return Reason(move, value, later("Nobody to fetch: it drifts to where travellers come"))
        tile = decision.city.tiles[job.tile].id
        if not value:
            return Reason(move, value, later("No help in carrying {tile} now"), tile=tile)
        fetches = job.shuttle.tile == NO_TILE
        why = later("On the way to fetch {tile}") if fetches else later("On the way with {tile}")
        return Reason(move, value, why, tile=tile)
    if move.kind == "deliver":
        return Reason(move, None, later("A delivery costs no action"))
    if move.kind == "board":
        if decision.wants_to_board(move):
            return Reason(move, None, later("Of those in reach, this traveller pays best"))
        return Reason(move, 0.0, later("Another traveller pays better"))
    if move.kind in CHARACTERS:
        return Reason(move, decision.character_value(move), WHY[move.kind])
    value = decision.purchase_value(move)
    return Reason(move, value - FIRST * (value > FIRST), WHY.get(move.kind, ""))
