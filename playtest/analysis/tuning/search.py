"""The settings that a tuning tries, and how it ranks them."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, product
from math import isnan, prod
from typing import Any, NamedTuple

from ...api.arguments import LARGEST_SEED
from ...api.game import Game
from ...casting.casting import Casting
from ...core.errors import ParameterError, PlaytestError, brief
from ...core.params import plain
from ...core.statistics.intervals import Estimate
from ...running.job import Job
from ...running.runner import MAX_GAMES, Runner
from .. import answer
from ..simulate import Bots
from ..stats import caveats
from ..stats import metrics as catalogue
from ..stats.changes import CUT_OFF, never_wins
from ..stats.metric import Metric
from ..stats.metrics import MetricLike
from ..stats.ranges import MET, Target
from ..sweep import values_for

FINALISTS = 4
FINAL_TIMES, CONFIRM_TIMES = 2, 4  # the games of a trial
NO_VALUE = 1e6  # the miss of a metric that no game gives a value


@dataclass(frozen=True)
class Axis:
    """A parameter's span, or its list of values."""

    name: str
    now: Any
    span: tuple[Any, Any] | None
    values: list[Any] | range | None  # `None` for a span of real numbers

    def suggest(self, trial: Any) -> Any:
        if self.span is None:
            return trial.suggest_categorical(self.name, self.values)
        return (trial.suggest_int if self.values else trial.suggest_float)(self.name, *self.span)

    def holds(self, value: Any) -> bool:
        return self.span[0] <= value <= self.span[1] if self.span else value in (self.values or ())

    def change(self, value: Any) -> float:
        """From 0 to 1. Touching a rule at all counts for half, since players must learn it."""
        if value == self.now:
            return 0.0
        ends: Any = self.span or self.values
        if any(type(each) not in (int, float) for each in (self.now, *ends)):
            return 1.0
        return 0.5 + 0.5 * abs(value - self.now) / max(abs(end - self.now) for end in ends)


def axis_of(game: Game, name: str, given: Any) -> Axis:
    param, now = game.declared(name), plain(game.value(name))
    if not (isinstance(given, tuple) and len(given) == 2 and type(now) in (int, float)):
        return Axis(name, now, None, values_for(game, name, given))
    low, high = map(param.check, given)
    if low > high:
        raise ParameterError(f"The span of {name} must go from low to high, not {brief(given)}.")
    return Axis(name, now, (low, high), range(low, high + 1) if type(now) is int else None)


@dataclass(frozen=True)
class Trial:
    setting: dict[str, Any]
    change: float
    rows: list[tuple[int | None, Metric, Target, Estimate]]
    unfinished: int
    games: int
    notes: list[str]
    player: str
    is_lost: bool  # a table that plays against the game hardly ever won

    @property
    def cut_short(self) -> bool:
        """Whether too many games ran into the round limit, where every figure stops with them."""
        allowed = any(metric.name == "finished" for _, metric, _, _ in self.rows)
        return not allowed and self.unfinished > CUT_OFF * self.games

    @property
    def miss(self) -> float:
        stopped = self.unfinished / self.games if self.cut_short else 0.0
        return stopped + sum(
            NO_VALUE if isnan(estimate.value) else target.miss(estimate.value)
            for _, _, target, estimate in self.rows
        )

    @property
    def loss(self) -> float:
        """Surely on target, by the size of the change; then on it; then off, by how far.

        The smallest change often lies on a range's very edge, and would not hold on other games.
        """
        if self.sure:
            return self.change
        if self.miss:
            return 3 + self.miss + 1e-3 * self.change
        over = sum(target.miss(e.low) + target.miss(e.high) for _, _, target, e in self.rows)
        return 1.5 + (over / (1 + over) if over >= 0 else 1) + 1e-3 * self.change

    @property
    def sure(self) -> bool:
        met = all(target.verdict(estimate) == MET for _, _, target, estimate in self.rows)
        return met and not self.cut_short


class Found(NamedTuple):
    confirmed: Trial  # the winner, on fresh seeds
    tried: list[Trial]
    second: Trial | None  # the winner again, by another training of a learned player


