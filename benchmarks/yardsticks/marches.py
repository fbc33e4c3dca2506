"""Marches: area majority for three, over nine rounds.

Six regions lie in a ring. Play one of the three cards in your hand: it puts three of your troops in
the region that it names, or two in a region next to that. After every third round, each region
gives its worth to the seat with most troops there, and half of it to the second. A tie scores
nothing.
"""

from typing import Any

import playtest as pt

SEATS, ROUNDS = 3, 9
WORTH = {"Heath": 2, "Fen": 4, "Crag": 8, "Vale": 4, "Moor": 6, "Shore": 6}
RING = list(WORTH)
State = dict[str, Any]


def neighbours(region: str) -> list[str]:
    at = RING.index(region)
    return [RING[at - 1], RING[(at + 1) % len(RING)]]


def pays(region: str, troops: list[int]) -> list[int]:
    def share(own: int) -> int:
        place = sum(each > own for each in troops)
        return 0 if not own or troops.count(own) > 1 or place > 1 else WORTH[region] // (1 + place)

    return [share(own) for own in troops]


def troops_for(move: pt.Move) -> int:
    return 3 if move.args[0] == move.args[1] else 2


class Captain(pt.Bot):
    """Plays what would gain most on its rivals if the regions were scored now."""

    def choose(
        self, rules: Any, observation: State, moves: list[pt.Move], luck: pt.Luck
    ) -> pt.Move:
        seat = observation["seat"]

        def gain(move: pt.Move) -> tuple[float, int]:
            region = move.args[1]
            before = observation["troops"][region]
            after = [n + troops_for(move) * (at == seat) for at, n in enumerate(before)]
            change = [b - a for a, b in zip(pays(region, before), pays(region, after), strict=True)]
            lead = change[seat] - (sum(change) - change[seat]) / (SEATS - 1)
            return lead, troops_for(move) * WORTH[region]

        return max(moves, key=gain)


class Marches(pt.Rules[State]):
    def setup(self, chance: pt.Chance) -> State:
        deck = pt.Deck(RING * 6, hands=SEATS)
        for seat in range(SEATS):
            deck.deal(seat, chance, 3)
        troops = {region: [0] * SEATS for region in RING}
        return {"deck": deck, "troops": troops, "scores": [0] * SEATS, "seat": 0, "round": 1}

    def player(self, state: State) -> int:
        return int(state["seat"])

    def moves(self, state: State) -> list[pt.Move]:
        hand = sorted(set(state["deck"].hands[state["seat"]]))
        return [pt.Move("play", card, to) for card in hand for to in (card, *neighbours(card))]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat, deck = state["seat"], state["deck"]
        deck.discard(move.args[0], seat=seat)
        deck.deal(seat, chance)
        state["troops"][move.args[1]][seat] += troops_for(move)
        state["seat"] = (seat + 1) % SEATS
        if len(deck.discards) % SEATS:
            return
        if state["round"] % 3 == 0:
            for region, troops in state["troops"].items():
                for at, points in enumerate(pays(region, troops)):
                    state["scores"][at] += points
        state["seat"] = state["round"] % SEATS
        state["round"] += state["round"] < ROUNDS

    def scores(self, state: State) -> list[int]:
        return list(state["scores"])

    def result(self, state: State) -> pt.Result:
        over = len(state["deck"].discards) == SEATS * ROUNDS
        return pt.highest_wins(state["scores"]) if over else None

    def bots(self) -> dict[str, type[pt.Bot]]:
        return {"captain": Captain}
