"""Perfect tic-tac-toe, and a card counter for Envoy."""

from functools import cache
from typing import Any

import playtest as pt

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@cache
def worth(marks: tuple[int | None, ...], seat: int, square: int) -> int:
    """1, 0 or -1, for the seat that marks this square, with perfect play from there on."""
    after = (*marks[:square], seat, *marks[square + 1 :])
    if any(after[a] == after[b] == after[c] == seat for a, b, c in LINES):
        return 1
    free = [at for at, mark in enumerate(after) if mark is None]
    return -max((worth(after, 1 - seat, at) for at in free), default=0)


class Perfect(pt.Bot):
    """Any of the best moves, by lot, so that it tries every line."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        marks, seat = tuple(observation.marks), observation.to_play
        values = [worth(marks, seat, move.args[0] - 1) for move in moves]
        return luck.pick(
            [m for m, value in zip(moves, values, strict=True) if value == max(values)]
        )


class CardCounter(pt.Bot):
    """Remembers what it has been shown, and works out the odds of each rival's card from the rest.

    It plays the card that is likeliest to put a rival out, and otherwise keeps the higher one.
    """

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        zones, turns, cards = observation.zones, observation.turns, rules.cards
        hand, targets = list(zones["hand", turns.decider]), rules.targets(observation)

        def odds(rival: int) -> dict[str, float]:
            held = [id for id in zones["hand", rival] if id != "?"] or zones.unseen(("hand", rival))
            return {id: held.count(id) / len(held) for id in held}

        def gain(power: str, rival: int, kept: str) -> float:
            theirs, mine = odds(rival), cards[kept]["rank"]
            ranks = [(cards[id]["rank"], chance) for id, chance in theirs.items()]
            if power == "accuse":
                named = [p for id, p in theirs.items() if cards[id]["power"] != "accuse"]
                return max(named, default=0.0)
            if power == "duel":
                return sum(p * ((rank < mine) - 2 * (rank > mine)) for rank, p in ranks)
            if power == "swap":
                return sum(p * (rank - mine) for rank, p in ranks) / 12 - 0.2
            if power == "censor":
                return sum(p * (rank - 3) for rank, p in ranks) / 12
            return 0.15 * (len(theirs) > 1) * (1 + (cards[kept]["power"] in ("accuse", "duel")))

        def value(move: pt.Move) -> float:
            if move.kind == "name":
                return odds(turns.question.args[1]).get(move.args[0], 0.0)
            if move.kind != "play":
                rival = move.args[1]
                return gain(move.kind, rival, hand[0]) + 0.02 * observation.seals[rival]
            power, kept = cards[move.args[0]]["power"], hand[hand[0] == move.args[0]]
            if power == "fall":
                return -9.0
            held = cards[kept]["rank"] * (0.03 + 0.25 / (1 + len(zones["deck"])))
            if power in ("guard", "foresee"):
                return held + (0.15 if power == "guard" else 0.05)
            return held + max((gain(power, rival, kept) for rival in targets), default=0.0)

        values = [value(move) for move in moves]
        return luck.pick([m for m, each in zip(moves, values, strict=True) if each == max(values)])
