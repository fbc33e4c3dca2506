import icepool
import numpy as np
import pytest
from coast import DICE, game, play, table
from test_missions_rules import deadlock

import playtest as pt
from playtest.core.statistics import intervals
from playtest.games.missions.view import studies

GAME = pt.load("missions")


def test_the_shipped_content_is_a_whole_game():
    units, cards = GAME.content.units, GAME.content.cards
    assert set(units.service) == {"SNSM", "Marine Nationale", "SDIS", "Sécurité Civile"}
    assert (len(units), units.base.nunique(), len(cards) >= 48) == (20, 11, True)
    assert GAME.replace(**{name: getattr(GAME.content, name) for name in dir(GAME.content)}) == GAME


def test_an_icepool_die_goes_in_the_table():
    dice = GAME.content.dice.astype(object)
    dice.at[0, "die"] = icepool.Die([2, 2, 5])
    assert GAME.replace(dice=dice).content.dice.die[0] == "[2,2,5]"


def test_the_length_of_a_mission_on_one_road_is_its_exact_expectation():
    """Eleven cells out and back on a d6, as an absorbing Markov chain, and two geometric waits."""
    moves = sum(np.eye(11, k=face) for face in range(1, 7)) / 6
    exact = 2 * np.linalg.inv(np.eye(11) - moves)[0].sum() + 20 / 13 + 20 / 6
    one_road = game(
        board=["#" * 12],
        units=[("P1", "pump", "SDIS", "land", "A1")],
        cards=[("M", "Fire", "L1", "calm", "routine", "pump", "find 8 > douse 15", 10)],
        dice=[("pump", "", "", "d6")],
        finish=10,
    )
    length = intervals.mean(pt.simulate(one_road, games=4000).games.query("seat == 0")["rounds"])
    assert length.high - length.low < 0.22
    assert abs(length.value - exact) < 0.85 * (length.high - length.low)  # 3.3 standard errors


def test_greedy_sends_the_unit_that_is_quickest():
    assert str(table("FIRE").hint()) == "send P1"


def test_greedy_weighs_abandoning_against_the_dice_and_the_penalty():
    def move(**rules):
        deck = ["BLAZE", "CRASH", "FALL", "HOME", "TRIO"]
        return str(table("FIRE", deck=deck, scores=[9, 0], rules=rules).hint())

    crawling = [("pump", "calm", "routine", "[1]"), *DICE]
    assert move() == "send P1"
    assert move(dice=crawling, action_die="d10", abandon_penalty=1) == "abandon"
    assert move(dice=crawling, action_die="d10", abandon_penalty=9) == "send P1"
    assert move(action_die="d8", abandon_penalty=9) == "abandon"  # 10 cannot be rolled


@pytest.mark.parametrize("bot", ["greedy", "greedy:style=stubborn"])
def test_greedy_does_not_stay_in_a_deadlock(bot):
    match = deadlock()
    while match.round < 3:
        match.step(bot)
    assert "deadlocked" not in match.position()
    assert match.history().move.tolist().count("abandon") == 1


@pytest.mark.parametrize("style", ["picky", "stubborn"])
def test_every_style_finishes_when_abandoning_is_free(style):
    games = pt.simulate(
        GAME.replace(abandon_penalty=0), games=4, bots=f"greedy:style={style}"
    ).games
    assert games.finished.all()


def test_greedy_steps_off_a_cell_to_end_a_deadlock_for_nothing():
    units = {"P1": ("D1", 0), "P2": ("E1", 0), "V1": ("D1", 1), "X1": ("D2", 1)}
    match = table("BLAZE", "CRASH", out=units, rules={"mode": "timed", "round_limit": 25})
    assert "abandon" not in match.finish().history().move.tolist()
    assert min(match.scores) >= 4


def test_greedy_coordinates_a_three_unit_card_with_two_stands():
    match = table("TRIO", rules={"stands": 2, "finish": 9, "grades": [("Chief", 9)]})
    assert match.finish().scores == (9, 0)


def test_what_is_recorded_adds_up():
    results = pt.simulate(GAME.replace(mode="timed", round_limit=40), games=10)
    games, tables = results.games, results.tables
    assert (games.filter(like="turns_").sum(axis=1) + games.used_abandon == 40).all()
    assert tables["units"].sent.sum() == games.used_send.sum()
    assert (tables["cards"].played - tables["cards"].abandoned).sum() == games.completed.sum()
    first = results.curves.query("score >= 6").groupby(["game", "seat"])["round"].min()
    assert games.set_index(["game", "seat"]).grade_1_round.dropna().tolist() == first.tolist()


def test_an_overpaid_and_a_hopeless_card_stand_out():
    cards = GAME.content.cards
    cards.loc[4, "xp"], cards.loc[9, "actions"] = 12, "search 21"
    results = pt.simulate(GAME.replace(cards=cards), games=40)
    rows = studies._cards(results.game.rules, results.frames.tallies, 40)
    assert (rows[0]["label"][:3], rows[-1]["label"][:3]) == ("M05", "M10")
    assert rows[-1]["group"] == "mostly abandoned"


def test_a_saved_match_keeps_a_change_of_dice(tmp_path):
    match = play(table("FIRE"), "send P1", "roll P1 = 2", "go B1")
    match.retune(dice=match.game.content.dice.assign(die="2d4"), action_die="3d6")
    match.save(tmp_path / "match.json")
    loaded = pt.Match.load(tmp_path / "match.json")
    assert (loaded, set(loaded.game.content.dice.die)) == (match, {"2d4"})


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_thousand_greedy_games_all_finish(players):
    games = pt.simulate(GAME.replace(players=players), games=1000).games
    assert games.finished.all()
    assert 60 <= games["rounds"].mean() <= 90
