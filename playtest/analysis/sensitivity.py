"""`pt.sensitivity`: which parameters and which rulings move a metric."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from math import isnan
from typing import Any

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..casting.casting import Casting
from ..core.chance.dice import Die
from ..core.errors import ParameterError, PlaytestError
from ..core.language import Term, listed, tr
from ..core.params import RULING, Param, plain
from ..running.job import Job
from ..running.runner import Means, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .compare import tolerances_of
from .hurry import keeps_to_minutes
from .simulate import Bots, playing
from .stats import caveats, verdicts
from .stats import metrics as catalogue
from .stats.changes import Change, judged, untested_in
from .stats.metric import Metric
from .stats.metrics import MetricLike
from .stats.opinions import judged_by_both
from .sweep import values_for
from .unused import played_alike

SHOWN = 30  # bars


def neighbours(param: Param, value: Any) -> list[Any]:
    """Every other choice; or a step each way, of a quarter of the value or at least 1."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, str):
        return [choice for choice in param.choices if choice != value]
    if isinstance(value, Die):
        written = re.fullmatch(r"(\d*)d(\d+)([+-]\d+|(?:k[hl]\d+)?)", value.text)
        if not written:
            return []
        sides = neighbours(Param(0, range=(2, 1000)), int(written[2]))
        return [f"{written[1]}d{each}{written[3]}" for each in sides]
    low, high = param.range or (0 if value >= 0 else 2 * value - 1, 2 * abs(value) + 1)
    whole = isinstance(value, int)
    step = max(1, round(abs(value) / 4)) if whole else abs(value) / 4 or (high - low) / 10
    ends = [min(high, max(low, value + sign * step)) for sign in (-1, 1)]
    return [int(end) if whole else round(end, 10) for end in ends if end != value]


def _variants(game: Game, over: object) -> list[tuple[str, Any]]:
    if isinstance(over, Mapping):
        return [(name, value) for name in over for value in values_for(game, name, over[name])]
    known = game.params.declared()
    if over is None or (over == "rulings" and over not in known):
        # Another number of players changes what a fair share is, so it is tried only when named.
        names = [n for n, p in known.items() if n != "players" and (not over or p.origin == RULING)]
    else:
        names = [over] if isinstance(over, str) or not isinstance(over, Iterable) else list(over)
    params = [game.declared(name) for name in names]
    return [(p.name, value) for p in params for value in neighbours(p, game.value(p.name))]


