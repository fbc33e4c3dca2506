"""Getting about a board: the shortest ways, and the longest route along a seat's lines."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Any, Final

from ...errors import RulesError, brief, suggest
from .contents import NOBODY, Contents

FAR: Final = 1 << 40
MOST_TRIED: Final = 5_000_000  # steps in the search for a longest route


class Travel:
    """The terms on which a piece gets about."""

    def __init__(self, contents: Contents, avoid: Any, kind: Any, seat: int, costs: Any) -> None:
        if isinstance(avoid, str):
            avoid = [avoid]
        self.contents = contents
        self.avoid: set[Any] = set(avoid)  # places, lines and terrains
        self.kinds: set[Any] | None = (
            None if kind is None else {kind} if isinstance(kind, str) else set(kind)
        )
        self.seat = seat  # only its lines will do
        self.costs: dict[str, int] = dict(costs or {})  # by terrain, line or kind of line
        self.lengths: dict[str, int] = contents.plan.lengths
        self.reads_lines = kind is not None or seat != NOBODY or bool(self.lengths)
        if self.avoid or self.kinds or self.costs:
            self._check()

    def _check(self) -> None:
        geometry = self.contents.plan.geometry
        for name in [*self.avoid, *(self.kinds or ()), *self.costs]:
            if name in geometry.order and name in self.avoid:
                continue
            if name in self.contents.plan.terrains or name in self.contents.terrain.values():
                continue
            kinds = [line.kind for line in geometry.lines.values() if line.kind]
            if name not in kinds and name not in geometry.lines:
                known = dict.fromkeys(
                    [
                        *self.contents.plan.terrains,
                        *self.contents.terrain.values(),
                        *kinds,
                        *geometry.places,
                    ]
                )
                raise RulesError(
                    f"The board has no place, terrain or line {brief(name)}.{suggest(name, known)}"
                )
            self.reads_lines = True
        for name, cost in self.costs.items():
            if cost < 0:
                raise RulesError(f"The cost of {brief(name)} cannot be below 0.")

    def is_plain(self) -> bool:
        return not (self.reads_lines or self.avoid or self.costs)

    def blocks(self, place: str) -> bool:
        return place in self.avoid or self.contents.terrain_at(place) in self.avoid

    def steps_from(self, place: str) -> list[tuple[str, int]]:
        """Each place that is one step away, with the cost of that step."""
        geometry = self.contents.plan.geometry
        if self.reads_lines:
            steps = [
                (end, self._along(line))
                for end, line in geometry.exits[place]
                if self._is_open(line)
            ]
        else:
            steps = [(end, 1) for end in geometry.beside[place]]
        if self.avoid:
            steps = [step for step in steps if not self.blocks(step[0])]
        if self.costs:
            steps = [
                (end, n * self.costs.get(self.contents.terrain_at(end), 1)) for end, n in steps
            ]
        return steps

    def _is_open(self, line: str) -> bool:
        kind = self.contents.plan.geometry.lines[line].kind
        if (
            line in self.avoid
            or kind in self.avoid
            or (self.kinds is not None and kind not in self.kinds)
        ):
            return False
        return self.seat == NOBODY or self.contents.owners.get(line) == self.seat

    def _along(self, line: str) -> int:
        of_its_kind = self.costs.get(self.contents.plan.geometry.lines[line].kind, 1)
        return self.lengths.get(line, 1) * self.costs.get(line, of_its_kind)

    def line_between(self, a: str, b: str) -> str:
        """The cheapest that is open."""
        lines = [
            line
            for end, line in self.contents.plan.geometry.exits[a]
            if end == b and self._is_open(line)
        ]
        return min(lines, key=self._along)


def spread(
    travel: Travel, start: str, most: int, goal: str, came_from: dict[str, str]
) -> dict[str, int]:
    """Dijkstra's search: the distance to each place, the nearest first, until it meets the goal."""
    order: dict[str, int] = travel.contents.plan.geometry.order
    found: dict[str, int] = {}
    best = {start: 0}
    waiting = [(0, order[start], start)]
    while waiting and goal not in found:
        far, _, place = heappop(waiting)
        if place in found:
            continue
        found[place] = far
        for end, cost in travel.steps_from(place):
            if far + cost <= most and far + cost < best.get(end, FAR):
                best[end], came_from[end] = far + cost, place
                heappush(waiting, (far + cost, order[end], end))
    return found


def distances(travel: Travel, start: str, most: int = FAR, goal: str = "") -> dict[str, int]:
    """It may have more than was asked for. It may be shared, and must not be changed."""
    geometry = travel.contents.plan.geometry
    if not travel.is_plain() or len(geometry.places) > 1000:  # too many to keep all their distances
        return spread(travel, start, most, goal, {})
    if start not in geometry.distances:
        geometry.distances[start] = spread(travel, start, FAR, "", {})
    return geometry.distances[start]


def path(travel: Travel, start: str, goal: str) -> list[str] | None:
    came_from: dict[str, str] = {}
    if goal not in spread(travel, start, FAR, goal, came_from):
        return None
    places = [goal]
    while places[-1] != start:
        places.append(came_from[places[-1]])
    return places[::-1]


class LongestRoute:
    """No line is used twice. A route may end at a place to avoid, but not go through it."""

    def __init__(self, travel: Travel) -> None:
        self.travel = travel
        self.exits: dict[str, list[tuple[str, str]]] = {}
        self.used: set[str] = set()
        self.tried = 0
        lines = travel.contents.plan.geometry.lines
        for name, owner in travel.contents.owners.items():
            if owner == travel.seat and name in lines:
                self.exits.setdefault(lines[name].a, []).append((lines[name].b, name))
                self.exits.setdefault(lines[name].b, []).append((lines[name].a, name))

    def length(self) -> int:
        return max([self._onward(place) for place in self.exits], default=0)

    def _onward(self, place: str) -> int:
        self.tried += 1
        if self.tried > MOST_TRIED:
            raise RulesError(
                f"Seat {self.travel.seat}'s lines have too many loops to find the longest route."
            )
        longest = 0
        for end, line in self.exits[place]:
            if line not in self.used:
                self.used.add(line)
                rest = 0 if self.travel.blocks(end) else self._onward(end)
                longest = max(longest, self.travel.lengths.get(line, 1) + rest)
                self.used.remove(line)
        return longest
