"""The greedy bot's plan for a turn: which shuttle goes for which traveller, and how urgently."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from ..state import NO_TILE, NOBODY, Shuttle, State, Traveller
from .distances import FAR
from .outlook import Outlook, divide_up


@mypyc_attr(acyclic=True)
class Errand:
    """Where a shuttle is to go. `rate` is the points that each action spent on it should bring."""

    def __init__(self, shuttle: Shuttle, tile: int, goal: int, actions: int, rate: float) -> None:
        self.shuttle = shuttle
        self.tile = tile
        self.goal = goal
        self.actions = actions
        self.rate = rate
        self.way: list[int] | None = None  # `Outlook.way_to` its goal, once that is needed
        self.wait = 0  # rounds before it can arrive
        self.at_stake = 0.0  # points lost, on average, by not arriving this turn


def plan(outlook: Outlook, state: State) -> list[Errand]:
    seat, tiles = state.player, outlook.rules.city.tiles
    left = outlook.rules.actions_left(state)
    errands: list[Errand] = []
    pickups: list[Errand] = []
    for shuttle in state.fleets[seat]:
        if shuttle.tile == NO_TILE:
            for traveller in state.clock:
                pickup = _pickup(outlook, state, shuttle, traveller, left)
                if pickup is not None:
                    pickups.append(pickup)
            continue
        goal, worth = tiles[shuttle.tile].destination, outlook.worth[shuttle.tile]
        actions = outlook.actions_to(seat, shuttle.at, goal, shuttle.level)
        errand = Errand(shuttle, shuttle.tile, goal, actions, (worth + 0.1) / (actions + 2))
        if not state.bag_count and len(state.clock) <= 1:  # the game may end before next turn
            errand.at_stake = worth * (1.0 if state.last_round else 0.5)
        errands.append(errand)
    while pickups:
        best = pickups[0]
        for errand in pickups:
            if errand.rate > best.rate:
                best = errand
        errands.append(best)
        pickups = [e for e in pickups if e.shuttle is not best.shuttle and e.tile != best.tile]
    return errands


def _pickup(
    outlook: Outlook, state: State, shuttle: Shuttle, traveller: Traveller, left: int
) -> Errand | None:
    """The errand of fetching this traveller, unless the clock would get there first."""
    seat, tile = shuttle.seat, traveller.tile
    origin = outlook.rules.city.tiles[tile].origin
    actions = outlook.actions_from(seat, shuttle.at, origin, shuttle.level)
    now = 0 if shuttle.halted else left
    wait = divide_up(max(0, actions - now), outlook.actions)
    life = max(0, outlook.lives[tile] - traveller.row - 1)  # further rounds that it will see
    if traveller.reserved_by != NOBODY:
        if not outlook.reserved_tiles_age:
            life += traveller.reserved_until - state.round
        if traveller.reserved_by != seat:
            wait = max(wait, traveller.reserved_until - state.round + 1)
    too_late = wait > life
    if too_late and (wait > 1 or actions > now + 1 or state.character_used or actions == 0):
        return None
    rival = FAR if traveller.reserved_by == seat else rival_turns(outlook, state, origin)
    chance = 0.45 if rival <= wait else 1.0
    if too_late:
        chance = 0.6  # only a character can get it there in time
    worth = outlook.worth[tile] + 0.1
    effort = actions + divide_up(outlook.lengths[tile], shuttle.level) + 1 + wait
    errand = Errand(shuttle, tile, origin, actions, worth * chance / effort)
    errand.wait = wait
    if traveller.reserved_by in (NOBODY, seat):
        errand.at_stake = worth * (0.55 if not life else 0.3 if rival <= 1 else 0.0)
    return errand


def rival_turns(outlook: Outlook, state: State, station: int) -> int:
    """Turns that the best placed of the opponents' empty shuttles needs to get here."""
    steps, soonest = outlook.rules.city.steps(station), FAR
    for fleet in state.fleets:
        for shuttle in fleet:
            if shuttle.seat != state.player and shuttle.tile == NO_TILE:
                soonest = min(
                    soonest, divide_up(steps[shuttle.at], shuttle.level * outlook.actions)
                )
    return max(1, soonest)
