"""A bot for Foundry that buys by a list, which makes a strategy one line of text."""

import re
from functools import lru_cache
from typing import Any

import playtest as pt

ENDING = "Tower > Bridge@4 > Railing@2"
STYLES = {
    "bellows": f"{ENDING} > Steel > Bellows*2 > Bridge@5 > Iron",
    "metals": f"{ENDING} > Steel > Bridge@5 > Iron",
    "smoke": f"{ENDING} > Chimney*2 > Steel > Bridge@5 > Iron",
    "furnace": f"{ENDING} > Steel > Conveyor*3 > Furnace*1 > Bridge@5 > Iron",
    "patents": f"{ENDING} > Steel > Conveyor*2 > Patent*2 > Bridge@5 > Iron",
}
ENTRY = re.compile(r"(.+?)(?:\*(\d{1,4}))?(?:@(\d{1,4}))?")


@lru_cache(maxsize=256)
def read_order(order: str) -> list[tuple[str, int, int]]:
    """Each card, with the most copies to own and the most Towers that may be left."""
    entries = [ENTRY.fullmatch(entry.strip()) for entry in order.split(">")]
    return [
        (each[1].strip(), int(each[2] or 9999), int(each[3] or 9999)) for each in entries if each
    ]


class ShoppingList(pt.Bot):
    """Buys the first card of its order that it can, and plays its tools by rules of thumb.

    In `Tower > Bridge@4 > Furnace*2 > Iron`, it buys a Bridge only with 4 Towers or fewer left, and
    a Furnace only until it owns 2.
    """

    class Options(pt.Params):
        style: str = pt.param("bellows", choices=STYLES, help="A ready order")
        order: str = pt.param("", help="An order of your own, such as Tower > Furnace*2 > Iron")

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        seat, kind, cards = rules.player(observation), moves[0].kind, rules.cards
        offered = {move.args[0]: move for move in moves if move.args}

        def use_in_hand(id: str) -> float:
            return cards[id]["coins"] or (
                cards[id]["cost"] / 2 if cards[id]["kind"] == "tool" else 0
            )

        if kind in ("buy", "gain"):
            wanted = self.wanted(rules, observation, seat)
        elif kind == "play":  # first those that leave an action
            wanted = sorted(
                offered, key=lambda id: ("actions" not in cards[id]["effect"], -cards[id]["cost"])
            )
        elif kind in ("melt", "recast"):
            wanted = self.unwanted(rules, observation, seat)
        else:
            wanted = sorted(offered, key=use_in_hand, reverse=kind == "keep")
        return next((offered[id] for id in wanted if id in offered), moves[-1])

    def wanted(self, rules: Any, observation: Any, seat: int) -> list[str]:
        order = read_order(self.options.order or STYLES[self.options.style])
        for id, _, _ in order if self.options.order else ():
            if id not in rules.cards:
                raise pt.ParameterError(f'The buying order names "{id}", which is not a card.')
        owned, towers = observation.zones.owned(seat), observation.zones.count("supply", "Tower")
        return [id for id, most, left in order if owned.get(id, 0) < most and towers <= left]

    def unwanted(self, rules: Any, observation: Any, seat: int) -> list[str]:
        """Waste always; Railings early on; Scrap once there is enough better metal."""
        owned = observation.zones.owned(seat)
        coins = sum(rules.cards[id]["coins"] * copies for id, copies in owned.items())
        early = observation.zones.count("supply", "Tower") > 5
        waste = [id for id in owned if rules.cards[id]["kind"] == "waste"]
        return waste + (["Railing"] if early else []) + (["Scrap"] if early and coins > 13 else [])
