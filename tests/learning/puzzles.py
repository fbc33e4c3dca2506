"""Small games, each with one difficulty, whose best play is known."""

from dataclasses import dataclass, field

import playtest as pt

CARDS = {"Cart": 1, "Loom": 2, "Mill": 3, "Relic": 0}


class Thrift(pt.Rules[dict]):
    """The first to save 25 coins wins. There are no points, and random play spends too much."""

    def setup(self, chance):
        return {"coins": [0, 0], "seat": 0}

    def player(self, state):
        return state["seat"]

    def moves(self, state):
        return [pt.Move("save"), pt.Move("feast"), pt.Move("gamble")]

    def apply(self, state, move, chance, log):
        seat = state["seat"]
        state["coins"][seat] = state["coins"][seat] + 1 if move.kind == "save" else 0
        state["seat"] = 1 - seat

    def scores(self, state):
        return [0, 0]

    def result(self, state):
        return pt.highest_wins(state["coins"]) if max(state["coins"]) >= 25 else None


class Relay(pt.Rules[dict]):
    """All win if each seat in turn names the die that was rolled for it. Points come at the end."""

    cooperative = True

    class Params(pt.Params):
        players: int = pt.param(3, range=(1, 6))

    def setup(self, chance):
        return {"die": chance.roll("d3"), "turn": 0, "slips": 0}

    def player(self, state):
        return state["turn"] % self.params.players

    def moves(self, state):
        return [pt.Move("name", face) for face in (1, 2, 3)]

    def apply(self, state, move, chance, log):
        state["slips"] += move.args[0] != state["die"]
        state["turn"], state["die"] = state["turn"] + 1, chance.roll("d3")

    def scores(self, state):
        return [
            int(state["turn"] == self.params.players and not state["slips"])
        ] * self.params.players

    def result(self, state):
        return (
            [float(s) for s in self.scores(state)] if state["turn"] == self.params.players else None
        )


@dataclass
class Shelves:
    owned: list[list[str]]
    turn: int = 0
    round: int = 1
    points: list[int] = field(default_factory=list)


class Market(pt.Rules[Shelves]):
    """Take a card in each of five rounds. At the end each is worth its number and a die decides
    ties, so the best play is always the Mill, unless `relic` makes the Relic worth more."""

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 6))
        relic: int = pt.param(0, range=(0, 9))
        golf: bool = pt.param(False)

    def setup(self, chance):
        return Shelves([[] for _ in range(self.params.players)])

    def player(self, state):
        return state.turn % self.params.players

    def moves(self, state):
        return [pt.Move("take", card) for card in CARDS]

    def apply(self, state, move, chance, log):
        state.owned[self.player(state)].append(move.args[0])
        state.turn += 1
        if state.turn == 5 * self.params.players:
            worth = CARDS | {"Relic": self.params.relic}
            state.points = [sum(map(worth.get, each)) + chance.roll("d6") for each in state.owned]
        else:
            state.round = 1 + state.turn // self.params.players

    def scores(self, state):
        return state.points or [0] * self.params.players

    def result(self, state):
        sign = -1 if self.params.golf else 1
        return pt.highest_wins([sign * each for each in state.points]) if state.points else None


def share_taken(game, bot, card):
    match = pt.Match(game, seed=1)
    taken = []
    while not match.is_over:
        taken.append(match.hint(bot).args[0])
        match.play(f"take {taken[-1]}")
    return taken.count(card) / len(taken)
