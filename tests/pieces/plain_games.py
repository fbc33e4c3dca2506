"""Games with no view, written as a designer might, out of plain lists and dicts and `pt.Deck`."""

from dataclasses import dataclass, field

import playtest as pt


class Short(pt.Rules):
    """The state has `turn` and `scores`, and the game is over when nobody can move."""

    def player(self, state):
        return state["turn"]

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return None if self.moves(state) else pt.highest_wins(self.scores(state))


class Tricks(Short):
    """Plain lists of cards that are tuples."""

    def setup(self, chance):
        cards = [(suit, rank) for suit in ("hearts", "spades") for rank in range(1, 9)]
        dealt = chance.sample(cards, 12)
        hands = [dealt[at::3] for at in range(3)]
        return {"hands": hands, "trick": [], "trump": "spades", "scores": [0] * 3, "turn": 0}

    def moves(self, state):
        return [pt.Move("play", *card) for card in state["hands"][state["turn"]]]

    def apply(self, state, move, chance, log):
        state["hands"][state["turn"]].remove(move.args)
        state["trick"] = [*state["trick"][: 3 * (len(state["trick"]) < 3)], move.args]
        state["scores"][state["turn"]] += move.args[1]
        state["turn"] = (state["turn"] + 1) % 3


class Duel(Short):
    """A `pt.Deck` of numbers, a bid that is a number too, and dice."""

    def setup(self, chance):
        deck = pt.Deck(range(1, 13), hands=2)
        for seat in (0, 1):
            deck.deal(seat, chance, 3)
        return {"deck": deck, "scores": [0, 0], "coins": [3, 3], "turn": 0}

    def moves(self, state):
        hand = state["deck"].hands[state["turn"]] if max(state["scores"]) < 40 else []
        return [pt.Move("play", card) for card in hand] + [pt.Move("bid", n) for n in hand[:1]]

    def apply(self, state, move, chance, log):
        seat = state["turn"]
        state["scores"][seat] += chance.roll("2d6")
        if move.kind == "play":
            state["deck"].discard(move.args[0], seat=seat)
            state["deck"].hands[seat].append(state["deck"].draw(chance))
        state["turn"] = 1 - seat


class Drop(Short):
    """A board of rows, and moves that name only a column."""

    def setup(self, chance):
        return {"board": [[None] * 5 for _ in range(4)], "scores": [0, 0], "turn": 0}

    def moves(self, state):
        return [pt.Move("drop", x) for x in range(5) if state["board"][0][x] is None]

    def apply(self, state, move, chance, log):
        row = next(row for row in reversed(state["board"]) if row[move.args[0]] is None)
        row[move.args[0]], state["turn"] = state["turn"], 1 - state["turn"]


class Roads(Short):
    """A network, with pawns, goods on places and owners."""

    Content = {
        "map": pt.network([("Ash", "Bay"), ("Bay", "Cove"), ("Cove", "Ash"), ("Cove", "Dale")])
    }

    def setup(self, chance):
        goods = {"Bay": 2, "Cove": 1, "Dale": 5}
        return {"at": ["Ash", "Bay"], "goods": goods, "owner": {}, "scores": [0, 0], "turn": 0}

    def moves(self, state):
        places = self.content["map"].beside(state["at"][state["turn"]])
        return [pt.Move("go", place) for place in places if any(state["goods"].values())]

    def apply(self, state, move, chance, log):
        seat, place = state["turn"], move.args[0]
        state["at"][seat], state["owner"][place] = place, seat
        state["scores"][seat] += state["goods"].pop(place, 0)
        state["turn"] = 1 - seat


class Maze(Short):
    """A grid, with pawns at (column, row)."""

    Content = {
        "maze": pt.grid(["....#.", ".##...", "...#.*"], {".": "floor", "#": "wall", "*": "exit"})
    }

    def setup(self, chance):
        return {"pawns": [(0, 0), (0, 2)], "steps_left": 12, "scores": [0, 0], "turn": 0}

    def moves(self, state):
        (x, y), rows = state["pawns"][state["turn"]], self.content["maze"].rows
        near = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] * (state["steps_left"] > 0)
        inside = [(a, b) for a, b in near if 0 <= a < 6 and 0 <= b < 3]
        return [pt.Move("step", a, b) for a, b in inside if rows[b][a] != "#"]

    def apply(self, state, move, chance, log):
        state["pawns"][state["turn"]] = move.args
        state["steps_left"] -= 1
        state["turn"] = 1 - state["turn"]


@dataclass
class Farmer:
    goods: dict = field(default_factory=lambda: {"wood": 2, "grain": 0})
    buildings: list = field(default_factory=list)
    points: int = 0


@dataclass
class Farm:
    players: list
    market: list
    dice: list
    weather: str = "rain"
    current: int = 0


class Farms(pt.Rules):
    """Objects for players, a market from a table, and as many dice as seats."""

    Content = {
        "buildings": pt.table(
            [
                {"id": "b1", "name": "Water mill", "cost": 2, "text": "Grind one grain a turn."},
                {"id": "b2", "name": "Barn", "cost": 1, "text": "Store <b>five</b> more goods."},
                {"id": "b3", "name": "Smithy", "cost": 3, "text": "Tools cost one less."},
                {"id": "b4", "name": "Chapel", "cost": 4, "text": "Two points at the end."},
            ],
            {"id": str, "name": str, "cost": int, "text": str},
        )
    }

    class Params(pt.Params):
        players = pt.param(3, range=(2, 4), live=False)

    def setup(self, chance):
        farmers = [Farmer() for _ in range(self.params.players)]
        return Farm(farmers, ["b1", "b2", "b3", "b4"], [chance.roll("d6") for _ in range(3)])

    def player(self, state):
        return state.current

    def moves(self, state):
        return [pt.Move("build", id) for id in state.market]

    def apply(self, state, move, chance, log):
        state.market.remove(move.args[0])
        state.players[state.current].buildings.append(move.args[0])
        state.players[state.current].points += 1
        state.dice = [chance.roll("d6") for _ in range(3)]
        state.current = (state.current + 1) % len(state.players)

    def scores(self, state):
        return [farmer.points for farmer in state.players]

    def result(self, state):
        return None if state.market else pt.highest_wins(self.scores(state))


class Liars(Short):
    """Dice under cups, hidden by the game's own `observe`."""

    def setup(self, chance):
        return {"dice": [[1], [1]], "shaken": 0, "scores": [0, 0], "turn": 0}

    def moves(self, state):
        return [pt.Move("shake")] * (state["shaken"] < 4)

    def apply(self, state, move, chance, log):
        state["dice"][state["turn"]] = [chance.roll("d6")]
        state["shaken"] += 1
        state["turn"] = 1 - state["turn"]

    def observe(self, state, seat):
        dice = [list(own) if at == seat else [None] for at, own in enumerate(state["dice"])]
        return {**self.copy(state), "dice": dice}


CLICKED = (Tricks, Drop, Roads, Maze, Farms)
EVERY = (*CLICKED, Duel, Liars)
