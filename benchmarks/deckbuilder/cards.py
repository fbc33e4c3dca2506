"""The cards."""

from typing import NamedTuple


class Card(NamedTuple):
    cost: int
    pile: int
    coins: int = 0
    points: int = 0
    is_action: bool = False
    cards: int = 0
    actions: int = 0
    buys: int = 0


CARDS = {
    "Copper": Card(0, 46, coins=1),
    "Silver": Card(3, 40, coins=2),
    "Gold": Card(6, 30, coins=3),
    "Estate": Card(2, 8, points=1),
    "Duchy": Card(5, 8, points=3),
    "Province": Card(8, 8, points=6),
    "Curse": Card(0, 10, points=-1),
    "Chapel": Card(2, 10, is_action=True),
    "Moat": Card(2, 10, is_action=True, cards=2),
    "Village": Card(3, 10, is_action=True, cards=1, actions=2),
    "Smithy": Card(4, 10, is_action=True, cards=3),
    "Militia": Card(4, 10, is_action=True, coins=2),
    "Market": Card(5, 10, is_action=True, cards=1, actions=1, buys=1, coins=1),
    "Witch": Card(5, 10, is_action=True, cards=2),
}
COSTS = {id: card.cost for id, card in CARDS.items()}
POINTS = {id: card.points for id, card in CARDS.items() if card.points}
ACTIONS = {id for id, card in CARDS.items() if card.is_action}
TREASURES = {id: card.coins for id, card in CARDS.items() if card.coins and not card.is_action}
START = ["Copper"] * 7 + ["Estate"] * 3


def points(owned: dict[str, int]) -> int:
    total = 0
    for id, worth in POINTS.items():
        total += worth * owned.get(id, 0)
    return total
