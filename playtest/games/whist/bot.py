"""A bot for Whist that plays by the old rules of thumb."""

from functools import partial
from typing import Any

import playtest as pt


class Partner(pt.Bot):
    """Leads its winners, or low from a long suit. Wins cheaply, and not over its partner."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        rows, zones, trick = rules.cards, observation.zones, observation.zones["trick"]
        cards = [move.args[0] for move in moves]
        cards.sort(key=lambda card: (rows[card]["suit"] == observation.trumps, rows[card]["rank"]))
        gone = {*zones["discards"], *zones["last_trick"], *trick, *cards}

        def is_master(card: str) -> bool:
            return all(
                id in gone or rows[id]["rank"] < rows[card]["rank"]
                for id in rules.of_suit(rows, card)
            )

        if not trick:
            from_longest = max(cards, key=lambda card: len(rules.of_suit(cards, card)))
            return pt.Move("play", next(filter(is_master, cards), from_longest))
        strength = partial(rules.strength, observation)
        best = max(trick, key=strength)
        winners = [card for card in cards if strength(card) > strength(best)]
        is_safe = trick[-2:-1] == (best,) and (len(trick) == 3 or is_master(best))
        if is_safe or not winners:
            return pt.Move("play", cards[0])
        if len(trick) == 3 or not rules.of_suit(winners, trick[0]):
            return pt.Move("play", winners[0])
        otherwise = winners[-1] if len(trick) == 2 else cards[0]  # third hand high, second low
        return pt.Move("play", next(filter(is_master, winners), otherwise))
