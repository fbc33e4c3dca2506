"""What the games of a schedule show. All seatings share their deals, so a deal is one sample."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import networkx as nx
import numpy as np

from ...core.statistics import intervals
from ...core.statistics.intervals import Difference, Estimate
from ...running.frames import Frames
from ..stats.teams import wins_by_seat
from .schedule import Schedule, Seating


@dataclass
class Standings:
    schedule: Schedule
    played: Mapping[Seating, Frames]

    @cached_property
    def _wins(self) -> dict[Seating, Any]:
        """By deal and setting. NaN where the game did not finish."""
        seats = list(self.schedule.seats)
        return {seating: wins_by_seat(frames)[:, seats] for seating, frames in self.played.items()}

    def _of(self, option: Any, meeting: Any = None) -> Any:
        return _mean(
            wins[:, place]
            for seating, wins in self._wins.items()
            for place, each in enumerate(seating)
            if each == option and (meeting is None or meeting in seating)
        )

    def games(self, option: Any) -> int:
        return sum(frames.count for seating, frames in self.played.items() if option in seating)

    def win(self, option: Any, meeting: Any = None) -> Estimate:
        return intervals.rate(_known(self._of(option, meeting)))

    def by_seat(self) -> dict[int, Estimate]:
        return {
            seat: intervals.rate(_known(_mean(wins[:, place] for wins in self._wins.values())))
            for place, seat in enumerate(self.schedule.seats)
        }

    @cached_property
    def _par(self) -> Any:
        return _mean(self._of(option) for option in self.schedule.options)

    @property
    def fair(self) -> float:
        return float(known.mean()) if len(known := _known(self._par)) else np.nan

    def over_par(self, option: Any) -> Difference:
        unseen = 1 / sum(option in seating for seating in self.played)
        return intervals.of_sample(_known(self._of(option) - self._par), unseen)

    def over(self, option: Any, other: Any) -> Difference:
        gains = _known(self._of(option, other) - self._of(other, option))
        return intervals.of_sample(gains, 1.0, 1.0)

    def meetings(self) -> list[tuple[Any, Any]]:
        pairs = combinations(self.schedule.options, 2)
        return [pair for pair in pairs if any(set(pair) <= set(each) for each in self.played)]

    def beats(self) -> Any:
        """An arrow from each option to each that it clearly beats, allowing for how many meet."""
        gaps = {pair: self.over(*pair) for pair in self.meetings()}
        graph: Any = nx.DiGraph()
        graph.add_nodes_from(self.schedule.options)
        clear = intervals.holm([gap.p for gap in gaps.values()])
        for (pair, gap), is_clear in zip(gaps.items(), clear, strict=True):
            if is_clear:
                graph.add_edge(*(pair if gap.value > 0 else pair[::-1]))
        return graph

    def outliers(self) -> dict[Any, int]:
        """1 for each option that wins clearly more than its share, and -1 for less."""
        gaps = {option: self.over_par(option) for option in self.schedule.options}
        clear = zip(gaps.items(), intervals.holm([gap.p for gap in gaps.values()]), strict=True)
        return {option: 1 if gap.value > 0 else -1 for (option, gap), stands in clear if stands}


def _mean(samples: Iterable[Any]) -> Any:
    stack = np.array(list(samples))
    counts = (~np.isnan(stack)).sum(axis=0)
    return np.where(counts > 0, np.nansum(stack, axis=0) / np.maximum(counts, 1), np.nan)


def _known(sample: Any) -> Any:
    return sample[~np.isnan(sample)]
