"""What the cards do. A card's `effect` cell names a function here, and gives its numbers."""

from typing import Any

import playtest as pt

effects = pt.Effects("rules", "state", "card", "chance", "log")


@effects.register
def coins(rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, amount: int) -> None:
    """Coins: +{amount}."""
    state.coins[state.to_play] = max(0, state.coins[state.to_play] + int(amount))


@effects.register
def draw(rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, count: int) -> None:
    """Draw {count}."""
    for id in state.deck.deal(state.to_play, chance, min(int(count), 20)):
        rules.note(id, "seen", state, log)
        log.say("The card is {name}.", name=rules.name_of(id), audience=[state.to_play])


@effects.register
def toll(rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, amount: int) -> None:
    """Each rival pays you {amount}."""
    for seat, purse in enumerate(state.coins):
        paid = max(0, min(purse, int(amount))) * (seat != state.to_play)
        state.coins[seat] -= paid
        state.coins[state.to_play] += paid


@effects.register
def collection(
    rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, fame: int
) -> None:
    """+{fame} fame for each other card of these goods on your stall."""
    alike = sum(rules.cards[id]["goods"] == card["goods"] for id in state.stalls[state.to_play])
    rules.gain(state, state.to_play, int(fame) * (alike - 1), "effects", log)


@effects.register
def variety(rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, fame: int) -> None:
    """+{fame} fame for each kind of goods on your stall."""
    kinds = {rules.cards[id]["goods"] for id in state.stalls[state.to_play]}
    rules.gain(state, state.to_play, int(fame) * len(kinds), "effects", log)


@effects.register
def wager(
    rules: Any, state: Any, card: Any, chance: pt.Chance, log: pt.Log, needs: int, fame: int
) -> None:
    """Roll a die: on {needs} or more, +{fame} fame."""
    rolled = chance.roll(rules.params.die)
    log.say("The die shows {rolled}.", rolled=rolled)
    rules.gain(state, state.to_play, int(fame) * (rolled >= needs), "effects", log)
