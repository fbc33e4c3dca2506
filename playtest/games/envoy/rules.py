"""Envoy's rules. The cards are in cards.csv."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

AIMED = ("accuse", "peek", "duel", "swap", "censor")  # the powers that need a rival
POWERS = (*AIMED, "foresee", "guard", "fall")


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    seals: list[int]  # hands won
    guarded: list[bool]


class Envoy(pt.Rules[State]):
    """You hold one secret card. On your turn draw a second, and play one of the two.

    A hand ends when one seat is left or the deck is empty. The highest card still held then wins
    a seal; between equal cards, the higher sum of ranks played. Its holder opens the next hand.
    """

    name, title = "envoy", "Envoy"
    Content = {
        "cards": pt.table(
            "cards.csv",
            {"id": str, "rank": range(100), "count": range(21), "power": POWERS, "text": str},
        )
    }

    class Params(pt.Params):
        players: int = pt.param(3, range=(2, 4), live=False, group="Set-up", help="Seats in play")
        seals: int = pt.param(3, range=(1, 7), group="Play", help="Hands that win the game")
        aside: int = pt.param(1, range=(1, 4), group="Play", help="Cards that nobody gets to see")

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return {card["id"]: card for card in self.content["cards"]}

    def check(self) -> list[str]:
        if sum(card["count"] for card in self.cards.values()) <= self.params.players + 4:
            raise pt.ContentError("cards: there must be 5 more cards than seats.")
        return []

    def setup(self, chance: pt.Chance) -> State:
        seats, counts = self.params.players, {id: card["count"] for id, card in self.cards.items()}
        zones = pt.Zones(
            seats,
            deck=pt.zone(counts, seen="nobody", ordered=True),
            aside=pt.zone(seen="nobody"),
            hand=pt.zone(each=True, seen="owner"),
            played=pt.zone(each=True, ordered=True),
        )
        state = State(zones, pt.Turns(seats, laps=False), [0] * seats, [False] * seats)
        self.deal(state, chance)
        return state

    def deal(self, state: State, chance: pt.Chance) -> None:
        state.zones.draw("deck", "aside", chance, self.params.aside)
        for seat in [*state.turns.playing, state.turns.seat]:
            state.zones.draw("deck", ("hand", seat), chance)

    def player(self, state: State) -> int:
        return state.turns.decider

    def targets(self, state: State) -> list[int]:
        return [seat for seat in state.turns.rivals if not state.guarded[seat]]

    def moves(self, state: State) -> list[pt.Move]:
        if state.turns.asked == "name":
            return [pt.Move("name", id) for id in self.cards if self.cards[id]["power"] != "accuse"]
        if state.turns.asked:
            return [pt.Move(state.turns.asked, "seat", seat) for seat in self.targets(state)]
        return [pt.Move("play", id) for id in state.zones.counts(("hand", state.turns.seat))]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, question = state.zones, state.turns, state.turns.question
        for seat, step in turns.resolve(move):
            match step.kind, step.args:
                case "play", [id]:
                    self.play(state, seat, id, chance)
                case "accuse", [_, rival]:
                    turns.ask(seat, "name", "seat", rival)
                case "name", [id] if question and id in zones["hand", question.args[1]]:
                    self.knock_out(state, question.args[1])
                case "peek", [_, rival]:
                    zones.show(("hand", rival), to=seat)
                case "swap", [_, rival]:
                    zones.swap(("hand", seat), ("hand", rival))
                case "duel", [_, rival]:
                    self.duel(state, seat, rival)
                case "censor", [_, rival]:
                    self.censor(state, rival, chance)
                case "end", []:
                    self.end_turn(state, chance, log)

    def play(self, state: State, seat: int, id: str, chance: pt.Chance) -> None:
        state.zones.move(id, "hand", "played", seat=seat)
        power = self.cards[id]["power"]
        state.guarded[seat] = power == "guard"
        if power in AIMED and self.targets(state):
            state.turns.ask(seat, power)
        elif power == "foresee":
            state.zones.look("deck", chance, 2, to=seat)
        elif power == "fall":
            self.knock_out(state, seat)
        state.turns.later(seat, "end")

    def rank(self, state: State, zone: str, seat: int) -> int:
        return sum(self.cards[id]["rank"] for id in state.zones[zone, seat])

    def duel(self, state: State, seat: int, rival: int) -> None:
        state.zones.show(("hand", seat), to=rival)
        state.zones.show(("hand", rival), to=seat)
        mine, theirs = self.rank(state, "hand", seat), self.rank(state, "hand", rival)
        if mine != theirs:
            self.knock_out(state, seat if mine < theirs else rival)

    def censor(self, state: State, rival: int, chance: pt.Chance) -> None:
        (id,) = state.zones.draw("hand", "played", chance, seat=rival)
        if self.cards[id]["power"] == "fall":
            self.knock_out(state, rival)
        else:
            state.zones.draw("deck" if state.zones["deck"] else "aside", ("hand", rival), chance)

    def knock_out(self, state: State, seat: int) -> None:
        state.zones.move_all("hand", "played", seat=seat)
        state.turns.eliminate(seat)

    def end_turn(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns = state.zones, state.turns
        if len(turns.playing) > 1 and zones["deck"]:
            turns.end_turn()
            zones.draw("deck", ("hand", turns.seat), chance)
            return
        for seat in turns.playing:
            zones.show(("hand", seat))
        winner = max(
            turns.playing,
            key=lambda s: (self.rank(state, "hand", s), self.rank(state, "played", s)),
        )
        state.seals[winner] += 1
        log.points(winner, "seals", 1)
        log.say("Seat {seat} wins the hand.", seat=winner)
        if self.result(state) is None:
            zones.shuffle("deck", "aside", "hand", "played")
            turns.new_round(first=winner, everyone=True)
            state.guarded = [False] * len(state.guarded)
            self.deal(state, chance)

    def scores(self, state: State) -> list[int]:
        return state.seals

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(state.seals) if max(state.seals) >= self.params.seals else None
