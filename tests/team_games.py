"""Small games of teams, and one that is played against the game, whose odds are known."""

import playtest as pt


class Partners(pt.Rules):
    """Four seats each add two dice, or rest. Seats 0 and 2 add their scores, against 1 and 3."""

    class Params(pt.Params):
        head_start: int = pt.param(0, range=(0, 9), live=False)

    def setup(self, chance):
        return {"turn": 0, "scores": [self.params.head_start, 0, 0, 0]}

    def player(self, state):
        return state["turn"] % 4

    def moves(self, state):
        return [pt.Move("roll"), pt.Move("rest")]

    def apply(self, state, move, chance, log):
        if move.kind == "roll":
            state["scores"][self.player(state)] += chance.roll("d6")
        state["turn"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        if state["turn"] < 8:
            return None
        scores = state["scores"]
        return pt.highest_wins([scores[seat % 2] + scores[seat % 2 + 2] for seat in range(4)])


class Teams(Partners):
    def teams(self, state):
        return ["north", "east"] * 2


class Gifts(Teams):
    """A seat keeps 2 points, or gives its partner 3 or a rival 3."""

    def moves(self, state):
        return [pt.Move("give", steps) for steps in (0, 1, 2)]

    def apply(self, state, move, chance, log):
        steps = move.args[0]
        state["scores"][(self.player(state) + steps) % 4] += 3 if steps else 2
        state["scores"][self.player(state)] += chance.roll("d4")
        state["turn"] += 1


class Traitor(Partners):
    """One seat is dealt the traitor, who wins on a last roll of 1."""

    def setup(self, chance):
        return {**super().setup(chance), "traitor": chance.pick(range(4)), "last": 0}

    def apply(self, state, move, chance, log):
        super().apply(state, move, chance, log)
        state["last"] = chance.roll("d4")

    def teams(self, state):
        return ["traitor" if seat == state["traitor"] else "crew" for seat in range(4)]

    def result(self, state):
        winner = "traitor" if state["last"] == 1 else "crew"
        return [team == winner for team in self.teams(state)] if state["turn"] == 8 else None


class Outbreak(pt.Rules):
    """Two seats must treat the sick place, four times running, and then survive a die for each
    epidemic. Treating scores nothing and sightseeing scores a point, so `greedy` never wins. A
    player that treats wins (5/6) ** epidemics of its games."""

    cooperative = True

    class Params(pt.Params):
        epidemics: int = pt.param(2, range=(0, 12))

    def setup(self, chance):
        return {"round": 1, "sick": chance.roll("d2"), "treated": 0, "seen": 0, "safe": False}

    def player(self, state):
        return state["round"] % 2

    def moves(self, state):
        return [pt.Move("treat", 1), pt.Move("treat", 2), pt.Move("sightsee")]

    def apply(self, state, move, chance, log):
        state["treated"] += move.args == (state["sick"],)
        state["seen"] += move.kind == "sightsee"
        state["round"], state["sick"] = state["round"] + 1, chance.roll("d2")
        if state["round"] == 5:
            state["safe"] = all(chance.roll("d6") > 1 for _ in range(self.params.epidemics))

    def scores(self, state):
        return [state["seen"] / 100] * 2

    def result(self, state):
        return [state["treated"] == 4 and state["safe"]] * 2 if state["round"] == 5 else None
