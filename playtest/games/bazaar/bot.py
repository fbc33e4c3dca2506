"""A bot for Bazaar. Without it the kit's own `greedy` would play, which looks one move ahead."""

from typing import Any

import playtest as pt


class Trader(pt.Bot):
    """Buys what it can expect to play in the time left, and rerolls toward its best card."""

    class Options(pt.Params):
        thrift: float = pt.param(1.0, range=(0.1, 5), help="How dearly it holds a coin")

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        state, params = observation, rules.params
        hand = state.deck.hands[state.to_play]
        turns = max(1, params.rounds - state.round + 1)  # `rounds` may be cut in mid-match
        coin = self.options.thrift * (1 / params.coins_per_fame + 0.05 * min(6, turns - 1))
        mean = float(params.die.mean)
        usual = mean * (params.dice + 0.3 * min(params.rerolls, params.dice))  # with rerolls

        def worth(id: str) -> float:
            """Any effect is taken to be worth a little fame, more while there is time to use it."""
            return rules.cards[id]["fame"] + bool(rules.cards[id]["effect"]) * (1.5 + 0.1 * turns)

        def prospect(id: str) -> float:
            gap = (usual - rules.cards[id]["needs"]) / max(1.0, abs(mean))
            return worth(id) * max(0.0, min(1.0, 0.65 + 0.5 * gap))

        def gain(id: str) -> float:
            """What the card adds, given that only one a turn can be played."""
            plays = turns - (state.step == "trade" and "play" in state.done)
            held = sorted(map(prospect, hand), reverse=True)
            return sum(sorted([*held, prospect(id)], reverse=True)[:plays]) - sum(held[:plays])

        if state.step == "bid":
            limit = gain(state.lot) / coin if state.lot else 0
            return moves[min(len(moves) - 1, int(limit * (0.25 + 0.35 * luck.random())))]
        if state.step == "roll":
            lowest, total = min(state.dice), sum(state.dice)
            short = any(total < rules.cards[id]["needs"] for id in hand)
            again = len(moves) > 1 and lowest < mean and (short or lowest < params.pays_on)
            return moves[1 + state.dice.index(lowest)] if again else moves[0]

        def value(move: pt.Move) -> float:
            if move.kind == "buy":  # first, since the card may be the one to play
                profit = gain(move.args[0]) - coin * rules.cards[move.args[0]]["cost"]
                return 1000 + profit if profit > 0 else -1
            return worth(move.args[0]) if move.kind == "play" else 0

        return max(moves, key=value)
