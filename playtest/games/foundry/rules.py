"""Foundry's rules. The cards are in cards.csv, and what they do is in effects.py."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

from .bot import ShoppingList
from .effects import effects

FACTIONS = ("Smiths", "Traders", "Tinkers", "Masons")
LAST_WORK = "Tower"  # the game ends when these run out


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    faction: list[str]
    fame: list[int]  # points that are on no card
    actions: int = 0
    buys: int = 0
    coins: int = 0
    over: bool = False


def starting_cards(faction: str) -> dict[str, int]:
    return {"Scrap": 7, "Railing": 3, "Iron": 1 if faction == "Smiths" else 0}


def faction(seat: int) -> Any:
    edges = "Smiths start with an Iron, Traders have a buy more, Tinkers an action, Masons pay less"
    help = f"That of seat {seat}" if seat else edges
    return pt.param(FACTIONS[seat], choices=FACTIONS, live=False, group="Factions", help=help)


class Foundry(pt.Rules[State]):
    """Buy cards into your deck: metals pay, tools help, and works are worth points.

    To set up, shuffle 7 Scrap and 3 Railings for each player, and draw a hand of {hand_size}. The
    other cards are the supply. Smiths add an Iron to their deck. Traders have a buy more, Tinkers
    an action more, and Masons pay 1 less for any work but a Tower.

    You have one action and one buy a turn. Play a tool from your hand for each action. Then your
    metals are laid down, and you buy a card into your discards for each buy. Discard everything,
    and draw a new hand. An empty deck is refilled with your discards, shuffled.

    The game ends with the turn in which the Towers or any {empty_piles} of the piles run out, or
    with round {max_rounds}. The most points win, and a tie goes to whoever has had fewer turns.
    """

    name, title = "foundry", "Foundry"
    Content = {
        "cards": pt.table(
            "cards.csv",
            {
                "id": str,
                "kind": ("metal", "tool", "work", "waste"),
                "cost": range(31),
                "count": range(101),
                "coins": range(31),
                "points": range(-30, 31),
                "effect": effects,
            },
        )
    }

    class Params(pt.Params):
        players: int = pt.param(2, range=(2, 4), live=False, group="Set-up", help="Seats in play")
        faction_0: str = faction(0)
        faction_1: str = faction(1)
        faction_2: str = faction(2)
        faction_3: str = faction(3)
        hand_size: int = pt.param(5, range=(3, 7), group="Play", help="Cards drawn for a turn")
        empty_piles: int = pt.param(3, range=(1, 6), group="Play", help="That many end the game")
        max_rounds: int = pt.param(40, range=(1, 100), group="Play", help="The last round")
        ore_dice: pt.Die = pt.param(pt.Die("2d4kh1"), group="Dice", help="A Prospector's coins")

    @cached_property
    def cards(self) -> dict[str, dict[str, Any]]:
        return self.content["cards"].by_id

    @cached_property
    def printed_points(self) -> dict[str, int]:
        return {id: card["points"] for id, card in self.cards.items()}

    @cached_property
    def hoards(self) -> dict[str, int]:
        """The cards that score a point for so many cards owned."""
        found = {id: re.search(r"hoard\D*(\d+)", card["effect"]) for id, card in self.cards.items()}
        return {id: max(1, int(number[1])) for id, number in found.items() if number}

    def check(self) -> list[str]:
        for id in (*starting_cards("Smiths"), LAST_WORK):
            if id not in self.cards:
                raise pt.ContentError(f'cards: the rules need a row with the id "{id}".')
        return []

    def setup(self, chance: pt.Chance) -> State:
        seats = self.params.players
        factions = [getattr(self.params, f"faction_{seat}") for seat in range(4)][:seats]
        zones = pt.Zones(
            seats,
            supply=pt.zone({id: card["count"] for id, card in self.cards.items() if card["count"]}),
            melted=pt.zone(),
            deck=pt.zone(each=True, seen="nobody", ordered=True, refill="discards"),
            discards=pt.zone(each=True, ordered=True),
            hand=pt.zone(each=True, seen="owner"),
            play=pt.zone(each=True),
            survey=pt.zone(each=True),
        )
        for seat, name in enumerate(factions):
            for id, count in starting_cards(name).items():
                zones.put(id, "discards", count, seat=seat)
            zones.draw("deck", "hand", chance, self.params.hand_size, seat=seat)
        state = State(zones, pt.Turns(seats, phases=("work", "buy")), factions, [0] * seats)
        self.begin_turn(state)
        self.go_on(state, 0)
        return state

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        seat, question = state.turns.decider, state.turns.question
        hand, done = state.zones.counts("hand", seat=seat), pt.Move("pass")
        if question is None and state.turns.phase == "work":
            return [*(pt.Move("play", id) for id in self.tools(state, seat)), done]
        if question is None:
            return [*(pt.Move("buy", id) for id in self.on_sale(state, seat, state.coins)), done]
        match question.kind, question.args:
            case "gain", [cost]:
                return [*(pt.Move("gain", id) for id in self.on_sale(state, seat, cost)), done]
            case "keep", []:
                return [pt.Move("keep", id) for id in state.zones.counts("survey", seat=seat)]
            case "discard", []:
                return [pt.Move("discard", id) for id in hand]
            case "reveal", [_]:
                shields = [id for id in hand if "shield" in self.cards[id]["effect"]]
                return [*(pt.Move("reveal", id) for id in shields), done]
        return [*(pt.Move(question.kind, id) for id in hand), done]  # melt or recast

    def tools(self, state: State, seat: int) -> list[str]:
        hand = state.zones.counts("hand", seat=seat) if state.actions > 0 else {}
        return [id for id in hand if self.cards[id]["kind"] == "tool"]

    def price(self, state: State, seat: int, id: str) -> int:
        card = self.cards[id]
        cheaper = state.faction[seat] == "Masons" and card["kind"] == "work" and id != LAST_WORK
        return max(0, card["cost"] - cheaper)

    def on_sale(self, state: State, seat: int, most: int) -> list[str]:
        left = state.zones.counts("supply")
        return [id for id in left if left[id] and self.price(state, seat, id) <= most]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, question = state.zones, state.turns, state.turns.question
        asked = question.args if question else ()
        for seat, step in turns.resolve(move):
            match step.kind, step.args:
                case "play", [id]:
                    self.play(state, seat, id, log)
                case "effect", [text]:
                    effects.run(text, self, state, seat, chance, log)
                case "buy", [id]:
                    state.coins -= self.price(state, seat, id)
                    state.buys -= 1
                    self.gain(state, seat, id, "bought", log)
                    if state.buys <= 0:
                        self.end_turn(state, seat, chance)
                case "gain", [id]:
                    self.gain(state, seat, id, "gained", log)
                case "discard", [id]:
                    zones.move(id, "hand", "discards", seat=seat)
                case "melt", [id]:
                    zones.move(id, "hand", "melted", seat=seat)
                case "recast", [id]:
                    zones.move(id, "hand", "melted", seat=seat)
                    turns.ask(seat, "gain", self.price(state, seat, id) + asked[0])
                case "keep", [id]:
                    zones.move(id, "survey", "hand", seat=seat)
                    zones.move_all("survey", "discards", seat=seat)
                case "reveal", [id]:
                    zones.show("hand", id, seat=seat)
                    turns.cancel(seat, asked[0])
                case "discard down", [size]:
                    turns.ask(seat, "discard", times=zones.count("hand", seat=seat) - size)
                case "take waste", []:
                    self.take_waste(state, seat, log)
                case "pass", [] if question:
                    turns.cancel(seat, question.kind)
                case "pass", [] if turns.phase == "work":
                    state.actions = 0
                case "pass", []:
                    self.end_turn(state, seat, chance)
        self.go_on(state, turns.seat)
        if state.over:
            self.note_points(state, log)

    # Steps that a house rule might change

    def begin_turn(self, state: State) -> None:
        faction = state.faction[state.turns.seat]
        state.actions = 2 if faction == "Tinkers" else 1
        state.buys = 2 if faction == "Traders" else 1
        state.coins = 0

    def play(self, state: State, seat: int, id: str, log: pt.Log) -> None:
        state.zones.move(id, "hand", "play", seat=seat)
        state.actions -= 1
        log.tally("cards", id, "played", round=state.turns.round)
        for part in effects.parts(self.cards[id]["effect"]):
            state.turns.later(seat, "effect", part)

    def go_on(self, state: State, seat: int) -> None:
        """With no tool left to play, the metals are laid down and buying begins."""
        turns = state.turns
        if turns.phase == "work" and not (state.over or turns.asked or self.tools(state, seat)):
            turns.next_phase()
            for id in state.zones["hand", seat]:
                if self.cards[id]["coins"]:
                    state.zones.move(id, "hand", "play", seat=seat)
                    state.coins += self.cards[id]["coins"]

    def gain(self, state: State, seat: int, id: str, how: str, log: pt.Log) -> None:
        state.zones.move(id, "supply", "discards", seat=seat)
        log.tally("cards", id, how, round=state.turns.round)

    def take_waste(self, state: State, seat: int, log: pt.Log) -> None:
        for id, left in state.zones.counts("supply").items():
            if left and self.cards[id]["kind"] == "waste":
                return self.gain(state, seat, id, "gained", log)

    def end_turn(self, state: State, seat: int, chance: pt.Chance) -> None:
        zones, turns, left = state.zones, state.turns, state.zones.counts("supply")
        zones.move_all("hand", "discards", seat=seat)
        zones.move_all("play", "discards", seat=seat)
        zones.draw("deck", "hand", chance, self.params.hand_size, seat=seat)
        last_turn = turns.round >= self.params.max_rounds and seat == len(state.fame) - 1
        empty = [id for id in left if not left[id]]
        state.over = last_turn or LAST_WORK in empty or len(empty) >= self.params.empty_piles
        turns.end_turn()
        self.begin_turn(state)

    # What the kit asks

    def points(self, owned: dict[str, int]) -> dict[str, int]:
        """What these cards are worth, by source."""
        size = sum(owned.values())
        return {
            "cards": sum(self.printed_points[id] * copies for id, copies in owned.items()),
            "hoards": sum(owned.get(id, 0) * (size // per) for id, per in self.hoards.items()),
        }

    def note_points(self, state: State, log: pt.Log) -> None:
        for seat, faction in enumerate(state.faction):
            at_first = self.points(starting_cards(faction))
            for source, points in self.points(state.zones.owned(seat)).items():
                log.points(seat, source, points - at_first[source])
            log.points(seat, "tools", state.fame[seat])

    def scores(self, state: State) -> list[int]:
        return [
            fame + sum(self.points(state.zones.owned(seat)).values())
            for seat, fame in enumerate(state.fame)
        ]

    def tracks(self, state: State) -> dict[str, list[int]]:
        return {"cards": [sum(state.zones.owned(seat).values()) for seat in range(len(state.fame))]}

    def result(self, state: State) -> pt.Result:
        if not state.over:
            return None
        return pt.highest_wins(self.scores(state), ties=[-turns for turns in state.turns.taken])

    def bots(self) -> dict[str, object]:
        return {"list": ShoppingList, "best": "foundry.player"}
