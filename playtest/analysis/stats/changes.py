"""Verdicts on how metrics change from one set of games to another."""

from __future__ import annotations

from collections.abc import Sequence
from math import nan
from typing import Any, NamedTuple

from ...api.sides import is_contest
from ...core.language import Term, tr
from ...core.statistics.intervals import Difference
from ...running.frames import Frames
from . import verdicts
from .metric import SMALL_SHARE, Metric
from .metrics import STANDARD
from .verdicts import CLEAR, HIGHER, LOWER, NEGLIGIBLE, UNCLEAR, UNTESTED

CUT_OFF = 0.05  # of the games. With more unfinished, those that finish are the short ones.


class Change(NamedTuple):
    metric: Metric
    a: Frames
    b: Frames

    def difference(self) -> Difference:
        return self.metric.difference(self.a, self.b)

    def why_untested(self, verdict: str = NEGLIGIBLE) -> str:
        """Why these games cannot bear out that verdict. Empty if they can."""
        metric, a, b = self
        who = Term("/".join(dict.fromkeys(a.bots)))
        cut_a, cut_b = (each.unfinished / each.count for each in (a, b))
        if metric.of_length and max(cut_a, cut_b) > CUT_OFF:
            is_plain = abs(cut_b - cut_a) > CUT_OFF and verdict == (
                HIGHER if cut_b > cut_a else LOWER
            )
            return "" if is_plain else tr("too many games were cut off before their end")
        if verdict in CLEAR:
            return ""
        if never_wins(a) and never_wins(b) and metric.name != "finished":
            return tr("{who} hardly ever wins, under either rules", who=who)
        if metric.is_foregone(a) and metric.is_foregone(b):
            return tr("with {who} playing, who wins is a foregone conclusion", who=who)
        return ""


def never_wins(frames: Frames) -> bool:
    """Of a table that plays against the game."""
    won = STANDARD["win"].estimate(frames).value
    return not is_contest(frames.game) and won <= SMALL_SHARE


def always_wins(frames: Frames) -> bool:
    won = STANDARD["win"].estimate(frames).value
    return not is_contest(frames.game) and won >= 1 - SMALL_SHARE


def judged(
    changes: Sequence[Change], differences: Sequence[Difference], tolerances: Sequence[float]
) -> list[dict[str, Any]]:
    """As `verdicts.judge`. But play that shows nothing is untested, and a constant is settled."""
    rows = verdicts.judge(differences, tolerances)
    for row, change, tolerance in zip(rows, changes, tolerances, strict=True):
        metric, a, b = change
        if row["verdict"] == UNCLEAR and metric.is_constant(a) and metric.is_constant(b):
            moved = HIGHER if row["difference"] > 0 else LOWER
            is_small = abs(row["difference"]) <= tolerance
            row.update(verdict=NEGLIGIBLE if is_small else moved, games_needed=nan)
        if row["verdict"] != UNTESTED and change.why_untested(row["verdict"]):
            row.update(verdict=UNTESTED, games_needed=nan)
    return rows


def untested_in(changes: Sequence[Change], rows: Sequence[Any]) -> dict[str, list[Metric]]:
    """By reason, the metrics that have values and yet are untested."""
    found: dict[str, list[Metric]] = {}
    for change, row in zip(changes, rows, strict=True):
        has_values = row["difference"] == row["difference"]
        if row["verdict"] == UNTESTED and has_values and (why := change.why_untested()):
            found.setdefault(why, []).append(change.metric)
    return found
