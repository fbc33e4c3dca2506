"""Big Money, Smithy and Two Witches."""

from functools import cache
from typing import Any

import playtest as pt

ORDERS = {
    "money": ["Province", "Duchy", "Estate", "Gold", "late Duchy", "Silver"],
    "smithy": ["Province", "Duchy", "Estate", "Gold", "late Duchy", "Smithy", "Silver"],
    "witches": ["Province", "Duchy", "Estate", "Witch", "Gold", "late Duchy", "Silver"],
}
PROVINCES_LEFT = {"Duchy": 4, "Estate": 2, "late Duchy": 5}
MOST = {"Smithy": 1, "Witch": 2}


@cache
def wanted(style: str, provinces: int, alone: bool) -> list[str]:
    """The cards to buy, best first. Alone, a strategy buys no Duchy and no Estate."""
    return [
        entry.removeprefix("late ")
        for entry in ORDERS[style]
        if entry not in PROVINCES_LEFT or (provinces <= PROVINCES_LEFT[entry] and not alone)
    ]


class Strategy(pt.Bot):
    class Options(pt.Params):
        style: str = pt.param("money", choices=ORDERS)

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        if moves[0].kind != "buy":
            return moves[0]
        offered = {move.args[0]: move for move in moves[:-1]}  # the last is to pass
        provinces, seat = rules.provinces(observation), rules.player(observation)
        for card in wanted(self.options.style, provinces, rules.params.players == 1):
            if card in offered and (
                card not in MOST or rules.copies(observation, seat, card) < MOST[card]
            ):
                return offered[card]
        return moves[-1]
