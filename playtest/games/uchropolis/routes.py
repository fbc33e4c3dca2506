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

    def __init__(self, station: int, words: tuple[str, ...]) -> None:
        self.kind = "professor"
        self.args = words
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


@mypyc_attr(acyclic=True)
class Fares:
    """What entering each station adds to one seat's route: its steps, and its tolls."""

    def __init__(self, steps: list[int], tolls: list[int]) -> None:
        self.steps = steps
        self.tolls = tolls

    def note(self, rules: Legality, state: State, seat: int, station: int, steps: int) -> None:
        holder = state.owner[station]
        toll = 0 if holder in (NOBODY, seat) else int(rules.toll(state, station))
        self.steps[station] = steps
        self.tolls[station] = min(toll, DEAREST) << (FIELD * holder) if toll > 0 else 0


def find_routes(
    beside: list[list[int]], fares: Fares, start: int, level: int
) -> tuple[list[Route], list[int]]:
    """The routes worth listing, by station, and the stations whose fares the search looked at.

    A station gets the shortest route for each set of tolls. The search is breadth first and in
    board order, so the first route found wins ties. A route is dropped when an earlier one got
    there in no more steps and for no more tolls. That also drops every route that comes back.
    """
    origin, steps_in, tolls_in = Route(start, None, 0, 0), fares.steps, fares.tolls
    latest: list[Route | None] = [None] * len(beside)
    latest[start] = origin
    queue, near = [origin], [start]
    for route in queue:
        for station in beside[route.station]:
            steps, earlier = route.steps + steps_in[station], latest[station]
            if earlier is None:
                near.append(station)
            if steps > level:
                continue
            tolls = route.tolls + tolls_in[station]
            while earlier is not None:
                if earlier.steps <= steps and pays_no_more(earlier.tolls, tolls):
                    break
                earlier = earlier.rival
            if earlier is None:
                longer = Route(station, route, steps, tolls)
                longer.rival, latest[station] = latest[station], longer
                queue.append(longer)
    routes: list[Route] = []
    for last in latest:
        if last is None or last is origin:
            continue
        if last.rival is None:
            routes.append(last)
        else:
            routes.extend(_worth_listing(last))
    return routes, near


def _worth_listing(last: Route) -> list[Route]:
    """Leave out a route that pays all that another pays and more, or the same by a longer way."""
    routes = [last]
    while last.rival is not None:
        last = last.rival
        routes.append(last)
    routes.reverse()
    kept: list[Route] = []
    for route in routes:
        tolls, earlier = route.tolls, True
        for other in routes:
            if other is route:
                earlier = False
            elif earlier if other.tolls == tolls else pays_no_more(other.tolls, tolls):
                break
        else:
            kept.append(route)
    for route in kept:
        route.alone = len(kept) == 1
    return kept
