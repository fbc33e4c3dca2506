"""A bot for Caravan that plays as a sensible beginner would."""

from typing import Any

import playtest as pt


class Merchant(pt.Bot):
    """Saves up for the card that gives most for what it lacks, and buys the best that it can."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        seat, asked = rules.player(observation), observation.turns.question
        if asked and asked.kind == "bid":
            most = 4
            bids = [move for move in moves[:-1] if move.args[0] <= most]
            return bids[0] if bids else moves[-1]
        buys = [move for move in moves if move.kind == "buy"]
        if buys:
            best = max(buys, key=lambda move: self.worth(rules, observation, seat, move.args[0]))
            if not self.would_rather_save(rules, observation, seat, best.args[0]):
                return best
            moves = [move for move in moves if move not in buys]
        wanted = self.wanted(rules, observation, seat)
        sign = -1 if asked and asked.kind == "pay" else 1
        return max(moves, key=lambda move: sign * sum(wanted.get(good, 0) for good in move.args))

    def would_rather_save(self, rules: Any, state: Any, seat: int, id: str) -> bool:
        """For a far better card that one more turn's goods would pay for."""
        stock, enough = state.stock, 3 * self.worth(rules, state, seat, id)
        if stock.count(seat) + 3 > rules.params.limit:
            return False
        return any(
            self.worth(rules, state, seat, other) > enough
            and stock.short(seat, rules.cards[other], less) <= 2
            for other, less in rules.on_sale(state, seat).items()
        )

    def worth(self, rules: Any, state: Any, seat: int, id: str) -> float:
        """A discount counts for much at first, and for less as the stall fills."""
        card, early = rules.cards[id], max(0, 1 - state.zones.count("stall", seat=seat) / 14)
        return card["points"] + early * (1.2 + 0.5 * bool(card["effect"]))

    def wanted(self, rules: Any, state: Any, seat: int) -> dict[str, float]:
        """Each good, by the cards that lack it. One that is nearly paid for counts most."""
        held, wanted = state.stock[seat], {"gold": 100.0}
        for id, less in rules.on_sale(state, seat).items():
            short = state.stock.short(seat, rules.cards[id], less)
            for good, price in state.stock.price(seat, rules.cards[id]).items():
                if price > held[good]:
                    wanted[good] = (
                        wanted.get(good, 0) + self.worth(rules, state, seat, id) / 2**short
                    )
        return wanted
