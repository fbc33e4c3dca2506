"""What a player may do. Each kind of move has a refusal, which is empty when it is allowed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from mypy_extensions import mypyc_attr

from ...core.move import Move
from ...core.rules import Rules
from . import params as parameters
from .coast import Action, Card, Coast
from .state import NO_UNIT, NOBODY, Mission, State

TRY: Final = Move("try")
WAIT: Final = Move("wait")
ABANDON: Final = Move("abandon")


@mypyc_attr(allow_interpreted_subclasses=True)
class Legality(Rules[State]):
    params: parameters.Params
    coast: Coast
    obstacles: list[str]  # by card: why the parameters leave it out of the deck, if they do
    _goes: list[Move | None]

    def __init__(self, params: Any, content: Mapping[str, Any]) -> None:
        super().__init__(params, content)
        self.coast = coast = Coast(content, params.road_diagonals)
        self.obstacles = [
            coast.obstacle(card, params.stands, params.cell_capacity) for card in coast.cards
        ]
        self._goes = [None] * len(coast.terrain.names)

    def moves(self, state: State) -> list[Move]:
        if state.rolling != NO_UNIT:
            return [self.go_to(cell) for cell in self.reachable(state, state.rolling, state.roll)]
        units = self.coast.units
        moves = [Move("send", units[unit].id) for unit in self.sendable(state)]
        may_wait = not moves and not self.wait_refusal(state)
        moves.extend([Move("roll", units[unit].id) for unit in state.units_of(state.player)])
        if not self.try_refusal(state):
            moves.append(TRY)
        if may_wait:
            moves.append(WAIT)
        if self.under_way(state, state.player) is not None:
            moves.append(ABANDON)
        return moves

    def go_to(self, cell: int) -> Move:
        move = self._goes[cell]
        if move is None:
            move = self._goes[cell] = Move("go", self.coast.terrain.names[cell])
        return move

    # What a seat's call needs

    def under_way(self, state: State, seat: int) -> Mission | None:
        """The seat's mission, if it has actions still to do."""
        mission = state.missions[seat]
        if mission is None or mission.abandoned:
            return None
        return mission if mission.done < len(self.card(mission).actions) else None

    def card(self, mission: Mission) -> Card:
        return self.coast.cards[mission.card]

    def next_action(self, mission: Mission) -> Action:
        return self.card(mission).actions[mission.done]

    def held(self, state: State, seat: int, type: int, cell: int = -1) -> int:
        """The seat's units of a type: all of them, or those on one cell."""
        count = 0
        for unit in self.coast.of_type[type]:
            if state.holder[unit] == seat and (cell < 0 or state.at[unit] == cell):
                count += 1
        return count

    def spare(self, state: State, seat: int, type: int) -> int:
        """Units of a type that the seat holds beyond what any remaining action needs."""
        mission = self.under_way(state, seat)
        needed = 0 if mission is None else self.card(mission).still_needs[mission.done][type]
        return self.held(state, seat, type) - needed

    def lacks(self, state: State, seat: int, mission: Mission, cell: int = -1) -> bool:
        """Whether the next action needs a unit that the seat does not hold, or not on that cell."""
        needs = self.next_action(mission).needs
        for type in self.card(mission).types:
            if needs[type] and self.held(state, seat, type, cell) < needs[type]:
                return True
        return False

    # Sending

    def sendable(self, state: State) -> list[int]:
        mission = self.under_way(state, state.player)
        if mission is None:
            return []
        return [
            unit
            for type in self.card(mission).types
            if self.spare(state, state.player, type) < 0
            for unit in self.coast.of_type[type]
            if not self.send_refusal(state, mission, unit)
        ]

    def send_refusal(self, state: State, mission: Mission, unit: int) -> str:
        cell, type = self.card(mission).cell, self.coast.units[unit].type
        if state.holder[unit] != NOBODY:
            return "The unit is already out."
        if self.spare(state, state.player, type) >= 0:
            return "The card needs no more units of that type."
        if state.holder.count(state.player) >= self.params.stands:
            return "The player has no free stand."
        if self.coast.from_base(unit, cell) < 0:
            return "The unit has no route to the mission's cell."
        if self.params.nearest_unit_only and unit not in self.nearest(state, type, cell):
            return "Another free unit of that type is nearer."
        return ""

    def nearest(self, state: State, type: int, cell: int) -> list[int]:
        """The free units of a type that are fewest steps away on an empty board."""
        coast = self.coast
        free = [unit for unit in coast.of_type[type] if state.holder[unit] == NOBODY]
        steps = [coast.from_base(unit, cell) for unit in free]
        fewest = min([far for far in steps if far >= 0], default=0)
        return [free[at] for at in range(len(free)) if steps[at] == fewest]

    # Moving

    def occupants(self, state: State, cell: int) -> list[int]:
        """The units that count toward a cell's capacity: not those on their own base."""
        units = self.coast.units
        return [u for u in range(len(units)) if state.at[u] == cell and units[u].base != cell]

    def full_cells(self, state: State, mover: int) -> list[int]:
        units, capacity = self.coast.units, self.params.cell_capacity
        out = [
            state.at[u] for u in range(len(units)) if u != mover and state.at[u] != units[u].base
        ]
        return [cell for cell in out if out.count(cell) >= capacity and cell != units[mover].base]

    def reachable(self, state: State, unit: int, steps: int) -> list[int]:
        """Where the unit can stop, nearest first. It can always stay."""
        terrain, domain = self.coast.terrain, self.coast.units[unit].domain
        here, full = state.at[unit], self.full_cells(state, unit)
        if full and not self.params.pass_through_full:
            return terrain.spread(domain, here, steps, full)
        cells = terrain.within(domain, here, steps)
        return [c for c in cells if c == here or c not in full] if full else cells.copy()

    # Trying and waiting

    def try_refusal(self, state: State) -> str:
        mission = self.under_way(state, state.player)
        if mission is None:
            return "No action is left to try."
        if self.lacks(state, state.player, mission, self.card(mission).cell):
            return "The next action needs its units on the mission's cell."
        return ""

    def wait_refusal(self, state: State) -> str:
        """Asked only when no unit can be sent."""
        mission = self.under_way(state, state.player)
        if mission is None:
            return "" if state.missions[state.player] is None else "The units must be driven home."
        if not self.lacks(state, state.player, mission):
            return "The player holds every unit that the next action needs."
        return ""
