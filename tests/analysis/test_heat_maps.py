"""The worth of a place, a line and a start, on a map where a die says what each is worth."""

import pytest

import playtest as pt

WINS = {"Ash": 5, "Bay": 3, "Cove": 1}  # faces of a d6
MAP = [("Ash", "Bay"), ("Bay", "Cove"), ("Ash", "Cove")]
WORTH = {place: (faces - 3) / 6 for place, faces in WINS.items()}


class Camp(pt.Rules):
    """Choose a place, and roll."""

    cooperative = True
    Content = {"map": pt.network(MAP)}

    def setup(self, chance):
        return {"board": pt.Board(1, self.content["map"]), "won": None}

    def player(self, state):
        return 0

    def moves(self, state):
        return pt.Move.each("camp", WINS)

    def faces(self, state, move):
        return WINS[move.args[0]]

    def apply(self, state, move, chance, log):
        state["won"] = int(chance.roll("d6") <= self.faces(state, move))

    def scores(self, state):
        return [state["won"] or 0]

    def result(self, state):
        return None if state["won"] is None else [state["won"]]


class Dropped(Camp):
    def setup(self, chance):
        state = super().setup(chance)
        state["board"].put(0, chance.pick(list(WINS)))
        return state

    def moves(self, state):
        return [pt.Move("roll"), pt.Move("throw")]

    def faces(self, state, move):
        return WINS[state["board"].at(0)]


class Roads(Camp):
    def moves(self, state):
        return [pt.Move("build", *line) for line in MAP]

    def faces(self, state, move):
        return sum(WINS[place] for place in move.args) // 2


def heat(game, *args, **options):
    return pt.heat_map(game, *args, **{"bots": "random", "games": 3000, "workers": 1} | options)


@pytest.mark.parametrize(("rules", "of"), [(Camp, "place"), (Camp, "start"), (Dropped, "start")])
def test_each_place_is_worth_its_faces(rules, of):
    found = heat(rules, of)
    assert found.table.worth.to_dict() == pytest.approx(WORTH, abs=0.04)
    assert found.table.verdict.tolist() == ["better", "unclear", "worse"]
    assert str(found).startswith("The best, in wins of 100 over the average: Ash +3")
    assert "Cove" in found.plot()._repr_svg_()


def test_each_line_is_worth_its_faces():
    found = heat(Roads, "line")
    worth = {"Ash-Bay": 1 / 6, "Ash-Cove": 0, "Bay-Cove": -1 / 6}
    assert found.table.worth.to_dict() == pytest.approx(worth, abs=0.04)
    assert "+1" in found.plot()._repr_svg_()


def test_a_grid_in_plain_lists_is_found():
    """At random, the first to play gets 75% from the middle, 67% from a corner, 60% from a side."""
    table = heat("tictactoe", "start", seat=0, games=9000).table
    assert table.index[0] == "B2"
    assert table.worth["B2"] == pytest.approx(0.75 - (0.75 + 4 * 0.671 + 4 * 0.6) / 9, abs=0.04)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        (Camp, {"of": "road"}, '"place", "line" or "start"'),
        (Camp, {"by": "cmap"}, 'No move "cmap".*"camp"'),
        (Camp, {"of": "line"}, "No move was seen to choose among lines"),
        (Camp, {"seat": 3}, "seat"),
        ("pig", {}, "no board or map"),
    ],
)
def test_a_mistake_is_refused(game, options, words):
    with pytest.raises(pt.PlaytestError, match=words):
        heat(game, **options)
