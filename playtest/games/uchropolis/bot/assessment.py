"""How the expert bot judges the table at the end of its turn.

Each seat gets a list of terms (`terms.py`), and their weighted sum is the points that it should
still gain. The terms follow the rules' parameters. The weights are in `fitted.py`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..state import NO_TILE, NOBODY, Shuttle, State, Traveller
from . import terms
from .outlook import Outlook, divide_up


class Ledger:
    """One seat's terms. It keeps their weighted sum, and for a fit each term as well."""

    def __init__(self, weights: list[float], itemised: bool) -> None:
        self.weights = weights
        self.total = 0.0
        self.amounts: list[float] | None = [0.0] * len(terms.NAMES) if itemised else None
        self.yet_to_play = False
        self.wanted = 0  # actions, next turn
        self.idle: list[Shuttle] = []

    def add(self, term: int, amount: float) -> None:
        self.total += self.weights[term] * amount
        if self.amounts is not None:
            self.amounts[term] += amount


class Assessment:
    def __init__(self, outlook: Outlook, weights: Mapping[str, Sequence[int]]) -> None:
        self.outlook = outlook
        self.rules = outlook.rules
        self.city = outlook.rules.city
        self._weights = [list(weights[term]) for term in terms.NAMES]
        self._blends: dict[float, list[float]] = {}
        self._toll = float(self.rules.params.toll)
        self._max_level: int = self.rules.params.max_level
        self._exclusive: bool = self.rules.params.exclusive_characters
        self._last_bonus = float(self.rules.params.chief_last_bonus - self.rules.params.chief_bonus)

    def lead(self, state: State, player: int) -> float:
        """The lead that the player should end with: over the best rival, and over their mean."""
        standing, tallies = self.rules.standing(state), self.tallies(state, False)
        mine, best, total = 0.0, -1e9, 0.0
        for seat, tally in enumerate(tallies):
            points = float(standing[seat]) + tally.total
            if seat == player:
                mine = points
            else:
                best, total = max(best, points), total + points
        share = 1 / (2 + self.outlook.rounds_left(state) / 4)  # an early leader may not last
        return mine - share * best - (1 - share) * total / self.outlook.rivals

    def tallies(self, state: State, itemised: bool) -> list[Ledger]:
        """Each seat's, when the player has nothing left to do but end the turn."""
        self.outlook.look(state)
        rounds = self.outlook.rounds_left(state)
        weights = self._blend(rounds)
        tallies = [Ledger(weights, itemised) for _ in state.scores]
        order = self._add_turn_order(state, tallies)
        self._add_holdings(state, tallies, rounds)
        for seat in order:
            for shuttle in state.fleets[seat]:
                self._add_shuttle(state, tallies, shuttle, rounds)
        waiting = state.clock.copy()
        for turn in range(1, 3):
            for seat in order:
                tally = tallies[seat]
                if tally.idle and waiting and (tally.yet_to_play or not state.last_round):
                    idle, tally.idle = tally.idle, []
                    for shuttle in idle:
                        self._add_pickup(state, tally, shuttle, waiting, turn)
        for tally in tallies:
            tally.add(terms.CROWDED, float(max(0, tally.wanted - self.outlook.actions)))
        return tallies

    def _blend(self, rounds: float) -> list[float]:
        blend = self._blends.get(rounds)
        if blend is None:
            shares, blend = terms.stage_shares(rounds), [0.0] * len(terms.NAMES)
            for term in range(len(terms.NAMES)):
                for stage, share in enumerate(shares):
                    blend[term] += share * self._weights[term][stage] / terms.UNIT
            self._blends[rounds] = blend
        return blend

    def _add_turn_order(self, state: State, tallies: list[Ledger]) -> list[int]:
        """Returns the seats in the order of their next turns."""
        seats = len(tallies)
        order: list[int] = []
        seat = (state.player + 1) % seats
        while seat != state.first:
            order.append(seat)
            tallies[seat].yet_to_play = True
            tallies[seat].add(terms.YET_TO_PLAY, 1.0)
            seat = (seat + 1) % seats
        first = state.first if state.next_first == NOBODY else state.next_first
        is_open = bool(order) and (state.next_first == NOBODY or not self._exclusive)
        if is_open:  # expect the next player to take Miss Mac Kenzie
            first = order[0]
        if order and not (self._exclusive and "chief" in state.used_characters):
            tallies[order[0]].add(terms.CHIEF_NEXT, 1.0)
        for place in range(seats):
            seat = (first + place) % seats
            tally = tallies[seat]
            tally.add(terms.OPEN_PLACE if is_open else terms.PLACE, place / (seats - 1))
            if place < 2 and not is_open:
                tally.add(terms.SECOND if place else terms.FIRST, 1.0)
            if not tally.yet_to_play:
                order.append(seat)
        tallies[order[0]].add(terms.PLAYS_NEXT, 1.0)
        return order

    def _add_holdings(self, state: State, tallies: list[Ledger], rounds: float) -> None:
        outlook, seats = self.outlook, len(tallies)
        all_paces, lowest = 0.0, state.scores[0]
        for seat in range(seats):
            all_paces += outlook.pace_of(state, seat)
            lowest = min(lowest, state.scores[seat])
        all_trips = outlook.trips(state, all_paces, 0.0)
        for seat, tally in enumerate(tallies):
            share = outlook.pace_of(state, seat) / all_paces
            tally.add(terms.FLEET, all_trips * share * outlook.mean_worth)
            shuttles = len(state.fleets[seat])
            if shuttles > 1:
                tally.add(terms.SECOND_SHUTTLE, 1.0)
                tally.add(terms.MORE_SHUTTLES, float(shuttles - 2))
            ahead = state.scores[seat] - lowest
            tally.add(terms.LAST, 0.0 if ahead else self._last_bonus)
            tally.add(terms.AHEAD, self._last_bonus * min(10, ahead) / 10)
            tally.add(terms.CASH, float(min(5, state.scores[seat])))
        for at, owner in enumerate(state.owner):
            if owner != NOBODY:
                tally, traffic = tallies[owner], outlook.traffic[at]
                mine = all_trips * outlook.pace_of(state, owner) / all_paces
                tally.add(terms.TOLL_TRAFFIC, traffic * (all_trips - mine) * self._toll)
                tally.add(terms.OWN_TRAFFIC, traffic * mine)
                tally.add(terms.STATIONS, 1.0)
                for there in self.city.beside[at]:
                    if there > at and state.owner[there] == owner:
                        tally.add(terms.LINKS, 1.0)

    def _add_shuttle(
        self, state: State, tallies: list[Ledger], shuttle: Shuttle, rounds: float
    ) -> None:
        outlook, seat, level = self.outlook, shuttle.seat, shuttle.level
        tally, owner = tallies[seat], state.owner[shuttle.at]
        tally.add(terms.LEVEL_1 + min(level, 3) - 1, 1.0)
        if owner == NOBODY:
            tally.add(terms.ON_FREE_STATION, outlook.traffic[shuttle.at])
        elif owner == seat and level < self._max_level:
            tally.add(terms.CAN_UPGRADE, 1.0)
        if shuttle.tile == NO_TILE:
            tally.add(terms.EMPTY_REMOTE, outlook.remoteness[shuttle.at] / level)
            tally.idle.append(shuttle)
            return
        goal, worth = self.city.tiles[shuttle.tile].destination, outlook.worth[shuttle.tile]
        steps = outlook.steps_to(seat, goal)[shuttle.at]
        actions = outlook.actions_to(seat, shuttle.at, goal, level)
        turns = max(1, divide_up(actions, outlook.actions))
        tally.wanted += min(actions, outlook.actions)
        tally.add(terms.ABOARD, worth)
        tally.add(terms.LOADED, 1.0)
        tally.add(terms.ACTIONS_TO_GO, float(actions))
        tally.add(terms.TURNS_TO_GO, float(turns))
        tally.add(terms.STEPS_TO_GO, steps / level)
        tally.add(terms.GOAL_REMOTE, outlook.remoteness[goal] / level)
        spare = rounds + (1 if tally.yet_to_play else 0) - turns
        if spare < 0:
            tally.add(terms.STRANDED, worth)
        elif spare < 1:
            tally.add(terms.TIGHT, worth)
        self._add_tolls(state, tallies, shuttle, goal)

    def _add_tolls(self, state: State, tallies: list[Ledger], shuttle: Shuttle, goal: int) -> None:
        """Follow a shortest way to the goal, turning from a toll wherever that costs nothing."""
        lines, at = self.city.steps(goal), shuttle.at
        while at != goal:
            nearer, onward, pays = lines[at] - 1, at, True
            for there in self.city.beside[at]:
                if pays and lines[there] == nearer:
                    owner = state.owner[there]
                    onward, pays = there, owner != NOBODY and owner != shuttle.seat
            at = onward
            if pays:
                tallies[state.owner[at]].add(terms.TOLLS_COMING, self._toll)
                tallies[shuttle.seat].add(terms.TOLLS_GOING, self._toll)

    def _add_pickup(
        self, state: State, tally: Ledger, shuttle: Shuttle, waiting: list[Traveller], turn: int
    ) -> None:
        """Give it the best of those `waiting` that it can board by its 1st or 2nd turn."""
        outlook, seat, level = self.outlook, shuttle.seat, shuttle.level
        later = turn - 1 if tally.yet_to_play else turn  # rounds from now
        reach = turn * outlook.actions * level
        best, best_rate, best_steps = -1, 0.0, 0
        for number, traveller in enumerate(waiting):
            tile, holder = traveller.tile, traveller.reserved_by
            if traveller.row + later >= outlook.lives[tile]:
                continue
            if holder not in (NOBODY, seat) and traveller.reserved_until >= state.round + later:
                continue
            steps = outlook.steps_to(seat, self.city.tiles[tile].origin)[shuttle.at]
            if steps <= reach + 1:
                rate = (outlook.worth[tile] + 0.1) / (2 + (steps + outlook.lengths[tile]) / level)
                if steps > reach:
                    rate *= 0.6
                if rate > best_rate:
                    best, best_rate, best_steps = number, rate, steps
        if best < 0:
            tally.idle.append(shuttle)
            return
        traveller = waiting.pop(best)
        worth, actions = outlook.worth[traveller.tile], divide_up(best_steps, level)
        trip = outlook.lengths[traveller.tile] / level
        tally.wanted += min(actions, outlook.actions)
        if traveller.reserved_by == seat:
            tally.add(terms.RESERVED, 1.0)
        if turn > 1:
            tally.add(terms.FAR_WORTH, worth)
            tally.add(terms.FAR, 1.0)
            tally.add(terms.FAR_ACTIONS, best_steps / level)
            tally.add(terms.FAR_TRIP, trip)
            return
        tally.add(terms.NEAR_WORTH, worth)
        tally.add(terms.NEAR, 1.0)
        tally.add(terms.NEAR_ACTIONS, float(actions))
        tally.add(terms.NEAR_TRIP, trip)
        if best_steps > reach:
            tally.add(terms.NUDGED_WORTH, worth)
            tally.add(terms.NUDGED, 1.0)
