"""What the greedy bot expects stations, shuttles and levels to earn, under the current rules."""

from __future__ import annotations

from math import sqrt
from typing import Final

from ....core.overrides import overrides
from ..remembered import changed_hands
from ..routes import Route, checked_steps
from ..rules import UchroPolis
from ..state import NOBODY, Shuttle, State
from .distances import FAR, Distances, Junctions, RecentDistances

PICKUP_STEPS: Final = 3  # to the nearest worthwhile traveller, typically
STEP_WORTH: Final = 0.45  # points for a step saved
STEP: Final = 10  # a step, in the units of `way_to`


def divide_up(a: int, b: int) -> int:
    return (a + b - 1) // b


def one_shuttle(level: int) -> int:
    return 1 << (4 * level)


def fleet_key(fleet: list[Shuttle]) -> int:
    """A fleet as one number, with four bits for the shuttles of each level."""
    key = 0
    for shuttle in fleet:
        key += one_shuttle(shuttle.level)
    return key or one_shuttle(2)  # before the launch, a middling one


class Outlook:
    """Worked out once for a set of rules. It keeps distances for so many `layouts` of markers."""

    def __init__(self, rules: UchroPolis, spite: float, layouts: int = 1) -> None:
        self.rules = rules
        city, params = rules.city, rules.params
        tiles, size = city.tiles, len(city.ids)
        self.actions: int = params.actions_per_turn
        self.rivals: int = params.players - 1
        self.worth = [float(tile.points + rules.colour_bonus(at)) for at, tile in enumerate(tiles)]
        self.mean_worth = sum(self.worth) / len(tiles)
        self.top_worth = max(0.0, *self.worth)
        self.lengths = [city.steps(tile.origin)[tile.destination] for tile in tiles]
        self.lives = [rules.vanishing_row(at) for at in range(len(tiles))]
        self.mean_life = sum(self.lives) / len(tiles) - 1
        # What one toll costs the mover: the opponent's gain, and the payment if it is theirs.
        mover_pays = params.toll_payer == "mover"
        self.toll_cost = params.toll * (spite / self.rivals + (1.0 if mover_pays else 0.0))
        self.toll_gain = params.toll * (1.0 + (spite / self.rivals if mover_pays else 0.0))
        self.detour = int(STEP * self.toll_cost / STEP_WORTH)  # worth going round one toll
        self.traffic = [0.0] * size  # entries for each trip that anyone makes
        self.remoteness = [0.0] * size  # mean steps to a new traveller
        for tile in tiles:
            self._add_trip(city.steps(tile.origin), city.steps(tile.destination), len(tiles))
        self.trip_actions = [0.0] * 8  # by level
        self.trip_turns = [0.0] * 8
        for level in range(1, 8):
            for number, length in enumerate(self.lengths):
                legs = [divide_up(PICKUP_STEPS - 1 + number % 3, level), divide_up(length, level)]
                self.trip_actions[level] += sum(legs) / len(tiles)
                turns = sum([divide_up(leg, self.actions) for leg in legs])
                self.trip_turns[level] += turns / len(tiles)
        self._house_ruled = overrides(rules, "steps_to_enter")
        self._owner: list[int] = []
        self._step_worth = STEP_WORTH  # of the steps that owning a station saves
        junctions, seats = Junctions(city.beside), range(params.players)
        self._recent_steps = [RecentDistances(junctions, layouts) for _ in seats]
        self._recent_ways = [RecentDistances(junctions, layouts) for _ in seats]
        self._steps = [Distances(junctions, [FAR] * size) for _ in seats]
        self._ways: list[Distances | None] = [None] * params.players
        self._own_tolls = overrides(rules, "toll_stations")
        self._toll_on_arrival: bool = params.toll_on_arrival
        self._seats_fleets = [0] * params.players  # the `fleet_key` last seen, and its pace
        self._seats_paces = [0.0] * params.players
        self._paces: dict[int, float] = {}
        self._max_rounds: int = params.max_rounds
        # Copies of the parameters that most decisions read. Compiled code reads these far quicker.
        self.control_cost: int = params.control_cost
        self.buy_cost: int = params.buy_cost
        self.upgrade_cost: int = params.upgrade_cost
        self.toll_money: int = params.toll if mover_pays else 0
        self.reserve_rounds: int = params.reserve_rounds
        self.reserved_tiles_age: bool = params.reserved_tiles_age
        self.tiles_per_round: int = params.tiles_per_round

    def _add_trip(self, from_origin: list[int], from_goal: list[int], trips: int) -> None:
        length = from_goal[from_origin.index(0)]
        on_way = [at for at, steps in enumerate(from_origin) if steps + from_goal[at] == length]
        abreast = [0] * (length + 1)
        for at in on_way:
            abreast[from_origin[at]] += 1
        for at in on_way:  # the way to a pick-up crosses the same stations, and adds about half
            self.traffic[at] += 1.4 / abreast[from_origin[at]] / trips
        for at, steps in enumerate(from_origin):
            self.remoteness[at] += steps / trips

    def look(self, state: State) -> None:
        """Forget the distances that a change of markers, or a house rule, has outdated."""
        owner, was = state.owner, self._owner
        if self._house_ruled or not was:
            asked = list(range(len(owner)))
        elif owner == was:
            return
        else:
            asked = changed_hands(was, owner)
        for seat in range(len(self._steps)):
            self._ask_again(state, seat, asked)
            self._ways[seat] = None
        self._owner = owner.copy()
        if self._house_ruled:
            self._step_worth = STEP_WORTH * self._steps_saved()

    def _ask_again(self, state: State, seat: int, stations: list[int]) -> None:
        """Any of these stations may now take the seat another number of steps."""
        entry = before = self._steps[seat].entry
        for at in stations:
            if self._house_ruled:
                steps = checked_steps(self.rules, state, seat, at)
            else:
                steps = self.rules.steps_to_enter(state, seat, at)
            if steps != entry[at]:
                if entry is before:
                    entry = before.copy()
                entry[at] = steps
        if entry is not before:
            self._steps[seat] = self._recent_steps[seat].under(entry)

    def _steps_saved(self) -> float:
        """What a station saves its owner against the next seat, on average."""
        saved = [
            self._steps[(owner + 1) % len(self._steps)].entry[at] - self._steps[owner].entry[at]
            for at, owner in enumerate(self._owner)
            if owner != NOBODY
        ]
        return sum(saved) / len(saved) if saved else 1.0

    def steps_to(self, seat: int, goal: int) -> list[int]:
        """Steps from each station, as the rules count them for this seat."""
        return self._steps[seat].to(goal)

    def steps_between(self, seat: int, at: int, goal: int) -> int:
        return self._steps[seat].between(at, goal)

    def way_to(self, seat: int, goal: int) -> list[int]:
        """The effort from each station: steps, and tolls as the detours that they justify."""
        ways = self._ways[seat]
        if ways is None:
            efforts = [STEP * steps for steps in self._steps[seat].entry]
            for at, owner in enumerate(self._owner):
                if owner != seat and owner != NOBODY:
                    efforts[at] += self.detour
            ways = self._ways[seat] = self._recent_ways[seat].under(efforts)
        return ways.to(goal)

    def actions_to(self, seat: int, at: int, goal: int, level: int) -> int:
        return 0 if at == goal else max(1, divide_up(self.steps_to(seat, goal)[at], level))

    def actions_from(self, seat: int, at: int, goal: int, level: int) -> int:
        """As `actions_to`, and quicker when many goals are tried from one station."""
        return 0 if at == goal else max(1, divide_up(self.steps_between(seat, at, goal), level))

    def tolls_on(self, state: State, route: Route) -> int:
        """How many `toll_stations` the route has, without making their list."""
        if self._own_tolls:
            return len(self.rules.toll_stations(state, route))
        count, counts = 0, self._toll_on_arrival
        while route.before is not None:
            owner = state.owner[route.station]
            if counts and owner != NOBODY and owner != state.player:
                count += 1
            route, counts = route.before, True
        return count

    def rounds_left(self, state: State) -> float:
        if state.last_round:
            return 0.0
        rounds = state.bag_count // self.tiles_per_round + (1.5 if state.clock else 0.0)
        return min(rounds, float(self._max_rounds - state.round))

    def pace(self, fleet: int) -> float:
        """Trips a round for a `fleet_key`. The best shuttles get the actions first."""
        known = self._paces.get(fleet)
        if known is not None:
            return known
        actions, trips = float(self.actions), 0.0
        for level in range(7, 0, -1):
            for _ in range(fleet // one_shuttle(level) % 16):
                made = min(1 / self.trip_turns[level], actions / self.trip_actions[level])
                actions -= made * self.trip_actions[level]
                trips += made
        self._paces[fleet] = trips
        return trips

    def pace_of(self, state: State, seat: int) -> float:
        fleet = fleet_key(state.fleets[seat])
        if fleet != self._seats_fleets[seat]:
            self._seats_fleets[seat], self._seats_paces[seat] = fleet, self.pace(fleet)
        return self._seats_paces[seat]

    def trips(self, state: State, mine: float, others: float) -> float:
        """Deliveries still to come at the pace `mine`, given the others' pace and the supply."""
        rounds, supply = self.rounds_left(state), float(state.bag_count + len(state.clock))
        demand = (mine + others) * rounds
        if not supply or not demand:
            return 0.0
        # Close to the smaller of supply and demand. sqrt rounds alike on every platform.
        return supply * mine * rounds / sqrt(demand * demand + supply * supply)

    def station_worth(self, station: int, my_trips: float, their_trips: float) -> float:
        avoided = 1 / (1 + 0.3 * self.toll_cost)
        return self.traffic[station] * (
            their_trips * self.toll_gain * avoided
            + my_trips * (self._step_worth + self.toll_cost / 2)
        )
