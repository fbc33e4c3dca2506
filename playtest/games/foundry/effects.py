"""What the cards do. A card's `effect` cell names functions here, and gives their numbers.

An effect that asks a seat for a choice holds up the effects after it until that seat has answered.
"""

from typing import Any

import playtest as pt

effects = pt.Effects("rules", "state", "seat", "chance", "log")


@effects.register
def coins(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Coins +{n}."""
    state.coins += int(n)


@effects.register
def actions(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Actions +{n}."""
    state.actions += int(n)


@effects.register
def buys(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Buys +{n}."""
    state.buys += int(n)


@effects.register
def fame(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Points +{n}."""
    state.fame[seat] += int(n)


@effects.register
def draw(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Draw {n}."""
    state.zones.draw("deck", "hand", chance, max(0, int(n)), seat=seat)


@effects.register
def discard(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Discard {n}."""
    state.turns.ask(seat, "discard", times=min(int(n), state.zones.count("hand", seat=seat)))


@effects.register
def melt(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Melt up to {n}."""
    state.turns.ask(seat, "melt", times=min(int(n), state.zones.count("hand", seat=seat)))


@effects.register
def cast(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, cost: int) -> None:
    """Gain a card of cost {cost} or less."""
    state.turns.ask(seat, "gain", int(cost))


@effects.register
def recast(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, more: int) -> None:
    """Melt 1 to gain one of cost +{more}."""
    state.turns.ask(seat, "recast", int(more))


@effects.register
def survey(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Turn up {n}, keep one."""
    if state.zones.draw("deck", "survey", chance, max(0, int(n)), seat=seat):
        state.turns.ask(seat, "keep")


@effects.register
def prospect(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log) -> None:
    """Roll the ore dice for coins."""
    state.coins += chance.roll(rules.params.ore_dice)


@effects.register
def tooling(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log) -> None:
    """A coin per tool in play."""
    state.coins += state.zones.count("play", seat=seat)


@effects.register
def strike(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """Attack: rivals keep {n} cards."""
    attack(state, "discard down", max(0, int(n)))


@effects.register
def smoke(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log) -> None:
    """Attack: rivals gain waste."""
    attack(state, "take waste")


@effects.register
def shield(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log) -> None:
    """Reveal it to stop an attack."""


@effects.register
def hoard(rules: Any, state: Any, seat: int, chance: pt.Chance, log: pt.Log, n: int) -> None:
    """A point per {n} cards you own."""


def attack(state: Any, blow: str, *numbers: int) -> None:
    """Every rival is asked, shield or no shield: to ask only those with one would give it away."""
    for rival in state.turns.rivals:
        state.turns.ask(rival, "reveal", blow)
        state.turns.later(rival, blow, *numbers)
