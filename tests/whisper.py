"""A game whose every secret is a word that can be searched for."""

import re

import playtest as pt


class Whisper(pt.Rules):
    """Each holds words that only they know, and puts two aside at each turn."""

    def setup(self, chance):
        own = {name: pt.zone(each=True, seen="owner") for name in ("hand", "aside")}
        bags = {
            f"bag{s}": pt.zone([f"own{s}{x}" for x in "abcdefgh"], seen="nobody") for s in (0, 1)
        }
        zones = pt.Zones(2, **own, **bags)
        for seat in range(2):
            zones.draw(f"bag{seat}", "hand", chance, 4, seat=seat)
        return {"zones": zones, "turn": 0}

    def player(self, state):
        return state["turn"] // 2 % 2

    def moves(self, state):
        return [pt.Move("keep", card) for card in state["zones"]["hand", self.player(state)]]

    def apply(self, state, move, chance, log):
        state["zones"].move(move.args[0], "hand", "aside", seat=self.player(state))
        state["turn"] += 1

    def scores(self, state):
        return [0, 0]

    def result(self, state):
        return pt.highest_wins([0, 0]) if state["turn"] == 8 else None


def told_of(text):
    """The seats whose words are in it."""
    return set(map(int, re.findall(r"own(\d)[a-h]", text, re.IGNORECASE)))
