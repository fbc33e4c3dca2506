"""A bot that plays like a sensible person: it puts a value in points on each move.

It carries travellers (`plan.py`), and buys what should earn more than it costs in the time that
is left (`outlook.py`). It remembers nothing but distances between decisions.
"""

from __future__ import annotations

from importlib import import_module
from typing import Any, ClassVar, Final

from mypy_extensions import mypyc_attr

from ....core.bot import Bot, Reason
from ....core.chance.chance import Luck
from ....core.move import Move
from ....core.params import Params
from ....core.rules import Rules
from ..moves import CHARACTERS, END
from ..params import OPENINGS, STYLES, GreedyOptions
from ..routes import Nudge, Trip
from ..rules import UchroPolis
from ..state import LAUNCH, MARK, NO_TILE, NOBODY, OPEN, Shuttle, State
from .outlook import STEP, STEP_WORTH, Outlook, divide_up, fleet_key, one_shuttle
from .plan import Errand, plan, rival_turns

FIRST: Final = 100.0  # added to a move that must come before others, or the chance is gone


class Weights:
    def __init__(self, options: GreedyOptions) -> None:
        stations, shuttles, upgrades, haste = STYLES[options.style]
        self.stations: float = options.stations * stations
        self.shuttles: float = options.shuttles * shuttles
        self.upgrades: float = options.upgrades * upgrades
        self.haste: float = options.haste * haste
        self.spite: float = options.spite
        self.whim: float = options.whim
        self.noise: float = options.noise


@mypyc_attr(allow_interpreted_subclasses=True)
class Greedy(Bot):
    Options: ClassVar[type[Params]] = GreedyOptions
    _only_reads: ClassVar[bool] = True

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        self._weights = Weights(self.options)
        self._outlook: Outlook | None = None

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        if self._weights.noise and luck.random() < self._weights.noise:
            return luck.pick(moves)
        decision = self._look(rules, observation)
        return (
            decision.set_up(moves, luck) if decision.state.phase <= LAUNCH else decision.play(moves)
        )

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        words = import_module("playtest.games.uchropolis.bot.reasons")
        reasons: list[Reason] = words.reasons(self._look(rules, observation), moves)
        return reasons

    def _look(self, rules: Rules[Any], state: State) -> Decision:
        assert isinstance(rules, UchroPolis)
        outlook = self._outlook
        if outlook is None or outlook.rules is not rules:
            outlook = self._outlook = Outlook(rules, self._weights.spite)
        outlook.look(state)
        return Decision(outlook, self._weights, state)


