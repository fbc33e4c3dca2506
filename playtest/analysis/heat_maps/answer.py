"""What `pt.heat_map` gives back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any

import pandas as pd

from ...core.errors import PlaytestError
from ...core.language import Term, either, listed, tr, translatable
from ...core.pieces.board.geometry import Geometry
from ...core.statistics.intervals import ALPHA, Difference
from ...running.job import Job
from .. import answer
from ..appraisal.experiments.yardstick import Yardstick
from ..appraisal.sampling import Sample
from ..appraisal.words import BY_RANK
from ..charts import board_charts
from ..charts.spec import Spec

PLACE, LINE, START = "place", "line", "start"
BETTER, WORSE, UNCLEAR = translatable("better"), translatable("worse"), "unclear"
TITLES = {
    PLACE: translatable("What each place of {title} is worth"),
    LINE: translatable("What each line of {title} is worth"),
    START: translatable("What each start of {title} is worth"),
}
MOST_NAMED = 3


class HeatMap(answer.Answer):
    """`table` has a row for each place or line, the best first. Its `worth` is the wins that a seat
    gains by it, beside the average one. `points` is the same in points of lead."""

    def __init__(
        self,
        job: Job,
        of: str,
        geometry: Geometry,
        sample: Sample,
        yardstick: Yardstick,
        kinds: Sequence[str],
        other_kinds: Sequence[str],
    ) -> None:
        wins, leads = (
            sample.contrasts(lambda line: line.win),
            sample.contrasts(lambda line: line.lead),
        )
        if not wins.options:
            raise PlaytestError("These games gave too few choices to measure. Give more games.")
        self._job, self._geometry, self._lines = job, geometry, sample.lines
        self._sites = list(geometry.lines if of == LINE else geometry.places)
        self._kinds, self._other_kinds, self._is_by_rank = kinds, other_kinds, bool(yardstick.usual)
        rows: list[dict[str, Any]] = []
        for at, site in enumerate(wins.options):
            groups = min(len(sample.groups), wins.lines[at])
            worth = Difference(wins.effects[0, at], sqrt(wins.variances[at]), groups, most=1.0)
            is_clear = worth.p < ALPHA / len(wins.options) and abs(worth.value) > 1e-6
            low, high = worth.interval()
            rows.append(
                {"id": site, "name": geometry.name_of(site), "worth": worth.value}
                | {"low": low, "high": high, "points": leads.effects[0, at]}
                | {"verdict": (BETTER if worth.value > 0 else WORSE) if is_clear else UNCLEAR}
                | {"games": wins.lines[at]}
            )
        self._rows = sorted(rows, key=lambda row: -row["worth"])
        self.table = pd.DataFrame(self._rows).set_index("id")
        self.title = tr(TITLES[of], title=job.game.title)

    def sentences(self) -> list[str]:
        best = [row for row in self._rows if row["verdict"] == BETTER]
        worst = [row for row in reversed(self._rows) if row["verdict"] == WORSE]
        said = []
        if best:
            said.append(tr("The best, in wins of 100 over the average: {some}.", some=_some(best)))
        if worst:
            said.append(tr("The worst, in wins of 100: {some}.", some=_some(worst)))
        if not said:
            most = max(max(-row["low"], row["high"]) for row in self._rows)
            said.append(
                tr(
                    "None is clearly better or worse than the others. A gap of up to {most:.0f} "
                    "wins in 100 could have been missed.",
                    most=100 * most,
                )
            )
        if unseen := len(self._sites) - len(self._rows):
            said.append(
                tr("Those that were seldom on offer, {n} in all, are left blank.", n=unseen)
            )
        return [*said, *[tr(BY_RANK)] * self._is_by_rank, *self._method()]

    def _method(self) -> list[str]:
        quoted = [f"“{kind}”" for kind in self._kinds]
        how = (
            tr(
                "Each was drawn by lot, where a seat could choose it with {kinds}.",
                kinds=either(quoted),
            )
            if quoted
            else tr("Each was dealt by the set-up.")
        )
        others = either(f'by="{kind}"' for kind in self._other_kinds) if self._other_kinds else ""
        played = tr(
            "{name} played {games:,} endings, with seed {seed}.",
            name=Term(self._job.lineups[0][0].name),
            games=self._lines,
            seed=self._job.seed,
        )
        return [
            how,
            *[tr("For another kind of move, give {by}.", by=others)] * bool(others),
            played,
        ]

    def _spec(self) -> Spec:
        return board_charts.heat(self._geometry, {row["id"]: row for row in self._rows}, self.title)

    def _repr_html_(self) -> str:
        return self._words_html() + self.plot()._repr_html_()


def _some(rows: Sequence[Mapping[str, Any]]) -> str:
    return listed(
        tr(
            "{name} {adds:+.0f} ({low:+.0f} to {high:+.0f})",
            name=row["name"],
            adds=round(100 * row["worth"]),
            low=round(100 * row["low"]),
            high=round(100 * row["high"]),
        )
        for row in rows[:MOST_NAMED]
    )
