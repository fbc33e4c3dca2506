"""Moves that are made once and used again, since making them is most of a decision's cost.

Nothing here is a rule. `moves.py` says which of these are legal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from ...core.move import Move
from .city import City
from .routes import Reach, Trip, find_routes, tolls_for
from .state import Shuttle, State

if TYPE_CHECKING:
    from .moves import Legality

PLACES_KEPT: Final = 3  # for each shuttle. More would only spill the processor's cache.


@mypyc_attr(acyclic=True)
class KeptTrips:
    """A shuttle's trips from one station, and the owners under which they were found."""

    def __init__(self, trips: list[Trip], reach: Reach, owner: list[int]) -> None:
        self.trips = trips
        self.reach = reach
        self.owner = owner

    def has_same_owners(self, owner: list[int]) -> bool:
        if owner is not self.owner:
            for station in self.reach.near:
                if owner[station] != self.owner[station]:
                    return False
            self.owner = owner
        return True

    def has_same_answers(self, rules: Legality, state: State, seat: int) -> bool:
        reach = self.reach
        for station in reach.near:
            if rules.steps_to_enter(state, seat, station) != reach.steps[station]:
                return False
            if tolls_for(rules, state, seat, station) != reach.tolls[station]:
                return False
        return True


class ShuttleMoves:
    def __init__(self, name: str, stations: list[str]) -> None:
        self.words: list[tuple[str, ...]] = [(name, station) for station in stations]
        self.nudges: list[list[Move] | None] = [None] * len(stations)
        self.trips: dict[int, KeptTrips] = {}


class Remembered:
    """By the rulebook, steps and tolls depend on the markers alone. A house rule may make them
    depend on anything, so with `house_ruled` it is asked again before a trip is used again.
    """

    def __init__(self, city: City, house_ruled: bool) -> None:
        self.buys = [Move("buy", station) for station in city.ids]
        self.reserves = [Move("reserve", tile.id) for tile in city.tiles]
        self.mechanics = [  # by station, and then as in `city.beside`
            [Move("mechanic", city.ids[at], city.ids[there]) for there in beside]
            for at, beside in enumerate(city.beside)
        ]
        self._city = city
        self._house_ruled = house_ruled
        self._owner: list[int] = []
        self._by_shuttle: dict[str, ShuttleMoves] = {}

    def _moves_of(self, shuttle: Shuttle) -> ShuttleMoves:
        made = self._by_shuttle.get(shuttle.name)
        if made is None:
            made = self._by_shuttle[shuttle.name] = ShuttleMoves(shuttle.name, self._city.ids)
        return made

    def nudges(self, shuttle: Shuttle) -> list[Move]:
        made = self._moves_of(shuttle)
        moves = made.nudges[shuttle.at]
        if moves is None:
            beside = self._city.beside[shuttle.at]
            moves = made.nudges[shuttle.at] = [Move("professor", *made.words[at]) for at in beside]
        return moves

    def trips(self, rules: Legality, state: State, shuttle: Shuttle) -> list[Trip]:
        if state.owner != self._owner:
            self._owner = state.owner.copy()
        made, ids = self._moves_of(shuttle), self._city.ids
        key = shuttle.level * len(ids) + shuttle.at
        kept = made.trips.get(key)
        if (
            kept is not None
            and kept.has_same_owners(self._owner)
            and (not self._house_ruled or kept.has_same_answers(rules, state, shuttle.seat))
        ):
            return kept.trips
        reach = find_routes(rules, state, shuttle)
        trips: list[Trip] = []
        for route in reach.routes:
            words = made.words[route.station]
            if not route.alone:
                words = (*words, "via", *[ids[at] for at in route.stations()[:-1]])
            trips.append(Trip(route, words))
        if len(made.trips) >= PLACES_KEPT:
            made.trips.clear()
        made.trips[key] = KeptTrips(trips, reach, self._owner)
        return trips
