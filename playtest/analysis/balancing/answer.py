"""What `pt.balance` gives back."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import pandas as pd

from ...content.writing import Marked, to_xlsx
from ...core.language import Term, listed, tr, translatable
from ...core.params import plain
from ...core.saving import write_new
from .. import answer
from ..appraisal.answer import Appraisal
from ..appraisal.export import checked_target, grid_of, own_columns
from ..appraisal.question import Question
from ..appraisal.trials import DEAD, DOMINANT, OUTLIERS, TRAP, UNCLEAR, UNTESTED
from ..appraisal.words import names_of
from ..charts import balance_charts
from ..charts.spec import Spec
from .mending import Mending

COLUMNS = ["setting", "row", "column", "before", "after", "why"]
MOST_TOLD = 12


class Balance(answer.Answer):
    """`best` is the game with the `changes`, and `settings` has them as `game.replace` takes them.
    `before` and `after` are appraisals, which `table` sets side by side. `met` says whether the
    result was confirmed: no row that could change stands out, and every target is met."""

    def __init__(self, question: Question, mending: Mending) -> None:
        self._first, self._mending = question, mending
        game, self.best = question.game, mending.question.game
        self.before: Appraisal | None = next(iter(mending.appraisals), None)
        self.after = mending.after
        self._changes = [
            [name, *_row_and_column(question, name), old, new, why]
            for name, why in mending.reasons.items()
            if (old := plain(game.value(name))) != (new := plain(self.best.value(name)))
        ]
        self._changes.sort(key=lambda each: (each[-1] != DOMINANT, each[0]))
        self.changes = pd.DataFrame(self._changes, columns=COLUMNS, dtype=object).set_index(
            "setting"
        )
        self.settings = {each[0]: each[4] for each in self._changes}
        self.table = self._side_by_side()
        self._left = self._outliers_left()
        is_on_target = not any(target.miss(found.value) for _, target, found in mending.measures)
        is_tested = self.after is not None and (self.after.table["verdict"] != UNTESTED).any()
        self.met = bool(is_tested and is_on_target and not self._could_change(self._left))
        self.title = tr("Balancing the {name} of {title}", name=question.name, title=game.title)

    def _side_by_side(self) -> pd.DataFrame:
        table = pd.DataFrame(index=pd.Index(self._first.rows, name="id"))
        stages = {
            "before": (self._first, self.before),
            "after": (self._mending.question, self.after),
        }
        for when, (question, appraisal) in stages.items():
            table[f"price_{when}"] = pd.Series(question.prices())
            for name in ("verdict", "worth"):
                table[f"{name}_{when}"] = appraisal.table[name] if appraisal else float("nan")
        return table if self.before is None else table.loc[self.before.table.index]

    def _outliers_left(self) -> dict[str, str]:
        verdicts = self.table["verdict_after"]
        return {str(row): each for row, each in verdicts.items() if each in OUTLIERS}

    def _could_change(self, rows: Iterable[str]) -> list[str]:
        return [row for row in rows if self._mending.may_change(row, self._left[row])]

    def sentences(self) -> list[str]:
        if self.before is None:
            return [tr("There was no time for a first appraisal, so nothing is proposed.")]
        rows = list(dict.fromkeys(each[1] or each[0] for each in self._changes))
        said = [self._of_change(row) for row in rows[:MOST_TOLD]] or [tr("No change is proposed.")]
        if rows[MOST_TOLD:]:
            said.append(tr("The table has {n} more like these.", n=len(rows) - MOST_TOLD))
        return [*said, *self._of_result(), *self._of_targets()]

    def _of_change(self, row: str) -> str:
        changes = [each for each in self._changes if (each[1] or each[0]) == row]
        cells = listed(
            tr("{column} {old} to {new}", column=column or name, old=old, new=new)
            for name, _, column, old, new, _ in changes
        )
        why = changes[0][-1]
        if why not in OUTLIERS:
            return tr(
                "For a target, {change}.", change=f"{row}: {cells}" if changes[0][1] else cells
            )
        verdict = tr("dominant" if why == DOMINANT else "a trap" if why == TRAP else "dead")
        tariff = self._first.tariff
        return tr(
            "{row} was {verdict}: change {cells}."
            if tariff and changes[0][2] in tariff.columns
            else "{row} was {verdict}, and no price was found to mend it: change {cells}.",
            row=row,
            verdict=verdict,
            cells=cells,
        )

    def _of_result(self) -> list[str]:
        if self.after is None:
            return [tr("This is not confirmed. Appraise the result before you rely on it.")]
        verdicts, who = self.table["verdict_after"], Term(self.after.played_by)
        if (verdicts == UNTESTED).all():
            return [tr("No row could be tested. See what pt.appraise says of this table.")]
        left = self._could_change(self._left)
        strong = [row for row in left if self._left[row] == DOMINANT]
        weak = [row for row in left if self._left[row] in (DEAD, TRAP)]
        tried = [row for row in weak if row in self._mending.tried]
        new = [row for row in weak if row not in tried]
        if DOMINANT in self._left.values():
            said = [tr("On fresh seeds, {who} still finds a dominant row.", who=who)]
        elif self._left:
            said = [tr("On fresh seeds, {who} finds no dominant row.", who=who)]
        else:
            said = [tr("On fresh seeds, {who} finds no row dominant, dead or a trap.", who=who)]
        spared = [row for row in self._left if row not in left]
        groups = {
            translatable("Still dominant, and may need a weaker effect: {names}."): strong,
            translatable("Still dead or a trap, and may need a better effect: {names}."): tried,
            translatable("Newly dead or a trap, so balance the result again: {names}."): new,
            translatable("These stand out, but are kept or free already: {names}."): spared,
            translatable("Unclear: {names}."): list(verdicts.index[verdicts == UNCLEAR]),
        }
        for words, rows in groups.items():
            if rows:
                said.append(tr(words, names=names_of([{"id": row} for row in rows])))
        return said

    def _of_targets(self) -> list[str]:
        return [
            tr(
                "The target for {name} is missed: it is {value}, and should be {words}."
                if target.miss(found.value)
                else "The target for {name} is met: it is {value}, and should be {words}.",
                name=metric.called,
                value=metric.show(found.value),
                words=target.words(metric),
            )
            for metric, target, found in self._mending.measures
        ]

    def __str__(self) -> str:
        return "\n".join(self.sentences())

    def export(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a new `.xlsx`: your table with the changed cells marked, and a list of changes."""
        question = self._mending.question
        target = checked_target(self._first, path, overwrite, [".xlsx"])
        own = own_columns(question)
        cells = dict(own.rows)
        for _, row, column, old, new, _ in self._changes:
            if row in cells and column in own.places:
                cells[row][own.places[column]] = Marked(new, tr("It was {value}", value=old))
        table = self.table.round(3).reset_index()
        sheets = {
            question.name: [own.heads, *cells.values()],
            "Changes": [COLUMNS, *self._changes],
            "Before and after": [list(table.columns), *grid_of(table)],
            "Summary": [["In words"], *([sentence] for sentence in self.sentences())],
        }
        write_new(target, to_xlsx(sheets), overwrite=True)

    def to_dict(self) -> dict[str, Any]:
        """The sentences, the table's rows and the changes as JSON data."""
        return {**super().to_dict(), "changes": answer.records(self.changes), "met": self.met}

    def _spec(self) -> Spec:
        table = self.table
        changed = {each[1] for each in self._changes}
        stood_out = table["verdict_before"].isin(OUTLIERS) | table["verdict_after"].isin(OUTLIERS)
        shown = table[stood_out | table.index.isin(changed)]
        return balance_charts.before_and_after((shown if len(shown) else table).to_dict("index"))

    def _repr_html_(self) -> str:
        return answer.list_html(self) + (self.plot()._repr_html_() if self.before else "")


def _row_and_column(question: Question, setting: str) -> tuple[str, str]:
    """Both are empty for a parameter, or for a cell of another table."""
    for column in question.table.columns:
        row = setting.removeprefix(f"{question.name}.").removesuffix(f".{column}")
        if setting == f"{question.name}.{row}.{column}":
            return row, column
    return "", ""
