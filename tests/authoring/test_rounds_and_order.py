"""Rounds and places in the turn order, in games that do not simply go round the table."""

import pytest
from toys import Race

import playtest as pt

QUICK = {"bots": "random", "workers": 1}


class Listed(pt.Rules):
    """The seats play in the order of `TURNS`, each for a die. `ROUNDS` is the state's round."""

    TURNS, ROUNDS = (0, 1, 2) * 5, None

    def setup(self, chance):
        return self.noted({"made": 0, "scores": [0] * (max(self.TURNS) + 1)})

    def noted(self, state):
        if self.ROUNDS and state["made"] < len(self.TURNS):
            state["round"] = self.ROUNDS[state["made"]]
        return state

    def player(self, state):
        return self.TURNS[state["made"] % len(self.TURNS)]

    def moves(self, state):
        return [pt.Move("roll")]

    def apply(self, state, move, chance, log):
        state["scores"][self.player(state)] += chance.roll("d1000")
        state["made"] += 1
        self.noted(state)

    def scores(self, state):
        return state["scores"]

    def result(self, state):
        return pt.highest_wins(state["scores"]) if state["made"] == len(self.TURNS) else None


def listed(turns, rounds=None):
    return pt.load(type("Game", (Listed,), {"TURNS": tuple(turns), "ROUNDS": rounds}))


def each(rounds, seats):
    return tuple(round for round in rounds for _ in range(seats))


ANTICLOCKWISE, REACTIONS = (0, 3, 2, 1) * 5, (0, 1, 2, 1, 2, 0, 2, 0, 1)


@pytest.mark.parametrize(
    ("turns", "declared", "rounds"),
    [
        (ANTICLOCKWISE, each(range(1, 6), 4), 5),
        (ANTICLOCKWISE, None, 5),
        (REACTIONS, (1,) * 9, 1),
        (REACTIONS, each(range(1, 4), 3), 3),
        ((0, 1, 2) * 5, each(range(5), 3), 5),  # counted from 0
        ((0, 1) * 6, each((1, 2, 3, 1, 2, 3), 2), 6),  # two hands
        ((0, 2, 1, 2, 0, 1, 2), None, 3),  # clockwise, and two seats miss a turn
    ],
)
def test_rounds(turns, declared, rounds):
    game = listed(turns, declared)
    results = pt.simulate(game, 2, **QUICK)
    assert set(results.games["rounds"]) == {rounds} == {pt.Match(game).finish().round}
    assert results.curves["round"].unique().tolist() == list(range(1, rounds + 1))


def test_a_dicts_round_changes_no_die():
    counted, guessed = listed(ANTICLOCKWISE, each(range(1, 6), 4)), listed(ANTICLOCKWISE)
    assert pt.Match(counted).finish().scores == pt.Match(guessed).finish().scores


def test_a_round_that_comes_again_has_new_dice():
    class Hands(Listed):
        TURNS = (0, 1) * 4

        def round(self, state):
            return 1 + state["made"] // 2 % 2

    gains = pt.Match(pt.load(Hands)).finish().history().query("seat == 0")["score_0"].diff()
    assert gains.dropna().nunique() == 3


def test_rounds_that_can_only_be_guessed_are_said_to_be():
    game = listed(REACTIONS)
    found = pt.compare(game, game, 4, **QUICK)
    assert found.table.verdict["rounds"] == "untested"
    assert "does not show where a round ends" in str(found)
    assert [fault.kind for fault in pt.check(game, games=5).faults] == ["guessed rounds"]
    for sound in (listed(REACTIONS, (1,) * 9), listed(ANTICLOCKWISE)):
        assert pt.check(sound, games=5).ok


class Shootout(pt.Rules):
    """Each seat in turn may knock out another at random. The winner is then drawn by lot."""

    WAY = 1

    def setup(self, chance):
        first = chance.pick(range(4))
        order = [(first + self.WAY * place) % 4 for place in range(4)]
        return {"order": order, "waiting": list(order), "won": [0] * 4}

    def player(self, state):
        return (state["waiting"] or [0])[0]

    def moves(self, state):
        return [pt.Move("shoot")]

    def apply(self, state, move, chance, log):
        waiting = state["waiting"]
        del waiting[0]
        if waiting and chance.roll("d2") == 1:
            waiting.remove(chance.pick(waiting))
        if not waiting:
            state["won"][chance.pick(range(4))] = 1

    def scores(self, state):
        return state["won"]

    def result(self, state):
        return None if state["waiting"] else state["won"]

    def facts(self, state, log):
        return {"true_order": [state["order"].index(seat) for seat in range(4)]}


class Backwards(Shootout):
    WAY = -1


class ByLot(Shootout):
    def setup(self, chance):
        order = chance.sample(range(4), 4)
        return {"order": order, "waiting": list(order), "won": [0] * 4}


class Reacts(Shootout):
    def apply(self, state, move, chance, log):
        if "asked" not in state:  # a seat picked by lot answers the first move
            state["asked"] = state["waiting"][0] = chance.pick(state["order"][1:])
        else:
            super().apply(state, move, chance, log)


@pytest.mark.parametrize("kind", [Shootout, Backwards, ByLot, Reacts])
def test_a_seats_place_is_the_one_that_set_up_gave_it(kind):
    games = pt.simulate(kind, 200, **QUICK).games
    assert games["order"].tolist() == games["true_order"].tolist()


def test_a_forecasts_example_is_one_of_its_games(open_bench):
    match = pt.Match(pt.load(Race, goal=40))
    for _ in range(9):
        match.step("random")
    bench = open_bench(match, games=2, bots="random", seats=["person"] * 2)
    bench.press("Who wins from here?")
    bench.wait()
    charted = bench._subjects.questions.reply.spec["vconcat"][0]["data"]["values"]
    example = bench._subjects.questions.reply.examples[0][1]
    games = example.func.__self__.games
    bench.press("Open game")
    ends = [(tuple(rows["score"]), rows["rounds"].iloc[0]) for _, rows in games.groupby("game")]
    assert [row["score"] for row in charted] == games.groupby("seat")["score"].mean().tolist()
    assert (bench.match.scores, bench.match.round) in ends
    assert bench.match.history()[:9].equals(match.history())
