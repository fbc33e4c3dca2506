"""The rules of the matches in `saved/ce62e92` that were played wrongly then. Never edited."""

import playtest as pt


class Solo(pt.Rules):
    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("go")]

    def scores(self, state):
        return [state["score"]]

    def result(self, state):
        return [1.0] if state["turn"] == 6 else None


class TurnedUp(Solo):
    """A shuffled deck is turned face up, at set-up and again in play."""

    def setup(self, chance):
        zones = pt.Zones(
            1,
            deck=pt.zone([1, 2, 3, 4, 5], seen="nobody", ordered=True),
            pile=pt.zone(ordered=True, refill="hand"),
            hand=pt.zone(each=True, seen="owner"),
        )
        zones.move_all("deck", "pile")
        return {"zones": zones, "score": 0, "turn": 0}

    def apply(self, state, move, chance, log):
        zones = state["zones"]
        if state["turn"] == 2:
            zones.shuffle("deck", "pile")
            zones.move_all("deck", "pile")
        state["score"] += zones.draw("pile", "hand", chance, seat=0)[0] * chance.roll("d6")
        state["turn"] += 1


class Numbered(Solo):
    """Numbers as the ids of a supply and as the keys of a dict, none of them there at set-up."""

    def setup(self, chance):
        zones = pt.Zones(1, supply=pt.zone({"coin": 1}), hand=pt.zone(each=True))
        return {"zones": zones, "claims": {}, "score": 0, "turn": 0}

    def apply(self, state, move, chance, log):
        zones = state["zones"]
        zones.put(10 + state["turn"], "supply", 2)
        [card] = zones.draw("supply", "hand", chance, seat=0)
        state["claims"][state["turn"]] = card
        state["score"] += len(state["claims"])
        state["turn"] += 1


class Redealt(Solo):
    """Each move deals twice from the whole pack."""

    def setup(self, chance):
        return {"score": sum(chance.sample(range(20), 3)), "turn": 0}

    def apply(self, state, move, chance, log):
        state["score"] += sum(chance.sample(range(20), 3)) + chance.draw([1, 1, 2, 30], "tokens")
        state["turn"] += 1
