"""Envoy's rules. The cards are in cards.csv."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

AIMED = ("accuse", "peek", "duel", "swap", "censor")  # the powers that need a rival
POWERS = (*AIMED, "foresee", "guard", "fall")
COLUMNS = {"id": str, "rank": range(100), "count": range(21), "power": POWERS, "text": str}


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    seals: list[int]  # hands won


class Envoy(pt.Rules[State]):
    """You hold one secret card. On your turn draw a second, and play one of the two.

    For each hand, shuffle all the cards, put some aside unseen, and deal one to each player. Played
    cards stay face up. Keep seals on paper. The parameters say how many of them win the game.

    A hand ends when one seat is left or the deck is empty. The highest card still held then wins a
    seal; between equal cards, the higher sum of ranks played. Its holder opens the next hand.
    """

    name, title = "envoy", "Envoy"
    Content = {"cards": pt.table("cards.csv", COLUMNS)}

    class Params(pt.Params):
        players: int = pt.param(3, range=(2, 4), live=False, group="Set-up", help="Seats in play")
        seals: int = pt.param(3, range=(1, 7), group="Play", help="Hands that win the game")
        aside: int = pt.param(1, range=(1, 4), group="Play", help="Cards that nobody gets to see")

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return self.content["cards"].by_id

    def setup(self, chance: pt.Chance) -> State:
        seats, counts = self.params.players, {id: card["count"] for id, card in self.cards.items()}
        deck, aside = pt.zone(counts, seen="nobody", ordered=True), pt.zone(seen="nobody")
        hand, played = pt.zone(each=True, seen="owner"), pt.zone(each=True, ordered=True)
        zones = pt.Zones(seats, deck=deck, aside=aside, hand=hand, played=played)
        return self.deal(State(zones, pt.Turns(seats, laps=False), [0] * seats), chance)

    def deal(self, state: State, chance: pt.Chance) -> State:
        state.zones.draw("deck", "aside", chance, self.params.aside)
        for seat in [*state.turns.playing, state.turns.seat]:
            if not state.zones.draw("deck", ("hand", seat), chance):
                raise pt.ContentError("cards: there are too few to deal a hand.")
        return state

    def player(self, state: State) -> int:
        return state.turns.decider

    def targets(self, state: State) -> list[int]:
        guards = [(id,) for id, card in self.cards.items() if card["power"] == "guard"]
        return [
            seat for seat in state.turns.rivals if state.zones["played", seat][-1:] not in guards
        ]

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
                    zones.move(id, "hand", "played", seat=seat)
                    if self.cards[id]["power"] not in AIMED:
                        turns.later(seat, self.cards[id]["power"])
                    elif self.targets(state):
                        turns.ask(seat, self.cards[id]["power"])
                    turns.later(seat, "end")
                case "accuse", [_, rival]:
                    turns.ask(seat, "name", "seat", rival)
                case "name", [id] if question and id in zones["hand", question.args[1]]:
                    turns.later(question.args[1], "fall")
                case "name", _:
                    log.say("The guess is wrong.")
                case "peek", [_, rival]:
                    zones.show(("hand", rival), to=seat)
                case "swap", [_, rival]:
                    zones.swap(("hand", seat), ("hand", rival))
                case "duel", [_, rival]:
                    zones.show(("hand", seat), to=rival)
                    zones.show(("hand", rival), to=seat)
                    if lead := self.ranks(state, seat)[0] - self.ranks(state, rival)[0]:
                        turns.later(rival if lead > 0 else seat, "fall")
                case "censor", [_, rival]:
                    zones.move_all("hand", "played", seat=rival)
                    zones.draw("deck" if zones["deck"] else "aside", ("hand", rival), chance)
                case "foresee", []:
                    zones.look("deck", chance, 2, to=seat)
                case "fall", []:
                    zones.move_all("hand", "played", seat=seat)
                    turns.eliminate(seat)
                case "end", [] if len(turns.playing) > 1 and zones["deck"]:
                    turns.end_turn()
                    zones.draw("deck", ("hand", turns.seat), chance)
                case "end", []:
                    self.end_hand(state, chance, log)

    def ranks(self, state: State, seat: int) -> list[int]:
        """Of the card that a seat holds, and of all that it has played."""
        places = state.zones["hand", seat], state.zones["played", seat]
        return [sum(self.cards[id]["rank"] for id in cards) for cards in places]

    def end_hand(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        for seat in state.turns.playing:
            state.zones.show(("hand", seat))
        winner = max(state.turns.playing, key=lambda seat: self.ranks(state, seat))
        state.seals[winner] += 1
        log.points(winner, "seals", 1)
        log.say("Seat {seat} wins the hand.", seat=winner)
        if self.result(state) is None:
            state.zones.shuffle("deck", "aside", "hand", "played")
            state.turns.new_round(first=winner, everyone=True)
            self.deal(state, chance)

    def scores(self, state: State) -> list[int]:
        return state.seals

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(state.seals) if max(state.seals) >= self.params.seals else None

    def bots(self) -> dict[str, object]:
        return {"best": "envoy.player"}
