"""`pt.tune`: the smallest change to the rules that puts metrics in their target ranges."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import product
from math import isnan, prod
from typing import Any

import pandas as pd

from ..api.arguments import LARGEST_SEED, seed_of, whole
from ..api.game import Game, as_game
from ..casting.casting import Casting
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.language import Term, tr
from ..core.params import plain
from ..core.statistics.intervals import Estimate
from ..running.job import Job
from ..running.runner import MAX_GAMES, Means, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .simulate import Bots, playing
from .stats import caveats
from .stats import metrics as catalogue
from .stats.changes import CUT_OFF, never_wins
from .stats.metric import Metric
from .stats.metrics import MetricLike
from .stats.opinions import covering
from .stats.ranges import MET, MISSED, Target, targets_of
from .stats.verdicts import UNTESTED
from .sweep import values_for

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


def _axis(game: Game, name: str, given: Any) -> Axis:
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


def tune(
    game: Game,
    over: Mapping[str, Any],
    targets: Mapping[MetricLike, tuple[float | None, float | None]],
    games: int = 300,
    *,
    trials: int = 40,
    bots: Bots = "best",
    players: int | Iterable[int] | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Tuning:
    """Search `over` for the smallest change that meets `targets`, then confirm it on fresh seeds.

    In `over`, a tuple `(low, high)` is a span, and a list or a range is the values to try. A
    target is `(low, high)`, where `None` leaves an end open; it must hold at each of `players`.
    A learned player adapts to each setting, and a second training must agree.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    if not isinstance(over, Mapping) or not over:
        raise ParameterError('over names the parameters to search, such as {"toll": (0, 3)}.')
    if players is not None and "players" in over:
        raise ParameterError('"players" cannot be both searched and given.')
    axes = [_axis(game, name, given) for name, given in over.items()]
    wanted, trials = targets_of(targets), whole("trials", trials, 1, 10_000)
    at_counts, bots = answer.at_each_count(game, players), answer.kept(bots)
    counts, means = list(at_counts), Means(workers, executor, progress)
    first_cast = Casting(list(at_counts.values()), means)

    def attempt(
        setting: dict[str, Any], times: int, stage: int, cast: Casting = first_cast
    ) -> Trial | PlaytestError:
        try:
            variants = {n: game.variant(setting | ({"players": n} if n else {})) for n in counts}
        except PlaytestError as error:
            return error
        rows, unfinished, played, notes, lost = [], 0, 0, [], []
        for count, variant in variants.items():
            job = Job(variant, [cast.players(variant, bots)], (seed + stage) % (LARGEST_SEED + 1))
            frames = runner.play(job, min(MAX_GAMES, games * times))
            unfinished, played = unfinished + frames.unfinished, played + frames.count
            found = catalogue.resolve(wanted, frames)
            notes += caveats.notes(found, [frames])
            lost.append(never_wins(frames))
            for metric, target in zip(found, wanted.values(), strict=True):
                rows.append((count, metric, target, metric.estimate(frames)))
        change = sum(axis.change(setting[axis.name]) for axis in axes) / len(axes)
        notes, who = list(dict.fromkeys(notes)), answer.bots_of(frames)
        return Trial(setting, change, rows, unfinished, played, notes, who, all(lost))

    size = prod(len(axis.values) if axis.values else trials + 1 for axis in axes)
    expected = min(size, trials) + FINALISTS * FINAL_TIMES + CONFIRM_TIMES
    with playing(games * len(counts) * expected, workers, executor, progress) as runner:
        outcomes = _search(axes, trials, size, seed, lambda setting: attempt(setting, 1, 0))
        tried = sorted((t for t in outcomes if isinstance(t, Trial)), key=lambda t: t.loss)
        if not tried:
            raise ParameterError(f"The game refuses every setting tried: {outcomes[0]}")
        # The best of many trials is flattered by its luck, so the best few are played again.
        finals: list[Any] = [attempt(trial.setting, FINAL_TIMES, 1) for trial in tried[:FINALISTS]]
        winner = min(finals, key=lambda trial: trial.loss)
        confirmed = attempt(winner.setting, CONFIRM_TIMES, 2)
        second = None
        if first_cast.has_trained:  # it learns the winning setting from the start
            second_cast = Casting([], means).second()
            again = attempt(winner.setting, CONFIRM_TIMES, 3, second_cast)
            second = again if second_cast.has_trained else None
    assert isinstance(confirmed, Trial)
    assert not isinstance(second, PlaytestError)
    return Tuning(game, confirmed, tried, second)


