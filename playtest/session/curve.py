"""The course of one match, round by round. A secret leaves a gap until the match is over."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..api.match.secrets import Numbers, numbers_for
from ..api.match.steps import Step


class Curve(NamedTuple):
    value: str  # what it shows
    rounds: dict[int, list[float | None]]  # each seat's value when that round had ended
    cursor: float  # where the table stands, in rounds


def values_at(step: Step, seat: int | None) -> Numbers:
    """All that a curve can show. The lead is the standing above the table's mean."""
    known = numbers_for(step, seat)
    standing = known["standing"]
    lead = [None if None in standing else n - sum(standing) / len(standing) for n in standing]
    return {"score": known["score"], "standing": standing, "lead": lead} | known


def curve_of(line: Sequence[Step], now: Step, seat: int | None, value: str) -> Curve:
    seat, gap = None if now.player is None else seat, [None] * now.table.seats
    played_in = [line[0].table.round - 1, *(step.table.round for step in line[:-1])]
    ends = {max(0, played_in[0]): line[0]}
    ends.update(zip(played_in[1:], line[1:], strict=True))
    rounds = {
        round: [None if n is None else float(n) for n in values_at(step, seat).get(value, gap)]
        for round, step in ends.items()
    }
    at = line.index(now)
    done = played_in[: at + 1].count(played_in[at]) / played_in.count(played_in[at])
    return Curve(value, rounds, max(0.0, played_in[at] - 1 + done))
