"""How each decision of some games turned out, against what the network had forecast."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from .playing.exact import mean_of
from .playing.outcomes import is_finished, outcome_of
from .playing.sizes import END, LEAD, WIN
from .selfplay import Decisions, Sitting

FORECASTS_HINDSIGHT = 0.8  # the least
TENACITY = 0.9
LAST_DECISIONS = 2  # of each seat, at which the game counts as about to end


@dataclass(frozen=True)
class Grader:
    lead_unit: float
    hindsight: float  # see `_looking_back`

    def verdicts(self, made: Decisions, sittings: list[Sitting]) -> tuple[Any, Any]:
        """For each decision: how much better than forecast the win and the lead went, and what the
        three forecasts should have been."""
        wins, leads = made.forecasts[:, WIN], made.forecasts[:, LEAD] + made.leads / self.lead_unit
        surprises, targets = np.zeros((len(wins), 2)), made.forecasts.copy()
        targets[:, END] = np.bincount(made.offers.decision_of_move, made.offers.endings != 0) > 0
        further = max(self.hindsight, FORECASTS_HINDSIGHT)
        for sitting in sittings:
            for seat, decisions in enumerate(sitting.decisions):
                at, (share, lead) = np.array(decisions, dtype=int), outcome_of(sitting.table, seat)
                if is_finished(sitting.table):
                    targets[at[-LAST_DECISIONS:], END] = 1
                ends = (WIN, wins, 2 * share - 1), (LEAD, leads, lead / self.lead_unit)
                for column, expected, end in ends:
                    line = expected[at].tolist(), made.forced[at].tolist(), end
                    surprises[at, column] = _looking_back(*line, self.hindsight)
                    targets[at, column] += _looking_back(*line, further)
        # With the game all but decided, points count for little, and a change in the odds for much.
        openness = 1 - 0.95 * wins * wins
        surprises[:, LEAD] *= openness * max(1.0, 0.3 / mean_of(openness))
        return surprises / np.sqrt(1 - TENACITY * wins * wins)[:, None], targets


def _looking_back(
    forecasts: list[float], forced: list[bool], end: float, hindsight: float
) -> list[float]:
    """Each decision gets the change in the forecast that followed it, and a fading share of the
    later changes (Schulman and others, 2016). It is not blamed for a later whim."""
    surprises, after, later = [0.0] * len(forecasts), end, 0.0
    for at in reversed(range(len(forecasts))):
        surprises[at] = after - forecasts[at] + hindsight * later
        after, later = forecasts[at], 0.0 if forced[at] else surprises[at]
    return surprises
