"""Whist's rules, for one deal."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

from .bot import Partner

SUITS = ("spades", "hearts", "clubs", "diamonds")


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    trumps: str
    team: list[str]
    tricks: list[int]


class Whist(pt.Rules[State]):
    """Partners sit opposite. Deal all the cards, and show the dealer's last: its suit is trumps.

    Follow the suit that was led, if you can. The highest trump wins the trick, or else the highest
    card of that suit, and leads to the next. Each trick over six scores a point for the partners.
    """

    name, title = "whist", "Whist"
    Content = {"cards": pt.table("cards.csv", {"id": str, "name": str, "suit": SUITS, "rank": int})}

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return self.content["cards"].by_id

    def of_suit(self, cards: Any, led: str) -> list[str]:
        return [card for card in cards if self.cards[card]["suit"] == self.cards[led]["suit"]]

    def strength(self, state: State, id: str) -> tuple[bool, bool, int]:
        card, led = self.cards[id], self.cards[state.zones["trick"][0]]
        return card["suit"] == state.trumps, card["suit"] == led["suit"], card["rank"]

    def setup(self, chance: pt.Chance) -> State:
        deck, hand = pt.zone(list(self.cards), seen="nobody"), pt.zone(each=True, seen="owner")
        row = pt.zone(ordered=True)
        zones = pt.Zones(4, deck=deck, hand=hand, trick=row, last_trick=row, discards=row)
        [last] = zones.draw("deck", ("hand", 3), chance, face_up=True)
        for seat in range(4):
            zones.draw("deck", ("hand", seat), chance, len(self.cards) // 4 - (seat == 3))
        teams = ["North–South", "East–West"] * 2
        return State(zones, pt.Turns(4, laps=False), self.cards[last]["suit"], teams, [0] * 4)

    def player(self, state: State) -> int:
        return state.turns.seat

    def moves(self, state: State) -> list[pt.Move]:
        hand, trick = state.zones["hand", state.turns.seat], state.zones["trick"]
        return pt.Move.each("play", (trick and self.of_suit(hand, trick[0])) or hand)

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, seat = state.zones, state.turns, state.turns.seat
        zones.move(move.args[0], "hand", "trick", seat=seat)
        trick = zones["trick"]
        if not self.of_suit(move.args, trick[0]):
            zones.lacks(("hand", seat), self.of_suit(self.cards, trick[0]))
        turns.end_turn()
        if len(trick) == 4:
            best = max(trick, key=lambda card: self.strength(state, card))
            winner = turns.playing[trick.index(best)]
            state.tricks[winner] += 1
            log.say("Seat {seat} wins the trick.", seat=winner)
            for partner in (winner, (winner + 2) % 4):
                log.points(partner, "tricks", min(1, self.scores(state)[winner]))
            zones.move_all("last_trick", "discards")
            zones.move_all("trick", "last_trick")
            turns.new_round(first=winner)

    def teams(self, state: State) -> list[str]:
        return state.team

    def scores(self, state: State) -> list[int]:
        return [max(0, state.tricks[seat] + state.tricks[seat - 2] - 6) for seat in range(4)]

    def result(self, state: State) -> pt.Result:
        return (
            None if state.zones["hand", state.turns.seat] else pt.highest_wins(self.scores(state))
        )

    def bots(self) -> dict[str, object]:
        return {"partner": Partner, "best": "partner"}
