"""Each headline question with nothing cut short, on games that have no bot of their own.

In Market a seat takes five cards and a die, so the best play scores 5 × the best card + 3.5.
"""

import pytest
from puzzles import Market
from yardsticks.exchange import RATES, Exchange
from yardsticks.mispriced import Wares

import playtest as pt

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("real_defaults")]
GAME = pt.load(Market)


def test_simulate():
    assert pt.simulate(GAME).games.score.mean() == pytest.approx(18.5, abs=0.3)


def test_compare():
    row = pt.compare(GAME, GAME.replace(relic=6)).table.loc["score"]
    assert (row["verdict"], row["difference"]) == ("higher", pytest.approx(15, abs=0.5))


def test_sweep():
    table = pt.sweep(GAME, {"relic": [2, 6]}, metrics="score").table
    assert table["score"].tolist() == pytest.approx([18.5, 33.5], abs=0.5)


def test_tune():
    tuning = pt.tune(GAME, over={"relic": [2, 6, 9]}, targets={"score": (31, 36)})
    assert (tuning.met, tuning.best.params.relic) == (True, 6)


def test_report():
    found = [each.sentence for each in pt.report(Wares).findings]
    assert any("Crown" in sentence and "dominant" in sentence for sentence in found), found


def test_appraise():
    table = pt.appraise(Wares).table
    assert list(table.index[table["verdict"] == "dominant"]) == ["Crown"]


def test_price_list():
    assert pt.price_list(Exchange).rates.price.to_dict() == pytest.approx(RATES, rel=0.1)
