"""The studies whose appraisals take minutes: all of their code, on a few rows of each table."""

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
