"""What the expert counts for each seat. `assessment.py` counts it, and `fitted.py` weighs it."""

from __future__ import annotations

from typing import Final

NAMES: Final[list[str]] = []


def _term(name: str) -> int:
    """A new term, as its place in a seat's list."""
    NAMES.append(name)
    return len(NAMES) - 1


# The travellers on its shuttles
ABOARD: Final = _term("aboard")  # their worth
LOADED: Final = _term("loaded")
ACTIONS_TO_GO: Final = _term("actions_to_go")
TURNS_TO_GO: Final = _term("turns_to_go")
STEPS_TO_GO: Final = _term("steps_to_go")
STRANDED: Final = _term("stranded")  # the worth of those that the game's end should overtake
TIGHT: Final = _term("tight")  # and of those that it may
GOAL_REMOTE: Final = _term("goal_remote")  # how far their goals are from new travellers
TOLLS_COMING: Final = _term("tolls_coming")  # from the travellers on rivals' shuttles
TOLLS_GOING: Final = _term("tolls_going")

# Its empty shuttles, and the travellers that they can fetch
EMPTY_REMOTE: Final = _term("empty_remote")
CROWDED: Final = _term("crowded")  # actions that it wants next turn, beyond those that it has
NEAR_WORTH: Final = _term("near_worth")  # of those that it can board next turn, before any rival
NEAR: Final = _term("near")
NEAR_ACTIONS: Final = _term("near_actions")
NEAR_TRIP: Final = _term("near_trip")
NUDGED_WORTH: Final = _term("nudged_worth")  # of those among them that need El Professor
NUDGED: Final = _term("nudged")
FAR_WORTH: Final = _term("far_worth")  # of those that it can board the turn after
FAR: Final = _term("far")
FAR_ACTIONS: Final = _term("far_actions")
FAR_TRIP: Final = _term("far_trip")
RESERVED: Final = _term("reserved")

# Its fleet
FLEET: Final = _term("fleet")  # the worth of the deliveries that its fleet should still make
LEVEL_1: Final = _term("level_1")
LEVEL_2: Final = _term("level_2")
LEVEL_3: Final = _term("level_3")
SECOND_SHUTTLE: Final = _term("second_shuttle")
MORE_SHUTTLES: Final = _term("more_shuttles")
CAN_UPGRADE: Final = _term("can_upgrade")

# Its stations
TOLL_TRAFFIC: Final = _term("toll_traffic")  # rivals' trips through its stations
OWN_TRAFFIC: Final = _term("own_traffic")
STATIONS: Final = _term("stations")
LINKS: Final = _term("links")  # lines between two of its stations
ON_FREE_STATION: Final = _term("on_free_station")

# The turn order
YET_TO_PLAY: Final = _term("yet_to_play")  # in this round
PLAYS_NEXT: Final = _term("plays_next")
CHIEF_NEXT: Final = _term("chief_next")
FIRST: Final = _term("first")  # in the next round
SECOND: Final = _term("second")
PLACE: Final = _term("place")
OPEN_PLACE: Final = _term("open_place")  # its place, while Miss Mac Kenzie can still change it

# The track
LAST: Final = _term("last")  # the extra that the Chef de Station pays it
AHEAD: Final = _term("ahead")  # of the last
CASH: Final = _term("cash")

# A term has a weight for each of these numbers of rounds left, and a blend in between.
STAGES: Final = (0.0, 1.5, 4.0, 12.0)
UNIT: Final = 1000  # weights are whole thousandths of a point


def stage_shares(rounds: float) -> list[float]:
    """How much of each stage's weights to take."""
    shares = [0.0] * len(STAGES)
    for stage in range(1, len(STAGES)):
        if rounds <= STAGES[stage]:
            shares[stage] = (rounds - STAGES[stage - 1]) / (STAGES[stage] - STAGES[stage - 1])
            shares[stage - 1] = 1 - shares[stage]
            return shares
    shares[-1] = 1.0
    return shares
