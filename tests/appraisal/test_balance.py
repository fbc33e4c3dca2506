"""Changes that level a sheet, in a shop where a card is worth its power less its cost."""

import json

import pytest
from openpyxl import load_workbook
from shops import COLUMNS, Shop, card

import playtest as pt
from playtest.analysis.appraisal.procedure import Procedure
from playtest.cli import main

SHEET = [card("Axe", 8), card("Mace", 5), card("Club", 5), card("Twig", 5, cost=5)]
WISE = {"bots": "wise", "workers": 1, "games": 300}


@pytest.fixture(scope="module")
def game():
    return pt.load(Shop, cards=SHEET)


@pytest.fixture(scope="module")
def found(game):
    return pt.balance(game, **WISE)


def test_it_changes_only_what_it_must(game, found):
    """Beside the Axe every card looks dead. Without it, only the Twig is."""
    assert found.settings == {"cards.Axe.cost": 5, "cards.Twig.cost": 2}
    assert found.best.fingerprint == game.replace(**found.settings).fingerprint
    assert found.changes.loc["cards.Axe.cost"].tolist() == ["Axe", "cost", 2, 5, "dominant"]
    assert found.table.verdict_before["Axe"] == "dominant"
    assert set(found.table.verdict_after) == {"useful"}
    assert found.met
    assert "Axe was dominant: change cost 2 to 5." in str(found)
    assert "finds no row dominant, dead or a trap" in found._repr_html_()


def test_a_fair_sheet_is_left_as_it_is():
    found = pt.balance(pt.load(Shop, cards=SHEET[1:3]), **WISE)
    assert (found.settings, found.met) == ({}, True)


def test_a_row_that_is_kept_does_not_change():
    found = pt.balance(pt.load(Shop, cards=SHEET[1:]), keep=["Twig"], **WISE)
    assert found.settings == {}
    assert "kept or free already: Twig" in str(found)


def test_the_workbook_marks_the_changed_cells_and_loads_as_the_result(found, tmp_path):
    found.export(tmp_path / "balanced.xlsx")
    sheet = load_workbook(tmp_path / "balanced.xlsx")["cards"]
    marked = {c.coordinate: (c.value, c.comment.text) for row in sheet for c in row if c.comment}
    assert marked == {"B2": (5, "It was 2"), "B5": (2, "It was 5")}
    assert pt.load(Shop, cards=tmp_path / "balanced.xlsx").fingerprint == found.best.fingerprint


def test_a_target_is_met_by_what_may_vary():
    """Each pick gives 3, and the die 3.5."""
    game = pt.load(Shop, cards=SHEET[1:3])
    found = pt.balance(game, targets={"score": (9, 10)}, over={"picks": (1, 2)}, **WISE)
    assert (found.settings, found.met) == ({"picks": 2}, True)
    assert not pt.balance(game, targets={"score": (90, 99)}, **WISE).met


@pytest.mark.slow
def test_by_default_a_freshly_trained_player_confirms_it():
    found = pt.balance(pt.load(Shop, cards=SHEET[:3]), games=300, workers=1)
    assert found.after.played_by == "a freshly trained player"
    assert found.settings["cards.Axe.cost"] == 5
    assert "dominant" not in set(found.table.verdict_after)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"keep": ["Ax"]}, 'no row "Ax".*"Axe"'),
        ({"price": None}, "no column of prices"),
        ({"over": {"picks": (1, 2)}}, "over goes with targets"),
        ({"targets": {"score": 3}}, "low, high"),
    ],
)
def test_a_mistake_is_refused(game, options, words):
    with pytest.raises(pt.ParameterError, match=words):
        pt.balance(game, **options)


def test_from_a_shell(capsys, tmp_path):
    rules = __file__.replace("test_balance", "shops")
    words = "--bots wise --games 300 --workers 1 --keep Club --target score=0: --json -o"
    assert main(["balance", f"{rules}:Shop", *words.split(), str(tmp_path / "b.xlsx")]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert [(each["setting"], each["after"]) for each in changes] == [("cards.Axe.cost", 4)]
    assert "Changes" in load_workbook(tmp_path / "b.xlsx")


def test_a_weak_row_is_given_no_reward_that_it_did_not_have():
    """Free, the Stick is still 3 short of the others. Three points would make it another card."""
    cards = [{**each, "points": 0} for each in (*SHEET[1:3], card("Stick", 0))]

    class Prizes(Shop):
        Content = {"cards": pt.table(cards, {**COLUMNS, "points": int})}

        def strength(self, owned):
            cards = self.content["cards"].by_id
            return super().strength(owned) + sum(cards[id]["points"] for id in owned)

    found = pt.balance(pt.load(Prizes), **WISE)
    assert (found.settings, found.met) == ({}, False)
    assert "may need a better effect: Stick" in str(found)


def test_help_that_makes_a_row_dominant_is_taken_back(monkeypatch):
    monkeypatch.setattr(Procedure, "price_for", lambda *_: 0)
    found = pt.balance(pt.load(Shop, cards=[*SHEET[1:3], card("Lance", 9, cost=12)]), **WISE)
    assert found.settings == {}
    assert "dominant" not in set(found.table.verdict_after)
