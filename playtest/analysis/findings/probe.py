"""What all the probes share: the games that they look at, and what each must answer.

A probe measures one thing in any set of games, so that a second bot's games can be put to the same
question. It is found when its whole interval lies past the threshold.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...api.match import Match
from ...bots.handicaps import Restricted
from ...core.language import tr, translatable
from ...running.frames import Frames
from ...running.runner import Runner
from ..charts.spec import Spec
from ..restrict import cost, play_restricted
from ..stats import intervals
from ..stats.aggregates import by_seat
from ..stats.intervals import Difference, Estimate


@dataclass
class Evidence:
    """One bot's games, and the restricted ones that probes have asked for."""

    frames: Frames
    runner: Runner
    restricted: dict[str, Frames] = field(default_factory=dict)

    def _limited(self, name: str, **limits: Sequence[str]) -> Frames:
        if name not in self.restricted:
            limit = Restricted(self.frames.job.lineup(0)[0].bot, **limits)
            self.restricted[name] = play_restricted(self.frames, name, limit, self.runner)
        return self.restricted[name]

    def without(self, *kinds: str) -> Frames:
        return self._limited(f"no {' or '.join(kinds)}", forbid=kinds)

    def cost_of(self, *kinds: str) -> Difference:
        return cost(self.frames, self.without(*kinds))

    def made_to_use(self, kind: str) -> dict[str, Frames]:
        """Once is enough for a move that only pays once, and too little for a small gain."""
        return {
            translatable("once"): self._limited(f"{kind} at the first chance", first_chance=[kind]),
            translatable("once a round"): self._limited(f"{kind} in each round", each_round=[kind]),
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