def _search(axes: list[Axis], trials: int, size: int, seed: int, attempt: Any) -> list[Any]:
    """Every setting if there are few; otherwise Optuna's choice of them, from the present one."""
    names = [axis.name for axis in axes]
    if size <= trials:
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


class Tuning(answer.Answer):
    """`best` is the game found, and `table` its metrics on fresh seeds.

    `met` says whether each of them is in its range. `trials` has every setting tried.
    """

    def __init__(
        self, game: Game, confirmed: Trial, tried: list[Trial], second: Trial | None = None
    ) -> None:
        self.best, self.met = game.variant(confirmed.setting), confirmed.miss == 0
        self._second, self._disputed = second, False
        self._is_untested = all(each.is_lost for each in (confirmed, *tried))
        if self._is_untested:
            self.best, self.met = game, False
        if second is not None:
            self._disputed = self.met and second.miss > 0
            self.met = self.met and not self._disputed
            pairs = zip(confirmed.rows, second.rows, strict=True)
            confirmed = replace(confirmed, rows=[(*a[:3], covering(a[3], b[3])) for a, b in pairs])
        self._game, self._confirmed = game, confirmed
        rows = [
            {"players": count, "metric": metric.name, **estimate._asdict()}
            | {"target_low": target.low, "target_high": target.high}
            | {"verdict": UNTESTED if self._is_untested else target.verdict(estimate)}
            for count, metric, target, estimate in confirmed.rows
        ]
        self.table = answer.indexed(rows, "metric")
        self.trials = pd.DataFrame(
            {**{_column(n, m): e.value for n, m, _, e in t.rows}, **t.setting}
            | {"miss": t.miss, "change": t.change}
            for t in tried
        )
        self.title = tr("{name} tuned over {n} settings", name=game.name, n=len(tried))

    def sentences(self) -> list[str]:
        change, who = answer.changes(self.best, self._game), Term(self._confirmed.player)
        if self._is_untested:
            untested = tr(
                "The targets are untested: {who} hardly ever wins, under any setting tried. "
                "Try easier settings, or give the game a bot that can win it.",
                who=who,
            )
            return [untested]
        if self._second is not None and self._disputed:
            misses = [
                f"{m.name} {m.show(e.value)}" for _, m, t, e in self._second.rows if t.miss(e.value)
            ]
            said = [
                tr(
                    "One training of the player meets the targets with {change}, but a "
                    "second does not ({misses}).",
                    change=change or tr("no change"),
                    misses=", ".join(misses) or tr("too many games were unfinished"),
                )
            ]
        elif not self.met:
            said = [
                tr(
                    "The targets are not met. The nearest found is {change}.",
                    change=change or tr("the game as it is"),
                )
            ]
        else:
            lead = (
                tr("The targets are met")
                if self._confirmed.sure
                else tr("The targets are probably met")
            )
            said = [tr("{lead} with {change}.", lead=lead, change=change or tr("no change"))]
            said += [tr("A second training of the player agrees.")] if self._second else []
        for count, metric, target, estimate in self._confirmed.rows:
            if isnan(estimate.value):
                continue
            value, low, high = map(metric.show, estimate[:3])
            doubt = {MET: "", MISSED: tr(", which it misses")}.get(
                target.verdict(estimate), tr("; its interval crosses the edge")
            )
            sentence = tr(
                "On fresh seeds {name} is {value} ({low} to {high})",
                name=metric.called,
                value=value,
                low=low,
                high=high,
            )
            said.append(
                answer.with_count(
                    count,
                    tr(
                        "{sentence}, for a target of {words}{doubt}.",
                        sentence=sentence,
                        words=target.words(metric),
                        doubt=doubt,
                    ),
                )
            )
        if stopped := self._confirmed.unfinished:
            why = (
                tr(", which is too many to trust these figures")
                if self._confirmed.cut_short
                else ""
            )
            said.append(
                tr("{stopped:,} of those games did not finish{why}.", stopped=stopped, why=why)
            )
        return [*said, *self._confirmed.notes, tr("Played by {bots}.", bots=who)]

    def _spec(self) -> Spec:
        charts = []
        for count, metric, target, estimate in self._confirmed.rows:
            row = {"label": _column(count, metric), **estimate._asdict()}
            percent = metric.is_share
            band = target.drawn_around(estimate)
            charts.append(answer_charts.spans([row], None, None, percent=percent, band=band))
        return answer_charts.stacked(
            charts, tr("On fresh seeds"), tr("95% intervals. Grey: the target")
        )


def _column(count: int | None, metric: Metric) -> str:
    return metric.name if count is None else f"{metric.name}_{count}p"
