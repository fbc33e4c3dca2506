"""A site holds what the rules need, and nothing else of the designer's."""

import json
import urllib.request
from contextlib import closing

import openpyxl
import pytest
from test_sharing import published, python

import playtest as pt
from playtest.cli import main
from playtest.sharing.page.page import SharedPage

SCRIPT = '''
# secret: a comment at the top
import functools
import pandas
from playtest import *
from helper import *
from playtest.games.pig import Pig

PLANS = "secret variable"
BONUS = 2  # secret: a comment on a line that is needed


@functools.cache
def bonus():
    return BONUS + HELP


def unused():
    return "secret function"


class Piglet(Pig):
    """Reach the goal first."""

    class Params(Pig.Params):
        extra = param(1, range=(0, 3))

    def scores(self, state):
        # secret: a comment in the rules
        return [each + bonus() for each in super().scores(state)]


if __name__ == "__main__":
    print(end="" * len("secret main block"))
    share(Piglet, "from-python", bots="random")
'''


def test_the_shell_and_python_publish_the_same_code_and_none_of_the_rest(tmp_path):
    (tmp_path / "helper.py").write_text("HELP = 3\nNOTES = 'secret of the helper'")
    (tmp_path / "piglet.py").write_text(SCRIPT)
    assert python(tmp_path, "piglet.py") == ""
    said = python(
        tmp_path, *["-m", "playtest", "share", "piglet.py", "-o", "from-shell", "--bots", "random"]
    )
    assert "The site of Piglet" in said
    codes = []
    for site in ("from-python", "from-shell"):
        files = published(tmp_path / site)
        own = {n: d.decode() for n, d in files.items() if n.endswith(".py") and "/" not in n}
        assert "secret" not in "".join(own.values())
        assert "pandas" not in "".join(own.values())
        assert "HELP = 3" in own["helper.py"]
        codes.append(next(text for text in own.values() if "class Piglet" in text))
    assert codes[0] == codes[1]
    assert "@functools.cache" in codes[0]


@pytest.mark.parametrize("hide", ["row", "column"])
def test_what_a_sheet_hides_is_published_only_if_the_designer_says_so(tmp_path, hide):
    pt.load("bazaar").export(path := tmp_path / "game.xlsx")
    book = openpyxl.load_workbook(path)
    sheet = book["cards"]
    (sheet.row_dimensions[3] if hide == "row" else sheet.column_dimensions["B"]).hidden = True
    book.save(path)
    with pytest.warns(pt.Notice, match="hidden"):
        game = pt.load(path)
    with pytest.raises(pt.ContentError, match="hidden=True"):
        pt.share(game.replace(rounds=2), tmp_path / "site", bots="random")
    assert not (tmp_path / "site").exists()
    pt.share(game, tmp_path / "site", bots="random", hidden=True)
    assert (tmp_path / "site" / "index.html").exists()


def test_a_share_that_fails_half_way_leaves_the_site_that_was_there(tmp_path):
    site = tmp_path / "site"
    pt.share(pt.load("pig", goal=20), site, bots="random")
    (site / "worker.js").unlink()
    (site / "worker.js").mkdir()
    before = {each.name: each.is_dir() or each.read_bytes() for each in site.iterdir()}
    assert main(["share", "snakes", "-o", str(site), "--bots", "random"]) == 2
    assert {each.name: each.is_dir() or each.read_bytes() for each in site.iterdir()} == before


def test_a_preview_serves_the_site_on_this_machine_alone(tmp_path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with closing(pt.share("pig", tmp_path, bots="random").preview()) as preview:
        assert preview.address.startswith("http://127.0.0.1:")
        with opener.open(preview.address) as response:
            assert response.read() == (tmp_path / "index.html").read_bytes()


def page_of(game, folder, **options):
    pt.share(game, folder, bots="random", **options)
    page = SharedPage(json.loads((folder / "site.json").read_text()), game)
    return lambda what, **more: json.loads(
        page.answer(json.dumps({"do": what, "language": "en", "seconds": 1, **more}))
    )


def test_undo_and_a_reload_leave_the_sliders_where_they_are(tmp_path):
    ask = page_of(pt.load("pig"), tmp_path, controls=["goal", "players"])
    ask("play", move="roll", step=ask("start", saved=None, seed=0)["step"])
    ask("set", name="goal", value=50)
    ask("set", name="players", value=3)  # which waits for a new match
    table = ask("undo")
    assert table["settings"] == {"goal": 50, "players": 3}
    assert ask("start", saved=table["saved"], seed=0)["settings"] == table["settings"]


def test_after_a_fault_in_the_rules_the_page_says_so_and_goes_on(tmp_path, monkeypatch):
    game = pt.load("pig")
    ask = page_of(game, tmp_path)
    table = ask("start", saved=None, seed=0)
    with monkeypatch.context() as patch:
        patch.setattr("playtest.sharing.page.visit.Visit.play", lambda *_: {}["bonus"])
        table = ask("play", move="hold", step=table["step"])
    assert "KeyError: 'bonus'" in table["error"]
    table = ask("play", move="roll", step=table["step"])
    assert (table["error"], len(table["saved"]["steps"])) == ("", 1)
