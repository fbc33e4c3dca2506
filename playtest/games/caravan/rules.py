"""Caravan's rules. The cards are in cards.csv, and what they do is in effects.py."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

from .bot import Merchant
from .effects import GOODS, RESOURCES, effects

MARKETS = ("city", "town", "village")
COLUMNS = {
    "id": str,
    "deck": (*MARKETS, "charter"),
    "kind": (*GOODS, "charter"),
    "points": range(21),
}


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    stock: pt.Stock


class Caravan(pt.Rules[State]):
    """Collect goods, and buy cards that make later cards cheaper. Gold pays for any good.

    Lay out four cards from each of the three decks, and one charter. On your turn, take three
    different goods, or buy a card and turn up another. Each card in your stall takes one of its
    own good off every price. End your turn with no more than {limit} tokens.

    After every {auction_every} rounds the charter is auctioned. From the lowest score up, bid
    tokens of any kind, or pass, until one bidder is left.

    Once someone has {goal} points, finish the round. The most points win, and then the fewest
    cards.
    """

    name, title = "caravan", "Caravan"
    Content = {
        "cards": pt.table(
            "cards.csv", {**COLUMNS, **dict.fromkeys(GOODS, range(21)), "effect": effects}
        )
    }

    class Params(pt.Params):
        players: int = pt.param(2, range=(2, 4), live=False, group="Set-up", help="Seats in play")
        tokens: int = pt.param(5, range=(3, 9), live=False, group="Set-up", help="Of each good")
        limit: int = pt.param(10, range=(5, 15), live=False, group="Set-up", help="Tokens to keep")
        goal: int = pt.param(15, range=(5, 30), group="Play", help="Points that end the game")
        auction_every: int = pt.param(5, range=(2, 10), group="Play", help="Rounds to an auction")
        max_rounds: int = pt.param(60, range=(1, 100), group="Play", help="The last round")

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return self.content["cards"].by_id

    @cached_property
    def abilities(self) -> pt.Abilities:
        return pt.Abilities(self, "stall")

    def setup(self, chance: pt.Chance) -> State:
        seats, places = self.params.players, {"stall": pt.zone(each=True, ordered=True)}
        for name in (*MARKETS, "charter"):
            deck = [id for id, card in self.cards.items() if card["deck"] == name]
            places[f"{name}_deck"] = pt.zone(deck, seen="nobody", ordered=True)
            places[name] = pt.zone(
                ordered=True, source=f"{name}_deck", size=4 if name in MARKETS else 1
            )
        zones = pt.Zones(seats, **places)
        zones.top_up(chance)
        stock = pt.Stock(seats, RESOURCES, bank=self.params.tokens, limit=self.params.limit)
        return State(zones, pt.Turns(seats), stock)

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        turns, stock, question = state.turns, state.stock, state.turns.question
        if question is None:
            takes = turns.some_of("take", stock.in_bank(), 3)
            return (
                takes
                if turns.draft
                else takes + pt.Move.each("buy", self.affordable(state, turns.seat))
            )
        if question.kind == "bid":
            return turns.bids(stock.count(turns.decider))
        if question.kind == "pay":
            return turns.payment("pay", stock, question.args[0])
        return turns.some_of("gain", stock.in_bank(), question.args[0])

    def on_sale(self, state: State, seat: int) -> dict[str, int]:
        """Each card in the markets, with what the seat's abilities take off its price."""
        cards = state.zones["city"] + state.zones["town"] + state.zones["village"]
        return self.abilities.modifiers(state, seat, "cheaper", cards)

    def affordable(self, state: State, seat: int) -> list[str]:
        cards, can_pay = self.cards, state.stock.can_pay
        return [
            id for id, less in self.on_sale(state, seat).items() if can_pay(seat, cards[id], less)
        ]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        turns, stock = state.turns, state.stock
        for seat, step in self.abilities.resolve(state, move, chance, log):
            match step.kind:
                case "take" | "gain":
                    stock.gain(seat, step.args)
                case "pay":
                    stock.pay(seat, step.args)
                case "buy":
                    id = step.args[0]
                    stock.pay(seat, self.cards[id], self.on_sale(state, seat)[id])
                    self.abilities.trigger(state, "buy", about=id)
                    self.acquire(state, seat, id, chance, log)
                case "won":
                    turns.ask(seat, "pay", step.args[1])
                    self.abilities.trigger(state, "auction", seats=[seat])
                    self.acquire(state, seat, step.args[0], chance, log)
                case "end turn" if stock.excess(seat):
                    turns.ask(seat, "pay", stock.excess(seat))
                    turns.later(seat, "end turn")
                case "end turn":
                    self.end_turn(state, log)
            if step.kind in ("take", "buy"):
                turns.later(seat, "end turn")

    def acquire(self, state: State, seat: int, id: str, chance: pt.Chance, log: pt.Log) -> None:
        card = self.cards[id]
        state.zones.move(id, card["deck"], "stall", seat=seat)
        state.zones.top_up(chance, card["deck"])
        if card["kind"] in GOODS:
            state.stock.discount(seat, card["kind"])
        self.abilities.play(state, seat, id)
        log.points(seat, "cards", card["points"])
        if self.score(state, seat) >= self.params.goal:
            state.turns.last_round()

    def end_turn(self, state: State, log: pt.Log) -> None:
        turns, round = state.turns, state.turns.round
        if round >= self.params.max_rounds:
            turns.last_round()
        turns.end_turn()
        if turns.is_over:
            for seat in turns.playing:
                log.points(seat, "abilities", self.abilities.score(state, seat))
        elif turns.round > round and round % self.params.auction_every == 0:
            for charter in state.zones["charter"]:
                turns.auction(
                    charter, seats=sorted(turns.playing, key=self.scores(state).__getitem__)
                )

    def score(self, state: State, seat: int) -> int:
        printed = sum([self.cards[id]["points"] for id in state.zones["stall", seat]])
        return printed + self.abilities.score(state, seat)

    def scores(self, state: State) -> list[int]:
        return [self.score(state, seat) for seat in range(self.params.players)]

    def result(self, state: State) -> pt.Result:
        if not state.turns.is_over:
            return None
        cards = [-state.zones.count("stall", seat=seat) for seat in range(self.params.players)]
        return pt.highest_wins(self.scores(state), ties=cards)

    def bots(self) -> dict[str, object]:
        return {"merchant": Merchant, "best": "merchant"}
