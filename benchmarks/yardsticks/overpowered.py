"""Ten sheets, each with one card that was drawn by lot and made far too good."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from deckbuilder.cards import CARDS

import playtest as pt

from .mispriced import Tabled, costs_of

GOODS = ("salt", "silk", "tea", "spice", "indigo")
Row = dict[str, Any]


class Planting(NamedTuple):
    game: str
    fault: str
    suits: Callable[[Row], object]
    cells: Callable[[Row], Row]

    def planted(self, lot: int) -> tuple[pt.Game, str]:
        if self.game == "deck-builder":
            rows = [{"id": id, **card._asdict()} for id, card in CARDS.items()]
        else:
            rows = list(pt.load(self.game).rules.content["cards"])
        row = Random(lot).choice(list(filter(self.suits, rows)))
        id, cells = row["id"], self.cells(row)
        if self.game != "deck-builder":
            return pt.load(self.game, **{f"cards.{id}.{c}": v for c, v in cells.items()}), id
        cards = {**CARDS, id: CARDS[id]._replace(**cells)}

        class DeckBuilder(Tabled):
            CARDS, Content = cards, costs_of(cards)

        return pt.load(DeckBuilder), id


def _in(deck: str) -> Callable[[Row], bool]:
    return lambda row: row["deck"] == deck


def _is_a_tool(row: Row) -> bool:
    return row["kind"] == "tool"


def _is_an_action(row: Row) -> bool:
    return bool(row["is_action"]) and row["id"] != "Chapel"


PLANTINGS = [
    Planting("caravan", "too cheap", _in("city"), lambda r: {g: r[g] // 3 for g in GOODS}),
    Planting("caravan", "too rich", _in("village"), lambda r: {"points": r["points"] + 4}),
    Planting("caravan", "an engine", _in("village"), lambda _: {"effect": "always: cheaper 2"}),
    Planting("caravan", "dear, of many points", _in("city"), lambda r: {"points": r["points"] + 9}),
    Planting("foundry", "too cheap", lambda r: r["points"] > 2, lambda r: {"cost": r["cost"] // 3}),
    Planting(
        "foundry", "an engine", _is_a_tool, lambda _: {"effect": "draw 3; actions 1; coins 2"}
    ),
    Planting("foundry", "dear, of many points", _is_a_tool, lambda _: {"cost": 7, "points": 14}),
    Planting(
        "deck-builder", "too cheap", lambda r: r["id"] in ("Gold", "Market"), lambda _: {"cost": 2}
    ),
    Planting("deck-builder", "too rich", _is_an_action, lambda r: {"coins": r["coins"] + 5}),
    Planting("deck-builder", "an engine", _is_an_action, lambda _: {"cards": 3, "actions": 2}),
]
