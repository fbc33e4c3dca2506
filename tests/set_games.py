"""Rules that a browser's Python would play otherwise, and rules that only look as if it might."""

import playtest as pt

CELLS = {(x, y) for x in range(3) for y in range(3)}
IN_A_ROW = list(CELLS)


class Tiles(pt.Rules):
    """Name a column, and take the nearest free cell. It scores its row."""

    def setup(self, chance):
        return {"free": set(CELLS), "scores": [0, 0], "turn": 0}

    def player(self, state):
        return state["turn"] % 2

    def moves(self, state):
        return [pt.Move("column", x) for x in range(3)]

    def nearest(self, free, x):
        return min(sorted(free), key=lambda cell: abs(cell[0] - x))

    def apply(self, state, move, chance, log):
        cell = self.nearest(state["free"], move.args[0])
        state["free"].discard(cell)
        state["scores"][self.player(state)] += cell[1]
        state["turn"] += 1

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["turn"] == 6 else None


class Least(Tiles):
    def nearest(self, free, x):
        return min(free, key=lambda cell: abs(cell[0] - x))


class Loops(Tiles):
    def nearest(self, free, x):
        for cell in {each for each in sorted(free)}:
            return cell


class Pops(Tiles):
    def nearest(self, free, x):
        return free.pop()


def first_of(cells):
    first, *_ = cells
    return first


class Helped(Tiles):
    def nearest(self, free, x):
        return first_of(free)


class OnLoading(Tiles):
    def nearest(self, free, x):
        return next(cell for cell in IN_A_ROW if cell in free)


class Lists(Tiles):
    def moves(self, state):
        return [pt.Move("cell", x, y) for x, y in state["free"]]


class Careful(Tiles):
    """It reads sets in many ways, none of which has a say."""

    def nearest(self, free, x):
        larger = max(free, {(9, 9)}, key=len) | set()
        assert sum(0.1 * y for _, y in free) >= 0
        assert dict.fromkeys("a", free)["a"] is free
        column = min({0, 1, 2}, key=lambda each: 0)
        return min(larger, key=lambda cell: (abs(cell[0] - x - column), cell))


class Tenths(Tiles):
    """Each move scores a tenth. The first to a whole point wins."""

    def setup(self, chance):
        return {"got": [[], []], "scores": [0.0, 0.0], "turn": 0}

    def apply(self, state, move, chance, log):
        seat = self.player(state)
        state["got"][seat].append(0.1)
        state["scores"][seat] = self.total(state["got"][seat])
        state["turn"] += 1

    def total(self, tenths):
        return sum(tenths)

    def result(self, state):
        return pt.highest_wins(state["scores"]) if max(state["scores"]) >= 1 else None
