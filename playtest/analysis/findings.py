"""The faults that `pt.report` looks for. `docs/designers/report.md` gives each one's threshold.

A probe measures one thing in any set of games, so that a second bot's games can be put to the same
question. It is found when its whole interval lies past the threshold.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import nan, sqrt
from typing import Any

import numpy as np

from ..api.match import Match
from ..bots.handicaps import Restricted
from ..running.frames import Frames
from ..running.runner import Runner
from .charts import answer_charts, run_charts
from .charts.spec import Spec
from .restrict import cost, play_restricted, shows_the_cost
from .stats import intervals
from .stats.aggregates import by_seat, ordinal, seats_by
from .stats.intervals import Difference, Estimate
from .stats.leads import Leads
from .stats.metrics import finished, is_contest

SEAT_GAP = 0.03  # a smaller advantage is not reported, however sure
RUNAWAY_GAP = 0.08  # above what independent rounds would give the leader
DEAD_USE = 0.05  # of players offered the move
DOMINANT_USE, DOMINANT_OFFER, DOMINANT_COST = 0.8, 0.5, 0.05
UNFINISHED_SHARE, LONG_SHARE = 0.01, 0.05


@dataclass
class Evidence:
    """One bot's games, and the restricted ones that probes have asked for."""

    frames: Frames
    runner: Runner
    restricted: dict[tuple[str, ...], Frames] = field(default_factory=dict)

    def without(self, *kinds: str) -> Frames:
        if kinds not in self.restricted:
            limit = Restricted(self.frames.job.lineup(0)[0].bot, forbid=kinds)
            name = f"no {' or '.join(kinds)}"
            self.restricted[kinds] = play_restricted(self.frames, name, limit, self.runner)
        return self.restricted[kinds]

    def cost_of(self, *kinds: str) -> Difference:
        return cost(self.frames, self.without(*kinds))

    def counts(self, column: str) -> Any:
        known = column in self.frames.games
        return by_seat(self.frames, column if known else "game") * known

    @cached_property
    def kinds(self) -> list[str]:
        names = self.frames.games.columns
        return [name.removeprefix("offered_") for name in names if name.startswith("offered_")]


def span(estimate: Estimate) -> str:
    return f"{100 * estimate.low:.0f} to {estimate.high:.0%}"


def _in_wins(change: Difference) -> str:
    low, high = change.interval()
    return f"{change.value:+.1%} ({low:+.1%} to {high:+.1%})"


