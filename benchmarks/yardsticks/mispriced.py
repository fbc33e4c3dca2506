"""Games with a table in which one row is far too good, or looks worse than it is."""

from dataclasses import dataclass
from typing import Any

from deckbuilder.cards import CARDS, TREASURES, Card
from deckbuilder.on_zones import OnZones, State

import playtest as pt

BARGAIN = Card(3, 10, is_action=True, cards=1, actions=1, coins=2)


def costs_of(cards: dict[str, Card]) -> Any:
    rows = [{"id": id, "cost": card.cost} for id, card in cards.items()]
    return {"cards": pt.table(rows, {"id": str, "cost": int})}


class Tabled(OnZones):
    """The deck-builder. Its table has the costs alone: what a card does is in the code."""

    Content = costs_of(CARDS)

    def moves(self, state: State) -> list[pt.Move]:
        if state.turns.asked:
            return super().moves(state)
        hand, cards = state.zones.counts(("hand", state.turns.decider)), self.content["cards"].by_id
        coins = state.coins + sum(TREASURES.get(id, 0) * copies for id, copies in hand.items())
        plays = [id for id in hand if state.actions and self.CARDS[id].is_action]
        supply = state.zones.counts("supply").items()
        buys = [id for id, left in supply if left and cards[id]["cost"] <= coins]
        moves = [*(pt.Move("play", id) for id in plays), *(pt.Move("buy", id) for id in buys)]
        return [*moves, pt.Move("pass")]

    def cost(self, id: str) -> int:
        return int(self.content["cards"].by_id[id]["cost"])


class WithBargain(Tabled):
    """A Bargain costs 3, draws a card, replaces its action and gives two coins."""

    CARDS = {**CARDS, "Bargain": BARGAIN}
    Content = costs_of(CARDS)


WARES = {"Pin": 1, "Cup": 2, "Jug": 3, "Rug": 4, "Cart": 5}


@dataclass
class Bourse:
    owned: list[list[str]]
    coins: list[int]
    turn: int = 0


class Wares(pt.Rules[Bourse]):
    """On each of your six turns, take a die of coins, and buy one ware or save. Each ware gives a
    point a coin, but for the Crown: 60 points for 6 coins."""

    Content = {
        "cards": pt.table(
            [
                *({"id": id, "cost": n, "points": n} for id, n in WARES.items()),
                {"id": "Crown", "cost": 6, "points": 60},
            ],
            {"id": str, "cost": int, "points": int},
        )
    }

    def setup(self, chance: pt.Chance) -> Bourse:
        return Bourse([[], []], [chance.roll("d4"), 0])

    def player(self, state: Bourse) -> int:
        return state.turn % 2

    def moves(self, state: Bourse) -> list[pt.Move]:
        coins = state.coins[self.player(state)]
        wares = [row["id"] for row in self.content["cards"] if row["cost"] <= coins]
        return [*(pt.Move("buy", id) for id in wares), pt.Move("save")]

    def apply(self, state: Bourse, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat = self.player(state)
        if move.kind == "buy":
            state.owned[seat].append(move.args[0])
            state.coins[seat] -= self.content["cards"].by_id[move.args[0]]["cost"]
        state.turn += 1
        state.coins[self.player(state)] += chance.roll("d4")

    def scores(self, state: Bourse) -> list[int]:
        cards = self.content["cards"].by_id
        return [sum(cards[id]["points"] for id in owned) for owned in state.owned]

    def result(self, state: Bourse) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state.turn == 12 else None
