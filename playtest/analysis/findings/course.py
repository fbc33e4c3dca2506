"""Faults in the course of a game: an unfair seat, a runaway leader, and games that drag."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from math import nan, sqrt
from typing import Any

import numpy as np

from ...api.match import Match
from ...core.language import tr, translatable
from ...core.statistics import intervals
from ..charts import answer_charts, run_charts
from ..charts.spec import Spec
from ..stats.aggregates import ordinal
from ..stats.columns import by_seat, finished
from ..stats.leads import Leads
from ..stats.teams import captains, fair_share, partners
from ..stats.wins import of_place
from .probe import Evidence, Probe, span

SEAT_GAP = 0.03  # a smaller advantage is not reported, however sure
RUNAWAY_GAP = 0.08  # above what independent rounds would give the leader
UNFINISHED_SHARE, LONG_SHARE = 0.01, 0.05


@dataclass
class UnfairSeat(Probe):
    by: str
    place: int
    favoured: bool
    kind = translatable("unfair seat")

    def sample(self, games: Evidence) -> Any:
        return of_place(self.by, self.place, games.frames)

    def found(self, games: Evidence, alpha: float) -> bool:
        win, fair = self.estimate(games, alpha), fair_share(games.frames)
        sure = win.low > fair if self.favoured else win.high < fair
        return sure and abs(win.value - fair) >= SEAT_GAP

    def weight(self, games: Evidence) -> float:
        return abs(self.estimate(games).value / fair_share(games.frames) - 1)

    def sentence(self, games: Evidence) -> str:
        win, fair = self.estimate(games), fair_share(games.frames)
        who = tr("The {nth} player", nth=ordinal(self.place) if self.place else tr("first"))
        return tr(
            "{who} wins {more} than their share: {value:.0%} of {games:,} games "
            "({span}), where {fair:.0%} is fair.",
            who=who if self.by == "order" else tr("Seat {seat}", seat=self.place),
            more=tr("more" if self.favoured else "less"),
            value=win.value,
            games=win.games,
            span=span(win),
            fair=fair,
        )

    def chart(self, games: Evidence) -> Spec:
        return {**run_charts.wins(games.frames, None, self.by), "width": 360}

    def example(self, games: Evidence) -> Match:
        if self.favoured:
            return super().example(games)
        return games.frames.match(int(np.nanargmin(self.sample(games))))


@cache
def leaders_chance(seats: int, played: float) -> float:
    """How often the leader wins when all rounds are alike and independent."""
    early, late = np.random.default_rng(0).normal(size=(2, 100_000, seats))
    final = sqrt(played) * early + sqrt(max(0.0, 1 - played)) * late
    return float((early.argmax(axis=1) == final.argmax(axis=1)).mean())


class Runaway(Probe):
    kind = translatable("runaway leader")

    def _length(self, games: Evidence) -> int:
        return int(np.median(by_seat(games.frames, "rounds")))

    def _par(self, games: Evidence, round: int) -> float:
        teams = int(np.median(captains(partners(games.frames)).sum(axis=1)))
        return leaders_chance(teams, round / self._length(games))

    def sample(self, games: Evidence, round: int | None = None) -> Any:
        leads, round = Leads(games.frames), round or self._length(games) // 2
        leading = leads.at(round)
        share = (leads.wins * leading).sum(axis=1) / leading.sum(axis=1)
        return np.where(finished(games.frames) & (leads.rounds > round), share, nan)

    def found(self, games: Evidence, alpha: float) -> bool:
        half = self._length(games) // 2
        if not half or Leads(games.frames).show_only_at_the_end:
            return False
        return self.estimate(games, alpha).low > self._par(games, half) + RUNAWAY_GAP

    def weight(self, games: Evidence) -> float:
        par = self._par(games, self._length(games) // 2)
        return (self.estimate(games).value - par) / (1 - par)

    def sentence(self, games: Evidence) -> str:
        win, half = self.estimate(games), self._length(games) // 2
        return tr(
            "The leader runs away: whoever leads after round {half} of about {length} "
            "wins {value:.0%} of {games:,} games ({span}). If every round counted "
            "alike, it would be {par:.0%}.",
            half=half,
            length=self._length(games),
            value=win.value,
            games=win.games,
            span=span(win),
            par=self._par(games, half),
        )

    def chart(self, games: Evidence) -> Spec:
        length, rows = self._length(games), []
        for round in sorted({int(each) for each in np.linspace(1, length - 1, 12)}):
            values = self.sample(games, round)
            rows.append({"x": round, **intervals.rate(values[~np.isnan(values)])._asdict()})
        chart = answer_charts.line(
            rows, tr("round"), tr("How often the leader wins"), True, length // 2
        )
        return {**chart, "width": 360}


@dataclass
class Drag(Probe):
    endless: bool
    kind = translatable("games drag")

    def _limit(self, games: Evidence) -> float:
        median = float(np.median(by_seat(games.frames, "rounds")))
        return max(2 * median, median + 3)

    def sample(self, games: Evidence) -> Any:
        if self.endless:
            return (~finished(games.frames)).astype(float)
        return (by_seat(games.frames, "rounds")[:, 0] > self._limit(games)).astype(float)

    def found(self, games: Evidence, alpha: float) -> bool:
        return self.estimate(games, alpha).low > (UNFINISHED_SHARE if self.endless else LONG_SHARE)

    def weight(self, games: Evidence) -> float:
        return self.estimate(games).value * (3 if self.endless else 1)

    def sentence(self, games: Evidence) -> str:
        share = self.estimate(games)
        some = tr(
            "Games drag: {value:.0%} of {games:,} ({span})",
            value=share.value,
            games=share.games,
            span=span(share),
        )
        if self.endless:
            return tr("{some} reach the round limit without an end.", some=some)
        median = np.median(by_seat(games.frames, "rounds"))
        return tr(
            "{some} last over {limit:g} rounds, where {median:g} is usual.",
            some=some,
            limit=self._limit(games),
            median=median,
        )

    def chart(self, games: Evidence) -> Spec:
        return {**run_charts.length(games.frames, None), "width": 360}
