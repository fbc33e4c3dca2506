"""`pt.compare`, where the two sides had no luck in common: people beside bots, most of all."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import isnan, nan
from typing import Any

import networkx as nx
import numpy as np

from ...core.errors import ParameterError
from ...core.language import Term, listed, tr, trn
from ...core.statistics.intervals import FEWEST_GROUPS, Sample, unpaired
from ...running.frames import Frames
from .. import answer
from ..charts import answer_charts
from ..charts.spec import Spec
from ..stats import caveats, verdicts
from ..stats import metrics as catalogue
from ..stats.metric import Metric
from ..stats.metrics import MetricLike
from .frames import PlayFrames
from .play import PERSON, Play

FEW = 30  # plays


def groups_of(plays: Sequence[Play]) -> Any:
    """A number for each play. Those that share a player, even through others, share one."""
    graph: Any = nx.empty_graph(len(plays))
    graph.add_edges_from(
        (at, name) for at, play in enumerate(plays) for name in play.people() or [""]
    )
    numbers = {at: n for n, group in enumerate(nx.connected_components(graph)) for at in group}
    return np.array([numbers[at] for at in range(len(plays))])


def _sample(metric: Metric, frames: Frames, other: Frames) -> Sample:
    if isinstance(frames, PlayFrames):
        return Sample(metric.values(frames), groups_of(frames.plays))
    lacks = catalogue.is_a_column(metric) and metric.name not in frames.games
    if lacks and isinstance(other, PlayFrames) and metric.name in ("minutes", "rating"):
        return Sample(np.array([nan]))
    return Sample(metric.values(frames))


def _called(frames: Frames) -> str:
    who = Term(answer.bots_of(frames))
    is_real = isinstance(frames, PlayFrames)
    if is_real:
        return trn("{n:,} play by {who}", "{n:,} plays by {who}", frames.count, who=who)
    return trn("{n:,} game by {who}", "{n:,} games by {who}", frames.count, who=who)


class Unpaired(answer.Answer):
    """`table` has a row for each metric that both sides can tell."""

    def __init__(
        self,
        a: Frames,
        b: Frames,
        metrics: Sequence[MetricLike] | None,
        tolerances: Callable[[Sequence[Metric], Frames], list[float]],
    ) -> None:
        if not a.count or not b.count:
            raise ParameterError("There are no plays under this game's rules. See `apart`.")
        self._sides = a, b
        usual = [*catalogue.usual(a.game, b.game), *a.game.rules_class.own_metrics]
        has_all = all(isinstance(each, PlayFrames) for each in self._sides)
        usual += ["minutes", "rating"] * has_all
        known = {*catalogue.STANDARD, *(n for n in a.games if n in b.games)}
        found = catalogue.resolve(metrics or [name for name in usual if name in known], a, b)
        samples = {m: (_sample(m, a, b).known(), _sample(m, b, a).known()) for m in found}
        self._metrics = [m for m in found if all(len(each.values) for each in samples[m])]
        self._lacking = [m for m in found if m not in self._metrics] if metrics else []
        differences = [unpaired(*samples[m], m.is_rate) for m in self._metrics]
        sizes = dict(zip(found, tolerances(found, max(a, b, key=lambda f: f.count)), strict=True))
        judged = verdicts.judge(differences, [sizes[m] for m in self._metrics])
        self._rows = []
        for metric, verdict in zip(self._metrics, judged, strict=True):
            first, second = (each.values for each in samples[metric])
            row = {"metric": metric.name, "a": float(first.mean()), "b": float(second.mean())}
            counts = {"a_games": len(first), "b_games": len(second)}
            del verdict["games_needed"]  # which would depend on who plays them
            self._rows.append({**row, **verdict, "tolerance": sizes[metric], **counts})
        if not self._rows:
            raise ParameterError(
                " ".join(self._of_what_lacks()) or "They have no metric in common."
            )
        self.table = answer.indexed(self._rows, "metric")
        changed = answer.changes(b.game, a.game)
        new = _called(b) + f" ({changed})" * bool(changed)
        self.title = tr("{new} against {old}, unpaired", new=new, old=_called(a))

    def sentences(self) -> list[str]:
        rows, said = list(zip(self._metrics, self._rows, strict=True)), []
        for metric, row in rows:
            if row["verdict"] in verdicts.CLEAR:
                said.append(
                    tr(
                        "In the {side}, {name} is {verdict}: {b} against {a}, a difference of "
                        "{low} to {high}.",
                        side=_called(self._sides[1]),
                        name=metric.called,
                        verdict=Term(row["verdict"]),
                        **{end: metric.show(row[end]) for end in "ab"},
                        **{end: metric.show(row[end], "+") for end in ("low", "high")},
                    )
                )
        if small := [m.called for m, row in rows if row["verdict"] == verdicts.NEGLIGIBLE]:
            said.append(tr("The difference in {names} is negligible.", names=listed(small)))
        if unclear := [_range(m, row) for m, row in rows if row["verdict"] == verdicts.UNCLEAR]:
            said.append(
                tr(
                    "These games cannot tell whether there is a difference in {names}.",
                    names=listed(unclear),
                )
            )
        for side in self._sides:
            said += of_who_played(side) if isinstance(side, PlayFrames) else []
        simulated = [each for each in self._sides if not isinstance(each, PlayFrames)]
        said += caveats.fair_shares(self._metrics, self._sides) + self._of_what_lacks()
        return said + caveats.notes(self._metrics, simulated) + caveats.unfinished(self._sides)

    def _of_what_lacks(self) -> list[str]:
        names = [metric.called for metric in self._lacking]
        said = [tr("Only one side can tell {names}.", names=listed(names))] if names else []
        if any(metric.name == "minutes" for metric in self._lacking):
            said.append(tr("For the minutes of bots' games, use pt.pace."))
        return said

    def _spec(self) -> Spec:
        rows = [{**row, "label": m.words} for m, row in zip(self._metrics, self._rows, strict=True)]
        return answer_charts.changes(rows, [each.is_share for each in self._metrics])


def _range(metric: Metric, row: dict[str, Any]) -> str:
    means = tr("{b} against {a}", **{end: metric.show(row[end]) for end in "ab"})
    if isnan(row["low"]):
        return f"{metric.called} ({means})"
    low, high = (metric.show(row[end], "+") for end in ("low", "high"))
    span = tr("a difference of {low} to {high}", low=low, high=high)
    return f"{metric.called} ({means}, {span})"


def of_who_played(frames: PlayFrames) -> list[str]:
    plays, count = frames.plays, frames.count
    said = [tr("{n} plays can show only large differences.", n=count)] * (count < FEW)
    said = [tr("One play proves nothing.")] if count == 1 else said
    names = {name for play in plays for name in play.names()}
    groups = len(set(groups_of(plays)))
    if frames.by != "people":
        said.append(
            tr("These plays are by {who}, so they say nothing about people.", who=frames.by)
        )
    elif not any(play.people() for play in plays):
        said.append(tr("Who played is not known. If it was one group, this tells only of them."))
    elif groups < FEWEST_GROUPS:
        people = len(names) or len({play.tester for play in plays})
        said.append(
            tr(
                "They are all by the same {n} people, so this tells how they play, and not how "
                "others would. More of their plays will not change that: find new tables.",
                n=people,
            )
            if people > 1
            else tr("They are all by one person, so this tells how they play, and no more.")
        )
    elif groups < count:
        said.append(
            tr("They are by {n} separate groups, and the intervals allow for that.", n=groups)
        )
    if mixed := sum(PERSON in play.bots and len(set(play.bots)) > 1 for play in plays):
        said.append(
            tr(
                "In {n} of them bots had some seats. Scores are the people's own, but the length "
                "and the wins are the whole table's.",
                n=mixed,
            )
        )
    return said
