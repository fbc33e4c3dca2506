"""Homestead: send three workers out each round, gather goods, and raise buildings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import playtest as pt

GOODS = pt.Resources({"wood": "brown", "stone": "grey", "grain": "yellow", "wool": "white"})
EVENTS = {"visit": "Whenever you visit {what}", "build": "Whenever you build {what}"}
effects = pt.Effects("state", "seat", "rules", "chance", events=EVENTS, resources=GOODS)


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    stock: pt.Stock
    board: pt.Board
    dice: pt.Dice
    fame: list[int]
    next_first: int = 0


@effects.register
def gain(state: State, seat: int, rules: "Homestead", chance: pt.Chance, goods: pt.Amount) -> None:
    """Gain {goods}."""
    state.stock.gain(seat, goods)


@effects.register
def fame(state: State, seat: int, rules: "Homestead", chance: pt.Chance, n: int) -> None:
    """Gain {n} fame."""
    state.fame[seat] += n


@effects.register
def lead(state: State, seat: int, rules: "Homestead", chance: pt.Chance) -> None:
    """Go first next round."""
    state.next_first = seat


@effects.register
def build(state: State, seat: int, rules: "Homestead", chance: pt.Chance) -> None:
    """Build from the market."""
    state.turns.ask(seat, "build")


@effects.register
def feast(state: State, seat: int, rules: "Homestead", chance: pt.Chance) -> None:
    """Pay any 3 goods for 2 fame."""
    state.turns.ask(seat, "feast")


@effects.register
def barter(state: State, seat: int, rules: "Homestead", chance: pt.Chance) -> None:
    """You may offer a trade."""
    state.turns.ask(seat, "barter")


@effects.register
def forage(state: State, seat: int, rules: "Homestead", chance: pt.Chance) -> None:
    """Roll three dice, reroll up to twice, and gain what they show."""
    state.dice.roll(chance)
    state.turns.ask(seat, "forage")


@effects.register
def cheaper(state: State, seat: int, rules: "Homestead", chance: pt.Chance, n: int) -> int:
    """Buildings cost {n} less."""
    return n


@effects.register
def per_building(
    state: State, seat: int, rules: "Homestead", chance: pt.Chance, kind: str, n: int
) -> int:
    """Score {n} for each of your {kind} buildings."""
    rows = rules.content["buildings"].by_id
    return n * sum(rows[id]["kind"] == kind for id in state.zones["built", seat])


@effects.register
def per_good(state: State, seat: int, rules: "Homestead", chance: pt.Chance, good: str) -> int:
    """Score 1 for each {good} that you have."""
    return state.stock.count(seat, good)


SPACES = [
    {"id": id, "kind": kind, "room": room, "effect": effect}
    for id, kind, room, effect in [
        ("Forest", "wilds", 2, "gain 2 wood"),
        ("Quarry", "wilds", 1, "gain 2 stone"),
        ("Moor", "wilds", 1, "forage"),
        ("Field", "farmland", 1, "gain 2 grain"),
        ("Pasture", "farmland", 1, "gain 2 wool"),
        ("Yard", "village", 2, "build"),
        ("Town Hall", "village", 1, "lead; gain 1 stone"),
        ("Fair", "village", 1, "gain 1 wool; barter"),
        ("Inn", "village", 1, "feast"),
    ]
]
BUILDINGS = [
    {"id": id, "kind": kind, "cost": cost, "points": points, "effect": effect}
    for id, kind, cost, points, effect in [
        ("Sawpit", "craft", "1 wood, 1 stone", 1, "when visit wilds: gain 1 wood"),
        ("Kiln", "craft", "2 wood, 1 grain", 2, "when build: gain 1 stone"),
        ("Toolshed", "craft", "2 wood, 1 stone", 1, "always: cheaper 1"),
        ("Loom", "craft", "1 wood, 2 wool", 2, "at end: per_good wool"),
        ("Smithy", "craft", "2 stone, 1 wood, 1 any", 3, "at end: per_building craft 1"),
        ("Barn", "farm", "2 wood, 1 wool", 2, "when visit farmland: gain 1 grain"),
        ("Fold", "farm", "1 wood, 1 grain", 1, "when visit farmland: gain 1 wool"),
        ("Mill", "farm", "2 stone, 1 grain", 3, "gain 2 grain"),
        ("Granary", "farm", "2 wood, 2 stone", 3, "at end: per_good grain"),
        ("Dairy", "farm", "2 grain, 1 wool", 2, "always farm: cheaper 1"),
        ("Orchard", "farm", "2 grain, 2 any", 2, "at end: per_building farm 2"),
        ("Cottage", "home", "1 wood, 1 wool, 1 any", 3, ""),
        ("Bakery", "home", "1 stone, 2 grain", 2, "when visit village: fame 1"),
        ("School", "home", "2 wood, 2 wool", 3, "when build home: fame 2"),
        ("Tower", "home", "3 stone, 1 wool, 1 any", 6, ""),
        ("Manor", "home", "2 wood, 2 stone, 1 grain, 1 wool", 6, "at end: per_building home 1"),
    ]
]
FEAST = "3 any"


class Homestead(pt.Rules[State]):
    """Place a worker or pass, until all have passed. The most points after {rounds} rounds win."""

    Content = {
        "spaces": pt.table(SPACES, {"id": str, "kind": str, "room": int, "effect": effects}),
        "buildings": pt.table(
            BUILDINGS,
            {"id": str, "kind": str, "cost": GOODS, "points": int, "effect": effects},
            optional={"effect": ""},
        ),
    }

    class Params(pt.Params):
        players: int = pt.param(3, range=(2, 4), live=False)
        workers: int = pt.param(3, range=(2, 4), live=False)
        rounds: int = pt.param(6, range=(1, 10), help="The last round")

    @cached_property
    def abilities(self) -> pt.Abilities:
        return pt.Abilities(self, "built")

    def setup(self, chance: pt.Chance) -> State:
        seats = self.params.players
        zones = pt.Zones(
            seats,
            deck=pt.zone(list(self.content["buildings"].by_id), seen="nobody", ordered=True),
            market=pt.zone(source="deck", size=5),
            built=pt.zone(each=True),
        )
        zones.top_up(chance)
        board = pt.Board(
            seats, self.content["spaces"], tokens=["worker"], supply={"worker": self.params.workers}
        )
        dice = pt.Dice("[wood,stone,grain,wool,blank,blank]", 3, rerolls=2)
        stock = pt.Stock(seats, GOODS, start="1 wood, 1 grain")
        return State(zones, pt.Turns(seats, laps=False), stock, board, dice, [0] * seats)

    def player(self, state: State) -> int:
        return state.turns.decider

    def moves(self, state: State) -> list[pt.Move]:
        turns, seat = state.turns, state.turns.decider
        if turns.asked == "build":
            return self.builds(state, seat)
        if turns.asked == "feast":
            return turns.payment("feast", state.stock, FEAST)
        if turns.asked == "barter":
            return [*turns.offers(state.stock), pt.Move("leave")]
        if turns.asked == "trade":
            return turns.offers(state.stock)
        if turns.asked == "forage":
            rerolls = turns.some_of("reroll", state.dice.faces, 1, 3) if state.dice.rerolls else []
            return [*rerolls, pt.Move("collect")]
        spaces = [row["id"] for row in self.content["spaces"] if self.can_visit(state, seat, row)]
        return [*pt.Move.each("visit", spaces), pt.Move("pass")]

    def can_visit(self, state: State, seat: int, space: Any) -> bool:
        """A worker needs room, and must be able to do what the space asks."""
        if not state.board.left("worker", seat) or state.board.count(space["id"]) >= space["room"]:
            return False
        if space["effect"] == "build":
            return bool(self.builds(state, seat))
        return space["effect"] != "feast" or state.stock.can_pay(seat, FEAST)

    def builds(self, state: State, seat: int) -> list[pt.Move]:
        """The steps towards paying for each building in the market."""
        moves = []
        for id in state.zones["market"]:
            less = self.abilities.modifier(state, seat, "cheaper", about=id)
            row = self.content["buildings"].by_id[id]
            moves += state.turns.payment(pt.Move("build", id), state.stock, row, less=less)
        return moves

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        turns, stock = state.turns, state.stock
        for seat, step in self.abilities.resolve(state, move, chance, log):
            if step.kind == "visit":
                space = self.content["spaces"].by_id[step.args[0]]
                state.board.add(space["id"], "worker", seat=seat)
                effects.run(space["effect"], state, seat, self, chance)
                self.abilities.trigger(state, "visit", about=space["id"])
                turns.later(seat, "finish")
            elif step.kind == "build":
                building, *tokens = step.args
                stock.pay(seat, tokens)
                self.abilities.trigger(state, "build", about=building)
                state.zones.move(building, "market", "built", seat=seat)
                state.zones.top_up(chance)
                self.abilities.play(state, seat, building)
            elif step.kind == "feast":
                stock.pay(seat, list(step.args))
                state.fame[seat] += 2
            elif step.kind in ("offer", "accept", "refuse"):
                turns.trade(stock, seat, step)
            elif step.kind == "reroll":
                state.dice.reroll(step.args, chance)
                turns.ask(seat, "forage")
            elif step.kind == "collect":
                stock.gain(seat, [face for face in state.dice.faces if face != "blank"])
            elif step.kind == "finish":
                turns.end_turn()
            elif step.kind == "pass":
                turns.pass_turn(for_the_round=True)
                if turns.all_passed:
                    state.board.clear("worker")
                    turns.new_round(first=state.next_first)

    def scores(self, state: State) -> list[int]:
        rows = self.content["buildings"].by_id
        return [
            state.fame[seat]
            + sum(rows[id]["points"] for id in state.zones["built", seat])
            + self.abilities.score(state, seat)
            for seat in range(self.params.players)
        ]

    def result(self, state: State) -> pt.Result | None:
        is_over = state.turns.round > self.params.rounds
        return pt.highest_wins(self.scores(state)) if is_over else None

    def bots(self) -> dict[str, Any]:
        return {"scripted": scripted}


def scripted(rules: Homestead, state: State, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
    """Build whenever possible, and otherwise gather the scarcest good. Never trade."""
    turns, seat = state.turns, state.turns.decider
    if turns.asked:
        return moves[-1]
    sources = {"wood": "Forest", "stone": "Quarry", "grain": "Field", "wool": "Pasture"}
    scarce = sorted(sources, key=lambda good: state.stock.count(seat, good))
    feasts = ["Inn"] if turns.round == rules.params.rounds else []
    for space in ["Yard", *feasts, "Moor", *(sources[good] for good in scarce), "Town Hall"]:
        if pt.Move("visit", space) in moves:
            return pt.Move("visit", space)
    return moves[-1]
