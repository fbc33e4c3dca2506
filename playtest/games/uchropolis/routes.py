"""Where a shuttle can go in one move, and whom it pays on the way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import mypyc_attr

from ...core.errors import RulesError, brief
from ...core.move import Move
from ...core.values import as_whole
from .state import NOBODY, State

if TYPE_CHECKING:
    from .moves import Legality

# The tolls of a route are one integer, with twelve bits for what each of five seats is paid.
# The top bit of each twelve is a guard, so that one subtraction compares all the seats at once.
FIELD: Final = 12
GUARDS: Final = 0x800_800_800_800_800
DEAREST: Final = 60  # tolls above this are not told apart, so that 30 of them fit in a field


def pays_no_more(a: int, b: int) -> bool:
    """Whether tolls `a` give every seat at most what tolls `b` give it."""
    return ((b | GUARDS) - a) & GUARDS == GUARDS


@mypyc_attr(acyclic=True)  # spares the garbage collector, here and on the other small classes
class Route:
    """A way to `station`, as a chain back to where the shuttle stands."""

    def __init__(self, station: int, before: Route | None, steps: int, tolls: int) -> None:
        self.station = station
        self.before = before
        self.steps = steps
        self.tolls = tolls
        self.rival: Route | None = None  # the route found before it to the same station
        self.alone = True  # no other is listed to this station

    def stations(self) -> list[int]:
        """Every station entered, in order."""
        entered: list[int] = []
        route = self
        while route.before is not None:
            entered.append(route.station)
            route = route.before
        entered.reverse()
        return entered


class Trip(Move):
    """A `move`, with the route that it takes."""

    def __init__(self, route: Route, words: tuple[str, ...]) -> None:
        self.kind = "move"
        self.args = words
        self.shuttle: str = words[0]
        self.route = route


class Nudge(Move):
    """A `professor` move, with its words already looked up."""

    def __init__(self, seat: int, station: int, words: tuple[str, ...]) -> None:
        self.kind = "professor"
        self.args = words
        self.seat = seat  # whose shuttle it moves
        self.shuttle: str = words[0]
        self.station = station


def checked_steps(rules: Any, state: State, seat: int, station: int) -> int:
    """A house rule's `steps_to_enter`. Compiled code would refuse a wrong type and name nobody."""
    steps = rules.steps_to_enter(state, seat, station)
    whole = int(steps) if isinstance(steps, bool) else as_whole(steps)
    if whole is None or whole < 0:
        wanted = "a whole number, 0 or more"
        raise RulesError(f"steps_to_enter() must give {wanted}, not {brief(steps)}.")
    return whole


class Stop:
    """A station, with what entering it adds to one seat's route: its steps, and its tolls."""

    def __init__(self, station: int) -> None:
        self.station = station
        self.beside: list[Stop] = []
        self.steps = 0
        self.tolls = 0
        self.edition = 0  # in which the fare of a station beside it last changed
        self.latest: Route | None = None  # found by the search in progress


class Fares:
    """The city as one seat travels it. Every change of a fare makes a new edition."""

    def __init__(self, beside: list[list[int]]) -> None:
        self.stops = [Stop(station) for station in range(len(beside))]
        self.edition = 0
        for stop in self.stops:
            stop.beside = [self.stops[there] for there in beside[stop.station]]

    def note(self, rules: Legality, state: State, seat: int, station: int, steps: int) -> None:
        holder, stop = state.owner[station], self.stops[station]
        toll = 0 if holder in (NOBODY, seat) else int(rules.toll(state, station))
        tolls = min(toll, DEAREST) << (FIELD * holder) if toll > 0 else 0
        if steps != stop.steps or tolls != stop.tolls:
            self.edition += 1
            for there in stop.beside:
                there.edition = self.edition
            stop.steps, stop.tolls = steps, tolls


def find_routes(fares: Fares, start: int, level: int) -> list[Route]:
    """The routes worth listing, by station.

    A station gets the shortest route for each set of tolls. The search is breadth first and in
    board order, so the first route found wins ties. A route is dropped when an earlier one got
    there in no more steps and for no more tolls. That also drops every route that comes back.
    """
    stops, origin = fares.stops, Route(start, None, 0, 0)
    for stop in stops:
        stop.latest = None
    stops[start].latest = origin
    queue = [origin]
    for route in queue:
        for stop in stops[route.station].beside:
            steps = route.steps + stop.steps
            if steps > level:
                continue
            tolls, earlier = route.tolls + stop.tolls, stop.latest
            while earlier is not None:
                if earlier.steps <= steps and pays_no_more(earlier.tolls, tolls):
                    break
                earlier = earlier.rival
            if earlier is None:
                longer = Route(stop.station, route, steps, tolls)
                longer.rival, stop.latest = stop.latest, longer
                queue.append(longer)
    routes: list[Route] = []
    for stop in stops:
        last = stop.latest
        if last is None or last is origin:
            continue
        if last.rival is None:
            routes.append(last)
        else:
            _add_worth_listing(last, routes)
    return routes


def _add_worth_listing(last: Route, routes: list[Route]) -> None:
    """Add those of the routes to one station that no other beats, in the order found."""
    first = len(routes)
    route: Route | None = last
    while route is not None:
        if not _is_beaten(route, last):
            route.alone = False
            routes.insert(first, route)
        route = route.rival
    if len(routes) == first + 1:
        routes[first].alone = True


def _is_beaten(route: Route, last: Route) -> bool:
    """Whether it pays all that another pays and more, or the same by a longer way."""
    other: Route | None = last
    earlier = False
    while other is not None:
        if other is route:
            earlier = True
        elif earlier if other.tolls == route.tolls else pays_no_more(other.tolls, route.tolls):
            return True
        other = other.rival
    return False
