"""What all the probes share: the games that they look at, and what each must answer.

A probe measures one thing in any set of games, so that a second bot's games can be put to the same
question. It is found when its whole interval lies past the threshold.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...api.match import Match
from ...core.language import tr, translatable
from ...core.statistics import intervals
from ...core.statistics.intervals import Difference, Estimate
from ...running.frames import Frames
from ..charts.spec import Spec
from ..denials import Limited, Restrictions
from ..stats.columns import by_seat


@dataclass
class Evidence:
    """One bot's games, and the restricted ones that probes have asked for."""

    restrictions: Restrictions

    @property
    def frames(self) -> Frames:
        return self.restrictions.free

    def without(self, *kinds: str) -> Limited:
        return self.restrictions.forbidding(f"no {' or '.join(kinds)}", kinds)

    def cost_of(self, *kinds: str) -> Difference:
        return self.without(*kinds).cost

    def made_to_use(self, kind: str) -> dict[str, Limited]:
        """Once is enough for a move that only pays once, and too little for a small gain."""
        forcing = self.restrictions.forcing
        return {
            translatable("once"): forcing(f"{kind} at the first chance", first_chance=[kind]),
            translatable("once a round"): forcing(f"{kind} in each round", each_round=[kind]),
        }

    def counts(self, column: str) -> Any:
        known = column in self.frames.games
        return by_seat(self.frames, column if known else "game") * known

    @cached_property
    def kinds(self) -> list[str]:
        names = self.frames.games.columns
        return [name.removeprefix("offered_") for name in names if name.startswith("offered_")]


def span(estimate: Estimate) -> str:
    return tr("{low:.0f} to {high:.0%}", low=100 * estimate.low, high=estimate.high)


class Probe:
    kind: str

    def sample(self, games: Evidence) -> Any:
        """A share from 0 to 1 for each game, or NaN."""
        raise NotImplementedError

    def estimate(self, games: Evidence, alpha: float = intervals.ALPHA) -> Estimate:
        values = self.sample(games)
        return intervals.rate(values[~np.isnan(values)], alpha)

    def found(self, games: Evidence, alpha: float) -> bool:
        raise NotImplementedError

    def confirmed(self, games: Evidence) -> bool:
        return self.found(games, intervals.ALPHA)

    def doubt(self, games: Evidence, checks: Evidence) -> str:
        """Why it does not stand even if both players find it. Empty if it does."""
        return ""

    def seconded(self, games: Evidence) -> str:
        """What a second bot's games show, to follow "agree" or "do not confirm it"."""
        again = self.estimate(games)
        return (
            tr(": {share:.0%} ({span})", share=again.value, span=span(again)) if again.games else ""
        )

    def weight(self, games: Evidence) -> float:
        """For ranking: about the share of games that it spoils."""
        raise NotImplementedError

    def sentence(self, games: Evidence) -> str:
        raise NotImplementedError

    def chart(self, games: Evidence) -> Spec:
        raise NotImplementedError

    def example(self, games: Evidence) -> Match:
        """Of the games that show it, the one of median length."""
        rounds, values = by_seat(games.frames, "rounds")[:, 0], np.nan_to_num(self.sample(games))
        showing = np.flatnonzero(values == values.max())
        by_length = showing[np.argsort(rounds[showing], kind="stable")]
        return games.frames.match(by_length[len(by_length) // 2])