@dataclass
class Search:
    """It can be asked for several targets of the same metrics, and plays no setting twice."""

    game: Game
    axes: list[Axis]
    counts: dict[int | None, Game]
    games: int
    trials: int
    bots: Bots
    seed: int
    runner: Runner

    def __post_init__(self) -> None:
        self._cast = Casting(list(self.counts.values()), self.runner.means)
        self._played: dict[str, Trial] = {}

    def best_for(self, wanted: Mapping[MetricLike, Target]) -> Found:
        first = partial(self._attempt, wanted, 1, 0, self._cast)
        outcomes = _search(self.axes, self.trials, self.seed, first)
        tried = sorted((t for t in outcomes if isinstance(t, Trial)), key=lambda t: t.loss)
        if not tried:
            raise ParameterError(f"The game refuses every setting tried: {outcomes[0]}")
        # The best of many trials is flattered by its luck, so the best few are played again.
        again = partial(self._trial, wanted, FINAL_TIMES, 1, self._cast)
        winner = min((again(each.setting) for each in tried[:FINALISTS]), key=lambda t: t.loss)
        confirmed = self._trial(wanted, CONFIRM_TIMES, 2, self._cast, winner.setting)
        if not self._cast.has_trained:
            return Found(confirmed, tried, None)
        cast = Casting([], self.runner.means).second()  # it learns that setting from the start
        second = self._trial(wanted, CONFIRM_TIMES, 3, cast, winner.setting)
        return Found(confirmed, tried, second if cast.has_trained else None)

    def _attempt(self, *arguments: Any) -> Trial | PlaytestError:
        try:
            self._variants(arguments[-1])
        except PlaytestError as error:
            return error
        return self._trial(*arguments)

    def _variants(self, setting: dict[str, Any]) -> dict[int | None, Game]:
        return {n: self.game.variant(setting | ({"players": n} if n else {})) for n in self.counts}

    def _trial(
        self,
        wanted: Mapping[MetricLike, Target],
        times: int,
        stage: int,
        cast: Casting,
        setting: dict[str, Any],
    ) -> Trial:
        if (key := repr((setting, stage))) in self._played and cast is self._cast:
            known = self._played[key]
            pairs = zip(known.rows, cycle(wanted.values()))
            return replace(known, rows=[(n, m, target, e) for (n, m, _, e), target in pairs])
        rows, unfinished, played, notes, lost = [], 0, 0, [], []
        for count, variant in self._variants(setting).items():
            seed = (self.seed + stage) % (LARGEST_SEED + 1)
            job = Job(variant, [cast.players(variant, self.bots)], seed)
            frames = self.runner.play(job, min(MAX_GAMES, self.games * times))
            unfinished, played = unfinished + frames.unfinished, played + frames.count
            found = catalogue.resolve(wanted, frames)
            notes += caveats.notes(found, [frames])
            lost.append(never_wins(frames))
            for metric, target in zip(found, wanted.values(), strict=True):
                rows.append((count, metric, target, metric.estimate(frames)))
        change = sum(axis.change(setting[axis.name]) for axis in self.axes) / len(self.axes)
        notes, who = list(dict.fromkeys(notes)), answer.bots_of(frames)
        self._played[key] = Trial(setting, change, rows, unfinished, played, notes, who, all(lost))
        return self._played[key]


def settings_in(axes: list[Axis], trials: int) -> int:
    """More than `trials`, if one is a span of real numbers."""
    return prod(len(axis.values) if axis.values else trials + 1 for axis in axes)


def _search(axes: list[Axis], trials: int, seed: int, attempt: Any) -> list[Any]:
    """Every setting if there are few; otherwise Optuna's choice of them, from the present one."""
    names = [axis.name for axis in axes]
    if settings_in(axes, trials) <= trials:
        every = product(*(axis.values or () for axis in axes))
        return [attempt(dict(zip(names, values, strict=True))) for values in every]
    outcomes: dict[tuple[Any, ...], Any] = {}
    with _optuna() as optuna:
        sampler = optuna.samplers.TPESampler(
            seed=seed % 2**32, n_startup_trials=max(5, trials // 4)
        )
        study = optuna.create_study(sampler=sampler)
        study.enqueue_trial({axis.name: axis.now for axis in axes if axis.holds(axis.now)})
        for _ in range(5 * trials):  # a setting that comes up again costs no games
            trial = study.ask()
            values = tuple(axis.suggest(trial) for axis in axes)
            if values not in outcomes:
                outcomes[values] = attempt(dict(zip(names, values, strict=True)))
            study.tell(trial, getattr(outcomes[values], "loss", 10 * NO_VALUE))
            if len(outcomes) == trials:
                break
    return list(outcomes.values())


@contextmanager
def _optuna() -> Iterator[Any]:
    import optuna

    verbosity = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            yield optuna
    finally:
        optuna.logging.set_verbosity(verbosity)
