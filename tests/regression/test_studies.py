"""The studies whose appraisals take minutes: all of their code, on a few rows of each table."""

from functools import partial
from pathlib import Path

import nbformat
import pytest

import playtest as pt

STUDIES = Path(__file__).parents[2] / "notebooks" / "studies"
ROWS = {
    "foundry": ["Depot", "Slag", "Steel"],
    "missions": ["M03", "M52"],
    "uchropolis": ["T04", "T55"],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "rounds"), [("07-balancing-foundry", 3), ("08-calls-and-tiles", 2)]
)
def test_a_studys_appraisals_run_on_a_few_rows(study, rounds, monkeypatch):
    appraise, tables = pt.appraise, []

    def on_a_few_rows(game, table, **options):
        appraisal = appraise(game, table, **options | {"among": ROWS[game.name], "games": 20})
        tables.append((game.name, appraisal.table))
        return appraisal

    monkeypatch.setattr(pt, "appraise", on_a_few_rows)
    cells, names = nbformat.read(STUDIES / f"{study}.ipynb", 4).cells, {}
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert len(tables) == rounds
    for name, table in tables:
        assert sorted(table.index) == ROWS[name]
        assert table["worth"].notna().any()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("study", "answer"),
    [("10-pricing-caravan", "balanced"), ("11-wildfire-difficulties", "ladder")],
)
def test_a_studys_questions_run_on_a_few_games(study, answer, monkeypatch):
    def briefly(call, few, game, *args, **options):
        return call(game, *(each for each in args if isinstance(each, str)), **options | few)

    fewer = {"price_list": 1500, "heat_map": 300, "balance": 20, "report": 20, "tune": 4}
    for name, games in fewer.items():
        few = {"games": games} | ({"bots": "merchant"} if name == "balance" else {})
        monkeypatch.setattr(pt, name, partial(briefly, getattr(pt, name), few))
    names = {}
    for cell in nbformat.read(STUDIES / f"{study}.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert len(names[answer].table) == {"balanced": 81, "ladder": 3}[answer]
