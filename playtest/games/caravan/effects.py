"""The goods, and what the cards do. A card's `effect` cell names functions here."""

from typing import Any

import playtest as pt

GOODS = ("salt", "silk", "tea", "spice", "indigo")
COLOURS = ("white", "purple", "green", "red", "blue")
RESOURCES = pt.Resources({**dict(zip(GOODS, COLOURS, strict=True)), "gold": "gold"}, wild="gold")
EVENTS = {"buy": "When you buy {what}", "auction": "When you win an auction"}

effects = pt.Effects("rules", "state", "seat", events=EVENTS, resources=RESOURCES)


@effects.register
def gain(rules: Any, state: Any, seat: int, goods: pt.Amount) -> None:
    """Gain {goods}."""
    state.stock.gain(seat, goods)


@effects.register
def choose(rules: Any, state: Any, seat: int, n: int) -> None:
    """Take {n} of any good."""
    state.turns.ask(seat, "gain", n)


@effects.register
def cheaper(rules: Any, state: Any, seat: int, n: int) -> int:
    """Cards cost {n} less."""
    return n


@effects.register
def per_card(rules: Any, state: Any, seat: int, good: str, n: int) -> int:
    """Score {n} for each {good} card."""
    return n * sum(rules.cards[id]["kind"] == good for id in state.zones["stall", seat])


@effects.register
def per_set(rules: Any, state: Any, seat: int, n: int) -> int:
    """Score {n} for each set of five goods."""
    return min(per_card(rules, state, seat, good, n) for good in GOODS)
