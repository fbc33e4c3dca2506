"""A bot that plays like a sensible dispatcher. It reckons in expected turns (`timing.py`)."""

from __future__ import annotations

from importlib import import_module
from typing import Any, ClassVar

from mypy_extensions import mypyc_attr

from ....core.bot import Bot, Reason
from ....core.chance.chance import Luck
from ....core.move import Move
from ....core.params import Params
from ....core.rules import Rules
from ..moves import ABANDON, TRY, WAIT
from ..params import STYLES, GreedyOptions
from ..rules import Missions
from ..state import NO_UNIT, Mission, State
from .timing import NEVER, Timing


@mypyc_attr(allow_interpreted_subclasses=True)
class Greedy(Bot):
    Options: ClassVar[type[Params]] = GreedyOptions

    def __init__(self, **options: object) -> None:
        super().__init__(**options)
        # Below 0, a player with nothing to lose would abandon every call.
        self._reluctance: float = max(0.0, self.options.reluctance + STYLES[self.options.style])
        self._noise: float = self.options.noise
        self._timing: Timing | None = None

    def choose(self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck) -> Move:
        state: State = observation
        mission = state.missions[state.player]
        if mission is None:
            return moves[0]
        if self._noise and luck.random() < self._noise:
            return luck.pick(moves)
        dispatch = self._look(rules, state, mission)
        if state.rolling != NO_UNIT:
            return dispatch.destination(moves, luck)
        if moves[-1] is ABANDON and dispatch.gives_up(self._reluctance, self.options.patience):
            return ABANDON
        return dispatch.next_move(moves)

    def reasons(
        self, rules: Rules[Any], observation: Any, moves: list[Move], luck: Luck
    ) -> list[Reason]:
        dispatch = self._look(rules, observation, observation.missions[observation.player])
        words = import_module("playtest.games.missions.bot.reasons")
        reasons: list[Reason] = words.reasons(dispatch, moves)
        return reasons

    def _look(self, rules: Rules[Any], state: State, mission: Mission) -> Dispatch:
        assert isinstance(rules, Missions)
        timing = self._timing
        if timing is None or timing.rules is not rules:
            timing = self._timing = Timing(rules)
        return Dispatch(timing, state, mission)


