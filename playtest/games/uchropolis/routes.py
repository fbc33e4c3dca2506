"""Where a shuttle can go in one move, and whom it pays on the way."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from ...core.move import Move
from .state import NOBODY

# The tolls of a route are one integer: five bits a seat, counting that seat's stations entered.
# The top bit of each five is a guard, so that one subtraction compares all the seats at once.
FIELD: Final = 5
GUARDS: Final = 0b10000_10000_10000_10000_10000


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


@mypyc_attr(acyclic=True)
class Reach:
    """A shuttle's trips from one station. They hold while the stations `near` keep their owners."""

    def __init__(self, trips: list[Trip], near: list[int], owner: list[int]) -> None:
        self.trips = trips
        self.near = near
        self.owner = owner

    def holds_under(self, owner: list[int]) -> bool:
        if owner is not self.owner:
            for station in self.near:
                if owner[station] != self.owner[station]:
                    return False
            self.owner = owner
        return True


def find_routes(
    beside: list[list[int]], owner: list[int], seat: int, start: int, level: int, tolled: bool
) -> tuple[list[Route], list[int]]:
    """The routes worth listing, by station, and the stations whose owners the search looked at.

    A station gets the shortest route for each set of tolls. The search is breadth first and in
    board order, so the first route found wins ties. A route is dropped when an earlier one got
    there in no more steps and for no more tolls. That also drops every route that comes back.
    """
    origin = Route(start, None, 0, 0)
    latest: list[Route | None] = [None] * len(owner)
    latest[start] = origin
    queue, near = [origin], [start]
    for route in queue:
        for station in beside[route.station]:
            steps, tolls, holder = route.steps, route.tolls, owner[station]
            earlier = latest[station]
            if earlier is None:
                near.append(station)
            if holder != seat:
                steps += 1
                if steps > level:
                    continue
                if holder != NOBODY and tolled:
                    tolls += 1 << (FIELD * holder)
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
        dearer = any(r.tolls != route.tolls and pays_no_more(r.tolls, route.tolls) for r in routes)
        if not dearer and not any(r.tolls == route.tolls for r in kept):
            kept.append(route)
    for route in kept:
        route.alone = len(kept) == 1
    return kept