@keeps_to_minutes
def sensitivity(
    game: Game,
    metric: MetricLike = "rounds",
    games: int = 300,
    *,
    over: str | Iterable[str] | Mapping[str, Iterable[Any]] | None = None,
    tolerance: float | None = None,
    bots: Bots = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Sensitivity:
    """Change one parameter at a time, on the same seeds, and rank the changes by their effect.

    `over` is all parameters, or `"rulings"`, or some names, or names with the values to try.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    variants, refused, bots = {}, [], answer.kept(bots)
    for name, value in _variants(game, over):
        try:
            variant = game.variant({name: value})
        except PlaytestError as error:
            refused.append(
                tr("{name}={value} was left out: {error}", name=name, value=value, error=error)
            )
        else:
            variants[name, value] = variant
    if not variants:
        raise ParameterError(refused[0] if refused else f"{game.name} has nothing to vary there.")
    everything = [game, *variants.values()]
    cast = Casting(everything, Means(workers, executor, progress))
    first, *jobs = [Job(each, [cast.players(each, bots)], seed) for each in everything]
    with playing(games * len(everything), workers, executor, progress) as runner:
        base = runner.play(first, games)
        [found] = catalogue.resolve([metric], base)
        [size] = tolerances_of(tolerance, [found], base)
        changes = [Change(found, base, runner.play(job, games)) for job in jobs]
        differences, sizes = [each.difference() for each in changes], [size] * len(changes)
        said = judged(changes, differences, sizes)
        if cast.has_trained:
            cast = cast.second()
            first, *jobs = [Job(each, [cast.players(each, bots)], seed) for each in everything]
        if cast.has_trained:
            other = runner.play(first, games)
            seconds = [Change(found, other, runner.play(job, games)) for job in jobs]
            again = [each.difference() for each in seconds]
            both = zip(said, judged(seconds, again, sizes), strict=True)
            said = list(map(judged_by_both, both, zip(differences, again, strict=True)))
    rows, notes = [], caveats.notes([found], [base])
    for (name, value), change, row in zip(variants, changes, said, strict=True):
        notes += caveats.fair_shares([found], [base, change.b])
        rows.append(
            {"parameter": name, "value": value, "now": plain(game.value(name))}
            | {"origin": game.declared(name).origin, "unfinished": change.b.unfinished}
            | (verdicts.as_untested(row) if played_alike(base, change.b) else row)
        )
    for why in untested_in(changes, rows):
        notes.append(tr("The change in {names} is untested: {why}.", names=found.called, why=why))
    notes.append(answer.who_played([base]))
    title = tr(
        "What moves {name} in {game}, {games:,} games each by {bots}",
        name=found.called,
        game=game.name,
        games=games,
        bots=Term(answer.bots_of(base)),
    )
    return Sensitivity(rows, found, title, [*refused[:3], *notes])


class Sensitivity(answer.Answer):
    """`table` has a row for each parameter and value tried, the largest effect first."""

    def __init__(
        self, rows: list[dict[str, Any]], metric: Metric, title: str, notes: list[str]
    ) -> None:
        sizes: dict[str, float] = {}
        for row in rows:
            size = 0.0 if isnan(row["difference"]) else abs(row["difference"])
            sizes[row["parameter"]] = max(size, sizes.get(row["parameter"], 0.0))
        self._rows = sorted(rows, key=lambda row: (-sizes[row["parameter"]], row["parameter"]))
        self._metric, self.title, self._notes = metric, title, notes
        self.table = answer.indexed(self._rows, "parameter")

    def sentences(self) -> list[str]:
        metric, rows = self._metric, self._rows
        clear = [row for row in rows if row["verdict"] in verdicts.CLEAR]
        largest = sorted(clear, key=lambda row: -abs(row["difference"]))[:3]
        effects = [
            f"{r['parameter']}={r['value']} ({metric.show(r['difference'], '+')})" for r in largest
        ]
        if all(isnan(row["difference"]) for row in rows):
            return self._notes
        is_tested = any(row["verdict"] != verdicts.UNTESTED for row in rows)
        said = [
            tr(
                "The most that moves {name}: {effects}.",
                name=metric.called,
                effects=listed(effects),
            )
            if effects
            else tr("No change tried moves {name} beyond luck.", name=metric.called)
        ]
        said = said if is_tested else []
        rulings = dict.fromkeys(row["parameter"] for row in rows if row["origin"] == RULING)
        if matter := [name for name in rulings if any(r["parameter"] == name for r in clear)]:
            said.append(tr("These rulings matter: {matter}.", matter=listed(matter)))
        elif rulings and is_tested:
            said.append(tr("No ruling is shown to matter."))
        if disputed := sum(not row.get("trainings_agree", True) for row in rows):
            said.append(
                tr(
                    "Two trainings of the player do not agree on {disputed} of the changes.",
                    disputed=disputed,
                )
            )
        if unclear := sum(row["verdict"] == verdicts.UNCLEAR for row in rows) - disputed:
            said.append(
                tr(
                    "More games are needed to settle {unclear} of the {n} changes.",
                    unclear=unclear,
                    n=len(rows),
                )
            )
        tested = {
            row["parameter"]
            for row in rows
            if row["verdict"] != verdicts.UNTESTED or isnan(row["difference"])
        }
        idle = dict.fromkeys(row["parameter"] for row in rows if row["parameter"] not in tested)
        if idle:
            said.append(
                tr(
                    "These games show nothing of these, which are untested: {idle}.",
                    idle=listed(idle),
                )
            )
        if stopped := sum(row["unfinished"] for row in rows):
            said.append(tr("In all, {stopped:,} games did not finish.", stopped=stopped))
        return said + self._notes

    def _spec(self) -> Spec:
        rows = [
            {key: row[key] for key in ("low", "high", "verdict")}
            | {"value": row["difference"]}
            | {"label": f"{row['parameter']}={row['value']}{' *' * (row['origin'] == RULING)}"}
            for row in self._rows[:SHOWN]
        ]
        note = tr("95% intervals. A star marks a ruling")
        if len(self._rows) > SHOWN:
            note += tr(". The {shown} largest of {n}", shown=SHOWN, n=len(self._rows))
        title = {"text": tr("What moves {words}", words=self._metric.words), "subtitle": note}
        percent = self._metric.is_share
        return answer_charts.tornado(rows, title, tr("change from the present rules"), percent)
