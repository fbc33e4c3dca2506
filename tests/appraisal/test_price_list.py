"""Rates and fair prices, in markets where the rules say what they are."""

import re

import pandas as pd
import pytest
from openpyxl import load_workbook
from shops import Lottery, Shop, card
from yardsticks.exchange import COLUMNS, RATES, Exchange, wares

import playtest as pt
from playtest.analysis.appraisal.tariff import COST, Tariff

GOODS = ["salt", "silk", "tea", "spice", "indigo"]
CHEAP = {"id": "Steal", "cost": 4, "points": 3, "stars": 2, "effect": ""}  # it is worth 12
DEAR = {"id": "Folly", "cost": 12, "points": 2, "stars": 0, "effect": ""}  # and this 4


def listed(game, **options):
    return pt.price_list(game, **{"bots": "random", "games": 4000, "workers": 1} | options)


@pytest.fixture(scope="module")
def found():
    return listed(pt.load(Exchange, cards=[*wares(), CHEAP, DEAR]))


def test_the_rates_are_those_of_the_rules(found):
    assert found.rates.price.to_dict() == pytest.approx(RATES, rel=0.15)
    assert found.base == pytest.approx(0, abs=0.7)
    assert found.fits
    assert "“loot 1”" in str(found)
    assert "No rate clearly changes" in str(found)


def test_the_best_bargain_is_first_and_no_other_row_is_set_apart(found):
    assert found.table.verdict.tolist() == ["bargain", *["near fair"] * 24, "overpriced"]
    assert found.table.fair.iloc[[0, -1]].to_dict() == pytest.approx(
        {"Steal": 12, "Folly": 4}, abs=1
    )
    assert "Steal costs 4 and is worth" in str(found)
    labels = found.plot().to_dict()["layer"][-1]["data"]["values"]
    assert {each["id"] for each in labels} == {"Steal", "Folly"}


def test_it_prices_a_row_that_is_not_in_the_sheet(found):
    new = found.price_of(points=5, effect="loot 2")
    assert new.fair == pytest.approx(5 * 2 + 2 * 5, rel=0.1)
    assert new.low < new.fair < new.high
    with pytest.raises(pt.ParameterError, match='no rate for "fly"'):
        found.price_of(effect="fly 2")
    with pytest.raises(pt.ParameterError, match=r'no column "point".*"points"'):
        found.price_of(point=2)


@pytest.mark.slow
@pytest.mark.parametrize("keeps", [True, False])
def test_intervals_hold_the_rates_and_a_fair_sheet_has_no_bargain(keeps):
    held = bargains = 0
    for seed in range(20):
        game = pt.load(Exchange, keeps=keeps, cards=wares(seed=seed))
        found = listed(game, games=1000, seed=seed)
        rates = found.rates.loc[list(RATES)]
        held += pd.Series(RATES).between(rates.low, rates.high).sum()
        bargains += (found.table.low > found.table.price).any()
    assert held >= 0.9 * 20 * len(RATES)
    assert bargains <= 1


def test_prices_that_have_nothing_to_do_with_worth_do_not_bend_the_rates():
    cards = [{**each, "cost": 3 + at * 7 % 11} for at, each in enumerate(wares())]
    assert listed(pt.load(Exchange, cards=cards)).rates.price["stars"] == pytest.approx(3, rel=0.2)


def test_a_price_that_is_paid_only_at_the_end_counts_too():
    cards = [card(f"Ware {n}", n, cost=n) for n in range(2, 10)]
    assert listed(pt.load(Shop, cards=cards)).rates.price["power"] == pytest.approx(1, abs=0.05)


