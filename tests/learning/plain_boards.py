"""Board games in plain lists and dicts, in the ways that people write them."""

import playtest as pt


class Stones(pt.Rules[dict]):
    """Three in a row win, on 5 by 4 cells. Subclasses say how the board and a move are written."""

    def setup(self, chance):
        return {"board": self.empty(), "turn": 0, "stones": [], "winner": None}

    def player(self, state):
        return state["turn"]

    def free(self, state):
        taken = {(x, y) for x, y, _ in state["stones"]}
        return [(x, y) for x in range(5) for y in range(4) if (x, y) not in taken]

    def moves(self, state):
        return [self.move(*cell) for cell in self.free(state)]

    def apply(self, state, move, chance, log):
        seat, (x, y) = state["turn"], next(c for c in self.free(state) if self.move(*c) == move)
        self.put(state["board"], x, y, seat)
        state["stones"].append((x, y, seat))
        own = {(a, b) for a, b, owner in state["stones"] if owner == seat}
        for a, b in own:
            for c, d in ((1, 0), (0, 1), (1, 1), (1, -1)):
                if {(a + c, b + d), (a - c, b - d)} <= own:
                    state["winner"] = seat
        state["turn"] = 1 - seat

    def scores(self, state):
        return [int(state["winner"] == seat) for seat in (0, 1)]

    def result(self, state):
        is_over = state["winner"] is not None or not self.free(state)
        return pt.highest_wins(self.scores(state)) if is_over else None


class InRows(Stones):
    def empty(self):
        return [[None] * 5 for _ in range(4)]

    def move(self, x, y):
        return pt.Move("mark", y, x)

    def put(self, board, x, y, seat):
        board[y][x] = seat


class InText(Stones):
    def empty(self):
        return ["....."] * 4

    def move(self, x, y):
        return pt.Move("mark", f"{'abcde'[x]}{y + 1}")

    def put(self, board, x, y, seat):
        board[y] = board[y][:x] + "XO"[seat] + board[y][x + 1 :]


class InADict(Stones):
    def empty(self):
        return {}

    def move(self, x, y):
        return pt.Move("mark", (x, y))

    def put(self, board, x, y, seat):
        board[x, y] = seat + 1


class Dropped(Stones):
    def empty(self):
        return [[] for _ in range(5)]

    def free(self, state):
        return [(x, len(column)) for x, column in enumerate(state["board"]) if len(column) < 4]

    def move(self, x, y):
        return pt.Move("drop", x + 1)

    def put(self, board, x, y, seat):
        board[x].append("red" if seat else "yellow")


class Gems(pt.Rules[dict]):
    """Take a gem, or buy a card."""

    Content = {
        "cards": pt.table(
            [
                {"id": "Ring", "points": 1, "ruby": 2, "jade": 0},
                {"id": "Vase", "points": 3, "ruby": 1, "jade": 3},
                {"id": "Throne", "points": 0, "ruby": 30, "jade": 0},
            ],
            {"id": str, "points": int, "ruby": int, "jade": int},
        )
    }

    def setup(self, chance):
        gems = [{"ruby": 1, "jade": 0}, {"ruby": 0, "jade": 0}]
        return {"gems": gems, "market": ["Ring", "Vase", "Throne"], "points": [0, 0], "turn": 0}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        gems, cards = state["gems"][self.player(state)], self.content["cards"].by_id
        buys = [id for id in state["market"] if all(cards[id][k] <= gems[k] for k in gems)]
        return pt.Move.each("take", list(gems)) + pt.Move.each("buy", buys)

    def apply(self, state, move, chance, log):
        seat, [name] = self.player(state), move.args
        if move.kind == "take":
            state["gems"][seat][name] += 1
        else:
            card = self.content["cards"].by_id[name]
            state["points"][seat] += card["points"]
            state["gems"][seat] = {kind: n - card[kind] for kind, n in state["gems"][seat].items()}
        state["turn"] += 1

    def scores(self, state):
        return state["points"]

    def result(self, state):
        return pt.highest_wins(state["points"]) if state["turn"] == 20 else None


class Patrol(pt.Rules[dict]):
    """Walk along a road of five towns, and clear the cubes."""

    Content = {"map": pt.network([{"from": a, "to": b} for a, b in ("AB", "BC", "CD", "DE")])}

    def setup(self, chance):
        return {"at": "B", "cubes": {"A": 0, "B": 0, "C": 0, "D": 3, "E": 0}, "turn": 0}

    def player(self, state):
        return 0

    def moves(self, state):
        return pt.Move.each("walk", self.content["map"].beside(state["at"]))

    def apply(self, state, move, chance, log):
        state["at"], state["turn"] = move.args[0], state["turn"] + 1
        state["cubes"][state["at"]] = 0

    def scores(self, state):
        return [3 - sum(state["cubes"].values())]

    def result(self, state):
        return [float(not any(state["cubes"].values()))] if state["turn"] == 4 else None
