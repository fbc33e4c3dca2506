"""What a player may do. Each kind of move has a refusal, which is empty when it is allowed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from mypy_extensions import mypyc_attr

from ...core.language import translatable
from ...core.move import Move
from ...core.overrides import overrides
from ...core.rules import Rules
from . import params as parameters
from .city import City
from .remembered import Remembered
from .routes import Route, Trip
from .state import LAUNCH, MARK, NO_TILE, NOBODY, OPEN, Shuttle, State

CHARACTERS: Final = {
    "mackenzie": "Miss Mac Kenzie",
    "chief": "Chef de Station",
    "reserve": "Contrôleur",
    "mechanic": "Mécano",
    "professor": "El Professor",
    "trafficker": "Traficant Chronique",
}

END: Final = Move("end")
MACKENZIE: Final = Move("mackenzie")
CHIEF: Final = Move("chief")
TRAFFICKER: Final = Move("trafficker")

NO_ACTION: Final = "No action is left this turn."
TOO_DEAR: Final = translatable("The player cannot afford it.")
ONE_A_TURN: Final = translatable("A player uses at most one character a turn.")
HAS_SERVED: Final = translatable("That character has already served a player this round.")


@mypyc_attr(allow_interpreted_subclasses=True)
class Legality(Rules[State]):
    params: parameters.Params
    city: City
    _remembered: Remembered
    _typed: Trip | None
    # Copies of the parameters that every decision reads. Compiled code reads these far quicker.
    _actions: int
    _max_level: int
    _max_shuttles: int
    _max_markers: int
    _control_cost: int
    _buy_cost: int
    _upgrade_cost: int
    _extra_action_cost: int
    _exclusive_characters: bool
    _mover_pays: bool

    def __init__(self, params: Any, content: Mapping[str, Any]) -> None:
        super().__init__(params, content)
        self.city = City(content["board"], content["tiles"])
        house_ruled = overrides(self, "steps_to_enter", "toll")
        self._remembered = Remembered(self.city, params.players, house_ruled)
        self._typed = None
        self._actions = params.actions_per_turn
        self._max_level = params.max_level
        self._max_shuttles = params.max_shuttles
        self._max_markers = params.max_markers
        self._control_cost = params.control_cost
        self._buy_cost = params.buy_cost
        self._upgrade_cost = params.upgrade_cost
        self._extra_action_cost = params.extra_action_cost
        self._exclusive_characters = params.exclusive_characters
        self._mover_pays = params.toll_payer == "mover"

    def moves(self, state: State) -> list[Move]:
        if state.phase <= LAUNCH:
            return self.set_up_moves(state)
        moves: list[Move] = []
        for shuttle in state.fleets[state.player]:
            self.add_shuttle_moves(state, shuttle, moves)
        self.add_purchases(state, moves)
        self.add_characters(state, moves)
        if not self.end_refusal(state):
            moves.append(END)
        return moves

    def moves_with(self, state: State, trip: Trip) -> list[Move]:
        """The legal moves if this route were worth listing, so that a house rule can judge it."""
        self._typed = trip
        try:
            return self.moves(state)
        finally:
            self._typed = None

    def set_up_moves(self, state: State) -> list[Move]:
        if state.phase == OPEN:
            return [Move("open", markers) for markers in self.params.openings()]
        if state.phase == MARK:
            made, holder = self._remembered.marks, NOBODY
        else:
            made, holder = self._remembered.launches, state.player
        return [made[at] for at, owner in enumerate(state.owner) if owner == holder]

    # Shuttles

    def add_shuttle_moves(self, state: State, shuttle: Shuttle, moves: list[Move]) -> None:
        tiles = self.city.tiles
        if self.can_deliver(shuttle):
            moves.append(Move("deliver", shuttle.name))
        elif shuttle.tile == NO_TILE:
            for traveller in state.clock:
                tile, holder = tiles[traveller.tile], traveller.reserved_by
                if tile.origin == shuttle.at and holder in (NOBODY, shuttle.seat):
                    moves.append(Move("board", shuttle.name, tile.id))
        if not self.move_refusal(state, shuttle):
            trips = self.trips(state, shuttle)
            if self._mover_pays:
                trips = [trip for trip in trips if self.can_pay_tolls(state, trip.route)]
            moves.extend(trips)

    def can_deliver(self, shuttle: Shuttle) -> bool:
        return shuttle.tile != NO_TILE and self.city.tiles[shuttle.tile].destination == shuttle.at

    def actions_left(self, state: State) -> int:
        return max(0, self._actions + state.extra_actions - state.actions_used)

    def moves_free(self, shuttle: Shuttle) -> bool:
        return shuttle.new and shuttle.arrival == 0 and self.params.free_move_after_buy

    def move_refusal(self, state: State, shuttle: Shuttle) -> str:
        if shuttle.halted:
            return "The shuttle has halted for this turn: it stopped to board, deliver or control."
        return "" if self.actions_left(state) or self.moves_free(shuttle) else NO_ACTION

    def trips(self, state: State, shuttle: Shuttle) -> list[Trip]:
        """A shuttle follows the lines for up to as many steps as its level."""
        trips, typed = self._remembered.trips(self, state, shuttle), self._typed
        return [*trips, typed] if typed is not None and typed.shuttle == shuttle.name else trips

    def steps_to_enter(self, state: State, seat: int, station: int) -> int:
        """Entering one's own station takes no step, even when none are left. Any other takes one.

        The listed routes, a typed route and the bots' distances all come from this.
        """
        return 0 if state.owner[station] == seat else 1

    def toll(self, state: State, station: int) -> int:
        """What the owner of this station gains when an opponent's shuttle enters it."""
        return self.params.toll

    def toll_stations(self, state: State, route: Route) -> list[int]:
        """The stations on the route that take a toll from the player's shuttle."""
        goal = route.station
        stations: list[int] = []
        while route.before is not None:
            if state.owner[route.station] not in (NOBODY, state.player):
                stations.append(route.station)
            route = route.before
        if stations and stations[0] == goal and not self.params.toll_on_arrival:
            stations.pop(0)
        if len(stations) > 1:
            stations.reverse()
        return stations

    def tolls_due(self, state: State, route: Route) -> int:
        return sum(self.toll(state, station) for station in self.toll_stations(state, route))

    def can_pay_tolls(self, state: State, route: Route) -> bool:
        return not self._mover_pays or self.tolls_due(state, route) <= state.scores[state.player]

    # Purchases

    def add_purchases(self, state: State, moves: list[Move]) -> None:
        if not self.actions_left(state):
            return
        seat, ids, fleet = state.player, self.city.ids, state.fleets[state.player]
        free: list[int] = []
        for shuttle in fleet:
            if state.owner[shuttle.at] == NOBODY and shuttle.at not in free:
                free.append(shuttle.at)
        if free and not self.control_refusal(state):
            moves.extend([Move("control", ids[at]) for at in free])
        if not self.buy_refusal(state):
            for at, owner in enumerate(state.owner):
                if owner == seat:
                    moves.append(self._remembered.buys[at])
        for shuttle in fleet:
            if not self.upgrade_refusal(state, shuttle):
                moves.append(Move("upgrade", shuttle.name))

    def purchase_refusal(self, state: State, cost: int) -> str:
        if not self.actions_left(state):
            return NO_ACTION
        return TOO_DEAR if cost > state.scores[state.player] else ""

    def control_refusal(self, state: State) -> str:
        if state.markers(state.player) >= self._max_markers:
            return "The player has no marker left in stock."
        return self.purchase_refusal(state, self._control_cost)

    def buy_refusal(self, state: State) -> str:
        if len(state.fleets[state.player]) >= self._max_shuttles:
            return "The player has no shuttle left in stock."
        return self.purchase_refusal(state, self._buy_cost)

    def upgrade_refusal(self, state: State, shuttle: Shuttle) -> str:
        if shuttle.level >= self._max_level:
            return "The shuttle is already at the highest level."
        if state.owner[shuttle.at] != shuttle.seat:
            return "A shuttle is upgraded on one of its owner's stations."
        return self.purchase_refusal(state, self._upgrade_cost)

    # Characters

    def add_characters(self, state: State, moves: list[Move]) -> None:
        if state.character_used:
            return
        city = self.city
        if not self.character_refusal(state, "mackenzie"):
            moves.append(MACKENZIE)
        if not self.character_refusal(state, "chief"):
            moves.append(CHIEF)
        if not self.character_refusal(state, "reserve"):
            for traveller in state.clock:
                if traveller.reserved_by == NOBODY:
                    moves.append(self._remembered.reserves[traveller.tile])
        if not self.character_refusal(state, "mechanic"):
            for at, owner in enumerate(state.owner):
                if owner == state.player:
                    for way, there in enumerate(city.beside[at]):
                        if state.owner[there] == NOBODY:
                            moves.append(self._remembered.mechanics[at][way])
        if not self.character_refusal(state, "professor"):
            for fleet in state.fleets:
                for shuttle in fleet:
                    moves.extend(self.nudges(shuttle))
        if not self.character_refusal(state, "trafficker"):
            moves.append(TRAFFICKER)

    def nudges(self, shuttle: Shuttle) -> list[Move]:
        """El Professor's moves for one shuttle."""
        return self._remembered.nudges(shuttle)

    def character_refusal(self, state: State, character: str) -> str:
        if state.character_used:
            return ONE_A_TURN
        if character in state.used_characters and self._exclusive_characters:
            return HAS_SERVED
        if character == "trafficker" and self._extra_action_cost > state.scores[state.player]:
            return TOO_DEAR
        return ""

    def end_refusal(self, state: State) -> str:
        for shuttle in state.fleets[state.player]:
            if self.can_deliver(shuttle):
                return "A traveller is at their destination, and must be delivered first."
        return ""
