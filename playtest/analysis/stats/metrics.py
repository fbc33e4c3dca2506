"""Metrics: one number for each game. `docs/reference/metrics.md` defines them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import permutations
from math import hypot, isnan, nan
from typing import Any, Union

import numpy as np

from ...api.game import Game
from ...core.errors import ParameterError, RulesError, brief, suggest
from ...core.language import figures, language, tr, translatable
from ...running.frames import Frames
from . import intervals
from .aggregates import by_seat, seats_by
from .intervals import ALPHA, Difference, Estimate
from .leads import Leads

MetricLike = Union[str, Callable[..., float], "Metric"]

ROUNDING = 1e-12  # of a value: a smaller spread is none
MOST_OWN = 4  # metrics, of a game that does not choose them
_KITS_COLUMN = re.compile(
    r"(game|seat|order|choices|decisions|options)$|(points|used|offered|preferred)_"
)
NO_LEADS = translatable(
    "points come only at the end, so nobody leads unless the rules have a standing()"
)


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    sample: Callable[[Frames], Any]  # a value for each game; NaN where the game has none
    is_rate: bool = False
    percent: bool = False
    of_leads: bool = False  # it needs standings that move during the game
    of_fair_share: bool = False  # what is fair depends on the number of players

    @property
    def is_share(self) -> bool:
        return self.is_rate or self.percent

    @property
    def words(self) -> str:
        return tr(self.label.replace("_", " "))

    @property
    def called(self) -> str:
        """In a sentence. Names are English, so another language has the words."""
        return self.name if language() == "en" else f"«\u00a0{self.words}\u00a0»"

    def values(self, frames: Frames) -> Any:
        if self not in frames.samples:
            frames.samples[self] = np.asarray(self.sample(frames), dtype=float)
        return frames.samples[self]

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        values = self.values(frames)
        known = values[~np.isnan(values)]
        found = (intervals.rate if self.is_rate else intervals.mean)(known, alpha)
        if self.percent and found.games > 1:
            return found._replace(low=max(0.0, found.low), high=min(1.0, found.high))
        return found

    def why_none(self, frames: Frames) -> str:
        """Why no game gives it a value. Empty if some game does."""
        if not np.isnan(self.values(frames)).all():
            return ""
        if self.of_leads and Leads(frames).show_only_at_the_end:
            return tr(NO_LEADS) if frames.game.seats > 1 else tr("there is only one player")
        return (
            tr("no game finished")
            if frames.unfinished == frames.count
            else tr("no game gives it one")
        )

    def doubt(self, frames: Frames) -> str:
        """Why its interval may be too narrow. Empty if there is no sign of that."""
        values = self.values(frames)
        known = values[~np.isnan(values)]
        needed = 0 if self.is_rate else intervals.games_for_skew(known)
        if needed <= len(known):
            return ""
        return tr(
            "a few games lie far from the rest, and it takes {needed:,} games or more to be sure",
            needed=needed,
        )

    def note(self, frames: Frames) -> str:
        if why := self.why_none(frames):
            return tr("{name} has no value: {why}.", name=self.called, why=why)
        doubt = self.doubt(frames)
        return (
            tr("The interval of {name} may be too narrow: {doubt}.", name=self.called, doubt=doubt)
            if doubt
            else ""
        )

    def spread(self, frames: Frames) -> float:
        """The standard deviation from game to game."""
        values = self.values(frames)
        return float(np.nanstd(values)) if not np.isnan(values).all() else nan

    def percentiles(self, frames: Frames) -> tuple[float, float]:
        values = self.values(frames)
        if self.is_rate or np.isnan(values).all():
            return nan, nan
        low, high = np.nanpercentile(values, (5, 95))
        return float(low), float(high)

    def difference(self, a: Frames, b: Frames) -> Difference:
        """`b` less `a`, over the games that both have played."""
        count = min(a.count, b.count)
        first, second = self.values(a)[:count], self.values(b)[:count]
        found = intervals.paired(first, second, 0.0 if same_games(a, b) else self._unseen(a, b))
        return found._replace(most=1.0) if self.is_share else found

    def _unseen(self, a: Frames, b: Frames) -> float:
        """How much a game might differ, if none of these happened to."""
        if self.is_rate:
            return 1.0
        spread = max(self.spread(a), self.spread(b))
        size = intervals.size_of(self.estimate(a).value)
        return spread if spread > ROUNDING * size else size

    def tolerance(self, frames: Frames) -> float:
        """A change too small to matter, unless the user says otherwise."""
        if self.is_share:
            return 0.02
        size = max(0.02 * abs(self.estimate(frames).value), 0.05 * self.spread(frames))
        return 0.0 if isnan(size) else size or 0.02

    def show(self, value: float, sign: str = "") -> str:
        if isnan(value):
            return "–"
        if self.is_share:
            return figures(f"{value:{sign}.1%}")
        decimals = 0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2
        return figures(f"{value:{sign},.{decimals}f}")


def same_games(a: Frames, b: Frames) -> bool:
    return (a.game, a.seed, a.bots) == (b.game, b.seed, b.bots)


class Shifted(Metric):
    """A rate, less the fair share."""

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        fair, values = 1 / frames.game.seats, self.values(frames)
        value, low, high, games = intervals.rate(values[~np.isnan(values)] + fair, alpha)
        return Estimate(value - fair, low - fair, high - fair, games)


class Gap(Metric):
    """The best place's win rate less the worst's. Which those are is itself uncertain, so its
    interval is one that holds for every pair of places at once."""

    def estimate(self, frames: Frames, alpha: float = ALPHA) -> Estimate:
        shares = _shares(frames, "order")
        shares = shares[~np.isnan(shares[:, 0])]
        pairs = list(permutations(range(shares.shape[1]), 2))
        if len(shares) < 2 or not pairs:
            return Estimate(nan, nan, nan, len(shares))
        gaps = [intervals.of_sample(shares[:, i] - shares[:, j], 1.0) for i, j in pairs]
        lows, highs = zip(*(gap.interval(2 * alpha / len(pairs)) for gap in gaps), strict=True)
        widest = max(gap.value for gap in gaps)
        return Estimate(widest, max(0.0, *lows), min(1.0, max(highs)), len(shares))

    def difference(self, a: Frames, b: Frames) -> Difference:
        first, second = self.estimate(a), self.estimate(b)
        halves = [max(each.high - each.value, each.value - each.low) for each in (first, second)]
        error = 0.0 if same_games(a, b) else hypot(*halves) / 1.96
        return Difference(second.value - first.value, error, min(first.games, second.games), 1.0)


def finished(frames: Frames) -> Any:
    return by_seat(frames, "finished")[:, 0]


def _if_finished(values: Callable[[Frames], Any]) -> Callable[[Frames], Any]:
    return lambda frames: np.where(finished(frames), values(frames), nan)


def _shares(frames: Frames, by: str) -> Any:
    shares = np.take_along_axis(by_seat(frames, "win"), seats_by(frames, by), axis=1)
    return np.where(finished(frames)[:, None], shares, nan)


def _win(by: str, place: int, frames: Frames) -> Any:
    if place >= frames.game.seats:
        raise ParameterError(
            f"There is no {by} {place}: they go from 0 to {frames.game.seats - 1}."
        )
    return _shares(frames, by)[:, place]


def _gap(frames: Frames) -> Any:
    shares = _shares(frames, "order")
    means = np.nan_to_num(shares).mean(axis=0)
    return shares[:, means.argmax()] - shares[:, means.argmin()]


def _margin(frames: Frames) -> Any:
    if frames.game.seats < 2:
        return np.full(frames.count, nan)
    ranked = np.take_along_axis(by_seat(frames, "score"), seats_by(frames, "rank"), axis=1)
    return np.abs(ranked[:, 0] - ranked[:, 1])


def _total(frames: Frames, column: str) -> Any:
    """A column of counts that no game filled is 0."""
    known = column in frames.games
    return by_seat(frames, column).sum(axis=1) if known else np.zeros(frames.count)


def _per_decision(column: str, frames: Frames) -> Any:
    return _total(frames, column) / np.maximum(1, _total(frames, "decisions"))


def _column(name: str, frames: Frames) -> Any:
    if name not in frames.games:
        return np.zeros(frames.count)
    values = by_seat(frames, name).astype(float)
    known = (~np.isnan(values)).sum(axis=1)
    return np.where(known, np.nansum(values, axis=1) / np.maximum(1, known), nan)


def _rate(name: str, label: str, values: Callable[[Frames], Any], **kind: bool) -> Metric:
    return Metric(name, label, _if_finished(values), is_rate=True, **kind)


def _of_leads(values: Callable[[Leads], Any], frames: Frames) -> Any:
    leads = Leads(frames)
    return np.full(frames.count, nan) if leads.show_only_at_the_end else values(leads)


_first = partial(_win, "order", 0)
STANDARD = {
    metric.name: metric
    for metric in (
        Metric("rounds", translatable("length in rounds"), partial(_column, "rounds")),
        Metric("score", translatable("mean score"), partial(_column, "score")),
        Metric("finished", translatable("games that finish"), finished, is_rate=True),
        _rate("win", translatable("games won"), lambda r: by_seat(r, "win").max(axis=1) > 0),
        _rate("first_player_win", translatable("first player's wins"), _first, of_fair_share=True),
        _rate(
            "last_player_win",
            translatable("last player's wins"),
            partial(_win, "order", -1),
            of_fair_share=True,
        ),
        Shifted(
            "first_player_advantage",
            translatable("first player's advantage"),
            lambda r: _first(r) - 1 / r.game.seats,
            is_rate=True,
        ),
        Gap("seat_balance", translatable("gap between places"), _gap, is_rate=True),
        _rate("ties", translatable("ties"), lambda r: (by_seat(r, "win") > 0).sum(axis=1) > 1),
        Metric("margin", translatable("winning margin"), _if_finished(_margin)),
        Metric(
            "lead_changes",
            translatable("lead changes"),
            partial(_of_leads, Leads.changes),
            of_leads=True,
        ),
        _rate(
            "comebacks",
            translatable("comebacks"),
            partial(_of_leads, Leads.comebacks),
            of_leads=True,
        ),
        Metric(
            "decided_round",
            translatable("deciding round"),
            _if_finished(partial(_of_leads, Leads.decided)),
            of_leads=True,
        ),
        Metric(
            "branching", translatable("moves to choose from"), partial(_per_decision, "options")
        ),
        Metric(
            "real_decisions",
            translatable("real decisions"),
            partial(_per_decision, "choices"),
            percent=True,
        ),
    )
}


def is_contest(game: Game) -> bool:
    return game.seats > 1 and not game.rules_class.cooperative


def usual(*games: Game) -> list[str]:
    """What a comparison shows unless it is told otherwise."""
    if not all(map(is_contest, games)):
        return ["rounds", "score", "win", "finished", "real_decisions"]
    # With another number of players, the first player's wins mean little without their fair share.
    fair = ["first_player_advantage"] if len({game.seats for game in games}) > 1 else []
    leads = ["margin", "lead_changes", "comebacks"]
    return ["rounds", "score", "first_player_win", *fair, *leads, "finished"]


def _declared(game: Game) -> dict[str, str]:
    declared = game.rules_class.own_metrics
    return dict(declared) if isinstance(declared, Mapping) else {}


def column(name: str, game: Game) -> Metric:
    """The mean of a column of `results.games`."""
    return _of_column(name, _declared(game).get(name, name))


@lru_cache(maxsize=256)
def _of_column(name: str, label: str) -> Metric:
    """Frames remember their values by metric, so each must be made once."""
    return Metric(name, label, partial(_column, name))


def is_a_column(metric: Metric) -> bool:
    return getattr(metric.sample, "func", None) is _column


def function_of(metric: Metric) -> Callable[..., Any] | None:
    """The user's own, if the metric is one."""
    is_users = isinstance(metric.sample, partial) and metric.sample.func is _users
    return metric.sample.args[0] if is_users else None  # type: ignore[attr-defined]


