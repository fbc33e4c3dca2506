import pickle
import subprocess
import sys

import numpy as np
import pytest

import playtest as pt
from playtest.games.uchropolis import UchroPolis, rules

GAME = pt.load("uchropolis")


def test_a_game_is_an_immutable_value():
    cheap = GAME.replace(control_cost=1)
    assert (GAME.params.control_cost, cheap.params.control_cost) == (2, 1)
    assert cheap.replace(control_cost=2) == GAME == pickle.loads(pickle.dumps(GAME)) != cheap
    for target in (GAME, GAME.params, GAME.content):
        with pytest.raises(AttributeError, match="replace"):
            target.toll = 2


def test_content_is_handed_out_as_copies_and_counts_in_the_fingerprint():
    tiles, board = GAME.content.tiles, GAME.content.board
    assert GAME.replace(tiles=tiles, board=board) == GAME
    tiles.loc[0, "points"] += 1
    board.add_edge("1", "32")
    assert GAME.content.tiles.points[0] == tiles.points[0] - 1
    assert not GAME.content.board.has_edge("1", "32")
    assert len({GAME, GAME.replace(tiles=tiles), GAME.replace(board=board)}) == 3
    assert GAME.replace(tiles=tiles).replace(board=board).content.tiles.equals(tiles)


def test_describe_has_a_row_for_each_parameter():
    row = GAME.replace(toll=2).describe().loc["toll"]
    assert row.tolist()[:4] == [2, 1, "rulebook", "Points"]
    assert list(row.index) == ["value", "default", "origin", "group", "help"]


def test_numpy_numbers_become_pythons_own():
    game = GAME.replace(toll=np.int64(2), buy_cost=3.0, toll_on_arrival=np.False_)
    values = game.params.toll, game.params.buy_cost, game.params.toll_on_arrival
    assert [(value, type(value)) for value in values] == [(2, int), (3, int), (False, bool)]
    assert pt.Match(game, seed=np.uint8(3)).finish().finished


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"tol": 2}, 'Did you mean "toll"'),
        ({"clock_depth": 13}, "clock_depth must be a whole number from 2 to 12, not 13"),
        ({"toll": 1.5}, "whole number"),
        ({"toll": True}, "whole number"),
        ({"toll": float("nan")}, "whole number"),
        ({"toll": 10**5000}, "whole number"),
        ({"toll_payer": "movr"}, 'Did you mean "mover"'),
        ({"toll_on_arrival": 2}, "True or False"),
    ],
)
def test_a_bad_parameter_is_refused_by_name(settings, reason):
    with pytest.raises(pt.ParameterError, match=reason):
        pt.load("uchropolis", **settings)


def test_an_unknown_game_or_an_incomplete_one_is_refused():
    with pytest.raises(pt.ParameterError, match='Did you mean "uchropolis"'):
        pt.load("ukropolis")
    with pytest.raises(pt.RulesError, match="setup, player, moves, apply, scores, result"):
        pt.load(type("Empty", (pt.Rules,), {}))


def house_rule(bonus):
    class Generous(UchroPolis):
        class Params(UchroPolis.Params):
            tip: int = pt.param(1, range=(0, 9))
            toll = 0

        def chief_bonus(self, state):
            return bonus + self.params.tip

    return pt.load(Generous, tip=2)


def test_a_house_rule_takes_effect_at_the_table_and_in_workers():
    game = house_rule(20)
    match = pt.Match(game, position={})
    match.play("chief")
    assert match.scores[0] == 10 + 22
    games = pt.simulate(game, games=6, workers=2).games
    assert games.points_chief.tolist() == (22 * games.used_chief).tolist()
    assert (games.used_chief.any(), games.points_toll.any()) == (True, False)


def test_the_fingerprint_follows_a_users_own_code():
    assert house_rule(20).fingerprint == house_rule(20).fingerprint != house_rule(21).fingerprint


def test_an_override_that_would_be_skipped_is_refused(monkeypatch):
    with pytest.raises(pt.RulesError, match='sets "city" on the class'):
        type("Moved", (UchroPolis,), {"city": property(lambda self: None)})
    with pytest.warns(pt.Notice, match='overrides nothing. Did you mean "chief_bonus"'):
        type("Misspelt", (UchroPolis,), {"cheif_bonus": lambda self, state: 9})
    for space, name in ((UchroPolis, "final_count"), (rules, "highest_wins")):
        with monkeypatch.context() as patch:
            patch.setattr(space, name, lambda *args: None)
            with pytest.raises(pt.RulesError, match=f"{name} has been patched"):
                pt.Match(GAME)


def test_playing_loads_no_heavy_library():
    code = """
import sys, playtest as pt, playtest.cli, playtest.running.worker
for name in ("uchropolis", "missions", "pig"):
    pt.Match(pt.load(name)).step()
print(*{"pandas", "numpy", "networkx", "ipywidgets", "ipycanvas", "altair"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True).strip() == ""
