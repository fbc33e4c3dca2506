"""A co-operative game of two dice, in which every figure can be worked out."""

import copy
import pickle

import pytest

import playtest as pt

HELP = {"guide": 2, "cook": 0, "poet": 0}


class Climb(pt.Rules):
    """The set-up rolls the weather. Then one roll: with the weather and the roles it must reach
    `height`. A roll of 1 that fails is a fall."""

    cooperative = True

    class Params(pt.Params):
        players: int = pt.param(1, range=(1, 2), live=False)
        role_0: str = pt.param("cook", choices=tuple(HELP), live=False)
        role_1: str = pt.param("guide", choices=tuple(HELP), live=False)
        height: int = pt.param(8, range=(1, 20))

    def setup(self, chance):
        return {"weather": chance.roll("d6"), "roll": 0}

    def player(self, state):
        return 0

    def moves(self, state):
        return [pt.Move("climb")]

    def apply(self, state, move, chance, log):
        state["roll"] = chance.roll("d6")

    def scores(self, state):
        return [state["roll"]] * self.params.players

    def result(self, state):
        seats = self.params.players
        help = sum(HELP[getattr(self.params, f"role_{seat}")] for seat in range(seats))
        if not state["roll"]:
            return None
        if state["weather"] + state["roll"] + help >= self.params.height:
            return pt.Ending("summit", [1] * seats)
        return pt.Ending("a fall" if state["roll"] == 1 else "nightfall", [0] * seats)


@pytest.fixture(scope="module")
def report():
    return pt.report(Climb, 3000, bots="random", workers=1)


def test_it_opens_with_the_wins_and_then_how_games_are_lost(report):
    shares = {"summit": 15 / 36, "nightfall": 15 / 36, "a fall": 6 / 36}
    assert report.team.table.share.to_dict() == pytest.approx(shares, abs=0.03)
    wins, first, second = report.sentences()[:3]
    assert wins.startswith(f"The player wins {report.team.win:.0%} of 3,000 games")
    assert ("“nightfall”" in first, "“a fall”" in second) == (True, True)
    assert report._repr_html_().index("The player wins") < report._repr_html_().index("No fault")
    assert report.to_dict()["team"]["win"] == report.team.win


def test_roles_and_numbers_of_players_add_what_the_dice_give(report):
    """With a guide two dice need 6, which is 26 in 36. Without, they need 8, which is 15."""
    gains = {"guide": 11 / 36, "cook": -5.5 / 36, "poet": -5.5 / 36}
    assert report.team.roles.adds.to_dict() == pytest.approx(gains, abs=0.025)
    assert report.team.players.win.to_dict() == pytest.approx({1: 15 / 36, 2: 26 / 36}, abs=0.03)


def test_the_set_up_settles_its_share_of_the_variance(report):
    """By the weather, the chance is 0, 1, 2, 3, 4 or 5 in 6."""
    between = sum((n / 6 - 15 / 36) ** 2 for n in range(6)) / 6
    assert report.team.settled == pytest.approx(between / (15 / 36 * 21 / 36), abs=0.04)
    assert "The set-up settles" in str(report)


def test_a_contest_has_no_team():
    assert pt.report("tictactoe", 20, bots="random", workers=1).team is None


def test_an_ending_is_a_result_with_a_name():
    match = pt.Match(pt.load(Climb, height=2))
    assert match.ending is None
    assert (match.finish("random").ending, match.winners) == ("summit", (0,))
    ending = pt.Ending("summit", [1, 1])
    for again in (pickle.loads(pickle.dumps(ending)), copy.deepcopy(ending)):
        assert (again, again.name) == ((1, 1), "summit")
    with pytest.raises(pt.RulesError, match="in that order"):
        pt.Ending([1, 1], "summit")


def test_tune_gives_a_ladder_of_difficulties():
    """Two dice reach 6, 7 and 9 in 72%, 58% and 28% of rolls."""
    ladder = pt.tune(Climb, {"height": (2, 12)}, games=1500, bots="random", workers=1)
    assert ladder.table.height.to_dict() == {"easy": 6, "normal": 7, "hard": 9}
    assert (ladder.met, ladder.best["hard"].params.height) == (True, 9)
    assert "Hard: height=9, which is won" in ladder._repr_html_()


def test_a_level_that_no_setting_gives_is_said_not_to_be_reached():
    levels = {"cruel": (0.01, 0.05)}
    ladder = pt.tune(Climb, {"height": [6, 8]}, levels=levels, bots="random", workers=1)
    assert (ladder.met, "Cruel is not reached" in str(ladder)) == (False, True)
    with pytest.raises(pt.ParameterError, match="co-operative or solo"):
        pt.tune("pig", {"goal": [20]}, levels=levels)


class Doomed(pt.Rules):
    """Take one tool. It lasts its `days` and a d6, and then you lose."""

    cooperative = True
    DAYS = {"Tent": 9, "Rope": 2, "Fork": 2, "Comb": 2}
    Content = {"cards": pt.table([{"id": id} for id in DAYS], {"id": str})}

    def setup(self, chance):
        return {"bag": [], "days": 0}

    def player(self, state):
        return 0

    def moves(self, state):
        return pt.Move.each("take", self.DAYS)

    def apply(self, state, move, chance, log):
        state["bag"].append(move.args[0])
        state["days"] = self.DAYS[move.args[0]] + chance.roll("d6")

    def scores(self, state):
        return [state["days"]]

    def result(self, state):
        return [0] if state["bag"] else None


def test_rows_are_appraised_where_every_game_is_lost():
    """A game with a Tent beats every game without, so it gains half of all places in the ranks."""
    found = pt.appraise(Doomed, bots="random", check_with="random", games=200, workers=1)
    assert found.table.index[0] == "Tent"
    assert found.table.worth["Tent"] == pytest.approx(0.5, abs=0.06)
    assert "Nearly every game is won, or nearly every game lost" in str(found)