def _numbers_in(frames: Iterable[Frames]) -> list[str]:
    kinds = (each.games.dtypes.items() for each in frames)
    return [str(name) for each in kinds for name, kind in each if kind.kind in "biuf"]


def own(*frames: Frames) -> list[str]:
    """The game's own metrics: those that it declares, or else the first few that it records."""
    recorded = [name for name in dict.fromkeys(_numbers_in(frames)) if name not in STANDARD]
    if declared := _declared(frames[-1].game):
        return [name for name in declared if name in recorded]
    return [name for name in recorded if not _KITS_COLUMN.match(name)][:MOST_OWN]


def listed(given: MetricLike | Iterable[MetricLike]) -> list[MetricLike]:
    many = isinstance(given, Iterable) and not isinstance(given, str)
    wanted: list[Any] = list(given) if many else [given]  # type: ignore[arg-type]
    if not wanted:
        raise ParameterError("Name at least one metric.")
    return wanted


def resolve(given: MetricLike | Iterable[MetricLike], *frames: Frames) -> list[Metric]:
    """Metrics from names and functions. A column counts if any of the results has it."""
    found = [_metric(each, frames) for each in listed(given)]
    names = [metric.name for metric in found]
    for name in names:
        if names.count(name) > 1:
            raise ParameterError(f"Two metrics are called {brief(name)}. Give each its own name.")
    return found


