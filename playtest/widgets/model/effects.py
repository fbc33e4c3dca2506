"""What a change of rules did: a verdict on each metric, the clearest first."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan
from typing import Any

from ...analysis.compare import Comparison
from ...analysis.stats import metrics
from ...analysis.stats.metric import Metric
from ...analysis.stats.verdicts import CLEAR, NEGLIGIBLE, UNCLEAR, UNTESTED
from ...running.frames import Frames

_ORDER = (UNCLEAR, NEGLIGIBLE, UNTESTED)


@dataclass(frozen=True)
class Effect:
    metric: Metric
    row: Any  # of a comparison's table

    @property
    def verdict(self) -> str:
        return str(self.row["verdict"])

    @property
    def is_clear(self) -> bool:
        return self.verdict in CLEAR

    @property
    def may_be_a_fluke(self) -> bool:
        """Its interval leaves out 0, but it is one of many that were looked at."""
        return self.verdict == UNCLEAR and self.row["low"] * self.row["high"] > 0

    @property
    def clarity(self) -> float:
        return float(abs(self.row["difference"]) / ((self.row["high"] - self.row["low"]) or 1e-9))


def groups_of(chosen: Sequence[str] | None, *runs: Frames) -> list[list[str]]:
    """The game's own metrics are judged apart, so that the usual ones get the very verdicts that
    `pt.compare` gives them."""
    if chosen is not None:
        return [list(chosen)]
    usual = metrics.usual(*(each.game for each in runs))
    return [group for group in (metrics.own(*runs), usual) if group]


def effects_of(before: Frames, after: Frames, chosen: Sequence[str] | None) -> list[Effect]:
    effects = []
    for names in groups_of(chosen, before, after):
        table = Comparison({None: (before, after)}, names).table
        effects += [Effect(m, table.loc[m.name]) for m in metrics.resolve(names, before, after)]
    if chosen is not None:  # whoever chose them has put them in order
        return sorted(effects, key=lambda each: not each.is_clear)
    clear = sorted((each for each in effects if each.is_clear), key=lambda each: -each.clarity)
    rest = sorted((e for e in effects if not e.is_clear), key=lambda e: _ORDER.index(e.verdict))
    return clear + rest


def games_to_try(effects: Sequence[Effect], played: int, most: int) -> int | None:
    """Enough to settle the nearest of the unclear ones, if more may be played at all."""
    needed = [each.row["games_needed"] for each in effects if not isnan(each.row["games_needed"])]
    return min(most, max(2 * played, int(min(needed)))) if needed and played < most else None
