"""What the actions and the characters do. Each rule is a method that a house rule can override."""

from __future__ import annotations

from sys import intern
from typing import Final

from mypy_extensions import mypyc_attr

from ...core.language import Term
from ...core.log import Log
from .content import COLOURS
from .moves import Legality
from .routes import Route
from .state import NO_TILE, NOBODY, Shuttle, State

LETTERS: Final = "abcdefghijklmnopqrstuvwxyz"


@mypyc_attr(allow_interpreted_subclasses=True)
class Turn(Legality):
    def score(self, state: State, seat: int, source: str, amount: int, log: Log) -> None:
        """Every change on the track goes through here."""
        state.scores[seat] += amount
        log.points(seat, source, amount)

    # Actions

    def move(self, state: State, shuttle: Shuttle, route: Route, log: Log) -> None:
        if not self.moves_free(shuttle):
            state.actions_used += 1
        if log.talking:
            log.say(
                "Seat {seat} moves {shuttle} to {station}.",
                seat=shuttle.seat,
                shuttle=shuttle.name,
                station=self.city.label(route.station),
            )
        if log.counting:
            for station in route.stations():
                log.tally("stations", self.city.ids[station], "traffic")
        for station in self.toll_stations(state, route):
            self.pay_toll(state, station, log)
        shuttle.at = route.station
        self.note_arrival(state, shuttle)

    def note_arrival(self, state: State, shuttle: Shuttle) -> None:
        for other in state.fleets[shuttle.seat]:
            if other.arrival >= shuttle.arrival:
                shuttle.arrival = other.arrival + 1

    def pay_toll(self, state: State, station: int, log: Log) -> None:
        owner, toll = state.owner[station], self.toll(state, station)
        self.score(state, owner, "toll", toll, log)
        if self.params.toll_payer == "mover":
            self.score(state, state.player, "toll", -toll, log)
        if log.talking and toll:
            log.say(
                "Seat {seat} collects a toll of {toll} at {station}.",
                seat=owner,
                toll=toll,
                station=self.city.label(station),
            )

    def control(self, state: State, station: int, log: Log) -> None:
        seat = state.player
        state.owner[station] = seat
        here = [shuttle for shuttle in state.fleets[seat] if shuttle.at == station]
        if all(shuttle.arrival for shuttle in here):
            max(here, key=lambda shuttle: shuttle.arrival).halted = True
        sentence = "Seat {seat} takes control of {what} for {cost}."
        cost = self.params.control_cost
        self.purchase(state, "control", cost, sentence, self.city.label(station), log)

    def buy(self, state: State, station: int, log: Log) -> None:
        shuttle = self.add_shuttle(state, station, 1)
        shuttle.new = True
        sentence = "Seat {seat} buys a shuttle at {what} for {cost}."
        self.purchase(state, "buy", self.params.buy_cost, sentence, self.city.label(station), log)

    def upgrade(self, state: State, shuttle: Shuttle, log: Log) -> None:
        shuttle.level += 1
        sentence = "Seat {seat} upgrades {what} for {cost}."
        self.purchase(state, "upgrade", self.params.upgrade_cost, sentence, shuttle.name, log)

    def purchase(
        self, state: State, source: str, cost: int, sentence: str, what: str, log: Log
    ) -> None:
        state.actions_used += 1
        self.score(state, state.player, source, -cost, log)
        log.say(sentence, seat=state.player, what=what, cost=cost)

    def add_shuttle(self, state: State, station: int, level: int) -> Shuttle:
        fleet = state.fleets[state.player]
        taken = [shuttle.name[1:] for shuttle in fleet]
        letter = next(letter for letter in LETTERS if letter not in taken)
        name = intern(f"{state.player}{letter}")  # so that it is quick to compare and look up
        shuttle = Shuttle(name, state.player, station, level)
        fleet.append(shuttle)
        return shuttle

    # Travellers

    def board(self, state: State, shuttle: Shuttle, tile: int, log: Log) -> None:
        state.clock.remove(state.traveller(tile))
        shuttle.tile = tile
        if shuttle.arrival or self.params.boarding_first_halts:
            shuttle.halted = True
        if log.talking:
            boarded = self.city.tiles[tile]
            log.say(
                "Seat {seat} boards the {colour} traveller on {shuttle}, for {station}.",
                seat=shuttle.seat,
                colour=Term(COLOURS[boarded.colour]),
                shuttle=shuttle.name,
                station=self.city.label(boarded.destination),
            )

    def deliver(self, state: State, shuttle: Shuttle, log: Log) -> None:
        seat, tile = shuttle.seat, self.city.tiles[shuttle.tile]
        state.delivered[seat].append(shuttle.tile)
        shuttle.tile = NO_TILE
        if shuttle.arrival:
            shuttle.halted = True
        self.score(state, seat, "delivery", tile.points, log)
        if log.talking:
            log.say(
                "Seat {seat} delivers the {colour} traveller for {n}.",
                seat=seat,
                colour=Term(COLOURS[tile.colour]),
                n=tile.points,
            )
        if self.is_closing(state) and not state.carries(seat) and not state.last_round:
            state.last_round = True
            log.say("That was their last traveller: this round is the last.")

    def is_closing(self, state: State) -> bool:
        return not state.clock and state.bag_count < self.params.tiles_per_round

    # Characters

    def mackenzie(self, state: State, log: Log) -> None:
        state.next_first = state.player
        log.say("Miss Mac Kenzie makes seat {seat} first from next round.", seat=state.player)

    def chief(self, state: State, log: Log) -> None:
        bonus = self.chief_bonus(state)
        self.score(state, state.player, "chief", bonus, log)
        log.say("Seat {seat} gains {n} from the Chef de Station.", seat=state.player, n=bonus)

    def chief_bonus(self, state: State) -> int:
        """The Chef de Station pays more to whoever is last on the track."""
        last = self.is_last(state, state.player)
        return self.params.chief_last_bonus if last else self.params.chief_bonus

    def is_last(self, state: State, seat: int) -> bool:
        mine, lowest = state.scores[seat], min(state.scores)
        return mine == lowest and (self.params.chief_ties_count or state.scores.count(mine) == 1)

    def reserve(self, state: State, tile: int, log: Log) -> None:
        traveller = state.traveller(tile)
        traveller.reserved_by = state.player
        traveller.reserved_until = state.round + self.params.reserve_rounds - 1
        log.say(
            "The Contrôleur holds the traveller at {at} for seat {seat} until round {round} ends.",
            at=self.city.label(self.city.tiles[tile].origin),
            seat=state.player,
            round=traveller.reserved_until,
        )

    def mechanic(self, state: State, here: int, there: int, log: Log) -> None:
        state.owner[here], state.owner[there] = NOBODY, state.player
        log.say(
            "The Mécano moves seat {seat}'s marker from {here} to {there}.",
            seat=state.player,
            here=self.city.label(here),
            there=self.city.label(there),
        )

    def professor(self, state: State, shuttle: Shuttle, station: int, log: Log) -> None:
        shuttle.at = station
        if shuttle.arrival:  # no move of its own, but it is now the last to have arrived
            self.note_arrival(state, shuttle)
        log.say(
            "Seat {seat} has El Professor move {shuttle} to {station}.",
            shuttle=shuttle.name,
            station=self.city.label(station),
            seat=state.player,
        )

    def trafficker(self, state: State, log: Log) -> None:
        cost = self.params.extra_action_cost
        state.extra_actions += 1
        self.score(state, state.player, "extra_action", -cost, log)
        log.say(
            "The Traficant Chronique sells seat {seat} an action for {cost}.",
            seat=state.player,
            cost=cost,
        )
