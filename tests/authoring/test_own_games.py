import importlib
import os
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cached_property
from xml.etree import ElementTree

import networkx as nx
import pytest
from toys import Race

import playtest as pt
from playtest.cli import main
from playtest.core.state.copying import copy_state
from playtest.games.missions import Missions
from playtest.games.uchropolis import UchroPolis

CELL = """
import playtest as pt

def step():
    return {step}

class Count(pt.Rules):
    def setup(self, chance): return {{"total": 0}}
    def player(self, state): return 0
    def moves(self, state): return [pt.Move("add")]
    def apply(self, state, move, chance, log): state["total"] += step()
    def scores(self, state): return [state["total"]]
    def result(self, state): return [1] if state["total"] >= 12 else None
"""


def rounds(rules):
    return set(pt.simulate(pt.load(rules), games=12, workers=2).games["rounds"])


def test_running_a_cell_again_takes_effect_in_the_workers():
    notebook = {"__name__": "__main__"}
    exec(CELL.format(step=3), notebook)
    first = pt.load(notebook["Count"]).fingerprint
    assert rounds(notebook["Count"]) == {4}
    exec("def step(): return 6", notebook)  # only the helper
    assert (rounds(notebook["Count"]), pt.load(notebook["Count"]).fingerprint != first) == (
        {2},
        True,
    )
    exec(CELL.format(step=2), notebook)
    assert rounds(notebook["Count"]) == {6}


def test_an_edited_module_takes_effect_in_the_workers(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for step, expected in ((3, 4), (12, 1)):
        (tmp_path / "edited_game.py").write_text(CELL.format(step=step))
        importlib.invalidate_caches()
        assert rounds(importlib.import_module("edited_game").Count) == {expected}
        del sys.modules["edited_game"]


def test_a_cooperative_game_is_won_or_lost_together():
    class Together(Race):
        cooperative = True

        def scores(self, state):
            return [sum(state["scores"])] * 2

        def apply(self, state, move, chance, log):
            state["moves"] = state.get("moves", 0) + 1
            super().apply(state, move, chance, log)

        def result(self, state):
            return [float(self.scores(state)[0] >= 14)] * 2 if state.get("moves") == 4 else None

    games = pt.simulate(pt.load(Together), games=600).games
    assert (games.groupby("game").win.nunique() == 1).all()
    assert games.win.mean() == pytest.approx(
        721 / 1296, abs=0.067
    )  # 4d6 >= 14; 3.3 standard errors


def test_the_generic_greedy_uses_a_games_own_evaluation():
    class Lazy(Race):
        def evaluate(self, state, seat):
            return -state["scores"][seat]

    assert [str(pt.Match(pt.load(rules)).hint()) for rules in (Race, Lazy)] == ["run", "rest"]


def test_moves_given_as_text_are_refused_with_the_way_to_write_them():
    with pytest.raises(pt.RulesError, match=r"pt\.Move"):
        pt.Match(pt.load(type("Wordy", (Race,), {"moves": lambda self, state: ["run"]}))).step()


def test_the_default_copy_is_deep_and_keeps_aliases():
    @dataclass
    class Box:
        items: list = field(default_factory=list)

    box = Box([{1, 2}, (Box(),), {(1, 2): [3]}])
    copied = copy_state({"a": box, "b": [box]}, {})
    assert copied["a"] is copied["b"][0] is not box
    assert copied["a"] == box
    assert not any(
        mine is theirs for mine, theirs in zip(copied["a"].items, box.items, strict=True)
    )


def test_house_rules_for_the_toll_and_the_end_chart_beside_the_original():
    class House(UchroPolis):
        class Params(UchroPolis.Params):
            sudden_death: int = pt.param(5, range=(1, 20))

        def toll(self, state, station):
            return len(self.city.beside[station])

        def game_ends(self, state):
            return state.round >= self.params.sudden_death

    position = {"shuttles": [{"id": "0a", "at": "22"}], "markers": {"23": 1}}
    match = pt.Match(pt.load(House), position=position)
    match.play("move 0a 23")
    assert match.scores[1] == 10 + pt.load("uchropolis").content.board.degree["23"]
    house, original = (
        pt.simulate(game, games=8, workers=2) for game in (pt.load(House), "uchropolis")
    )
    assert set(house.games["rounds"]) == {5}
    assert "Dashed: baseline" in house.plot(baseline=original)._repr_svg_()


def test_a_house_rule_for_missions_keeps_its_own_state():
    class Streak(Missions):
        def experience(self, state, card):
            state.extra["done"] = state.extra.get("done", 0) + 1
            return state.extra["done"]

    match = pt.Match(pt.load(Streak, abandon_penalty=0)).finish()
    done = match.position()["extra"]["done"]
    assert sum(match.scores) == done * (done + 1) / 2


def test_declared_content_and_the_ready_scene_pieces(tmp_path):
    class Sampler(Race):
        Content = {
            "map": pt.network(nx.petersen_graph()),
            "field": pt.grid(["..#", "#.."], {".": "grass", "#": "wall"}),
            "cards": pt.table(
                [{"name": "Axe", "die": "2d6", "rare": "oui", "count": 2}],
                {"id": str, "name": str, "die": pt.Die, "rare": bool, "weight": float},
                optional={"weight": 1.5},
            ),
        }

        def view(self, state, seat):
            scene = pt.scene.Scene(700, 400)
            pt.scene.network(scene, self.content["map"], pt.scene.Rect(0, 0, 400, 300))
            pt.scene.track(scene, state["scores"], 20, 380, 600)
            pt.scene.card(scene, "axe", pt.scene.Face("<Axe>", ("sharp",), "3"), 420, 10)
            scene.add(*pt.scene.HexGrid(3, 3, 420, 160, 200, 180).ground(lambda *cell: "#fff"))
            return scene

    game = pt.load(Sampler)
    assert game.content.cards.to_numpy().tolist() == [
        [id, "Axe", "2d6", True, 1.5] for id in ("C01", "C02")
    ]
    assert game.materials.items["map"].beside("0") == ["1", "4", "5"]
    match = pt.Match(game).finish()
    assert "<Axe>" in ElementTree.fromstring(match._repr_svg_()).itertext()
    match.save(tmp_path / "match.json")
    game.export(tmp_path / "game.xlsx")
    assert pt.Match.load(tmp_path / "match.json", game=Sampler).game == game
    assert pt.load(Sampler, workbook=tmp_path / "game.xlsx") == game


def test_a_hexagons_neighbours_are_one_size_away():
    grid = pt.scene.HexGrid(5, 5, 0, 0, 300, 300)
    for cell in grid.cells():
        gaps = {
            other: abs(complex(*grid.centre(*cell)) - complex(*grid.centre(*other)))
            for other in grid.cells()
        }
        assert set(grid.beside(*cell)) == {
            c for c, gap in gaps.items() if gap == pytest.approx(grid.size)
        }


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["--minimal"]])
def test_a_new_project_passes_its_own_tests_and_runs_its_notebook(tmp_path, options):
    assert main(["new", str(tmp_path / "Night Market"), *options]) == 0

    def pytest_says(*arguments):
        command = [sys.executable, "-P", "-m", "pytest", *arguments]
        project = tmp_path / "Night Market"
        return subprocess.run(command, cwd=project, capture_output=True, text=True).stdout

    assert "8 passed" in pytest_says()
    if options == [
        "--minimal"
    ]:  # every project gets the same notebook, and this one plays far faster
        lax = "addopts=--nbval-lax --nbval-current-env"
        assert "3 passed" in pytest_says("-o", lax, "playtest.ipynb")
    assert main(["new", str(tmp_path / "Night Market")]) == 2


