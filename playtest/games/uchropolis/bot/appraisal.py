"""How the expert bot judges the table at the end of its turn.

Each seat gets a list of terms, and their weighted sum is the points that it should still gain.
The terms follow the rules' parameters. The weights are in `fitted.py`.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from ..state import NO_TILE, NOBODY, Shuttle, State, Traveller
from .outlook import Outlook, divide_up

TERMS: Final = (
    *("aboard", "loaded", "actions_to_go", "turns_to_go", "steps_to_go", "stranded", "tight"),
    *("goal_remote", "tolls_coming", "tolls_going", "empty_remote", "crowded"),
    *("near_worth", "near", "near_actions", "near_trip", "nudged_worth", "nudged"),
    *("far_worth", "far", "far_actions", "far_trip", "reserved"),
    *("fleet", "level_1", "level_2", "level_3", "second_shuttle", "more_shuttles", "can_upgrade"),
    *("toll_traffic", "own_traffic", "stations", "links", "on_free_station"),
    *("yet_to_play", "plays_next", "chief_next", "first", "second", "place", "open_place"),
    *("last", "ahead", "cash"),
)
# Where each term is in a seat's list.
ABOARD: Final = 0  # the worth of the travellers on its shuttles
LOADED: Final = 1
ACTIONS_TO_GO: Final = 2
TURNS_TO_GO: Final = 3
STEPS_TO_GO: Final = 4
STRANDED: Final = 5  # the worth of those that the game's end should overtake
TIGHT: Final = 6  # and of those that it may
GOAL_REMOTE: Final = 7  # how far from new travellers they will leave their shuttles
TOLLS_COMING: Final = 8  # from the travellers on rivals' shuttles
TOLLS_GOING: Final = 9
EMPTY_REMOTE: Final = 10
CROWDED: Final = 11  # actions that its errands want next turn, beyond those that it has
NEAR_WORTH: Final = 12  # of the travellers that it can board next turn, before any rival
NEAR: Final = 13
NEAR_ACTIONS: Final = 14
NEAR_TRIP: Final = 15
NUDGED_WORTH: Final = 16  # of those among them that need El Professor
NUDGED: Final = 17
FAR_WORTH: Final = 18  # of those that it can board the turn after
FAR: Final = 19
FAR_ACTIONS: Final = 20
FAR_TRIP: Final = 21
RESERVED: Final = 22
FLEET: Final = 23  # the worth of the deliveries that its fleet should still make
LEVEL_1: Final = 24
LEVEL_2: Final = 25
LEVEL_3: Final = 26
SECOND_SHUTTLE: Final = 27
MORE_SHUTTLES: Final = 28
CAN_UPGRADE: Final = 29
TOLL_TRAFFIC: Final = 30  # rivals' trips through its stations
OWN_TRAFFIC: Final = 31
STATIONS: Final = 32
LINKS: Final = 33  # lines between two of its stations
ON_FREE_STATION: Final = 34
YET_TO_PLAY: Final = 35  # in this round
PLAYS_NEXT: Final = 36
CHIEF_NEXT: Final = 37
FIRST: Final = 38  # in the next round
SECOND: Final = 39
PLACE: Final = 40
OPEN_PLACE: Final = 41  # its place, while Miss Mac Kenzie can still change it
LAST: Final = 42  # on the track
AHEAD: Final = 43  # of the last
CASH: Final = 44
COUNT: Final = 45

# A term has a weight for each of these numbers of rounds left, and a blend in between.
STAGES: Final = (0.0, 1.5, 4.0, 12.0)
UNIT: Final = 1000  # weights are whole thousandths of a point


def stage_shares(rounds: float) -> list[float]:
    """How much of each stage's weights to take."""
    shares = [0.0] * len(STAGES)
    for stage in range(1, len(STAGES)):
        if rounds <= STAGES[stage]:
            shares[stage] = (rounds - STAGES[stage - 1]) / (STAGES[stage] - STAGES[stage - 1])
            shares[stage - 1] = 1 - shares[stage]
            return shares
    shares[-1] = 1.0
    return shares


class Tally:
    """One seat's terms. It keeps their weighted sum, and for a fit each term as well."""

    def __init__(self, weights: list[float], itemised: bool) -> None:
        self.weights = weights
        self.total = 0.0
        self.terms: list[float] | None = [0.0] * COUNT if itemised else None
        self.yet_to_play = False
        self.wanted = 0  # actions, next turn
        self.idle: list[Shuttle] = []

    def add(self, term: int, amount: float) -> None:
        self.total += self.weights[term] * amount
        if self.terms is not None:
            self.terms[term] += amount