def _metric(given: object, frames: Iterable[Frames]) -> Metric:
    if isinstance(given, Metric):
        return given
    if callable(given):
        name = getattr(given, "__name__", type(given).__name__)
        return Metric(name, name, partial(_users, given, name))
    if not isinstance(given, str):
        raise ParameterError(f"A metric is a name or a function, not {brief(given)}.")
    if given in STANDARD:
        return STANDARD[given]
    if place := re.fullmatch(r"win_(order|seat)_(\d{1,3})", given):
        return Metric(
            given, given, partial(_win, place[1], int(place[2])), is_rate=True, of_fair_share=True
        )
    columns = [name for name in _numbers_in(frames) if name not in ("game", "seat", "order")]
    uses = [f"use_{name[5:]}" for name in columns if name.startswith("used_")]
    if given in columns:
        return column(given, next(iter(frames)).game)
    if given in uses:
        return Metric(given, given, partial(_per_decision, f"used_{given[4:]}"), percent=True)
    if given in ("minutes", "longest_wait"):
        raise ParameterError(f"Bots have no {given}. Give a pace, as in pt.pace(10).{given}.")
    known = dict.fromkeys([*STANDARD, *uses, *columns])
    raise ParameterError(f"There is no metric {brief(given)}.{suggest(given, known)}")


def _users(function: Callable[..., Any], name: str, frames: Frames) -> Any:
    """It is given one game's rows of `games`; and of `curves`, if it takes a second argument."""
    parameters = inspect.signature(function).parameters.values()
    needed = [each for each in parameters if each.default is each.empty]
    given = [frames.games, frames.curves][: 2 if len(needed) > 1 else 1]
    values = []
    for groups in zip(*(frame.groupby("game", sort=True) for frame in given), strict=True):
        try:
            value = function(*(rows for _, rows in groups))
            values.append(nan if value is None else float(value))
        except Exception as error:
            raise RulesError(
                f"The metric {name} failed on game {groups[0][0]}: {type(error).__name__}: "
                f"{error}. It is given one game's rows, and must return one number."
            ) from error
    return values
