"""A bot for Whist that plays by the old rules of thumb."""

from typing import Any

import playtest as pt


class Partner(pt.Bot):
    """Leads its winners, or low from a long suit. Wins as cheaply as it can, but not over its partner."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        rows, trick = rules.content["cards"].by_id, observation.zones["trick"]
        cards = [move.args[0] for move in moves]
        cards.sort(key=lambda card: (rules.suit(card) == observation.trumps, rows[card]["rank"]))
        gone = {*observation.zones["discards"], *trick, *cards}

        def is_master(card: str) -> bool:
            higher = [
                id
                for id in rows
                if rules.suit(id) == rules.suit(card) and rows[id]["rank"] > rows[card]["rank"]
            ]
            return gone.issuperset(higher)

        if not trick:
            suits = [rules.suit(card) for card in cards]
            from_longest = max(cards, key=lambda card: suits.count(rules.suit(card)))
            return pt.Move("play", next(filter(is_master, cards), from_longest))
        best = max(trick, key=lambda card: rules.strength(observation, card))
        winners = [
            card
            for card in cards
            if rules.strength(observation, card) > rules.strength(observation, best)
        ]
        is_safe = trick[-2:-1] == (best,) and (len(trick) == 3 or is_master(best))
        if is_safe or not winners:
            return pt.Move("play", cards[0])
        if len(trick) == 3 or rules.suit(winners[0]) != rules.suit(trick[0]):
            return pt.Move("play", winners[0])
        return pt.Move(
            "play", next(filter(is_master, winners), winners[-1] if len(trick) == 2 else cards[0])
        )
