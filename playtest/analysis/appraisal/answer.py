"""What `pt.appraise` gives back."""

from __future__ import annotations

import os
from math import isfinite, isnan, nan
from typing import Any

import pandas as pd

from ...api.match import Match
from ...core.errors import ParameterError, brief, suggest
from ...core.language import tr
from .. import answer
from ..charts import appraisal_charts
from ..charts.spec import Spec
from .examples import example_of
from .experiments.census import Census
from .experiments.forks import DEALT
from .experiments.tallies import ROUND
from .export import export
from .procedure import DONE, Procedure
from .trials import DEAD, DOMINANT, TRAP, Trial
from .words import all_in_words, html_of

PAIR_COLUMNS = ["first", "second", "together", "extra", "low", "high"]


class Appraisal(answer.Answer):
    """`table` has a row for each row of the game's table, the strongest first. `pairs` has those
    that are worth much more together than apart. `changes` has the suggested prices, as
    `game.replace` takes them. `finished` is false if it was cut short."""

    def __init__(self, procedure: Procedure, opening: str = "") -> None:
        lab, census = procedure.lab, procedure.census
        self._lab, self._trials = lab, dict(procedure.trials)
        self.finished, self.played_by = procedure.stage == DONE, lab.player.name
        prices = lab.question.prices()
        rows = [_row(each, procedure, prices.get(each.row, nan)) for each in self._trials.values()]
        self._rows = sorted(rows, key=_strongest_first)
        self.table = answer.indexed(self._rows, "id")
        self.changes: dict[str, Any] = {}
        for each in self._trials.values():
            if each.suggested is not None and lab.question.tariff:
                self.changes |= lab.question.tariff.settings(each.row, each.suggested) or {}
        pairs = [_pair(each, census) for each in procedure.pairs]
        self.pairs = pd.DataFrame(pairs, columns=PAIR_COLUMNS)
        changed = ", ".join(lab.game.changed())
        self.title = tr(
            "The {name} of {title}", name=lab.question.name, title=lab.game.title
        ) + f" ({changed})" * bool(changed)
        self._sentences = all_in_words(procedure, self._rows, opening)

    def sentences(self) -> list[str]:
        return list(self._sentences)

    def __str__(self) -> str:
        return "\n".join(self._sentences)

    def example(self, row: str) -> Match:
        """A whole game in which a seat gets this row, wound back to just after that move."""
        if row not in self._trials:
            hint = suggest(row, self._trials)
            raise ParameterError(f"This appraisal has no row {brief(row)}.{hint}")
        return example_of(self._lab, self._trials[row])

    def export(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write your table with the results beside it, as a new `.xlsx` or `.csv` file."""
        export(self._lab.question, self.table, self.pairs, self._sentences, path, overwrite)

    def to_dict(self) -> dict[str, Any]:
        """The sentences, the table's rows and the pairs as JSON data."""
        pairs = self.pairs.to_dict("records")
        return {**super().to_dict(), "pairs": pairs, "finished": self.finished}

    def _spec(self) -> Spec:
        rows = [row for row in self._rows if not isnan(row["worth"])]
        price = self._lab.question.price
        if price is None:
            return appraisal_charts.ranked(rows)
        named = [
            row["id"]
            for verdict in (DOMINANT, TRAP, DEAD)
            for row in rows
            if row["verdict"] == verdict
        ]
        return appraisal_charts.against_price(rows, price, named)

    def _repr_html_(self) -> str:
        return answer.list_html(self) + self.plot()._repr_html_() + html_of(self._rows)


def _strongest_first(row: dict[str, Any]) -> tuple[bool, bool, float]:
    return row["verdict"] != DOMINANT, isnan(row["worth"]), -row["worth"]


def _pair(trial: Trial, census: Census) -> list[Any]:
    assert trial.test
    first, second = trial.test.rows
    together = census.together[first, second] / census.seats
    return [first, second, together, trial.worth.value, *trial.worth.interval()]


def _row(trial: Trial, procedure: Procedure, price: float) -> dict[str, Any]:
    habit, is_measured = trial.habit, trial.has_a_worth
    low, high = trial.worth.interval() if is_measured else (nan, nan)
    if trial.how == DEALT:
        seats = trial.deals * procedure.lab.game.seats
        taken = trial.tally.cases / seats if seats else nan
        copies, round = nan, trial.tally.measures[ROUND].value
    else:
        taken = habit.share if habit.offered else nan
        copies = habit.copies / habit.took if habit.took else nan
        round = habit.take_rounds / habit.took if habit.took else nan
    return {
        "id": trial.row,
        "verdict": trial.verdict,
        "worth": trial.worth.value if is_measured else nan,
        "low": low,
        "high": high,
        "price": price,
        "suggested": nan if trial.suggested is None else trial.suggested,
        "taken": taken,
        "copies": copies,
        "round": round,
        "test": trial.how if is_measured else None,
        "points": trial.lead.value if is_measured else nan,
        "times_peers": _times_its_peers(trial, procedure),
        "games": trial.spent + (trial.one_copy.spent if trial.one_copy else 0),
        "note": trial.note or _why_untested(trial),
    }


def _times_its_peers(trial: Trial, procedure: Procedure) -> float:
    times = sum(procedure.judge.times_its_peers(trial, procedure.everyone)) / 2
    return times if isfinite(times) else nan


def _why_untested(trial: Trial) -> str:
    is_to_come = trial.test is not None and not trial.deals
    if trial.has_a_worth or is_to_come:
        return ""
    return tr("It was never on offer by choice, and never dealt.")
