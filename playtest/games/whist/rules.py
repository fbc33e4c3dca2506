"""Whist's rules, for one deal."""

from dataclasses import dataclass

import playtest as pt

from .bot import Partner

SUITS = ("spades", "hearts", "clubs", "diamonds")


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    trumps: str
    tricks: list[int]


class Whist(pt.Rules[State]):
    """Partners sit opposite. Deal all the cards, and show the dealer's last: its suit is trumps.

    Follow the suit that was led, if you can. The highest trump wins the trick, or else the highest
    card of that suit, and leads to the next. Each trick over six scores a point for the partners.
    """

    name, title = "whist", "Whist"
    Content = {"cards": pt.table("cards.csv", {"id": str, "name": str, "suit": SUITS, "rank": int})}

    def suit(self, card: str) -> str:
        return self.content["cards"].by_id[card]["suit"]

    def strength(self, state: State, card: str) -> tuple[bool, bool, int]:
        led, rank = (
            self.suit((*state.zones["trick"], card)[0]),
            self.content["cards"].by_id[card]["rank"],
        )
        return self.suit(card) == state.trumps, self.suit(card) == led, rank

    def setup(self, chance: pt.Chance) -> State:
        deck, hand = (
            pt.zone(list(self.content["cards"].by_id), seen="nobody"),
            pt.zone(each=True, seen="owner"),
        )
        zones = pt.Zones(
            4, deck=deck, hand=hand, trick=pt.zone(ordered=True), discards=pt.zone(ordered=True)
        )
        [last] = zones.draw("deck", ("hand", 3), chance, face_up=True)
        for seat in range(4):
            zones.draw("deck", ("hand", seat), chance, 13 - (seat == 3))
        return State(zones, pt.Turns(4, laps=False), self.suit(last), [0] * 4)

    def player(self, state: State) -> int:
        return state.turns.seat

    def moves(self, state: State) -> list[pt.Move]:
        hand, led = state.zones["hand", state.turns.seat], map(self.suit, state.zones["trick"][:1])
        return pt.Move.each(
            "play", [card for suit in led for card in hand if self.suit(card) == suit] or hand
        )

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, seat = state.zones, state.turns, state.turns.seat
        zones.move(move.args[0], "hand", "trick", seat=seat)
        trick, led = zones["trick"], self.suit(zones["trick"][0])
        if self.suit(trick[-1]) != led:
            zones.lacks(
                ("hand", seat),
                [card for card in self.content["cards"].by_id if self.suit(card) == led],
            )
        turns.end_turn()
        if len(trick) == 4:
            winner = turns.playing[
                trick.index(max(trick, key=lambda card: self.strength(state, card)))
            ]
            state.tricks[winner] += 1
            log.say("Seat {seat} wins the trick.", seat=winner)
            for partner in (winner, (winner + 2) % 4):
                log.points(partner, "tricks", min(1, self.scores(state)[winner]))
            zones.move_all("trick", "discards")
            turns.new_round(first=winner)

    def teams(self, state: State) -> list[str]:
        return ["North–South", "East–West"] * 2

    def scores(self, state: State) -> list[int]:
        return [max(0, state.tricks[seat] + state.tricks[seat - 2] - 6) for seat in range(4)]

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state.turns.round > 13 else None

    def bots(self) -> dict[str, object]:
        return {"partner": Partner, "best": "partner"}
