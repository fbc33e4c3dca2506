"""Deadlocks: cycles of players, each needing a unit or a place that the next one holds."""

from __future__ import annotations

from .moves import Legality
from .state import NOBODY, State


class Want:
    """Something that a seat's next action is short of, and who holds each one that would do."""

    def __init__(self, short: int, holders: list[int]) -> None:
        self.short = short
        self.holders = holders

    def hangs_on(self, stuck: list[int]) -> bool:
        """Whether it stays short even after everyone who is not stuck has let go."""
        held = len([seat for seat in self.holders if seat in stuck])
        return held > 0 and len(self.holders) - held < self.short


def wants(rules: Legality, state: State, seat: int) -> list[Want]:
    mission, coast = rules.under_way(state, seat), rules.coast
    if mission is None:
        return []
    card, needs = rules.card(mission), rules.next_action(mission).needs
    found: list[Want] = []
    places = 0
    for type in card.types:
        short, based_there = needs[type], 0
        holders: list[int] = []
        for unit in coast.of_type[type] if short else []:
            holder = state.holder[unit]
            if coast.from_base(unit, card.cell) < 0:
                continue
            if holder in (seat, NOBODY):
                short -= 1
                based_there += coast.units[unit].base == card.cell
            elif rules.spare(state, holder, type) > 0:  # it is on its way home
                short -= 1
            else:
                holders.append(holder)
        places += max(0, needs[type] - based_there)
        if short > 0:
            found.append(Want(short, holders))
    others = [state.holder[u] for u in rules.occupants(state, card.cell) if state.holder[u] != seat]
    short = places + len(others) - rules.params.cell_capacity
    if short > 0 and rules.lacks(state, seat, mission, card.cell):
        found.append(Want(short, others))
    return found


def cycles(rules: Legality, state: State) -> list[tuple[int, ...]]:
    """The seats of each deadlock. A seat that only waits behind one is not part of it."""
    wanted = [wants(rules, state, seat) for seat in range(len(state.scores))]
    stuck = [seat for seat in range(len(wanted)) if wanted[seat]]
    while len(stuck) > 1:
        still = [seat for seat in stuck if any(want.hangs_on(stuck) for want in wanted[seat])]
        if still == stuck:
            return _rings(wanted, stuck)
        stuck = still
    return []


def _rings(wanted: list[list[Want]], stuck: list[int]) -> list[tuple[int, ...]]:
    behind: dict[int, set[int]] = {}
    for seat in stuck:
        hanging = [want for want in wanted[seat] if want.hangs_on(stuck)]
        behind[seat] = {holder for want in hanging for holder in want.holders if holder in stuck}
    for through in stuck:
        for seat in stuck:
            if through in behind[seat]:
                behind[seat] = behind[seat] | behind[through]
    rings = {tuple([b for b in stuck if b in behind[a] and a in behind[b]]) for a in stuck}
    return sorted([ring for ring in rings if ring])
