"""Games with faults put in on purpose, and one whose table can be of any length."""

from dataclasses import dataclass
from typing import Any

import playtest as pt
from playtest.games.foundry.rules import FACTIONS, Foundry, State

TOOL = {"kind": "tool", "count": 8, "coins": 0, "points": 0}
PLANTED = {
    "Dynamo": {**TOOL, "cost": 3, "effect": "draw 2; actions 1; coins 2"},
    "Ornament": {**TOOL, "cost": 4, "effect": ""},
    "Pyrite": {**TOOL, "kind": "metal", "cost": 4, "coins": 3, "points": -8, "effect": ""},
}


def with_cards(more: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    rows = pt.load("foundry").rules.content["cards"]
    return [*rows, *({"id": id, **cells} for id, cells in more.items())]


def _faction(seat: int) -> Any:
    return pt.param(FACTIONS[seat], choices=(*FACTIONS, "Barons"), live=False)


class Planted(Foundry):
    """Barons start with 20 fame."""

    class Params(Foundry.Params):
        faction_0: str = _faction(0)
        faction_1: str = _faction(1)

    def setup(self, chance: pt.Chance) -> State:
        state = super().setup(chance)
        for seat, name in enumerate(state.faction):
            if name == "Barons":
                state.fame[seat] += 20
        return state


def stalls(rows: int) -> list[dict[str, Any]]:
    return [
        {"id": f"Ware {n}", "cost": 1 + n % 5, "points": 1 + n % 5 + (n // 5) % 2}
        for n in range(rows)
    ]


@dataclass
class Market:
    shown: list[str]
    owned: list[list[str]]
    coins: list[int]
    scores: list[int]
    turn: int = 0


class Stalls(pt.Rules[Market]):
    """On each of your eight turns, take a die of coins and buy one of five wares, or none."""

    Content = {"cards": pt.table(stalls(25), {"id": str, "cost": int, "points": int})}

    class Params(pt.Params):
        players: int = pt.param(2, range=(2, 4), live=False)

    def _stock(self, state: Market, chance: pt.Chance) -> Market:
        ids = list(self.content["cards"].by_id)
        state.shown = [chance.pick(ids) for _ in range(5)]
        state.coins[self.player(state)] += chance.roll("d4")
        return state

    def setup(self, chance: pt.Chance) -> Market:
        seats = self.params.players
        return self._stock(Market([], [[] for _ in range(seats)], [0] * seats, [0] * seats), chance)

    def player(self, state: Market) -> int:
        return state.turn % len(state.coins)

    def moves(self, state: Market) -> list[pt.Move]:
        cards, coins = self.content["cards"].by_id, state.coins[self.player(state)]
        wares = [id for id in dict.fromkeys(state.shown) if cards[id]["cost"] <= coins]
        return [*(pt.Move("buy", id) for id in wares), pt.Move("pass")]

    def apply(self, state: Market, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        if move.kind == "buy":
            seat, card = self.player(state), self.content["cards"].by_id[move.args[0]]
            state.owned[seat].append(card["id"])
            state.coins[seat] -= card["cost"]
            state.scores[seat] += card["points"]
        state.turn += 1
        self._stock(state, chance)

    def scores(self, state: Market) -> list[int]:
        return list(state.scores)

    def result(self, state: Market) -> pt.Result:
        return pt.highest_wins(state.scores) if state.turn >= 8 * len(state.coins) else None
