"""What `pt.tune` gives back."""

from __future__ import annotations

from dataclasses import replace
from math import isnan
from typing import Any

import pandas as pd

from ...api.game import Game
from ...core.language import Term, listed, tr, translatable
from ...core.params import plain
from .. import answer
from ..charts import answer_charts
from ..charts.spec import Spec
from ..stats.metric import Metric
from ..stats.opinions import covering
from ..stats.ranges import MET, MISSED, UNCLEAR
from ..stats.verdicts import UNTESTED
from .search import Trial


class Tuning(answer.Answer):
    """`best` is the game found, and `table` its metrics on fresh seeds.

    `met` says whether each of them is in its range. `trials` has every setting tried.
    """

    def __init__(
        self, game: Game, confirmed: Trial, tried: list[Trial], second: Trial | None = None
    ) -> None:
        self.best, self.met = game.variant(confirmed.setting), confirmed.miss == 0
        self._second, self._disputed, self.played_by = second, False, confirmed.player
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


class Difficulties(answer.Answer):
    """`best` has a game for each level, and `table` its settings and its wins on fresh seeds.
    `met` says whether every level is in its range, and `levels` has each one's whole tuning."""

    def __init__(self, game: Game, levels: dict[str, Tuning], names: list[str]) -> None:
        self._game, self.levels = game, levels
        self.best = {level: each.best for level, each in levels.items()}
        self.met = all(each.met for each in levels.values())
        rows: list[dict[str, Any]] = [
            {"level": level, "players": row.get("players")}
            | {name: plain(each.best.value(name)) for name in names}
            | {"win": row["value"], **{name: row[name] for name in _OF_A_LEVEL}}
            for level, each in levels.items()
            for row in each.table.reset_index().to_dict("records")
            if row["metric"] == "win"
        ]
        self._rows = rows
        self.table = pd.DataFrame(rows).dropna(axis=1, how="all").set_index("level")
        self.title = tr("Difficulties for {title}", title=game.title)

    def sentences(self) -> list[str]:
        said = [self._of_level(level, each) for level, each in self.levels.items()]
        if any(map(self._is_missed, self.levels)):
            said.append(tr("To reach the other levels, let more settings vary, or vary further."))
        played_by = Term(next(iter(self.levels.values())).played_by)
        said.append(
            tr(
                "Played by {bots}. People may win more or less, so try a level first.",
                bots=played_by,
            )
        )
        return said

    def _is_missed(self, level: str) -> bool:
        tuning = self.levels[level]
        return not tuning.met and set(tuning.table["verdict"]) - {MET} != {UNCLEAR}

    def _of_level(self, level: str, tuning: Tuning) -> str:
        rows = [row for row in self._rows if row["level"] == level]
        wins = [
            tr("{win:.0%} ({low:.0%} to {high:.0%})", win=r["win"], low=r["low"], high=r["high"])
            for r in rows
        ]
        if self._is_missed(level):
            words = translatable(
                "{level} is not reached. The nearest is {change}, won {wins} of the time."
            )
        elif tuning.met:
            words = translatable("{level}: {change}, which is won {wins} of the time.")
        else:
            words = translatable(
                "{level}: {change}, which is won {wins} of the time, and so may be just outside "
                "its range."
            )
        return tr(
            words,
            level=tr(level).capitalize(),
            change=answer.changes(tuning.best, self._game) or tr("the game as it is"),
            wins=listed(wins),
        )

    def _spec(self) -> Spec:
        rows = [
            {"label": " ".join(map(str, filter(None, [tr(row["level"]), row["players"]])))}
            | {"value": row["win"], "low": row["low"], "high": row["high"]}
            for row in self._rows
        ]
        return answer_charts.spans(rows, self.title, tr("games won"), percent=True)


_OF_A_LEVEL = ("low", "high", "target_low", "target_high", "verdict")
