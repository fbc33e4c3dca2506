"""A cell goes wherever a parameter's name does."""

import pytest
from controls import press, words
from shops import Shop, card, chance_to_win

import playtest as pt
from playtest.cli import main
from playtest.content.values import Table
from playtest.widgets.model.as_code import as_code
from playtest.widgets.parts.common import walk
from playtest.widgets.parts.sheet import SheetView

COST = "cards.Furnace.cost"


def cards_of(game):
    return game.rules.content["cards"].by_id


def test_a_cell_is_set_told_and_set_back():
    usual, game = pt.load("foundry"), pt.load("foundry", **{COST: 5})
    assert (cards_of(usual)["Furnace"]["cost"], cards_of(game)["Furnace"]["cost"]) == (4, 5)
    assert game.changes_from(usual) == ["Furnace: cost 4 to 5"]
    assert game.replace(**{COST: 4}) == usual
    scope = {"pt": pt}
    exec(f"made = {as_code(game)}", scope)
    assert scope["made"] == game


def test_a_count_of_nought_takes_a_row_out():
    game = pt.load(Shop, cards=[card("Dr. No. 2", 3), card("Axe", 5)])
    assert list(cards_of(game.replace(**{"cards.Dr. No. 2.count": 0}))) == ["Axe"]
    assert cards_of(game.replace(**{"cards.Dr. No. 2.cost": 7}))["Dr. No. 2"]["cost"] == 7


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("crads.Furnace.cost", 5, '"cards"'),
        ("cards.Furnase.cost", 5, '"Furnace"'),
        ("cards.Furnace.cots", 5, '"cost"'),
        (COST, 99, "30"),
        (COST, "dear", "dear"),
        ("cards.Furnace.kind", "toll", "tool"),
        ("cards.Furnace.id", "Oven", "names the row"),
    ],
)
def test_a_bad_cell_is_refused_with_its_cause(name, value, said):
    with pytest.raises(pt.PlaytestError, match=said):
        pt.load("foundry", **{name: value})


def test_an_effect_that_is_not_written_is_noticed_as_in_a_file():
    with pytest.warns(pt.Notice, match="drw"):
        pt.load("foundry", **{"cards.Furnace.effect": "drw 2"})


def test_the_analyses_vary_a_cell():
    def clubs(rules, observation, moves, luck):
        return pt.Move("buy", "Club")

    options = {"bots": ["wise", clubs], "workers": 1}
    swept = pt.sweep(pt.load(Shop), {"cards.Axe.cost": [0, 3]}, games=1500, **options)
    for cost, lead in ((0, 4), (3, 1)):
        first = swept.results(cost).games.query("seat == 0")
        assert first.win.mean() == pytest.approx(chance_to_win(lead), abs=0.04)
    felt = pt.sensitivity(pt.load(Shop), over=["cards.Axe.cost"], games=50, **options)
    assert "cards.Axe.cost" in felt.table.to_string()
    tuned = pt.tune(
        pt.load(Shop),
        {"cards.Axe.power": (3, 9)},
        {"score": (5, 7)},
        games=200,
        bots="wise",
        workers=1,
    )
    assert cards_of(tuned.best)["Axe"]["power"] in (4, 5)  # a score is power − 2 + 3.5


def test_from_a_shell(capsys):
    line = f"compare foundry --vs {COST}=5 --bots list --games 4 --workers 1"
    assert main(line.split()) == 0
    assert "Furnace: cost 4 to 5" in capsys.readouterr().out


def sheet_of(bench):
    [sheet] = [each for each in walk(bench) if isinstance(each, SheetView)]
    return sheet


def type_in(bench, row, column, value):
    sheet_of(bench)._handle_custom_msg({"row": row, "column": column, "value": value}, [])


def test_a_number_in_the_cards_tab_moves_the_curves_and_spares_the_file(open_bench, tmp_path):
    own = tmp_path / "cards.csv"
    own.write_text(text := "id,cost,power,shine\nAxe,2,6,0\nClub,2,3,0\n")
    bench = open_bench(pt.load(Shop, cards=str(own)), bots="wise", games=50)
    before = bench.results.games.score.mean()
    type_in(bench, "Axe", "cost", 4)
    assert bench.results.games.score.mean() == pytest.approx(before - 2)
    assert "Axe: cost 2 to 4" in words(bench)
    assert sheet_of(bench).content["rows"][0]["was"] == {"cost": 2}
    assert own.read_text() == text
    press(bench, "Reset cells")
    assert cards_of(bench.game)["Axe"]["cost"] == 2


@pytest.mark.slow
def test_worth_arrives_in_the_cards_tab(open_bench):
    bench = open_bench(
        pt.load(Shop, cards=[card("Axe", 6), card("Club", 3)]), bots="wise", games=10
    )
    press(bench, "Appraise")
    bench.wait()
    assert sheet_of(bench).worth["Axe"]["look"] == "dominant"
    type_in(bench, "Axe", "cost", 5)
    assert "from before your last change" in words(bench)


def test_a_cell_can_be_a_slider(open_bench):
    bench = open_bench("foundry", controls=[COST], bots="list", games=2)
    bench.set(**{COST: 6})
    assert cards_of(bench.game)["Furnace"]["cost"] == 6


def test_a_row_that_has_changed_gets_a_second_chance():
    """At a power of 0 the Twig is the worst of twelve cards. At 12 it is the best by 6."""
    cards = [card(f"Club {n}", 3 + n % 4) for n in range(11)]
    game = pt.load(Shop, cards=[*cards, card("Twig", 0)])
    before = pt.train(game, 20_000, workers=1)
    changed = game.replace(**{"cards.Twig.power": 12, "cards.Club 0.power": 0})
    after = pt.train(changed, 4_000, start=before, workers=1)
    shares = after.strategy(games=50, workers=1).table.share
    assert before.strategy(games=50, workers=1).table.share["buy Twig"] == 0
    assert shares["buy Twig"] > 0.9
    assert shares["buy Club 0"] < 0.05


def test_setting_many_cells_reads_the_table_no_more_often_than_setting_two(monkeypatch):
    def readings(cells):
        game, read = pt.load("bazaar"), []
        changes = {f"cards.{id}.cost": 9 for id in game.content.cards["id"][:cells]}
        with monkeypatch.context() as patch:
            patch.setattr(Table, "__iter__", lambda table: read.append(table) or each_row(table))
            variant = game.replace(**changes)
            assert [variant.value(name) for name in changes] == [9] * cells
        return len(read)

    each_row = Table.__iter__
    assert readings(30) == readings(2)
