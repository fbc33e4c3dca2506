"""How a match ended, and where each player's points came from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..api.match.steps import Key, Step
from ..core.chance.scripted import Scripted
from ..core.log import Log
from ..core.move import split

ROUNDING = 1e-9


class Outcome(NamedTuple):
    """Each list has a number for each seat. `start`, `sources` and `other` add up to `scores`."""

    winners: tuple[int, ...]
    scores: Sequence[float]
    start: Sequence[float]
    sources: dict[str, list[float]]
    other: Sequence[float]
    teams: tuple[str, ...]  # empty if each seat is for itself


def outcome_of(line: Sequence[Step], key: Key) -> Outcome:
    """A match keeps sentences and not sums, so its moves are played again to count them."""
    log, seats = Log(counting=True), range(len(line[-1].scores))
    for before, step in pairwise(line):
        if step.move is not None:
            table = before.table.fork(before.table.rules, Scripted(*key, step.forced_outcomes))
            table.play(table.rules.parse(table.state, split(step.move)), log)
    names = dict.fromkeys(source for (source, _), points in log.sources.items() if points)
    sources = {name: [log.sources.get((name, seat), 0.0) for seat in seats] for name in names}
    start, scores = line[0].scores, line[-1].scores
    rest = [scores[s] - start[s] - sum(each[s] for each in sources.values()) for s in seats]
    other = [0.0 if abs(each) < ROUNDING else each for each in rest]
    return Outcome(line[-1].winners, scores, start, sources, other, line[-1].teams)
