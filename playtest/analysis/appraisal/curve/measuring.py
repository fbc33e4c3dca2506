"""A price list's experiment, and its figures in the game's own price."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import nan, sqrt
from random import Random
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from ....core.errors import PlaytestError
from ....core.statistics.intervals import ALPHA
from ...stats.contrasts import Array, Contrasts, ratios, variance
from ..experiments.census import Census
from ..experiments.lots import Line, Lots, RowsOnOffer
from ..lab import Lab
from ..sampling import Sample
from .fitting import BASE, Curve, Gains, Money
from .terms import Amounts, Terms

MOVED, MOVED_BY = 0.5, 0.25  # the share of rows whose price is moved in a game, and by what share
FEWEST_ROWS = 3
EXACT = 0.005  # steps of price: the least error, so that rounding never makes a bargain


class Span(NamedTuple):
    value: float
    low: float
    high: float


UNKNOWN = Span(nan, nan, nan)


class Unmeasured(PlaytestError):
    """The experiment could not be made."""


@dataclass
class Measured:
    lab: Lab
    sample: Sample
    sense: int  # as the census has it

    def __post_init__(self) -> None:
        question = self.lab.question
        assert question.tariff
        self.tariff, self.terms = question.tariff, Terms.of(question)
        unwritten, designs = question.unwritten(), question.designs()
        rows = [row for row in question.rows if row in self.tariff.prices and row not in unwritten]
        self._cells = {row: designs[row].cells for row in rows}
        self.examples = self.terms.examples(self._cells.values())
        self.gains = self._gains(self.sample.contrasts(self._value))
        if len(self.gains.rows) < FEWEST_ROWS:
            raise Unmeasured(
                f"Seats were seen to choose among {len(self.gains.rows)} rows of {question.name}, "
                f"and a price list needs {FEWEST_ROWS}. If a kind of move takes a row, name it in "
                "taken_by. For rows that are dealt, use pt.appraise."
            )
        self.money, self.sorts = Money.of(self.gains), list[str]()
        self.curve = self._curve(self.gains, self.sorts)
        for column in self.terms.sorts:
            if self.curve.is_bettered_by(fuller := self._curve(self.gains, [*self.sorts, column])):
                self.curve, self.sorts = fuller, [*self.sorts, column]

    @classmethod
    def by(cls, lab: Lab, census: Census, lines: int) -> Measured:
        reading, deals = lab.reading, range(first := next(lab.blocks), first)
        plan = Lots(RowsOnOffer(reading), reading.yardstick, reading.longest, lab.seed, deals)
        sample = Sample.drawn(lab.job, plan, lines, lab.means, lambda at: _moved(lab, at))
        return cls(lab, sample, 0 if reading.yardstick.usual else census.sense())

    @property
    def is_priced(self) -> bool:
        """Whether a unit of price is clearly worth something."""
        return bool(self.money.unit[0] > 2 * np.sqrt(variance(self.money.unit)) + 1e-9)

    @property
    def scatter(self) -> float:
        """How far rows lie from the curve, beyond luck."""
        return sqrt(self.curve.between) / self.money.unit[0] if self.is_priced else nan

    def amounts(self, cells: Mapping[str, Any]) -> Amounts:
        return self.terms.of_row(cells, self.sorts)

    @cached_property
    def rates(self) -> dict[str, Span]:
        """The base is that of a row with nothing on it."""
        return {name: self._rate(self.curve, name) for name in self.curve.names}

    @cached_property
    def halfway(self) -> int:
        """The last early round."""
        return int(median(fork.round for fork in self.sample.forks))

    @cached_property
    def by_stage(self) -> dict[str, tuple[Span, Span, Span]]:
        """Each term's rate early, its rate late, and the change."""
        stages = range(self.halfway + 1), range(self.halfway + 1, 10**9)
        gains = [self._gains(self.sample.contrasts(self._value, each)) for each in stages]
        if any(len(each.rows) < FEWEST_ROWS for each in gains):
            return {}
        early, late = (self._curve(each, self.sorts) for each in gains)
        found, alpha = {}, ALPHA / len(early.names)
        for at, name in enumerate(early.names[1:], 1):
            vector = np.eye(len(early.names))[[at]]
            if early.can_tell(vector) and late.can_tell(vector):
                change = (late.weights - early.weights) @ vector.T
                [span] = self._in_price(change, early.doubt(vector) + late.doubt(vector), alpha)
                found[name] = self._rate(early, name), self._rate(late, name), span
        return found

    @cached_property
    def fair(self) -> dict[str, Span]:
        """Of every row. The intervals are widened, so that they all hold together."""
        alpha, (gains, more) = ALPHA / len(self._cells), self.curve.rows
        spans = self._in_price(gains - self.money.level[:, None], more, alpha)
        measured = dict(zip(self.gains.rows, spans, strict=True))
        return {
            row: measured.get(row) or self.on_the_curve(cells, alpha)
            for row, cells in self._cells.items()
        }

    def on_the_curve(self, cells: Mapping[str, Any], alpha: float = ALPHA) -> Span:
        """The fair price of a row that was not measured itself."""
        curve, amounts = self.curve, self.amounts(cells)
        vector = curve.vector(amounts)[None]
        if self.untold(amounts) or not curve.can_tell(vector):
            return UNKNOWN
        gain = curve.weights @ vector.T - self.money.level[:, None]
        return self._in_price(gain, curve.doubt(vector) + curve.between, alpha)[0]

    def untold(self, amounts: Amounts) -> list[str]:
        """Terms that the curve lacks, but for those that are in its base."""
        usual = [self.amounts(self._cells[row]) for row in self.gains.rows]
        return [
            name
            for name, amount in amounts.items()
            if name not in self.curve.names and all(each.get(name) != amount for each in usual)
        ]

    def formula(self) -> dict[str, float]:
        """One set of rates that gives the curve, even where terms always come together."""
        rates = self.curve.weights[0].copy()
        rates[0] -= self.money.level[0]
        return dict(zip(self.curve.names, (rates / self.money.unit[0]).tolist(), strict=True))

    def _rate(self, curve: Curve, name: str) -> Span:
        vector = np.eye(len(curve.names))[[curve.names.index(name)]]
        if not curve.can_tell(vector):
            return UNKNOWN
        gain = curve.weights @ vector.T - self.money.level[:, None] * (name == BASE)
        return self._in_price(gain, curve.doubt(vector), ALPHA)[0]

    def _in_price(self, gains: Array, more: Array, alpha: float) -> list[Span]:
        if not self.is_priced:
            return [UNKNOWN] * gains.shape[1]
        least = (EXACT * self.tariff.step * self.money.unit[0]) ** 2
        found = ratios(gains, self.money.unit, more + least, alpha)
        return [Span(*each) for each in np.column_stack(found).tolist()]

    def _value(self, line: Line) -> float:
        return self.sense * line.lead if self.sense else line.win

    def _gains(self, found: Contrasts) -> Gains:
        return Gains.of(found, {row: self.tariff.prices[row] for row in self._cells})

    def _curve(self, gains: Gains, sorts: Iterable[str]) -> Curve:
        amounts = {row: self.terms.of_row(cells, sorts) for row, cells in self._cells.items()}
        names = dict.fromkeys(name for each in amounts.values() for name in each)
        for column in sorts:  # the commonest of each sort is in the base
            cells = [self._cells[row][column] for row in self.gains.rows]
            names.pop(f"{column} {max(cells, key=cells.count)}", None)
        same = [name for name in names if len({each.get(name) for each in amounts.values()}) == 1]
        numbers = [name for name in self.terms.numbers if name in names]
        ordered = dict.fromkeys([*numbers, *names])
        return Curve(gains, amounts, [name for name in ordered if name not in same])


def _moved(lab: Lab, group: int) -> tuple[dict[str, Any], dict[str, float]]:
    """Prices are moved by lot. On a fair sheet, nothing else tells a price from what it buys."""
    question, random = lab.question, Random(f"prices/{lab.seed}/{group}")
    assert question.tariff
    tariff, settings, doses = question.tariff, dict[str, Any](), dict[str, float]()
    for row, price in tariff.prices.items():
        dose = tariff.step * max(1, round(MOVED_BY * price / tariff.step)) * random.choice((-1, 1))
        is_moved = random.random() < MOVED and price > 0
        cells = tariff.settings(row, round(price + dose, 2)) if is_moved else None
        if cells and all(_is_allowed(lab, name, value) for name, value in cells.items()):
            settings, doses[row] = settings | cells, dose
    return settings, doses


def _is_allowed(lab: Lab, name: str, value: Any) -> bool:
    try:
        lab.game.declared(name).check(value)
    except PlaytestError:
        return False
    return True
