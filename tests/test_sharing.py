import json
import subprocess
import sys
import zipfile

import pytest

import playtest as pt
from playtest.cli import main
from playtest.sharing.page.page import SharedPage
from playtest.sharing.page.player import PlainPlayer

RULES = '''
import playtest as pt
from playtest.games.pig import Pig
{more}

class Piglet(Pig):
    """Reach the goal first."""
'''


def published(folder):
    with zipfile.ZipFile(folder / "code.zip") as code:
        files = {name: code.read(name) for name in code.namelist()}
    return files | {f.name: f.read_bytes() for f in folder.iterdir() if f.suffix != ".zip"}


def python(folder, *arguments):
    run = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    return run.stdout + run.stderr


def test_a_site_has_the_designers_code_and_says_so_but_has_no_path_of_theirs(tmp_path):
    (tmp_path / "helper.py").write_text(f"GOAL = 9\nNOTES = {str(tmp_path / 'notes.txt')!r}")
    (tmp_path / "private.py").write_text("PLANS = 1")
    (tmp_path / "piglet.py").write_text(
        RULES.format(more="import helper") + "    goal = helper.GOAL"
    )
    said = python(tmp_path, "-m", "playtest", "share", "piglet.py", "-o", "site")
    assert "the rules' code: piglet.py, helper.py" in said
    files = published(tmp_path / "site")
    assert "helper.py" in files
    assert "private.py" not in files
    for path in (str(tmp_path), sys.prefix, pt.__path__[0]):
        assert [name for name, data in files.items() if path.encode() in data] == []


def test_of_a_script_only_what_the_rules_need_is_published(tmp_path):
    script = RULES.format(more="import pandas\nPLANS = 'secret'") + "pt.share(Piglet, 'site')"
    (tmp_path / "script.py").write_text(script)
    assert python(tmp_path, "script.py") == ""
    code = published(tmp_path / "site")["rules_from_cells.py"].decode()
    assert "class Piglet" in code
    assert "secret" not in code


@pytest.mark.parametrize("name", ["numpy", "sqlite3"])
def test_an_import_that_cannot_run_in_a_browser_is_refused_by_name(tmp_path, name):
    (tmp_path / "piglet.py").write_text(RULES.format(more=f"import {name}") + f"    tool = {name}")
    said = python(tmp_path, "-m", "playtest", "share", "piglet.py", "-o", "site")
    assert f"piglet.py, line 4, imports {name}" in said
    assert not (tmp_path / "site").exists()


def test_a_site_replaces_a_site_and_nothing_else(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert main(["share", "pig", "-o", str(tmp_path)]) == 2
    assert (tmp_path / "index.html").read_text() == "mine"
    assert [main(["share", "pig", "-o", str(tmp_path / "site")]) for _ in "ab"] == [0, 0]


@pytest.mark.parametrize(
    ("options", "cause"), [({"controls": "gaol"}, "goal"), ({"runtime": "."}, "npm pack")]
)
def test_a_bad_option_is_refused_before_anything_is_written(tmp_path, options, cause):
    with pytest.raises(pt.ParameterError, match=cause):
        pt.share("pig", tmp_path / "site", **options)
    assert not (tmp_path / "site").exists()


def test_at_one_screen_no_hand_is_sent_to_the_page_until_its_player_has_the_screen(tmp_path):
    pt.share(game := pt.load("envoy", players=2), tmp_path)
    page = SharedPage(json.loads((tmp_path / "site.json").read_text()), game)

    def ask(what, **more):
        return json.loads(page.answer(json.dumps({"do": what, "language": "en", **more})))

    ask("start", saved=None, seed=0)
    table = ask("new", seed=0, seats=["person", "person"])
    assert (table["uncover"], table["moves"]) == ("I am Blue", [])
    table = ask("uncover", step=table["step"])
    while not table["isToBeCovered"]:
        table = ask("play", move=table["moves"][0][0], step=table["step"], seconds=1)
    assert (table["moves"], table["isMine"]) == ([], False)
    assert table["prompt"].startswith("For Blue only. Seen: ")  # by the Astrologer
    assert ask("uncover", step=table["step"])["isToBeCovered"]
    for _ in "ab":
        table = ask("cover")
        assert (table["moves"], table["log"]) == ([], [])
        assert not any(name in table["svg"] for name in game.content.cards["id"])
    assert ask("uncover", step=table["step"])["moves"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pig", "envoy", "foundry", "meadow"])
def test_a_learned_player_makes_the_same_moves_without_numpy(name):
    learned = pt.train(name, 6000, workers=1, progress=False)
    both = learned, PlainPlayer(learned.as_data())
    first, second = (pt.simulate(name, 3, bots=each, workers=1).games for each in both)
    assert first.drop(columns="bot").equals(second.drop(columns="bot"))
