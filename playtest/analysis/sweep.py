"""`pt.sweep`: metrics along one parameter, or over two."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, product
from math import isnan, prod
from typing import Any

import pandas as pd

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..casting.casting import Casting
from ..core.errors import ParameterError, PlaytestError, brief
from ..core.language import Term, listed, tr
from ..core.params import plain
from ..core.statistics.intervals import ALPHA, Estimate
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, Runner, games_of
from ..session.naming import setting_label
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .hurry import keeps_to_minutes
from .results import Results
from .simulate import Bots, playing
from .stats import caveats
from .stats import metrics as catalogue
from .stats.changes import Change
from .stats.metric import Metric
from .stats.metrics import MetricLike
from .stats.opinions import Claim, covering, second_opinion
from .stats.verdicts import UNCLEAR
from .unused import played_alike

MAX_SETTINGS = 400

Setting = tuple[Any, ...]


def values_for(game: Game, name: str, given: object) -> list[Any]:
    """Checked, in their plain form, and each once."""
    param = game.declared(name)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ParameterError(f"Give {name} a list or a range of values, not {brief(given)}.")
    values = list(islice(given, MAX_SETTINGS + 1))
    if not 1 <= len(values) <= MAX_SETTINGS:
        raise ParameterError(f"Give {name} from 1 to {MAX_SETTINGS} values.")
    return list(dict.fromkeys(plain(param.check(value)) for value in values))


@keeps_to_minutes
def sweep(
    game: Game,
    over: Mapping[str, Iterable[Any]],
    games: int = 500,
    *,
    metrics: MetricLike | Iterable[MetricLike] | None = None,
    bots: Bots = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Sweep:
    """Play every value of one parameter or cell, or every pair of values of two, on the same seeds.

    A learned player adapts to each setting, and a second training must agree.
    """
    wanted = None if metrics is None else catalogue.listed(metrics)
    games, means = games_of(games, 2), Means(workers, executor, progress)
    game, bots = as_game(game), answer.kept(bots)
    plan = plan_sweep(game, over, bots, seed_of(seed), partial(Casting, means=means))
    with playing(
        games * (len(plan.jobs) + len(plan.second)), workers, executor, progress
    ) as runner:
        return plan.run(games, wanted, runner)


@dataclass(frozen=True)
class Plan:
    game: Game
    names: list[str]
    jobs: dict[Setting, Job]
    refused: list[str]
    second: dict[Setting, Job]  # the same by a second training, if the player is trained for them

    def run(self, games: int, wanted: Sequence[MetricLike] | None, runner: Runner) -> Sweep:
        wanted = wanted or catalogue.usual(*(job.game for job in self.jobs.values()))[:3]
        runs = {setting: runner.play(job, games) for setting, job in self.jobs.items()}
        metrics = catalogue.resolve(wanted, *runs.values())
        second = {setting: runner.play(job, games) for setting, job in self.second.items()}
        return Sweep(self.game, self.names, runs, metrics, self.refused, second)


def plan_sweep(
    game: Game,
    over: Mapping[str, Iterable[Any]],
    bots: Bots,
    seed: int,
    casting: Callable[[list[Game]], Casting],
    is_checked: bool = True,
) -> Plan:
    """If it `is_checked`, a learned player is trained a second time."""
    if not isinstance(over, Mapping) or len(over) not in (1, 2):
        raise ParameterError('Sweep one or two parameters, such as {"toll": range(4)}.')
    axes = {name: values_for(game, name, given) for name, given in over.items()}
    if prod(map(len, axes.values())) > MAX_SETTINGS:
        raise ParameterError(f"A sweep has at most {MAX_SETTINGS} settings.")
    variants, refused = {}, []
    for setting in product(*axes.values()):
        try:
            variants[setting] = game.variant(dict(zip(axes, setting, strict=True)))
        except PlaytestError as error:
            refused.append(
                tr("{words} was left out: {error}", words=_words(axes, setting), error=error)
            )
    if not variants:
        raise ParameterError(refused[0])

    def jobs_of(cast: Casting) -> dict[Setting, Job]:
        return {key: Job(each, [cast.players(each, bots)], seed) for key, each in variants.items()}

    cast, second = casting([game, *variants.values()]), {}
    jobs = jobs_of(cast)
    if cast.has_trained and is_checked:
        again = jobs_of(second_cast := cast.second())
        second = again if second_cast.has_trained else {}
    return Plan(game, list(axes), jobs, refused, second)


def _words(names: Iterable[str], setting: Setting) -> str:
    return ", ".join(f"{name}={value}" for name, value in zip(names, setting, strict=True))


class Sweep(answer.Answer):
    """`table` has a row for each setting, and `<metric>`, `<metric>_low` and `<metric>_high`."""

    def __init__(
        self,
        game: Game,
        names: list[str],
        runs: Mapping[Setting, Frames],
        metrics: list[Metric],
        refused: Sequence[str],
        second_training: Mapping[Setting, Frames] | None = None,
    ) -> None:
        self._game, self._names, self._runs = game, names, runs
        self._metrics, self._refused = metrics, refused
        self._second = second_training or {}
        rows = []
        for setting, frames in runs.items():
            row = dict(zip(names, setting, strict=True))
            for metric in metrics:
                ends = metric.name, f"{metric.name}_low", f"{metric.name}_high"
                row |= dict(zip(ends, self._estimate(metric, setting), strict=False))
                if self._second:
                    row[f"{metric.name}_second"] = metric.estimate(self._second[setting]).value
            rows.append({**row, "games": frames.count, "unfinished": frames.unfinished})
        # A parameter may share its name with a metric, as "rounds" often does.
        index = pd.MultiIndex.from_tuples(list(runs), names=names)
        columns = [key for key in rows[0] if key not in names or key in [m.name for m in metrics]]
        self.table = pd.DataFrame(rows, index if len(names) > 1 else index.get_level_values(0))
        self.table = self.table[columns]
        first = next(iter(runs.values()))
        self.title = tr(
            "{name} by {names}, {count:,} games each by {bots}",
            name=game.name,
            names=listed(setting_label(game, name) for name in names),
            count=first.count,
            bots=Term(answer.bots_of(first)),
        )

    def _estimate(self, metric: Metric, setting: Setting) -> Estimate:
        found = metric.estimate(self._runs[setting])
        return covering(found, metric.estimate(self._second[setting])) if self._second else found

    def results(self, *setting: Any) -> Results:
        """The games of one setting: `results(5)`, or `results(5, 2)` for two parameters."""
        key = tuple(map(plain, setting))
        if key not in self._runs:
            raise ParameterError(f"The sweep has no setting {brief(setting)}.")
        return Results(self._runs[key])

    def sentences(self) -> list[str]:
        first, *others = runs = list(self._runs.values())
        if others and all(played_alike(first, each) for each in others):
            said = [
                tr(
                    "Every setting gave the same games: {names} is untested.",
                    names=listed(self._names),
                )
            ]
        else:
            said = [self._sentence(metric) for metric in self._metrics]
        return [
            *said,
            *self._refused[:3],
            *caveats.of(self._metrics, runs),
            answer.who_played(runs),
        ]

    def _sentence(self, metric: Metric) -> str:
        values = {key: metric.estimate(frames).value for key, frames in self._runs.items()}
        known = sorted((key for key in values if not isnan(values[key])), key=values.__getitem__)
        if len(known) < 2:
            return tr("Too few settings give {name} a value to compare.", name=metric.called)
        least, most = known[0], known[-1]
        gap = metric.difference(self._runs[least], self._runs[most])
        # The two ends were picked from all the pairs of settings, for each of the metrics.
        claim = Claim.by_sign(gap, ALPHA / (len(known) * (len(known) - 1) / 2) / len(self._metrics))
        if why := Change(metric, self._runs[least], self._runs[most]).why_untested(claim.verdict):
            return tr("The change in {names} is untested: {why}.", names=metric.called, why=why)
        if claim.verdict == UNCLEAR:
            low, high = metric.show(values[least]), metric.show(values[most])
            return tr(
                "No change in {name} stands out from luck ({low} to {high}).",
                name=metric.called,
                low=low,
                high=high,
            )
        ends = [
            tr("{value} at {words}", value=metric.show(values[k]), words=_words(self._names, k))
            for k in (least, most)
        ]
        said = tr(
            "The value of {name} goes from {low} to {high}",
            name=metric.called,
            low=ends[0],
            high=ends[1],
        )
        if not self._second:
            return f"{said}."
        again = metric.difference(self._second[least], self._second[most])
        opinion = second_opinion(claim, Claim.by_sign(again, ALPHA / len(self._metrics)))
        if opinion.agrees and not opinion.is_apart:
            return tr("{said}, and a second training of the player agrees.", said=said)
        sizes = listed(metric.show(each.value, "+") for each in (gap, again))
        between = tr(
            "from {one} to {other}",
            one=_words(self._names, least),
            other=_words(self._names, most),
        )
        return tr(
            "Two trainings of the player do not agree on {name} {between}: {sizes}.",
            name=metric.called,
            between=between,
            sizes=sizes,
        )

    def _spec(self) -> Spec:
        charts, names = [], self._names
        labels = [setting_label(self._game, name) for name in names]
        for metric in self._metrics:
            rows, percent = [], metric.is_share
            for setting in self._runs:
                estimate = self._estimate(metric, setting)
                place = {"x": setting[0], "y": setting[-1], "text": metric.show(estimate.value)}
                rows.append({**place, **estimate._asdict()})
            if len(names) == 1:
                now = plain(self._game.value(names[0]))
                charts.append(answer_charts.line(rows, labels[0], metric.words, percent, now))
            else:
                charts.append(answer_charts.heat(rows, labels[0], labels[1], metric.words, percent))
        note = tr("95% intervals. Dotted: the present value") if len(names) == 1 else ""
        title = tr("Sweep of {names}", names=", ".join(labels))
        return answer_charts.grid(charts, title, note, 3 if len(names) == 1 else 2)
