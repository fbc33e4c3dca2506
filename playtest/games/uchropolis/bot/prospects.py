"""What each seat can expect to end on, for bots that search.

The weights are a least-squares fit of the points still to come, on greedy games under the default
rules. The terms themselves follow the parameters.
"""

from __future__ import annotations

from typing import Final

from ..rules import UchroPolis
from ..state import NO_TILE, NOBODY, State
from .outlook import Outlook, divide_up, fleet_key

WEIGHTS: Final = (0.94, 0.18, -1.8, 0.27, 0.48, 1.21, -1.02, -0.17)


def terms(outlook: Outlook, state: State, seat: int) -> list[float]:
    """Worth aboard (early, late), actions to deliver it, the best pick-up, the fleet, stations,
    the place in the turn order, and the distance from last place."""
    city, fleet = outlook.rules.city, state.fleets[seat]
    aboard, to_go, pickup = 0.0, 0.0, 0.0
    for shuttle in fleet:
        at = shuttle.at
        if shuttle.tile != NO_TILE:
            at = city.tiles[shuttle.tile].destination
            aboard += outlook.worth[shuttle.tile]
            actions = outlook.actions_to(seat, shuttle.at, at, shuttle.level)
            to_go += divide_up(actions, outlook.actions) + 0.3 * actions
            continue
        best = 0.0
        for traveller in state.clock:
            if traveller.reserved_by in (NOBODY, seat):
                far = divide_up(city.steps(city.tiles[traveller.tile].origin)[at], shuttle.level)
                turns = max(1, divide_up(far, outlook.actions))
                if traveller.row + turns <= outlook.lives[traveller.tile]:
                    best = max(best, outlook.worth[traveller.tile] / (turns * turns + 0.2 * far))
        pickup += best
    pace, others = outlook.pace(fleet_key(fleet)), 0.0
    for other in range(len(state.fleets)):
        if other != seat:
            others += outlook.pace(fleet_key(state.fleets[other]))
    mine, theirs = outlook.trips(state, pace, others), outlook.trips(state, others, pace)
    stations = 0.0
    for station in range(len(state.owner)):
        if state.owner[station] == seat:
            stations += outlook.station_worth(station, mine, theirs)
    rounds = outlook.rounds_left(state)
    late = 1 / (1 + rounds)
    place = (seat - state.first) % len(state.scores)
    ahead = float(min(10, state.scores[seat] - min(state.scores)))
    fleet_worth = mine * outlook.mean_worth
    return [aboard, aboard * late, to_go, pickup, fleet_worth, stations, place * (1 - late), ahead]


class Prospects:
    def __init__(self, rules: UchroPolis) -> None:
        self.outlook = Outlook(rules, 0.5)

    def of(self, state: State) -> list[float]:
        """Each seat's points still to come, give or take a number that is the same for all."""
        self.outlook.look(state)
        points: list[float] = []
        for seat in range(len(state.scores)):
            total = 0.0
            for at, term in enumerate(terms(self.outlook, state, seat)):
                total += WEIGHTS[at] * term
            points.append(total)
        return points