@mypyc_attr(acyclic=True)
class Decision:
    """One look at the table."""

    def __init__(self, outlook: Outlook, weights: Weights, state: State) -> None:
        self.outlook = outlook
        self.weights = weights
        self.state = state
        self.rules = outlook.rules
        self.city = outlook.rules.city
        self.seat = state.player
        self.left = self.rules.actions_left(state)
        self.errands: list[Errand] = []
        self.wants_the_end = False
        self._found: Shuttle | None = None
        self._buy_gain: float | None = None
        self.fleet = fleet_key(state.fleets[self.seat])
        self.their_pace = 0.0
        for seat in range(len(state.fleets)):
            if seat != self.seat:
                self.their_pace += outlook.pace_of(state, seat)
        pace = outlook.pace_of(state, self.seat)
        self.my_trips = outlook.trips(state, pace, self.their_pace)
        self.their_trips = outlook.trips(state, self.their_pace, pace)

    def station_worth(self, station: int) -> float:
        worth = self.outlook.station_worth(station, self.my_trips, self.their_trips)
        return worth * self.weights.stations

    def fleet_gain(self, fleet: int) -> float:
        """Points that this fleet should earn beyond the present one."""
        trips = self.outlook.trips(self.state, self.outlook.pace(fleet), self.their_pace)
        return (trips - self.my_trips) * self.outlook.mean_worth

    # Set-up

    def set_up(self, moves: list[Move], luck: Luck) -> Move:
        best, highest = moves[0], -1e9
        for move in moves:
            value = self.set_up_value(move, self.weights.whim * (luck.random() - 0.5))
            if value > highest:
                best, highest = move, value
        return best

    def set_up_value(self, move: Move, whim: float) -> float:
        if self.state.phase == OPEN:
            return self.opening_worth(move.args[0]) + 9 * whim
        at = self.city.index[move.args[0]]
        if self.state.phase == MARK:
            return self.station_worth(at) - self.outlook.remoteness[at] + 2.5 * whim
        return self.pickup_rate(at, OPENINGS[self.state.openings[self.seat]]) + 0.1 * whim

    def opening_worth(self, markers: int) -> float:
        """Neither a marker nor a level is worth much more than buying it later would cost."""
        params, worth = self.rules.params, 0.0
        stations = sorted([self.station_worth(at) for at in range(len(self.city.ids))])
        for number in range(1, markers):
            station = stations[-1 - number * len(self.state.scores)]
            worth += station - max(0.0, station - params.control_cost) / 3
        for level in range(1, OPENINGS[markers]):
            gain = self.fleet_gain(one_shuttle(level + 1)) - self.fleet_gain(one_shuttle(level))
            gain *= self.weights.upgrades
            worth += min(gain, params.upgrade_cost + 1.5 * self.weights.upgrades)
        return worth

    def pickup_rate(self, station: int, level: int) -> float:
        """How well placed an empty shuttle would be here."""
        best, steps = 0.0, self.city.steps(station)
        for traveller in self.state.clock:
            far = steps[self.city.tiles[traveller.tile].origin]
            effort = 2 + (far + self.outlook.lengths[traveller.tile]) / level
            best = max(best, self.outlook.worth[traveller.tile] / effort)
        return best - 0.1 * self.outlook.remoteness[station]

    # A turn

    def make_plans(self) -> None:
        self.errands = plan(self.outlook, self.state)
        self.wants_the_end = self.is_safely_ahead()

    def play(self, moves: list[Move]) -> Move:
        self.make_plans()
        return self.best(moves)

    def best(self, moves: list[Move]) -> Move:
        """The move to play, once plans are made. Only the moves that could be it are valued."""
        free = self.free_move(moves)
        if free is not None:
            # A delivery would lift the player off last place, so the Chef de Station goes first.
            if free.kind == "deliver" and self.rules.is_last(self.state, self.seat):
                character = self.best_character(moves, None)
                return character if character.kind == "chief" else free
            return free
        action, highest = END, 0.0
        nudge, highest_nudge = END, 0.0
        for move in moves:
            if isinstance(move, Trip):
                value = self.trip_value(move)
            elif move.kind == "professor":
                value = self.professor_value(move)
                if value > highest_nudge:
                    nudge, highest_nudge = move, value
                continue
            else:
                value = self.purchase_value(move)
            if value > highest:
                action, highest = move, value
        if action is END or highest_nudge > highest:
            character = self.best_character(moves, nudge)
            if action is END or character.kind == "professor":
                return character
        return action

    def free_move(self, moves: list[Move]) -> Move | None:
        for move in moves:
            if move.kind == "deliver" or (move.kind == "board" and self.wants_to_board(move)):
                return move
        return None

    def best_character(self, moves: list[Move], nudge: Move | None) -> Move:
        """`END` if none is worth anything. `nudge` is El Professor's best, if that is known."""
        character, highest = END, 0.0
        for move in moves:
            if isinstance(move, Trip):
                continue
            if move.kind == "professor" and nudge is not None and move is not nudge:
                continue
            value = self.character_value(move) if move.kind in CHARACTERS else 0.0
            if value > highest:
                character, highest = move, value
        return character

    def is_safely_ahead(self) -> bool:
        """With the bag spent and a lead that nobody can close, only ending the game matters."""
        if self.state.last_round or self.state.bag_count >= self.outlook.tiles_per_round:
            return False
        standing = list(self.rules.standing(self.state))
        return standing.pop(self.seat) - max(standing) > 2.5 * self.outlook.mean_worth

    def holds_back(self, errand: Errand, there: int) -> bool:
        """A delivery ends the game only once the clock is empty, so the leader waits for that."""
        arrives = errand.shuttle.tile != NO_TILE and there == errand.goal
        return self.wants_the_end and arrives and bool(self.state.clock)

    def shuttle(self, name: str, seat: int) -> Shuttle:
        """A shuttle's moves come together, so the last one found is usually the one."""
        if self._found is not None and self._found.name == name:
            return self._found
        for shuttle in self.state.fleets[seat]:
            if shuttle.name == name:
                self._found = shuttle
                return shuttle
        return self.state.shuttle(name)

    def errand_of(self, shuttle: Shuttle) -> Errand | None:
        for errand in self.errands:
            if errand.shuttle is shuttle:
                return errand
        return None

    def wants_to_board(self, move: Move) -> bool:
        errand = self.errand_of(self.state.shuttle(move.args[0]))
        return errand is not None and self.city.tiles[errand.tile].id == move.args[1]

    def trip_value(self, trip: Trip) -> float:
        outlook, state, seat = self.outlook, self.state, self.seat
        shuttle, there = self.shuttle(trip.shuttle, seat), trip.route.station
        errand = self.errand_of(shuttle)
        if errand is None:  # drift to where travellers appear, or to a station worth taking
            if not state.bag_count or shuttle.arrival:
                return 0.0
            value = 0.2 * (outlook.remoteness[shuttle.at] - outlook.remoteness[there])
            return value + 0.3 * self.stop_value(there) - self.toll_cost(trip)
        if errand.actions == 0:
            return 0.0
        way = errand.way
        if way is None:
            way = errand.way = outlook.way_to(seat, errand.goal)
        if there != errand.goal and way[there] >= way[shuttle.at]:
            return 0.0
        if self.holds_back(errand, there):
            return 0.0
        after = outlook.actions_to(seat, there, errand.goal, shuttle.level)
        steps = outlook.steps_to(seat, errand.goal)[there]
        tolls_ahead = (way[there] / STEP - steps) * STEP_WORTH
        value = errand.rate * self.weights.haste
        if after < self.left:  # it can arrive this turn
            value = 1.3 * value + errand.at_stake / (after + 1)
        # Progress is always worth something; these only choose between ways of making it.
        waste = max(0, after + 1 - errand.actions) + 0.04 * steps + 0.02 * trip.route.steps
        waste += (self.toll_cost(trip) + tolls_ahead) / 3 - 0.03 * self.stop_value(there)
        return value / (1 + max(0.0, 0.2 + waste)) * 1.25

    def toll_cost(self, trip: Trip) -> float:
        if not trip.route.tolls:
            return 0.0
        return self.outlook.toll_cost * self.outlook.tolls_on(self.state, trip.route)

    def stop_value(self, station: int) -> float:
        if self.state.owner[station] != NOBODY:
            return 0.0
        return min(5.0, max(0.0, self.station_worth(station) - self.outlook.control_cost))

    def purchase_value(self, move: Move) -> float:
        outlook, kind = self.outlook, move.kind
        if kind == "control":
            gain, cost = self.station_worth(self.city.index[move.args[0]]), outlook.control_cost
        elif kind == "upgrade":
            level = self.state.shuttle(move.args[0]).level
            fleet = self.fleet - one_shuttle(level) + one_shuttle(level + 1)
            # A faster shuttle also wins races, the more so when travellers fade quickly.
            races = (
                self.my_trips / len(self.state.fleets[self.seat]) / level / self.outlook.mean_life
            )
            gain = (self.fleet_gain(fleet) + 2 * races) * self.weights.upgrades
            cost = outlook.upgrade_cost
        elif kind == "buy":
            if self._buy_gain is None:
                self._buy_gain = self.fleet_gain(self.fleet + one_shuttle(1))
            gain = self._buy_gain * self.weights.shuttles
            if gain >= 0 and gain + 0.3 * outlook.top_worth / 2 < outlook.buy_cost:
                return 0.0  # no station's `pickup_rate` could make it pay
            gain += 0.3 * self.pickup_rate(self.city.index[move.args[0]], 1) * min(1.0, gain)
            cost = outlook.buy_cost
        else:
            return 0.0
        if gain <= cost:
            return 0.0
        if cost and self.state.scores[self.seat] - cost < outlook.toll_money:
            return 0.0
        if kind == "upgrade" and self.has_spare_action():
            return FIRST + gain - cost
        return gain - cost

    def has_spare_action(self) -> bool:
        return self.left > sum(
            [errand.actions for errand in self.errands if not errand.shuttle.halted]
        )

    # Characters

    def character_value(self, move: Move) -> float:
        kind, state = move.kind, self.state
        if kind == "professor":
            return self.professor_value(move)
        if kind == "mechanic":
            here, there = self.city.index[move.args[0]], self.city.index[move.args[1]]
            return 0.6 * (self.station_worth(there) - self.station_worth(here))
        if kind == "reserve":
            return self.reserve_value(self.city.tile_index[move.args[0]])
        if kind == "chief":
            return float(self.rules.chief_bonus(state))
        if kind == "trafficker":
            return self.extra_action_value() - self.rules.params.extra_action_cost
        first = state.first if state.next_first == NOBODY else state.next_first
        place = (self.seat - first) % len(state.scores)
        return place / self.outlook.rivals * min(1.0, self.outlook.rounds_left(state) / 4) * 0.9

    def professor_value(self, move: Move) -> float:
        if isinstance(move, Nudge):
            return self.nudge_value(self.shuttle(move.shuttle, move.seat), move.station)
        return self.nudge_value(self.state.shuttle(move.args[0]), self.city.index[move.args[1]])

    def nudge_value(self, shuttle: Shuttle, there: int) -> float:
        outlook, at = self.outlook, shuttle.at
        if shuttle.seat != self.seat:
            if shuttle.tile == NO_TILE:
                return 0.0
            steps = self.city.steps(self.city.tiles[shuttle.tile].destination)
            if self.wants_the_end:  # an opponent's last delivery ends it too
                return (steps[at] - steps[there]) * (5 + 5 / (1 + steps[there]))
            delay = divide_up(steps[there], shuttle.level) - divide_up(steps[at], shuttle.level)
            return delay * outlook.worth[shuttle.tile] / 4 * self.weights.spite / outlook.rivals
        errand = self.errand_of(shuttle)
        if errand is None or errand.actions == 0 or self.holds_back(errand, there):
            return 0.0
        after = outlook.actions_to(self.seat, there, errand.goal, shuttle.level)
        now, rate = 0 if shuttle.halted else self.left, errand.rate * self.weights.haste
        if after <= now < errand.actions:  # it now arrives this turn
            return 1.3 * rate + errand.at_stake
        if after == 0 and not shuttle.arrival:  # it arrives without halting, and can go on
            return 1.6 * rate + errand.at_stake
        steps = outlook.steps_to(self.seat, errand.goal)
        return 0.45 * rate * (errand.actions - after) + 0.3 * STEP_WORTH * (
            steps[at] - steps[there]
        )

    def reserve_value(self, tile: int) -> float:
        state, outlook = self.state, self.outlook
        origin, worth = self.city.tiles[tile].origin, self.outlook.worth[tile]
        for errand in self.errands:
            if errand.tile == tile and 0 < errand.wait < outlook.reserve_rounds:
                if rival_turns(self.outlook, state, origin) <= errand.wait:
                    return 0.3 * worth
                return 0.05 * worth
        fading = state.traveller(tile).row + outlook.reserve_rounds >= self.outlook.lives[tile]
        if fading and outlook.reserved_tiles_age and rival_turns(self.outlook, state, origin) == 1:
            return 0.15 * worth * self.weights.spite / self.outlook.rivals
        return 0.0

    def extra_action_value(self) -> float:
        """Worth asking only once the turn's own actions are spent."""
        best = 0.0
        for errand in self.errands:
            if not self.left and errand.actions and not errand.shuttle.halted:
                rate = errand.rate * self.weights.haste
                best = max(
                    best, 1.3 * rate + errand.at_stake if errand.actions == 1 else 0.6 * rate
                )
        return best