class Probe:
    kind: str

    def sample(self, games: Evidence) -> Any:
        """A share from 0 to 1 for each game, or NaN."""
        raise NotImplementedError

    def estimate(self, games: Evidence, alpha: float = intervals.ALPHA) -> Estimate:
        values = self.sample(games)
        return intervals.rate(values[~np.isnan(values)], alpha)

    def found(self, games: Evidence, alpha: float) -> bool:
        raise NotImplementedError

    def confirmed(self, games: Evidence) -> bool:
        return self.found(games, intervals.ALPHA)

    def weight(self, games: Evidence) -> float:
        """For ranking: about the share of games that it spoils."""
        raise NotImplementedError

    def sentence(self, games: Evidence) -> str:
        raise NotImplementedError

    def chart(self, games: Evidence) -> Spec:
        raise NotImplementedError

    def example(self, games: Evidence) -> Match:
        """Of the games that show it, the one of median length."""
        rounds, values = by_seat(games.frames, "rounds")[:, 0], np.nan_to_num(self.sample(games))
        showing = np.flatnonzero(values == values.max())
        by_length = showing[np.argsort(rounds[showing], kind="stable")]
        return games.frames.match(by_length[len(by_length) // 2])


@dataclass
class UnfairSeat(Probe):
    by: str
    place: int
    favoured: bool
    kind = "unfair seat"

    def sample(self, games: Evidence) -> Any:
        frames = games.frames
        shares = np.take_along_axis(by_seat(frames, "win"), seats_by(frames, self.by), axis=1)
        return np.where(finished(frames), shares[:, self.place], nan)

    def found(self, games: Evidence, alpha: float) -> bool:
        win, fair = self.estimate(games, alpha), 1 / games.frames.game.seats
        sure = win.low > fair if self.favoured else win.high < fair
        return sure and abs(win.value - fair) >= SEAT_GAP

    def weight(self, games: Evidence) -> float:
        seats = games.frames.game.seats
        return abs(self.estimate(games).value - 1 / seats) * seats

    def sentence(self, games: Evidence) -> str:
        win, fair = self.estimate(games), 1 / games.frames.game.seats
        who = f"The {ordinal(self.place) if self.place else 'first'} player"
        return (
            f"{who if self.by == 'order' else f'Seat {self.place}'} wins "
            f"{'more' if self.favoured else 'less'} than their share: {win.value:.0%} of "
            f"{win.games:,} games ({span(win)}), where {fair:.0%} is fair."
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
    kind = "runaway leader"

    def _length(self, games: Evidence) -> int:
        return int(np.median(by_seat(games.frames, "rounds")))

    def _par(self, games: Evidence, round: int) -> float:
        return leaders_chance(games.frames.game.seats, round / self._length(games))

    def sample(self, games: Evidence, round: int | None = None) -> Any:
        leads, round = Leads(games.frames), round or self._length(games) // 2
        leading = leads.at(round)
        share = (leads.wins * leading).sum(axis=1) / leading.sum(axis=1)
        return np.where(finished(games.frames) & (leads.rounds > round), share, nan)

    def found(self, games: Evidence, alpha: float) -> bool:
        half = self._length(games) // 2
        return half > 0 and self.estimate(games, alpha).low > self._par(games, half) + RUNAWAY_GAP

    def weight(self, games: Evidence) -> float:
        par = self._par(games, self._length(games) // 2)
        return (self.estimate(games).value - par) / (1 - par)

    def sentence(self, games: Evidence) -> str:
        win, half = self.estimate(games), self._length(games) // 2
        return (
            f"The leader runs away: whoever leads after round {half} of about "
            f"{self._length(games)} wins {win.value:.0%} of {win.games:,} games ({span(win)}). "
            f"If every round counted alike, it would be {self._par(games, half):.0%}."
        )

    def chart(self, games: Evidence) -> Spec:
        length, rows = self._length(games), []
        for round in sorted({int(each) for each in np.linspace(1, length - 1, 12)}):
            values = self.sample(games, round)
            rows.append({"x": round, **intervals.rate(values[~np.isnan(values)])._asdict()})
        chart = answer_charts.line(rows, "round", "How often the leader wins", True, length // 2)
        return {**chart, "width": 360}


def _use_chart(games: Evidence) -> Spec:
    rows = [{"label": kind, **DeadOption(kind).estimate(games)._asdict()} for kind in games.kinds]
    title = {"text": "Players who choose it, of those who can", "subtitle": "95% intervals"}
    return answer_charts.spans(rows, title, None, percent=True)


@dataclass
class DeadOption(Probe):
    move: str
    kind = "dead option"

    def sample(self, games: Evidence) -> Any:
        offered = (games.counts(f"offered_{self.move}") > 0).sum(axis=1)
        chosen = (games.counts(f"preferred_{self.move}") > 0).sum(axis=1)
        return np.where(offered, chosen / np.maximum(1, offered), nan)

    def found(self, games: Evidence, alpha: float) -> bool:
        return self.estimate(games, alpha).high < DEAD_USE

    def confirmed(self, games: Evidence) -> bool:
        """A looser player may well use it. Then it is dead if they lose nothing without it."""
        if self.found(games, intervals.ALPHA):
            return True
        return self.move in games.kinds and games.cost_of(self.move).interval()[0] > -DOMINANT_COST

    def weight(self, games: Evidence) -> float:
        return 1 / (2 * len(games.kinds))

    def sentence(self, games: Evidence) -> str:
        use = self.estimate(games)
        return (
            f'"{self.move}" is a dead option: {use.value:.0%} of the players who can choose it '
            f"ever do ({span(use)}, over {use.games:,} games). Forbidding it to one seat changes "
            f"that seat's wins by {_in_wins(games.cost_of(self.move))}."
        )

    def chart(self, games: Evidence) -> Spec:
        return _use_chart(games)

    def example(self, games: Evidence) -> Match:
        passed = games.counts(f"offered_{self.move}") * (
            games.counts(f"preferred_{self.move}") == 0
        )
        return games.frames.match(int(passed.sum(axis=1).argmax()))


@dataclass
class DominantOption(Probe):
    move: str
    kind = "dominant option"

    def sample(self, games: Evidence) -> Any:
        offered = games.counts(f"offered_{self.move}").sum(axis=1)
        chosen = games.counts(f"preferred_{self.move}").sum(axis=1)
        return np.where(offered, chosen / np.maximum(1, offered), nan)

    def _others(self, games: Evidence) -> list[str]:
        return [kind for kind in games.kinds if kind != self.move]

    def found(self, games: Evidence, alpha: float) -> bool:
        contested = sum(games.counts(f"preferred_{kind}").sum() for kind in games.kinds)
        common = games.counts(f"offered_{self.move}").sum() >= DOMINANT_OFFER * contested
        if not (common and self.estimate(games, alpha).low > DOMINANT_USE):
            return False
        needed = games.cost_of(self.move).interval(alpha)[1] < -DOMINANT_COST
        return needed and games.cost_of(*self._others(games)).interval()[0] > -DOMINANT_COST

    def weight(self, games: Evidence) -> float:
        return -games.cost_of(self.move).value * games.frames.game.seats

    def sentence(self, games: Evidence) -> str:
        use = self.estimate(games)
        return (
            f'"{self.move}" is dominant: players choose it {use.value:.0%} of the time that they '
            f"can ({span(use)}). Forbidding it to one seat changes that seat's wins by "
            f"{_in_wins(games.cost_of(self.move))}; playing nothing else, by "
            f"{_in_wins(games.cost_of(*self._others(games)))}."
        )

    def chart(self, games: Evidence) -> Spec:
        changes = {
            f"never {self.move}": games.cost_of(self.move),
            f"always {self.move}": games.cost_of(*self._others(games)),
        }
        rows = [
            {"label": label, "value": each.value, "low": each.interval()[0]}
            | {"high": each.interval()[1]}
            for label, each in changes.items()
        ]
        title = {"text": "One seat restricted", "subtitle": "95% intervals"}
        return answer_charts.spans(rows, title, "change in wins", percent=True, line=0)

    def example(self, games: Evidence) -> Match:
        return games.frames.match(shows_the_cost(games.frames, games.without(self.move)))


@dataclass
class Drag(Probe):
    endless: bool
    kind = "games drag"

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
        some = f"Games drag: {share.value:.0%} of {share.games:,} ({span(share)})"
        if self.endless:
            return f"{some} reach the round limit without an end."
        median = np.median(by_seat(games.frames, "rounds"))
        return f"{some} last over {self._limit(games):g} rounds, where {median:g} is usual."

    def chart(self, games: Evidence) -> Spec:
        return {**run_charts.length(games.frames, None), "width": 360}


def probes(games: Evidence) -> Iterator[list[Probe]]:
    """In groups. Of a group, only the weightiest that is found is reported."""
    frames = games.frames
    if is_contest(frames.game):
        places = range(frames.game.seats)
        moved = (by_seat(frames, "order") != by_seat(frames, "seat")).any()
        for by in ("order", "seat") if moved else ("order",):
            yield [UnfairSeat(by, place, up) for up in (True, False) for place in places]
        yield [Runaway()]
    yield [Drag(endless=True), Drag(endless=False)]
    for kind in games.kinds:
        yield [DeadOption(kind), DominantOption(kind)]
