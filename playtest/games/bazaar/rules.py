"""Bazaar's rules. The cards are in bazaar.xlsx, and what they do is in effects.py."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import playtest as pt

from .bot import Trader
from .effects import effects
from .view import printout, view

GOODS = ("spice", "silk", "brass", "tea")


@dataclass
class State:
    deck: pt.Deck  # with the hands, which it keeps secret
    bids: pt.Sealed
    coins: list[int]
    fame: list[int]
    stalls: list[list[str]]  # the cards that each seat has played
    market: list[str] = field(default_factory=list)
    lot: str | None = None
    dice: list[int] = field(default_factory=list)
    step: str = "bid"  # then "roll", "trade", and at last "over"
    done: list[str] = field(default_factory=list)  # the kinds of move made this turn
    round: int = 1
    to_play: int = 0


class Bazaar(pt.Rules[State]):
    """Win fame by playing cards to your stall. The most fame after the last round wins.

    To set up, shuffle the cards. Give each player their coins and a hand, and turn up the market
    and one more card, the lot. Keep fame on paper. The parameters give all the numbers.

    A round opens with a sealed bid for the lot. The highest bidder pays and takes it; a tie goes to
    whoever plays earlier this round, and with no bid it is discarded. The first seat changes every
    round. Between rounds, discard the oldest card on sale, refill the market and turn up a new lot.

    On your turn roll the dice, and reroll single dice if you like. Keep them, and gain a coin for
    each high die. Then you may buy one card from the market into your hand, and play one card
    whose need your dice add up to. At the end, spare coins become fame.
    """

    name, title = "bazaar", "Bazaar"
    Content = {
        "cards": pt.table(
            "bazaar.xlsx",
            {
                "id": str,
                "name": str,
                "goods": GOODS,
                "cost": range(31),
                "needs": range(101),
                "fame": range(-30, 31),
                "effect": effects,
            },
        )
    }

    class Params(pt.Params):
        players: int = pt.param(3, range=(2, 5), live=False, group="Set-up", help="Seats in play")
        start_coins: int = pt.param(4, range=(0, 20), live=False, group="Set-up", help="Each")
        hand_size: int = pt.param(2, range=(0, 6), live=False, group="Set-up", help="Cards dealt")
        leave_out_unwritten: bool = pt.param(
            True, live=False, group="Set-up", help="Or else they play with no effect"
        )
        rounds: int = pt.param(8, range=(1, 20), group="Play", help="The length of the game")
        market_size: int = pt.param(4, range=(1, 5), group="Play", help="Cards on sale")
        coins_per_fame: int = pt.param(4, range=(1, 10), group="Play", help="The rate at the end")
        die: pt.Die = pt.param(pt.Die("d6"), group="Dice", help="Each of the dice")
        dice: int = pt.param(3, range=(1, 5), group="Dice", help="How many are rolled")
        rerolls: int = pt.param(2, range=(0, 5), group="Dice", help="Single dice, each turn")
        pays_on: int = pt.param(4, range=(1, 12), group="Dice", help="A die this high gains a coin")

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return {card["id"]: card for card in self.content["cards"]}

    def setup(self, chance: pt.Chance) -> State:
        seats, keep_all = self.params.players, not self.params.leave_out_unwritten
        ids = [
            id for id, card in self.cards.items() if keep_all or effects.is_written(card["effect"])
        ]
        coins, stalls = [self.params.start_coins] * seats, [list[str]() for _ in range(seats)]
        state = State(pt.Deck(ids, hands=seats), pt.Sealed(seats), coins, [0] * seats, stalls)
        for seat in range(seats):
            state.deck.deal(seat, chance, self.params.hand_size)
        self.restock(state, chance, pt.Log())
        return state

    def player(self, state: State) -> int:
        return state.to_play

    def moves(self, state: State) -> list[pt.Move]:
        seat = state.to_play
        if state.step == "bid":
            return [pt.Move("bid", coins) for coins in range(state.coins[seat] + 1)]
        if state.step == "roll":
            again = len(state.dice) * (state.done.count("reroll") < self.params.rerolls)
            return [pt.Move("keep"), *(pt.Move("reroll", die + 1) for die in range(again))]
        moves = [
            pt.Move("buy", id) for id in state.market if self.cards[id]["cost"] <= state.coins[seat]
        ]
        moves += [
            pt.Move("play", id)
            for id in state.deck.hands[seat]
            if self.cards[id]["needs"] <= sum(state.dice)
        ]
        return [move for move in moves if move.kind not in state.done] + [pt.Move("end")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        if move.kind == "bid" and state.round == 1 and len(state.bids.waiting) == len(state.coins):
            for id in [*state.market, state.lot, *(id for hand in state.deck.hands for id in hand)]:
                self.note(id, "seen", state, log)  # set-up has no log
        state.done.append(move.kind)
        getattr(self, move.kind)(state, *move.args, chance=chance, log=log)

    def name_of(self, id: str) -> str:
        return pt.scene.tr(self.cards[id]["name"])

    def note(self, id: str | None, what: str, state: State, log: pt.Log) -> None:
        if id is not None:
            log.tally("cards", id, what, round=state.round)

    def gain(self, state: State, seat: int, fame: int, source: str, log: pt.Log) -> None:
        state.fame[seat] += fame
        log.points(seat, source, fame)

    # Each kind of move is the method of that name.

    def bid(self, state: State, coins: int, chance: pt.Chance, log: pt.Log) -> None:
        seat = state.to_play
        state.bids.choose(seat, coins, among=range(state.coins[seat] + 1))
        log.say("Seat {seat} seals a bid.", seat=seat)
        log.say("It is {coins}.", coins=coins, audience=[seat])
        state.to_play = (seat + 1) % len(state.coins)
        if not state.bids.waiting:
            self.sell_lot(state, state.bids.reveal(), log)
            self.begin_turn(state, chance, log)

    def reroll(self, state: State, die: int, chance: pt.Chance, log: pt.Log) -> None:
        state.dice[die - 1] = chance.roll(self.params.die)
        log.say("Seat {seat} rerolls, and has {dice}.", seat=state.to_play, dice=list(state.dice))

    def keep(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        income = sum(die >= self.params.pays_on for die in state.dice)
        state.coins[state.to_play] += income
        state.step = "trade"
        log.say("Seat {seat} keeps the dice. Coins gained: {n}.", seat=state.to_play, n=income)

    def buy(self, state: State, id: str, chance: pt.Chance, log: pt.Log) -> None:
        state.market.remove(id)
        self.take(state, state.to_play, id, self.cards[id]["cost"], log)

    def play(self, state: State, id: str, chance: pt.Chance, log: pt.Log) -> None:
        seat, card = state.to_play, self.cards[id]
        state.deck.hands[seat].remove(id)
        state.stalls[seat].append(id)
        self.gain(state, seat, card["fame"], "cards", log)
        self.note(id, "played", state, log)
        said = effects.describe(card["effect"])
        log.say(
            "Seat {seat} plays {name} for {fame} fame. {said}",
            seat=seat,
            name=self.name_of(id),
            fame=card["fame"],
            said=said,
        )
        effects.run(card["effect"], self, state, card, chance, log)

    def end(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        log.say("Seat {seat} ends the turn.", seat=state.to_play)
        state.to_play = (state.to_play + 1) % len(state.coins)
        if state.to_play != (state.round - 1) % len(state.coins):
            self.begin_turn(state, chance, log)
        elif state.round < self.params.rounds:
            state.to_play, state.step, state.dice = state.round % len(state.coins), "bid", []
            state.round += 1
            if state.market:  # the oldest card on sale goes
                state.deck.discard(state.market.pop(0))
            self.restock(state, chance, log)
        else:
            for seat, coins in enumerate(state.coins):
                self.gain(state, seat, coins // self.params.coins_per_fame, "coins", log)
            state.step = "over"

    # Steps that a house rule might change

    def take(self, state: State, seat: int, id: str, price: int, log: pt.Log) -> None:
        state.coins[seat] -= price
        state.deck.hands[seat].append(id)
        self.note(id, "bought", state, log)
        log.say("Seat {seat} buys {name} for {n}.", seat=seat, name=self.name_of(id), n=price)

    def sell_lot(self, state: State, bids: list[int], log: pt.Log) -> None:
        log.say("The bids are {bids}.", bids=bids)
        in_order = [(state.to_play + place) % len(bids) for place in range(len(bids))]
        winner = max(in_order, key=lambda seat: bids[seat])
        if state.lot is not None and bids[winner]:
            self.take(state, winner, state.lot, bids[winner], log)
        elif state.lot is not None:
            state.deck.discard(state.lot)
        state.lot = None

    def begin_turn(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        state.dice = [chance.roll(self.params.die) for _ in range(self.params.dice)]
        state.step, state.done = "roll", []
        log.say("Seat {seat} rolls {dice}.", seat=state.to_play, dice=list(state.dice))

    def restock(self, state: State, chance: pt.Chance, log: pt.Log) -> None:
        state.lot = state.deck.draw(chance)
        self.note(state.lot, "seen", state, log)
        while len(state.market) < self.params.market_size and (id := state.deck.draw(chance)):
            state.market.append(id)
            self.note(id, "seen", state, log)

    # What the kit asks

    def scores(self, state: State) -> list[int]:
        return state.fame

    def standing(self, state: State) -> list[int]:
        spare = [
            0 if state.step == "over" else n // self.params.coins_per_fame for n in state.coins
        ]
        return [fame + more for fame, more in zip(state.fame, spare, strict=True)]

    def tracks(self, state: State) -> Mapping[str, list[int]]:
        return {"coins": state.coins}

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(state.fame) if state.step == "over" else None

    def view(self, state: State, seat: int | None) -> pt.scene.Scene:
        return view(self, state)

    def printout(self) -> pt.scene.Printout:
        return printout(self)

    def bots(self) -> dict[str, object]:
        return {"greedy": Trader, "best": "bazaar.player"}
