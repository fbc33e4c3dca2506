"""`pt.compare`: two variants on the same luck."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from math import isnan, nan
from typing import Any

import numpy as np

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import digest_behind
from ..casting.casting import Casting
from ..core.errors import ParameterError, brief, suggest
from ..core.language import Term, listed, tr
from ..core.params import plain
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, games_of
from . import answer
from .charts import answer_charts
from .charts.spec import Spec
from .hurry import keeps_to_minutes
from .plays.beside import Unpaired
from .plays.frames import PlayFrames
from .plays.plays import Plays
from .results import Results
from .simulate import Bots, playing, simulate
from .stats import caveats, verdicts
from .stats import metrics as catalogue
from .stats.changes import Change, judged, untested_in
from .stats.metric import Metric
from .stats.metrics import MetricLike
from .stats.opinions import Claim, judged_by_both, second_opinion
from .unused import played_alike, unused_change

Tolerance = float | Mapping[MetricLike, float] | None
Arms = Mapping[int | None, tuple[Frames, Frames]]  # by number of players


@keeps_to_minutes
def compare(
    a: Game | Results | Plays,
    b: Game | Results | Plays,
    games: int = 1000,
    *,
    metrics: MetricLike | Iterable[MetricLike] | None = None,
    tolerance: Tolerance = None,
    bots: Bots = "best",
    check_with: Bots | None = None,
    players: int | Iterable[int] | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Any:
    """Play `a` and `b` on the same seeds, and judge each metric of `b` against `a`.

    `tolerance` is the largest difference that does not matter: one number, or one by metric.
    `check_with` plays it all again with another kind of bot. `players` is a list of player counts.
    A learned player adapts to each game, and a second training must agree.

    Either side may be results, or plays from `pt.read_plays`. Only a side that is a game is played.
    """
    if isinstance(a, Results | Plays) or isinstance(b, Results | Plays):
        if check_with is not None or players is not None:
            raise ParameterError("check_with and players are for two games, which are yet to play.")
        means = Means(workers, executor, progress)
        sides = [_frames(*pair, games, bots, seed, means) for pair in ((a, b), (b, a))]
        return _of_played(sides[0], sides[1], metrics, tolerance)
    a, b, games, seed = as_game(a), as_game(b), games_of(games, 2), seed_of(seed)
    players = list(players) if isinstance(players, Iterable) else players
    firsts, seconds = answer.at_each_count(a, players), answer.at_each_count(b, players)
    variants = [*firsts.values(), *seconds.values()]
    wanted = catalogue.listed(catalogue.usual(*variants) if metrics is None else metrics)
    cast = Casting(variants, Means(workers, executor, progress))

    def jobs_of(who: Bots, cast: Casting) -> dict[int | None, list[Job]]:
        pairs = {count: (firsts[count], seconds[count]) for count in firsts}
        return {n: [Job(g, [cast.players(g, who)], seed) for g in pairs[n]] for n in pairs}

    bots = answer.kept(bots)
    rounds = {"first": jobs_of(bots, cast)}
    if cast.has_trained:
        again = jobs_of(bots, second_cast := cast.second())
        if second_cast.has_trained:
            rounds["second"] = again
    if check_with is not None:
        rounds["check"] = jobs_of(answer.kept(check_with), cast)
    with playing(2 * games * len(firsts) * len(rounds), workers, executor, progress) as runner:
        played: dict[str, dict[int | None, tuple[Frames, Frames]]] = {}
        for name, jobs in rounds.items():
            played[name] = arms = {}
            for count, (first, second) in jobs.items():
                arms[count] = runner.play(first, games), runner.play(second, games)
                found = catalogue.resolve(wanted, *arms[count])  # a bad metric is refused now
                tolerances_of(tolerance, found, arms[count][0])
    return Comparison(played["first"], wanted, tolerance, played.get("check"), played.get("second"))


def _frames(side: Any, other: Any, games: int, bots: Bots, seed: int, means: Means) -> Frames:
    """Beside results, a game is played on their seed, and so on their luck."""
    if isinstance(side, Results | Plays):
        return side.frames
    seed = other.seed if isinstance(other, Results) else seed
    options: Any = {
        "workers": means.workers,
        "executor": means.executor,
        "progress": means.progress,
    }
    return simulate(side, games_of(games, 2), bots=bots, seed=seed, **options).frames


def _of_played(a: Frames, b: Frames, metrics: Any, tolerance: Tolerance) -> answer.Answer:
    wanted = None if metrics is None else catalogue.listed(metrics)
    is_real = isinstance(a, PlayFrames) or isinstance(b, PlayFrames)
    if not is_real and (a.seed, a.count) == (b.seed, b.count):
        return Comparison({None: (a, b)}, wanted, tolerance)
    return Unpaired(a, b, wanted, partial(tolerances_of, tolerance))


def tolerances_of(given: Tolerance, found: Sequence[Metric], frames: Frames) -> list[float]:
    names = [metric.name for metric in found]
    if isinstance(given, Mapping):
        by_name = {
            getattr(key, "__name__", getattr(key, "name", key)): value
            for key, value in given.items()
        }
    else:
        by_name = {} if given is None else dict.fromkeys(names, given)
    sizes = {}
    for name, value in by_name.items():
        if name not in names:
            raise ParameterError(f"tolerance: {brief(name)} is not compared.{suggest(name, names)}")
        sizes[name] = verdicts.tolerance_of(value)
    return [sizes[m.name] if m.name in sizes else m.tolerance(frames) for m in found]


def _against(new: Game, old: Game) -> str:
    """A change of cells names its old values itself."""
    changed = answer.changes(new, old)
    old_values = [old.name] * (old.rules_class is not new.rules_class)
    old_values += [
        f"{name}={plain(value)}"
        for name, value in old.differences(new).items()
        if name in old.params.declared()
    ]
    if not changed:
        return tr("{name} against itself", name=old.name)
    return tr(
        "{changed} against {old_values}",
        changed=changed,
        old_values=", ".join(old_values) or old.name,
    )


class Comparison(answer.Answer):
    """`table` has a row for each metric. `check` is the comparison by the second bot, if any."""

    def __init__(
        self,
        arms: Arms,
        metrics: Sequence[MetricLike] | None = None,
        tolerance: Tolerance = None,
        check_arms: Arms | None = None,
        second_training: Arms | None = None,
    ) -> None:
        self._arms = arms
        self.check = None if check_arms is None else Comparison(check_arms, metrics, tolerance)
        self._check_arms = check_arms
        self._metrics: list[Metric] = []
        self._changes: list[Change] = []
        cells: list[tuple[int | None, float]] = []
        everything = [frames for pair in arms.values() for frames in pair]
        found = catalogue.resolve(
            metrics or catalogue.usual(*(each.game for each in everything)), *everything
        )
        for count, (a, b) in arms.items():
            self._metrics += found
            self._changes += [Change(metric, a, b) for metric in found]
            cells += [(count, size) for size in tolerances_of(tolerance, found, a)]
        self._differences = [each.difference() for each in self._changes]
        self._judged = rows = judged(self._changes, self._differences, [size for _, size in cells])
        self._unused = {count: unused_change(*pair) for count, pair in arms.items()}
        for at, (count, _) in enumerate(cells):
            if (unused := self._unused[count]) and unused.wholly:
                rows[at] = verdicts.as_untested(rows[at])
        if second_training is not None:
            other = Comparison(second_training, metrics, tolerance)
            both = zip(self._differences, other._differences, strict=True)
            rows = list(map(judged_by_both, zip(rows, other._judged, strict=True), both))
        self._rows = [self._row(at, *cells[at], rows[at]) for at in range(len(cells))]
        self.table = answer.indexed(self._rows, "metric")
        a, b = everything[:2]
        played = tr(
            "{games:,} paired games by {bots}",
            games=min(a.count, b.count),
            bots=Term(answer.bots_of(a)),
        )
        self.title = f"{_against(b.game, a.game)}, {played}"

    def _row(
        self, at: int, count: int | None, tolerance: float, verdict: dict[str, Any]
    ) -> dict[str, Any]:
        metric, difference, (a, b) = self._metrics[at], self._differences[at], self._arms[count]
        first, second = metric.estimate(a), metric.estimate(b)
        row = {"players": count, "metric": metric.name, "a": first.value, "b": second.value}
        row |= {**verdict, "tolerance": tolerance}
        if self.check is not None and self._check_arms is not None:
            mine, again = Claim(difference, verdict["verdict"]), self._check_arms[count]
            its = Claim(metric.difference(*again), self.check.table["verdict"].iloc[at])
            row |= {"check_difference": its.difference.value, "check_verdict": its.verdict}
            row["depends_on_bots"] = second_opinion(mine, its, len(self._metrics)).contradicts
        for name, frames in (("a", a), ("b", b)):
            row[f"{name}_p5"], row[f"{name}_p95"] = metric.percentiles(frames)
        apart = sum(metric.spread(r) ** 2 / max(1, e.games) for r, e in ((a, first), (b, second)))
        row["pairing_gain"] = apart / difference.error**2 if difference.error and apart else nan
        return {**row, "a_unfinished": a.unfinished, "b_unfinished": b.unfinished}

    def results(self, players: int | None = None) -> tuple[Results, Results]:
        """The games of `a` and of `b`; of the first player count, unless one is named."""
        a, b = self._arms_of(players)
        return Results(a), Results(b)

    def _arms_of(self, players: int | None) -> tuple[Frames, Frames]:
        if players is not None and players not in self._arms:
            raise ParameterError(f"No games of {brief(players)} players were compared.")
        return self._arms[players] if players is not None else next(iter(self._arms.values()))

    def example(self, metric: MetricLike, players: int | None = None) -> tuple[Match, Match]:
        """One game under both rules: the one whose difference is nearest to the mean difference."""
        a, b = self._arms_of(players)
        [found] = catalogue.resolve([metric], a, b)
        if note := next((found.note(each) for each in (a, b) if found.why_none(each)), ""):
            raise ParameterError(note)
        index = typical_change(found, a, b)
        return a.match(index), b.match(index)

    def sentences(self) -> list[str]:
        said = []
        for count in self._arms:
            rows = [(m, r) for m, r in zip(self._metrics, self._rows, strict=True)]
            parts = _findings([(metric, row) for metric, row in rows if row["players"] == count])
            if unused := self._unused[count]:
                parts = [unused.sentence, *([] if unused.wholly else parts)]
            parts = caveats.fair_shares(self._metrics, self._arms[count]) + parts
            said += [answer.with_count(count, part) for part in parts[:1]] + parts[1:]
        runs = [each for pair in self._arms.values() for each in pair]
        for why, names in untested_in(self._changes, self._rows).items():
            called = listed(dict.fromkeys(metric.called for metric in names))
            said.append(tr("The change in {names} is untested: {why}.", names=called, why=why))
        said += self._what_training_says() + self._what_the_check_says()
        said += caveats.notes(self._metrics, runs)
        return said + caveats.unfinished(runs) + [answer.who_played(runs)]

    def _what_training_says(self) -> list[str]:
        if "trainings_agree" in self.table:
            agree = self.table["verdict"].tolist() == [row["verdict"] for row in self._judged]
            return [tr("A second training of the player agrees.")] if agree else []
        a, b = next(iter(self._arms.values()))
        first, second = ([digest_behind(p.bot) for p in each.job.lineup(0)] for each in (a, b))
        if any(first) and first == second and a.game != b.game:
            return [tr('The learned player did not adapt to the change. bots="learned" lets it.')]
        return []

    def _what_the_check_says(self) -> list[str]:
        if self._check_arms is None:
            return []
        pairs = [zip(self._arms[n], arms, strict=True) for n, arms in self._check_arms.items()]
        who = answer.bots_of(next(iter(self._check_arms.values()))[0])
        if all(played_alike(*both) for pair in pairs for both in pair):
            return [tr("{who} played the very same games, so it checks nothing.", who=Term(who))]
        moved = dict.fromkeys(row["metric"] for row in self._rows if row["depends_on_bots"])
        if not moved:
            return [tr("Games by {who} contradict none of this.", who=Term(who))]
        other = tr(
            "{who} leads to another conclusion on {moved}",
            who=Term(who),
            moved=listed(moved),
        )
        return [tr("It depends on who plays: {other}.", other=other)]

    def _spec(self) -> Spec:
        pairs = zip(self._metrics, self._rows, strict=True)
        rows = [{**row, "label": _label(metric, row)} for metric, row in pairs]
        return answer_charts.changes(rows, [each.is_share for each in self._metrics])


def typical_change(metric: Metric, a: Frames, b: Frames) -> int:
    count = min(a.count, b.count)
    gains = metric.values(b)[:count] - metric.values(a)[:count]
    mean = np.nan_to_num(gains).mean()
    shows = np.sign(gains) == np.sign(mean)  # a game that moved the way of the whole
    return int(np.argmin(np.where(shows, np.abs(gains - mean), np.inf)))


def _label(metric: Metric, row: Mapping[str, Any]) -> str:
    return metric.words if row["players"] is None else f"{metric.words}, {row['players']}p"


def _findings(rows: Sequence[tuple[Metric, Mapping[str, Any]]]) -> list[str]:
    said = [
        tr(
            "The change makes {name} {verdict}: from {a} to {b}, by {difference} ({low} to "
            "{high}).",
            name=metric.called,
            verdict=Term(row["verdict"]),
            a=metric.show(row["a"]),
            b=metric.show(row["b"]),
            difference=metric.show(row["difference"], "+"),
            low=metric.show(row["low"], "+"),
            high=metric.show(row["high"], "+"),
        )
        for metric, row in rows
        if row["verdict"] in verdicts.CLEAR
    ]
    if small := [m.called for m, row in rows if row["verdict"] == verdicts.NEGLIGIBLE]:
        said.append(tr("The change in {small} is negligible.", small=listed(small)))
    unclear = [(metric, row) for metric, row in rows if row["verdict"] == verdicts.UNCLEAR]
    if disputed := [
        tr(
            "{name} ({difference} and {second_difference})",
            name=m.called,
            difference=m.show(r["difference"], "+"),
            second_difference=m.show(r["second_difference"], "+"),
        )
        for m, r in unclear
        if not r.get("trainings_agree", True)
    ]:
        said.append(
            tr(
                "Two trainings of the player do not agree on {disputed}.",
                disputed=listed(disputed),
            )
        )
    if open_ := [
        (m.called, r["games_needed"]) for m, r in unclear if r.get("trainings_agree", True)
    ]:
        names = [
            n if isnan(games) else tr("{name} (about {games:,.0f})", name=n, games=games)
            for n, games in open_
        ]
        said.append(tr("More games are needed to settle {names}.", names=listed(names)))
    return said
