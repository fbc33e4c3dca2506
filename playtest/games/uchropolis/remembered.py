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
    """A shuttle's trips from one station. They hold until a fare changes beside one of them."""

    def __init__(self, start: int, trips: list[Trip], fares: Fares) -> None:
        self.start = start
        self.trips = trips
        self.fares = fares
        self.edition = fares.edition

    def hold_under(self, fares: Fares) -> bool:
        if fares is not self.fares:  # a house rule has given the shuttle to another seat
            return False
        if fares.edition != self.edition:
            if fares.stops[self.start].edition > self.edition:
                return False
            for trip in self.trips:
                if fares.stops[trip.route.station].edition > self.edition:
                    return False
            self.edition = fares.edition
        return True


class KeptFares:
    """One seat's fares. By the rulebook, a station's fare changes only with its marker. A house
    rule may make it depend on anything, so with `house_ruled` it is asked again each time."""

    def __init__(self, seat: int, city: City, house_ruled: bool) -> None:
        self._seat = seat
        self._house_ruled = house_ruled
        self._fares = Fares(city.beside)
        self._owner = [UNASKED] * len(city.ids)

    def now(self, rules: Legality, state: State) -> Fares:
        seat, fares, was = self._seat, self._fares, self._owner
        if self._house_ruled:
            for at in range(len(was)):
                fares.note(rules, state, seat, at, checked_steps(rules, state, seat, at))
        elif state.owner != was:
            for at in changed_hands(was, state.owner):
                was[at] = UNASKED  # until it is noted, in case of an interrupt
                fares.note(rules, state, seat, at, rules.steps_to_enter(state, seat, at))
                was[at] = state.owner[at]
        return fares


def changed_hands(before: list[int], after: list[int]) -> list[int]:
    """The stations whose owners differ."""
    return [at for at, owner in enumerate(after) if owner != before[at]]


class ShuttleMoves:
    def __init__(self, name: str, stations: list[str]) -> None:
        self.words: list[tuple[str, ...]] = [(name, station) for station in stations]
        self.nudges: list[list[Move] | None] = [None] * len(stations)
        self.trips: dict[int, KeptTrips] = {}


class Remembered:
    def __init__(self, city: City, seats: int, house_ruled: bool) -> None:
        self.marks = [Move("mark", station) for station in city.ids]
        self.launches = [Move("launch", station) for station in city.ids]
        self.buys = [Move("buy", station) for station in city.ids]
        self.reserves = [Move("reserve", tile.id) for tile in city.tiles]
        self.mechanics = [  # by station, and then as in `city.beside`
            [Move("mechanic", city.ids[at], city.ids[there]) for there in beside]
            for at, beside in enumerate(city.beside)
        ]
        self._city = city
        self._fares = [KeptFares(seat, city, house_ruled) for seat in range(seats)]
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
            moves = [Nudge(shuttle.seat, at, made.words[at]) for at in beside]
            made.nudges[shuttle.at] = moves
        return moves

    def trips(self, rules: Legality, state: State, shuttle: Shuttle) -> list[Trip]:
        fares = self._fares[shuttle.seat].now(rules, state)
        made, ids = self._moves_of(shuttle), self._city.ids
        key = shuttle.level * len(ids) + shuttle.at
        kept = made.trips.get(key)
        if kept is not None and kept.hold_under(fares):
            return kept.trips
        if len(made.trips) >= PLACES_KEPT:
            made.trips.clear()
        routes = find_routes(fares, shuttle.at, shuttle.level)
        trips = [Trip(route, _words(route, made.words[route.station], ids)) for route in routes]
        made.trips[key] = KeptTrips(shuttle.at, trips, fares)
        return trips


def _words(route: Route, direct: tuple[str, ...], ids: list[str]) -> tuple[str, ...]:
    """A route names the stations that it passes only if another is listed to the same one."""
    if route.alone:
        return direct
    words = [direct[0], direct[1], "via"]
    passed = route.before
    while passed is not None and passed.before is not None:
        words.insert(3, ids[passed.station])
        passed = passed.before
    return tuple(words)
