"""Small games in which every card's worth can be worked out with two dice."""

from itertools import product

import playtest as pt

COLUMNS = {"id": str, "cost": int, "power": int, "shine": int}


def card(id, power, cost=2, shine=0):
    return {"id": id, "cost": cost, "power": power, "shine": shine}


def chance_to_win(lead):
    """For a seat that is so far ahead before each adds a d6. A tie is half a win."""
    ends = [lead + mine - theirs for mine, theirs in product(range(6), repeat=2)]
    return sum((end > 0) + (end == 0) / 2 for end in ends) / 36


class Wise(pt.Bot):
    def choose(self, rules, observation, moves, luck):
        mine = observation["owned"][rules.player(observation)]
        worths = [rules.strength([*mine, *move.args]) for move in moves]
        return luck.pick([move for move, w in zip(moves, worths, strict=True) if w == max(worths)])


class Shop(pt.Rules):
    """Each seat buys a card or passes, `picks` times. Its shine shows at once, but is gone by the
    end. Then a seat has its cards' power, less their cost, and a d6. Bow and Arrow add 6."""

    Content = {"cards": pt.table([card("Axe", 5), card("Club", 3)], COLUMNS)}

    class Params(pt.Params):
        picks: int = pt.param(1, range=(1, 4))

    def bots(self):
        return {"wise": Wise}

    def strength(self, owned):
        cards = self.content["cards"].by_id
        pair = 6 * ({"Bow", "Arrow"} <= set(owned))
        return pair + sum(cards[id]["power"] - cards[id]["cost"] for id in owned)

    def setup(self, chance):
        return {"turn": 0, "owned": [[], []], "scores": [0, 0]}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        mine, cards = state["owned"][self.player(state)], self.content["cards"].by_id
        ids = [id for id in cards if id not in mine and cards[id]["cost"] < 50]
        return [*(pt.Move("buy", id) for id in ids), pt.Move("pass")]

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        for id in move.args:
            state["owned"][seat].append(id)
            state["scores"][seat] += self.content["cards"].by_id[id]["shine"]
        state["turn"] += 1
        if state["turn"] == 2 * self.params.picks:
            state["scores"] = [self.strength(each) + chance.roll("d6") for each in state["owned"]]

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["turn"] == 2 * self.params.picks else None


class Lottery(Shop):
    """Each seat is dealt one card, from a deck of its own, and has no say."""

    def bots(self):
        return {}

    def moves(self, state):
        return [pt.Move("draw")]

    def apply(self, state, move, chance, log):
        dealt = chance.draw(list(self.content["cards"].by_id), f"deck {self.player(state)}")
        super().apply(state, pt.Move("buy", dealt), chance, log)


class Reserving(Shop):
    """A seat may spend a turn to reserve a card, and buy it later."""

    def setup(self, chance):
        return {**super().setup(chance), "reserved": [[], []]}

    def moves(self, state):
        mine, ids = state["reserved"][self.player(state)], self.content["cards"].by_id
        reserving = [pt.Move("reserve", id) for id in ids if id not in mine]
        return [*reserving, *(pt.Move("buy", id) for id in ids), pt.Move("pass")]

    def apply(self, state, move, chance, log):
        mine = state["reserved"][self.player(state)]
        if move.kind == "reserve":
            mine.append(move.args[0])
        elif move.args and move.args[0] in mine:
            mine.remove(move.args[0])
        super().apply(state, move if move.kind == "buy" else pt.Move("pass"), chance, log)


EDGES = {
    "ring": {("Rock", "Blade"): 2, ("Blade", "Paper"): 2, ("Paper", "Rock"): 2},
    "ladder": {("Rock", "Blade"): 2, ("Rock", "Paper"): 2},
    "none": {},
}


class Duel(pt.Rules):
    """Each seat rolls a d6. Seat 0 adds `first`, and a side adds its edge over the other."""

    class Params(pt.Params):
        side_0: str = pt.param("Paper", choices=("Rock", "Paper", "Blade"))
        side_1: str = pt.param("Rock", choices=("Rock", "Paper", "Blade"))
        edges: str = pt.param("ring", choices=tuple(EDGES))
        first: int = pt.param(0, range=(0, 5))

    def setup(self, chance):
        sides, edges = (self.params.side_0, self.params.side_1), EDGES[self.params.edges]
        return {
            "turn": 0,
            "scores": [self.params.first + edges.get(sides, 0), edges.get(sides[::-1], 0)],
        }

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("roll")]

    def apply(self, state, move, chance, log):
        state["scores"][state["turn"]] += chance.roll("d6")
        state["turn"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["turn"] == 2 else None
