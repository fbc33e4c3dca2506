"""What `pt.price_list` gives back."""

from __future__ import annotations

import os
from collections.abc import Mapping
from math import isnan, nan
from typing import Any, NamedTuple

import pandas as pd

from ....core.errors import ParameterError, brief
from ....core.language import tr
from ... import answer
from ...charts import price_charts
from ...charts.spec import Spec
from ..tariff import check_column
from .export import export
from .fitting import BASE
from .measuring import UNKNOWN, Measured, Span
from .words import BARGAIN, DEAR, FAIR, UNTESTED, in_words, span_in_words

ROUNDING = 0.5  # steps. A price that is so near could not be written more fairly.


class FairPrice(NamedTuple):
    fair: float
    low: float
    high: float

    def __str__(self) -> str:
        return tr("A fair price is {span}.", span=span_in_words(Span(*self)))


class PriceList(answer.Answer):
    """`rates` has what one unit of each column and effect is worth in the game's price, in all and
    `early` and `late`. `table` has each row's `fair` price, the best bargain first. `base` is the
    price of a row with nothing on it, and `fits` is false if no simple curve holds."""

    def __init__(self, measured: Measured) -> None:
        self._measured, question = measured, measured.lab.question
        self.played_by, self.base = measured.lab.player.name, measured.rates[BASE].value
        self.fits = measured.curve.fits or not measured.scatter > ROUNDING * measured.tariff.step
        rates = [
            [name, *span, *(each.value for each in measured.by_stage.get(name, [UNKNOWN] * 2)[:2])]
            for name, span in measured.rates.items()
            if name != BASE
        ]
        columns = ["column", "price", "low", "high", "early", "late"]
        self.rates = pd.DataFrame(rates, columns=columns).set_index("column")
        rows = [self._row(row) for row in question.rows]
        self._rows = sorted(rows, key=lambda row: (isnan(row["bargain"]), -row["bargain"]))
        self.table = answer.indexed(self._rows, "id")
        self.title = tr(
            "Fair prices for the {name} of {title}", name=question.name, title=question.game.title
        )
        self._sentences = in_words(measured, self._rows, self.fits)

    def _row(self, row: str) -> dict[str, Any]:
        measured = self._measured
        price, (fair, low, high) = (
            measured.tariff.prices.get(row, nan),
            measured.fair.get(row, UNKNOWN),
        )
        is_seen, verdict = row in measured.gains.rows, FAIR
        if isnan(fair) or not is_seen:
            verdict = UNTESTED
        elif abs(fair - price) > ROUNDING * measured.tariff.step and not low <= price <= high:
            verdict = BARGAIN if fair > price else DEAR
        figures = {"price": price, "fair": fair, "low": low, "high": high}
        return {
            "id": row,
            **figures,
            "bargain": fair - price if is_seen else nan,
            "verdict": verdict,
        }

    def price_of(self, row: Mapping[str, Any] | None = None, /, **cells: Any) -> FairPrice:
        """For a row that is not in the sheet, such as `price_of(points=2, effect="draw 1")`."""
        measured, cells = self._measured, {**(row or {}), **cells}
        question = measured.lab.question
        for column in cells:
            check_column(question.name, question.table, column)
        found = measured.on_the_curve(cells)
        if isnan(found.value):
            amounts = measured.amounts(cells)
            unknown = [name for name in amounts if isnan(measured.rates.get(name, UNKNOWN).value)]
            raise ParameterError(
                f"These games give no rate for {brief((unknown or [BASE])[0])}, so this row cannot "
                "be priced. Add it to the sheet, and ask again."
            )
        return FairPrice(*found)

    def export(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a new `.xlsx` with your table, and the curve beside it as formulas."""
        export(self._measured, self.table, self.rates, self._sentences, path, overwrite)

    def sentences(self) -> list[str]:
        return list(self._sentences)

    def __str__(self) -> str:
        return "\n".join(self._sentences)

    def to_dict(self) -> dict[str, Any]:
        """The sentences, the table's rows and the rates as JSON data."""
        return {**super().to_dict(), "rates": answer.records(self.rates)}

    def _spec(self) -> Spec:
        rows = [row for row in self._rows if row["verdict"] != UNTESTED]
        return price_charts.fair_against_price(rows, self._measured.tariff.label)

    def _repr_html_(self) -> str:
        chart = self.plot()._repr_html_() if self._measured.is_priced else ""
        return answer.list_html(self) + chart + answer.table_html(self.rates.round(1))
