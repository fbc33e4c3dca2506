"""The designer's own table, with the cost curve beside it as formulas."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

import pandas as pd
from openpyxl.utils import get_column_letter

from ....content.writing import Formula, to_xlsx
from ....core.errors import ParameterError
from ....core.saving import write_new
from ..export import checked_target, grid_of, own_columns
from .fitting import BASE
from .measuring import Measured

MEASURED = {"fair": "fair, as measured", "low": "fair, from", "high": "fair, to"}


def export(
    measured: Measured,
    table: pd.DataFrame,
    rates: pd.DataFrame,
    sentences: Sequence[str],
    path: str | os.PathLike[str],
    overwrite: bool,
) -> None:
    question = measured.lab.question
    target = checked_target(question, path, overwrite, [".xlsx"])
    if not measured.is_priced:
        raise ParameterError("These games gave no curve, so there is nothing to export.")
    own, formula, designs = own_columns(question), measured.formula(), question.designs()
    terms = [name for name in formula if name != BASE]
    counted = [name for name in terms if name not in measured.terms.numbers]
    heads = [*own.heads, *(f"has {name}" for name in counted), "on the curve", "curve less paid"]
    places = own.places | {name: len(own.heads) + at for at, name in enumerate(counted)}
    found = dict(zip(table.index, grid_of(table[list(MEASURED)].round(1)), strict=True))
    lines: list[list[Any]] = [[*heads, *MEASURED.values()]]
    for number, (row, cells) in enumerate(own.rows, 2):
        if row not in measured.fair:
            lines.append(cells)
            continue
        amounts = measured.amounts(designs[row].cells)
        products = [
            f"Rates!$B${at}*{_cell(places[name], number)}" for at, name in enumerate(terms, 3)
        ]
        paid = [_cell(places[column], number) for column in measured.tariff.columns]
        if measured.tariff.resources is not None:
            paid = [f"{measured.tariff.prices[row]:g}"]
        curve = Formula("+".join(["=Rates!$B$2", *products]))
        gap = Formula(f"={_cell(len(heads) - 2, number)}-SUM({','.join(paid)})")
        lines.append([*cells, *(amounts.get(name, 0) for name in counted), curve, gap, *found[row]])
    spans = grid_of(rates.drop(columns="price").reindex(list(formula)).round(2))
    sheets = {
        question.name: lines,
        "Rates": [
            ["one of", "is worth", "from", "to", "early", "late"],
            *(
                [name, round(formula[name], 3), *more]
                for name, more in zip(formula, spans, strict=True)
            ),
        ],
        "Summary": [["In words"], *([sentence] for sentence in sentences)],
    }
    write_new(target, to_xlsx(sheets), overwrite=True)


def _cell(place: int, number: int) -> str:
    return f"{get_column_letter(place + 1)}{number}"
