"""Small games that are won in different ways."""

import playtest as pt


class Highest(pt.Rules):
    """Each seat rolls once."""

    class Params(pt.Params):
        players: int = pt.param(2, range=(2, 6), live=False)

    def setup(self, chance):
        return {"scores": [0] * self.params.players, "made": 0}

    def player(self, state):
        return state["made"] % len(state["scores"])

    def moves(self, state):
        return [pt.Move("roll", "d20"), pt.Move("roll", "d12")]

    def apply(self, state, move, chance, log):
        state["scores"][self.player(state)] += chance.roll(move.args[0])
        state["made"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return self.shares(state["scores"]) if state["made"] == len(state["scores"]) else None

    def shares(self, scores):
        return pt.highest_wins(scores)


class Lowest(Highest):
    def shares(self, scores):
        return pt.highest_wins([-each for each in scores])


class NeverSeenToEnd(Lowest):
    """People can finish it, and no bot does."""

    def shares(self, scores):
        return pt.UNFINISHED


class Odd(Highest):
    """The scores' sum says who wins."""

    def shares(self, scores):
        return [float(sum(scores) % 2 == seat) for seat in (0, 1)]


class TiesBroken(Highest):
    def moves(self, state):
        return [pt.Move("roll", "d4")]

    def shares(self, scores):
        return pt.highest_wins(scores, ties=[0, 1])


class Together(Highest):
    cooperative = True

    def shares(self, scores):
        return [float(sum(scores) > 20)] * len(scores)


class Partners(Highest):
    """Two against two. The larger sum wins."""

    class Params(pt.Params):
        players: int = pt.param(4, range=(4, 4), live=False)

    def teams(self, state):
        return ["north", "east", "north", "east"]

    def shares(self, scores):
        return pt.highest_wins([scores[0] + scores[2], scores[1] + scores[3]] * 2)
