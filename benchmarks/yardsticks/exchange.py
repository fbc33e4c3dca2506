"""A market whose true rates are known."""

from dataclasses import dataclass
from random import Random
from typing import Any

import playtest as pt

COIN, STAR, LOOT = 0.5, 1.5, 2.5  # in points. Each of `loot` is a d4.
RATES = {"points": 1 / COIN, "stars": STAR / COIN, "loot": LOOT / COIN}
COLUMNS = {"id": str, "cost": range(60), "points": range(40), "stars": range(9), "effect": str}


def wares(rows: int = 24, seed: int = 0, off: int = 0) -> list[dict[str, Any]]:
    """Each is priced fairly, or by lot up to `off` from that."""
    random, made = Random(seed), []
    for number in range(rows):
        points, stars, loot = random.randint(1, 3), random.randint(0, 2), random.random() < 0.3
        fair = points * RATES["points"] + stars * RATES["stars"] + loot * RATES["loot"]
        cells = {"points": points, "stars": stars, "effect": "loot 1" * loot}
        cost = max(1, round(fair) + random.randint(-off, off))
        made.append({"id": f"Ware {number}", "cost": cost, **cells})
    return made


@dataclass
class Stall:
    shown: list[str]
    coins: list[int]
    points: list[float]
    turn: int = 0


class Exchange(pt.Rules[Stall]):
    """On each of your six turns, buy one of four wares, or none. A coin that is left is half a
    point, and a star a point and a half. Loot is a d4 of points. A gust at the end adds a d6.

    With `keeps` false you get a d20 of coins each turn, and lose what you do not spend.
    """

    Content = {"cards": pt.table(wares(), COLUMNS, optional={"effect": ""})}

    class Params(pt.Params):
        keeps: bool = pt.param(True, live=False)

    def setup(self, chance: pt.Chance) -> Stall:
        return self.restock(Stall([], [120, 120], [0, 0]), chance)

    def restock(self, state: Stall, chance: pt.Chance) -> Stall:
        ids = list(self.content["cards"].by_id)
        state.shown = [chance.pick(ids) for _ in range(4)]
        if not self.params.keeps:
            state.coins[self.player(state)] = chance.roll("d20")
        return state

    def player(self, state: Stall) -> int:
        return state.turn % 2

    def moves(self, state: Stall) -> list[pt.Move]:
        cards, coins = self.content["cards"].by_id, state.coins[self.player(state)]
        ids = [id for id in dict.fromkeys(state.shown) if cards[id]["cost"] <= coins]
        return [*(pt.Move("buy", id) for id in ids), pt.Move("pass")]

    def gives(self, state: Stall, card: dict[str, Any], chance: pt.Chance) -> float:
        loot = chance.roll("d4") if card["effect"] else 0
        return card["points"] + STAR * card["stars"] + loot

    def apply(self, state: Stall, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat = self.player(state)
        for id in move.args:
            card = self.content["cards"].by_id[id]
            state.coins[seat] -= card["cost"]
            state.points[seat] += self.gives(state, card, chance)
        state.turn += 1
        if (
            state.turn > 10
        ):  # which die counts depends on the play, so forks do not share their luck
            gusts = [chance.roll("d6") for _ in range(7)]
            state.points[seat] += gusts[int(2 * state.points[seat] + 3 * state.coins[seat]) % 7]
        self.restock(state, chance)

    def scores(self, state: Stall) -> list[float]:
        coin = COIN * self.params.keeps
        return [own + coin * coins for own, coins in zip(state.points, state.coins, strict=True)]

    def result(self, state: Stall) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state.turn == 12 else None