@pytest.mark.slow
@pytest.mark.parametrize("like", ["bazaar", "envoy", "caravan", "wildfire", "meadow", "whist"])
def test_a_project_can_start_from_another_game(tmp_path, like, monkeypatch):
    """The test above makes the recordings, and `check` is run on the shipped games."""
    monkeypatch.setattr("playtest.cli.scaffold.run_and_save", lambda notebook: None)
    assert main(["new", str(tmp_path / "harbour"), "--like", like]) == 0
    command = [sys.executable, "-P", "-m", "pytest", "tests", "-k", "not no_fault"]
    ran = subprocess.run(command, cwd=tmp_path / "harbour", capture_output=True, text=True)
    assert "2 passed" in ran.stdout
    assert like not in (tmp_path / "harbour/harbour/rules.py").read_text("utf-8").lower()


@pytest.mark.parametrize("name", ["pig", "json", "2fast", "class", "a.b"])
def test_a_name_that_cannot_be_a_game_is_refused(tmp_path, name):
    assert (main(["new", str(tmp_path / name)]), os.listdir(tmp_path)) == (2, [])


@pytest.mark.slow
def test_a_game_from_another_package_is_found_by_its_entry_point(tmp_path, monkeypatch, capsys):
    main(["new", str(tmp_path / "quarry"), "--minimal"])
    info = tmp_path / "quarry/quarry-0.1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: quarry\nVersion: 0.1\n")
    (info / "entry_points.txt").write_text("[playtest.games]\nquarry = quarry:QuarryRules\n")
    monkeypatch.syspath_prepend(tmp_path / "quarry")
    assert "quarry" in pt.available()
    match = pt.Match(pt.load("quarry")).finish()
    match.save(tmp_path / "match.json")
    assert pt.Match.load(tmp_path / "match.json") == match
    assert main(["check", "quarry", "--games", "5"]) == 0
    broken = tmp_path / "broken.py"
    broken.write_text(CELL.format(step="1 / 0"))
    assert main(["check", str(broken)]) == 1
    assert "crash: ZeroDivisionError in step()" in capsys.readouterr().out


def test_a_subclass_keeps_what_it_sets_on_itself_and_so_does_a_bot():
    class Noted(UchroPolis):
        @cached_property
        def tip(self):
            return 7

        def chief_bonus(self, state):
            return self.tip

    class Prefers(pt.Bot):
        def __init__(self, kind):
            super().__init__()
            self.kind = kind

        def choose(self, rules, observation, moves, luck):
            return next((move for move in moves if move.kind == self.kind), moves[-1])

    bots = [Prefers("chief"), lambda rules, observation, moves, luck: moves[-1]]
    games = pt.simulate(pt.load(Noted, players=2), games=4, bots=bots, workers=2).games
    assert games.points_chief.tolist() == (7 * games["rounds"] * (games.seat == 0)).tolist()


@pytest.mark.parametrize("coins_per_fame", [2, 4, 5])
def test_bazaars_bot_finishes_a_match_that_is_cut_short(coins_per_fame):
    match = pt.Match(pt.load("bazaar", rounds=12, coins_per_fame=coins_per_fame))
    while match.round <= 20 // coins_per_fame:  # the round at which a coin was reckoned at 0
        match.step()
    match.retune(rounds=1)
    assert match.finish().finished
