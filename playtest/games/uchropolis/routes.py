"""Where a shuttle can go in one move, and whom it pays on the way."""

from __future__ import annotations

from typing import Final

from ...core.move import Move
from .state import NOBODY

# The tolls of a route are one integer: five bits a seat, counting that seat's stations entered.
# The top bit of each five is a guard, so that one subtraction compares all the seats at once.
FIELD: Final = 5
GUARDS: Final = 0b10000_10000_10000_10000_10000


def pays_no_more(a: int, b: int) -> bool:
    """Whether tolls `a` give every seat at most what tolls `b` give it."""
    return ((b | GUARDS) - a) & GUARDS == GUARDS


class Route:
    """A way to `station`, as a chain back to where the shuttle stands."""

    def __init__(self, station: int, before: Route | None, steps: int, tolls: int) -> None:
        self.station = station
        self.before = before
        self.steps = steps
        self.tolls = tolls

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
        self.shuttle = words[0]
        self.route = route


def find_routes(
    beside: list[list[int]], owner: list[int], seat: int, start: int, level: int, tolled: bool
) -> list[list[Route]]:
    """For each station, the shortest route for each set of tolls that is worth listing.

    The search is breadth first and in board order, so the first route found wins ties. A route is
    dropped when an earlier one got there in no more steps and for no more tolls. That also drops
    every route that comes back to a station.
    """
    origin = Route(start, None, 0, 0)
    found: list[list[Route]] = [[] for _ in owner]
    found[start].append(origin)
    queue = [origin]
    for route in queue:
        for station in beside[route.station]:
            steps, tolls, holder = route.steps, route.tolls, owner[station]
            if holder != seat:
                steps += 1
                if steps > level:
                    continue
                if holder != NOBODY and tolled:
                    tolls += 1 << (FIELD * holder)
            for earlier in found[station]:
                if earlier.steps <= steps and pays_no_more(earlier.tolls, tolls):
                    break
            else:
                longer = Route(station, route, steps, tolls)
                found[station].append(longer)
                queue.append(longer)
    found[start] = []
    for station in range(len(found)):
        if len(found[station]) > 1:
            found[station] = _worth_listing(found[station])
    return found


def _worth_listing(routes: list[Route]) -> list[Route]:
    """Leave out a route that pays all that another pays and more, or the same by a longer way."""
    kept: list[Route] = []
    for route in routes:
        dearer = any(r.tolls != route.tolls and pays_no_more(r.tolls, route.tolls) for r in routes)
        if not dearer and not any(r.tolls == route.tolls for r in kept):
            kept.append(route)
    return kept
