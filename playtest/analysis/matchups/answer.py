"""What `pt.matchups` gives back."""

from __future__ import annotations

from math import isnan
from typing import Any

import networkx as nx
import pandas as pd

from ...core.language import listed, tr
from .. import answer
from ..charts import answer_charts
from ..charts.spec import Spec
from ..denials import FOREGONE
from ..stats import caveats
from ..stats.opinions import Claim, second_opinion
from ..stats.verdicts import UNTESTED
from .standings import Standings
from .words import of_option, of_seats, ranking

STRONG, WEAK, FAIR, UNCLEAR = "strong", "weak", "fair", "unclear"
NEAR = 0.1  # of the fair share


class Matchups(answer.Answer):
    """`table` has a row for each option, the best first. `pairs` has the wins of each row's option
    at tables with each column's. `circle` lists options that beat one another in a ring."""

    def __init__(self, first: Standings, second: Standings | None, notes: list[str]) -> None:
        schedule, self._first, self._notes = first.schedule, first, notes
        self.title = tr(
            "{names} of {title}, seats rotated",
            names=listed(schedule.names),
            title=schedule.game.title,
        )
        self._beats, self._outliers, self._doubted = first.beats(), first.outliers(), list[Any]()
        if second is not None:
            self._keep_those_agreed(second)
        rows = [self._row(option) for option in schedule.options]
        self._rows = sorted(rows, key=lambda row: (isnan(row["win"]), -row["win"]))
        self.table = answer.indexed(self._rows, "option")
        order = self.table.index
        self.pairs = pd.DataFrame(index=order, columns=order.rename("against"), dtype=float)
        for pair in first.meetings():
            for one, other in (pair, pair[::-1]):
                self.pairs.loc[one, other] = first.win(one, other).value
        is_acyclic = nx.is_directed_acyclic_graph(self._beats)
        rings = [] if is_acyclic else nx.find_cycle(self._beats, list(order))
        self.circle: list[Any] = [winner for winner, _ in rings]

    def _keep_those_agreed(self, second: Standings) -> None:
        for option in list(self._outliers):
            mine, its = (Claim.by_sign(each.over_par(option)) for each in (self._first, second))
            if not second_opinion(mine, its).agrees:
                del self._outliers[option]
                self._doubted.append(option)
        self._beats.remove_edges_from(
            [pair for pair in self._beats.edges if not second.over(*pair).value > 0]
        )

    def _row(self, option: Any) -> dict[str, Any]:
        win, fair = self._first.win(option), self._first.fair
        if option in self._outliers:
            verdict = STRONG if self._outliers[option] > 0 else WEAK
        elif not FOREGONE < fair < 1 - FOREGONE:
            verdict = UNTESTED
        else:
            is_near = fair * (1 - NEAR) < win.low and win.high < fair * (1 + NEAR)
            verdict = FAIR if is_near and option not in self._doubted else UNCLEAR
        row = {"option": option, "win": win.value, "low": win.low, "high": win.high}
        return row | {"verdict": verdict, "games": self._first.games(option)}

    def sentences(self) -> list[str]:
        unfinished = caveats.unfinished(list(self._first.played.values()))
        if isnan(self._first.fair):
            return unfinished
        outliers = [row for row in self._rows if row["verdict"] in (STRONG, WEAK)]
        said = [of_option(row, self._first.fair) for row in outliers]
        if not said and self._rows[0]["verdict"] == UNTESTED:
            said.append(tr("The options are untested: these games are all won, or all lost."))
        elif not said:
            said.append(tr("No option wins clearly more or less than its share."))
        if self._doubted:
            names = listed(map(str, self._doubted))
            said.append(tr("The two players disagree on {names}.", names=names))
        return [*said, *self._of_pairs(), of_seats(self._first), *unfinished, *self._notes]

    def _of_pairs(self) -> list[str]:
        beats, others = self._beats, len(self._rows) - 1
        best = [option for option in beats if beats.out_degree(option) == others]
        said = [tr("{option} beats every other.", option=option) for option in best if others > 1]
        if self.circle:
            steps = zip(self.circle, [*self.circle[1:], self.circle[0]], strict=True)
            ring = listed(tr("{one} beats {other}", one=one, other=other) for one, other in steps)
            is_open = any(beats.in_degree(option) == 0 for option in beats)
            said.append(
                tr(
                    "There is a circle{what}: {ring}.",
                    what="" if is_open else tr(", and no best"),
                    ring=ring,
                )
            )
        return said

    def _spec(self) -> Spec:
        cells = []
        for one in self.table.index:
            for other in self.table.index:
                if not isnan(self.pairs.loc[one, other]):
                    value, low, high, _ = self._first.win(one, other)
                    cells.append(
                        {"x": str(other), "y": str(one), "value": value, "low": low, "high": high}
                        | {"text": f"{value:.0%}"}
                    )
        grid = answer_charts.heat(
            cells, tr("against"), tr("option"), tr("Wins of each, by whom it meets"), True
        )
        for side in ("x", "y"):
            for layer in (grid, *grid.get("layer", ())):
                if side in layer.get("encoding", ()):
                    layer["encoding"][side]["sort"] = [str(each) for each in self.table.index]
        ranked = ranking(self._rows, self._first.fair)
        return {"vconcat": [ranked, grid], "spacing": 24} if len(self._rows) > 2 else ranked

    def to_dict(self) -> dict[str, Any]:
        """The sentences, the table's rows, the pairs and the circle as JSON data."""
        return {**super().to_dict(), "pairs": answer.records(self.pairs), "circle": self.circle}