def test_it_says_how_worth_changes_from_early_to_late():
    class Orchards(Exchange):
        def gives(self, state, card, chance):
            """A star gives half a point for each turn to come: 2 early on, and 0.5 late."""
            return card["points"] + 0.5 * card["stars"] * (5 - state.turn // 2)

    found = listed(Orchards, games=6000)
    assert found.rates.loc["stars", ["early", "late"]].tolist() == pytest.approx([4, 1], abs=0.8)
    assert re.search(r"“stars” is worth .* up to round [34], and", str(found))
    assert "“points” is worth" not in str(found)


def test_it_says_when_no_simple_curve_fits_and_still_finds_the_row():
    class Favoured(Exchange):
        def gives(self, state, card, chance):
            return super().gives(state, card, chance) + 6 * (card["id"] == "Ware 3")

    found = listed(Favoured)
    assert (found.fits, "No simple curve fits" in str(found)) == (False, True)
    assert found.table.bargain.iloc[:1].to_dict() == pytest.approx({"Ware 3": 12}, rel=0.2)


def test_a_sort_gets_a_rate_only_if_it_matters():
    class Dyed(Exchange):
        Content = {
            "cards": pt.table([], {**COLUMNS, "dye": str, "shape": str}, optional={"effect": ""})
        }

        def gives(self, state, card, chance):
            return super().gives(state, card, chance) + 2 * (card["dye"] == "red")

    cards = [
        {**each, "dye": "blue" if at % 3 else "red", "shape": "ab"[at % 2]}
        for at, each in enumerate(wares())
    ]
    rates = listed(pt.load(Dyed, cards=cards)).rates.price
    assert rates.to_dict() == pytest.approx({**RATES, "dye red": 4}, rel=0.2)


def test_columns_that_always_come_together_get_no_rate_but_rows_get_a_price():
    cards = [{**each, "stars": each["points"], "effect": ""} for each in wares()]
    found = listed(pt.load(Exchange, cards=[{**e, "cost": 5 * e["points"]} for e in cards]))
    assert found.rates.price.isna().all()
    assert found.table.fair.tolist() == pytest.approx(found.table.price.tolist(), abs=0.6)


def test_the_export_has_live_formulas_and_keeps_text_as_text(tmp_path):
    found = listed(pt.load(Exchange, cards=[{**CHEAP, "id": "=1+1"}, *wares()]), games=1000)
    found.export(tmp_path / "prices.xlsx")
    book = load_workbook(tmp_path / "prices.xlsx")
    sheet, rates = book["cards"], book["Rates"]
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=1+1", "s")
    assert sheet["G2"].value == "=Rates!$B$2+Rates!$B$3*C2+Rates!$B$4*D2+Rates!$B$5*F2"
    assert sheet["H2"].value == "=G2-SUM(B2)"
    by_hand = rates["B2"].value + 3 * rates["B3"].value + 2 * rates["B4"].value
    assert by_hand == pytest.approx(found.price_of(CHEAP).fair, abs=0.01)
    with pytest.raises(pt.ParameterError, match="already exists"):
        found.export(tmp_path / "prices.xlsx")


def test_it_is_the_same_for_any_workers():
    one, two = (listed(Exchange, games=400, workers=n).table for n in (1, 2))
    pd.testing.assert_frame_equal(one, two)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        ("whist", {}, "no column of prices"),
        ("caravan", {"price": ["salt", "slik"]}, 'no column "slik".*"silk"'),
        ("caravan", {"price": "deck"}, "column of numbers"),
        ("caravan", {"price": "points"}, "what a seat pays"),
        ("caravan", {"price": []}, "at least one"),
        (Lottery, {}, "For rows that are dealt, use pt.appraise"),
    ],
)
def test_what_cannot_be_priced_is_refused_with_the_reason(game, options, words):
    with pytest.raises(pt.PlaytestError, match=words):
        listed(game, **options)


def test_a_price_in_several_colours_moves_in_the_cards_own_and_stays_payable():
    tariff = Tariff.of(pt.load("caravan"), "cards", COST)
    assert list(tariff.columns) == GOODS
    assert tariff.settings("Brine Well", 6) == {
        "cards.Brine Well.tea": 4,
        "cards.Brine Well.indigo": 2,
    }
    assert tariff.in_words("Brine Well", 6) == "4 tea + 2 indigo"
    assert tariff.settings("Salt Sack", 8) is None  # 8 indigo, where the bank holds 5


def test_a_price_that_is_written_as_text_is_read_and_written_so():
    class Builders(Shop):
        Content = {"cards": pt.table([], {"id": str, "cost": pt.Resources(["wood", "ore"])})}

    rows = [{"id": "Hut", "cost": "2 wood, 1 ore"}, {"id": "Keep", "cost": "4 ore"}]
    tariff = Tariff.of(pt.load(Builders, cards=rows), "cards", COST)
    assert tariff.prices == {"Hut": 3, "Keep": 4}
    assert tariff.settings("Hut", 6) == {"cards.Hut.cost": "4 wood, 2 ore"}


def test_an_appraisal_of_a_long_table_gives_its_games_to_the_suspects():
    game = pt.load(Exchange, cards=[*wares(40), {**CHEAP, "cost": 1, "points": 6}])
    found = pt.appraise(game, bots="greedy", games=300, workers=1)
    assert (found.table.index[0], found.table.verdict.iloc[0]) == ("Steal", "dominant")
    assert found.changes["cards.Steal.cost"] == pytest.approx(6 * 2 + 2 * 3, abs=1)
    assert "dominant" not in set(found.table.verdict[1:])
    assert found.table.games.iloc[0] > 1.5 * found.table.games.median()


def test_an_appraisal_says_when_there_is_no_price_to_suggest():
    options = {"bots": "random", "check_with": "random", "games": 20, "workers": 1}
    assert "has no column of prices" in str(pt.appraise("whist", among={"rank": 14}, **options))
