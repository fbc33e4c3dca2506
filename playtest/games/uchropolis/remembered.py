"""Moves that are made once and used again, since making them is most of a decision's cost.

Nothing here is a rule. `moves.py` says which of these are legal.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from ...core.move import Move
from .city import City
from .routes import Fares, Nudge, Route, Trip, checked_steps, find_routes
from .state import Shuttle, State

if TYPE_CHECKING:
    from .moves import Legality

PLACES_KEPT: Final = 3  # for each shuttle. More would only spill the processor's cache.
UNASKED: Final = -2  # no seat, and not nobody


@mypyc_attr(acyclic=True)
class KeptTrips:
    """A shuttle's trips from one station. They hold while the stations `near` keep their fares."""

    def __init__(self, trips: list[Trip], near: list[int], fares: Fares) -> None:
        self.trips = trips
        self.near = near
        self.fares = fares

    def hold_under(self, fares: Fares) -> bool:
        old = self.fares
        if fares is not old:
            for at in self.near:
                if fares.steps[at] != old.steps[at] or fares.tolls[at] != old.tolls[at]:
                    return False
            self.fares = fares
        return True


class KeptFares:
    """One seat's fares. By the rulebook, a station's fare changes only with its marker. A house
    rule may make it depend on anything, so with `house_ruled` it is asked again each time."""

    def __init__(self, seat: int, stations: int, house_ruled: bool) -> None:
        self._seat = seat
        self._house_ruled = house_ruled
        self._fares = Fares([0] * stations, [0] * stations)
        self._owner = [UNASKED] * stations

    def now(self, rules: Legality, state: State) -> Fares:
        seat, owner, was = self._seat, state.owner, self._owner
        if self._house_ruled or owner != was:
            fares = Fares(self._fares.steps.copy(), self._fares.tolls.copy())
            for at in range(len(owner)):
                if self._house_ruled:
                    fares.note(rules, state, seat, at, checked_steps(rules, state, seat, at))
                elif owner[at] != was[at]:
                    fares.note(rules, state, seat, at, rules.steps_to_enter(state, seat, at))
            self._fares, self._owner = fares, owner.copy()
        return self._fares


class ShuttleMoves:
    def __init__(self, name: str, stations: list[str]) -> None:
        self.words: list[tuple[str, ...]] = [(name, station) for station in stations]
        self.nudges: list[list[Move] | None] = [None] * len(stations)
        self.trips: dict[int, KeptTrips] = {}


class Remembered:
    def __init__(self, city: City, seats: int, house_ruled: bool) -> None:
        self.buys = [Move("buy", station) for station in city.ids]
        self.reserves = [Move("reserve", tile.id) for tile in city.tiles]
        self.mechanics = [  # by station, and then as in `city.beside`
            [Move("mechanic", city.ids[at], city.ids[there]) for there in beside]
            for at, beside in enumerate(city.beside)
        ]
        self._city = city
        self._fares = [KeptFares(seat, len(city.ids), house_ruled) for seat in range(seats)]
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
            moves = made.nudges[shuttle.at] = [Nudge(at, made.words[at]) for at in beside]
        return moves

    def trips(self, rules: Legality, state: State, shuttle: Shuttle) -> list[Trip]:
        fares = self._fares[shuttle.seat].now(rules, state)
        made, ids = self._moves_of(shuttle), self._city.ids
        key = shuttle.level * len(ids) + shuttle.at
        kept = made.trips.get(key)
        if kept is not None and kept.hold_under(fares):
            return kept.trips
        routes, near = find_routes(self._city.beside, fares, shuttle.at, shuttle.level)
        trips: list[Trip] = []
        for route in routes:
            words = made.words[route.station]
            trips.append(Trip(route, words if route.alone else words + _via(route, ids)))
        if len(made.trips) >= PLACES_KEPT:
            made.trips.clear()
        made.trips[key] = KeptTrips(trips, near, fares)
        return trips


def _via(route: Route, ids: list[str]) -> tuple[str, ...]:
    words: list[str] = []
    passed = route.before
    while passed is not None and passed.before is not None:
        words.append(ids[passed.station])
        passed = passed.before
    words.append("via")
    words.reverse()
    return tuple(words)