class Dispatch:
    """One look at the table. Each held unit is needed now, needed later, or spare."""

    def __init__(self, timing: Timing, state: State, mission: Mission) -> None:
        self.timing = timing
        self.rules = rules = timing.rules
        self.coast = timing.coast
        self.state = state
        self.seat = state.player
        self.mission = mission
        self.card = card = rules.card(mission)
        self.now: list[int] = []
        self.later: list[int] = []
        self.spare: list[int] = []
        self.under_way = rules.under_way(state, self.seat) is not None
        self.places = 0  # that the next action takes on the cell
        for type in card.types:
            now = rules.next_action(mission).needs[type] if self.under_way else 0
            ever = card.still_needs[mission.done][type] if self.under_way else 0
            crew = timing.crew(state, self.seat, card, type)
            self.now += crew[:now]
            self.later += crew[now:ever]
            self.spare += crew[ever:]
            self.places += now - len(
                [u for u in crew[:now] if self.coast.units[u].base == card.cell]
            )
        self.on_cell = rules.occupants(state, card.cell)
        others = len([unit for unit in self.on_cell if state.holder[unit] != self.seat])
        # Taking part of a cell that cannot hold the whole crew is how deadlocks begin.
        self.has_room = self.places + others <= rules.params.cell_capacity

    # Giving up

    def gives_up(self, reluctance: float, patience: int) -> bool:
        timing, state, params = self.timing, self.state, self.rules.params
        if self.mission.stalled >= patience or timing.acting(self.card, self.mission.done) >= NEVER:
            return True
        if self.deadlocked():
            return not self.yields_cell() and (self.mission.stalled > 0 or self.loses_least())
        if params.mode == "timed" and (params.round_limit - state.round) * timing.rate < 3:
            return False  # no time is left for another call
        if len(state.deck) + len(state.discard) == 0:
            return False  # the same call would come back
        return self.gain_by_abandoning(self.seat, self.mission, True) > reluctance

    def gain_by_abandoning(self, seat: int, mission: Mission, waits: bool) -> float:
        timing, state, card = self.timing, self.state, self.rules.card(mission)
        saved = (
            timing.remaining(state, seat, mission, waits) - 1 - timing.winding_up(state, seat, card)
        )
        return timing.rate * saved - card.xp - self.rules.penalty(state, seat)

    def deadlocked(self) -> bool:
        return any(self.seat in ring for ring in self.state.deadlocked)

    def yields_cell(self) -> bool:
        """A deadlock over places ends without a penalty if this seat steps off the cell."""
        return not self.has_room and any(self.state.holder[u] == self.seat for u in self.on_cell)

    def loses_least(self) -> bool:
        mine = self.gain_by_abandoning(self.seat, self.mission, False)
        for ring in self.state.deadlocked:
            for seat in ring if self.seat in ring else ():
                theirs = self.state.missions[seat]
                if theirs is not None and self.gain_by_abandoning(seat, theirs, False) > mine:
                    return False
        return True

    # Choosing units, and the turn's roll

    def next_move(self, moves: list[Move]) -> Move:
        send, any_send = self.best_send(moves, True), self.best_send(moves, False)
        if send is not None:
            return send
        if TRY in moves:
            return TRY
        unit = self.unit_to_roll()
        if unit != NO_UNIT:
            return self.roll(unit)
        if WAIT in moves:
            return WAIT
        held = self.now + self.later + self.spare
        if held:  # the rules allow no wait here, but a unit may stay where it is
            return self.roll(held[0])
        return ABANDON if any_send is None or self.rules.params.stands == 1 else any_send

    def roll(self, unit: int) -> Move:
        return Move("roll", self.coast.units[unit].id)

    def best_send(self, moves: list[Move], safely: bool) -> Move | None:
        """The quickest unit, for the next action first. Safely, it leaves the stands needed."""
        best: Move | None = None
        lowest = 3 * NEVER
        for move in moves:
            if move.kind == "send":
                unit = self.coast.unit_index[move.args[0]]
                type = self.coast.units[unit].type
                held = [
                    self.rules.held(self.state, self.seat, t) for t in range(len(self.coast.types))
                ]
                urgent = held[type] < self.rules.next_action(self.mission).needs[type]
                held[type] += 1
                fits = self.card.stands_needed(self.mission.done, held) <= self.rules.params.stands
                if safely and not (urgent or (fits and self.crew_is_complete())):
                    continue
                turns = self.timing.round_trip(self.card, unit) + (0.0 if urgent else NEVER)
                if turns < lowest:
                    best, lowest = move, turns
        return best

    def crew_is_complete(self) -> bool:
        """Until it is, claiming a unit for a later action would only invite a deadlock."""
        return not self.rules.lacks(self.state, self.seat, self.mission) and not self.spare

    def unit_to_roll(self) -> int:
        crowded = self.places + len([u for u in self.on_cell if u not in self.now])
        if crowded > self.rules.params.cell_capacity:
            for unit in self.spare + self.later + (self.now if self.deadlocked() else []):
                if unit in self.on_cell:
                    return unit
        movable = [u for u in self.now if self.steps(u) > (0 if self.has_room else 1)]
        movable += self.spare + [unit for unit in self.later if self.steps(unit) > 1]
        # A unit that is blocked must not keep the others from their turn.
        return movable[self.mission.stalled % len(movable)] if movable else NO_UNIT

    def steps(self, unit: int) -> int:
        return self.timing.to_scene(self.state, self.card, unit)

    # Moving

    def destination(self, moves: list[Move], luck: Luck) -> Move:
        state, terrain = self.state, self.coast.terrain
        number, unit = state.rolling, self.coast.units[state.rolling]
        goal = unit.base if number in self.spare else self.card.cell
        steps, here = terrain.steps(unit.domain, goal), state.at[number]
        keeps_off = number not in self.spare and not (number in self.now and self.has_room)
        scenes = [self.rules.card(held).cell for held in state.missions if held is not None]
        best, lowest = moves[0], NEVER
        for move in moves:
            cell: int = terrain.index[move.args[0]]
            cost = float(steps[cell]) + (0.0 if cell == here else 0.1)
            if cell in scenes and cell != unit.base and (cell != goal or keeps_off):
                cost += 2.5  # somebody needs that place
            if cost < lowest:
                best, lowest = move, cost
        blocked = best is moves[0] and steps[here] > (1 if keeps_off else 0)
        # Two units that meet on a narrow road get past only if one of them backs off.
        return luck.pick(moves) if blocked and self.mission.stalled >= 2 else best