class Appraisal:
    def __init__(self, outlook: Outlook, weights: Mapping[str, Sequence[int]]) -> None:
        self.outlook = outlook
        self.rules = outlook.rules
        self.city = outlook.rules.city
        self._weights = [list(weights[term]) for term in TERMS]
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

    def tallies(self, state: State, itemised: bool) -> list[Tally]:
        """Each seat's, when the player has nothing left to do but end the turn."""
        self.outlook.look(state)
        rounds = self.outlook.rounds_left(state)
        weights = self._blend(rounds)
        tallies = [Tally(weights, itemised) for _ in state.scores]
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
            tally.add(CROWDED, float(max(0, tally.wanted - self.outlook.actions)))
        return tallies

    def _blend(self, rounds: float) -> list[float]:
        blend = self._blends.get(rounds)
        if blend is None:
            shares, blend = stage_shares(rounds), [0.0] * COUNT
            for term in range(COUNT):
                for stage, share in enumerate(shares):
                    blend[term] += share * self._weights[term][stage] / UNIT
            self._blends[rounds] = blend
        return blend

    def _add_turn_order(self, state: State, tallies: list[Tally]) -> list[int]:
        """Returns the seats in the order of their next turns."""
        seats = len(tallies)
        order: list[int] = []
        seat = (state.player + 1) % seats
        while seat != state.first:
            order.append(seat)
            tallies[seat].yet_to_play = True
            tallies[seat].add(YET_TO_PLAY, 1.0)
            seat = (seat + 1) % seats
        first = state.first if state.next_first == NOBODY else state.next_first
        is_open = bool(order) and (state.next_first == NOBODY or not self._exclusive)
        if is_open:  # expect the next player to take Miss Mac Kenzie
            first = order[0]
        if order and not (self._exclusive and "chief" in state.used_characters):
            tallies[order[0]].add(CHIEF_NEXT, 1.0)
        for place in range(seats):
            seat = (first + place) % seats
            tally = tallies[seat]
            tally.add(OPEN_PLACE if is_open else PLACE, place / (seats - 1))
            if place < 2 and not is_open:
                tally.add(SECOND if place else FIRST, 1.0)
            if not tally.yet_to_play:
                order.append(seat)
        tallies[order[0]].add(PLAYS_NEXT, 1.0)
        return order

    def _add_holdings(self, state: State, tallies: list[Tally], rounds: float) -> None:
        outlook, seats = self.outlook, len(tallies)
        all_paces, lowest = 0.0, state.scores[0]
        for seat in range(seats):
            all_paces += outlook.pace_of(state, seat)
            lowest = min(lowest, state.scores[seat])
        all_trips = outlook.trips(state, all_paces, 0.0)
        for seat, tally in enumerate(tallies):
            share = outlook.pace_of(state, seat) / all_paces
            tally.add(FLEET, all_trips * share * outlook.mean_worth)
            shuttles = len(state.fleets[seat])
            if shuttles > 1:
                tally.add(SECOND_SHUTTLE, 1.0)
                tally.add(MORE_SHUTTLES, float(shuttles - 2))
            ahead = state.scores[seat] - lowest
            tally.add(LAST, 0.0 if ahead else self._last_bonus)
            tally.add(AHEAD, self._last_bonus * min(10, ahead) / 10)
            tally.add(CASH, float(min(5, state.scores[seat])))
        for at, owner in enumerate(state.owner):
            if owner != NOBODY:
                tally, traffic = tallies[owner], outlook.traffic[at]
                mine = all_trips * outlook.pace_of(state, owner) / all_paces
                tally.add(TOLL_TRAFFIC, traffic * (all_trips - mine) * self._toll)
                tally.add(OWN_TRAFFIC, traffic * mine)
                tally.add(STATIONS, 1.0)
                for there in self.city.beside[at]:
                    if there > at and state.owner[there] == owner:
                        tally.add(LINKS, 1.0)

    def _add_shuttle(
        self, state: State, tallies: list[Tally], shuttle: Shuttle, rounds: float
    ) -> None:
        outlook, seat, level = self.outlook, shuttle.seat, shuttle.level
        tally, owner = tallies[seat], state.owner[shuttle.at]
        tally.add(LEVEL_1 + min(level, 3) - 1, 1.0)
        if owner == NOBODY:
            tally.add(ON_FREE_STATION, outlook.traffic[shuttle.at])
        elif owner == seat and level < self._max_level:
            tally.add(CAN_UPGRADE, 1.0)
        if shuttle.tile == NO_TILE:
            tally.add(EMPTY_REMOTE, outlook.remoteness[shuttle.at] / level)
            tally.idle.append(shuttle)
            return
        goal, worth = self.city.tiles[shuttle.tile].destination, outlook.worth[shuttle.tile]
        steps = outlook.steps_to(seat, goal)[shuttle.at]
        actions = outlook.actions_to(seat, shuttle.at, goal, level)
        turns = max(1, divide_up(actions, outlook.actions))
        tally.wanted += min(actions, outlook.actions)
        tally.add(ABOARD, worth)
        tally.add(LOADED, 1.0)
        tally.add(ACTIONS_TO_GO, float(actions))
        tally.add(TURNS_TO_GO, float(turns))
        tally.add(STEPS_TO_GO, steps / level)
        tally.add(GOAL_REMOTE, outlook.remoteness[goal] / level)
        spare = rounds + (1 if tally.yet_to_play else 0) - turns
        if spare < 0:
            tally.add(STRANDED, worth)
        elif spare < 1:
            tally.add(TIGHT, worth)
        self._add_tolls(state, tallies, shuttle, goal)

    def _add_tolls(self, state: State, tallies: list[Tally], shuttle: Shuttle, goal: int) -> None:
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
                tallies[state.owner[at]].add(TOLLS_COMING, self._toll)
                tallies[shuttle.seat].add(TOLLS_GOING, self._toll)

    def _add_pickup(
        self, state: State, tally: Tally, shuttle: Shuttle, waiting: list[Traveller], turn: int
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
            tally.add(RESERVED, 1.0)
        if turn > 1:
            tally.add(FAR_WORTH, worth)
            tally.add(FAR, 1.0)
            tally.add(FAR_ACTIONS, best_steps / level)
            tally.add(FAR_TRIP, trip)
            return
        tally.add(NEAR_WORTH, worth)
        tally.add(NEAR, 1.0)
        tally.add(NEAR_ACTIONS, float(actions))
        tally.add(NEAR_TRIP, trip)
        if best_steps > reach:
            tally.add(NUDGED_WORTH, worth)
            tally.add(NUDGED, 1.0)
