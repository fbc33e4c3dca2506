"""The course of one match, round by round. Scores, standings and tracks are taken to be public."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..api.match.steps import Step


class Curve(NamedTuple):
    value: str  # what it shows
    rounds: dict[int, list[float]]  # each seat's value when that round had ended
    cursor: float  # where the table stands, in rounds


def values_at(step: Step) -> dict[str, Sequence[float]]:
    """All that a curve can show. The lead is the standing above the table's mean."""
    rules, state = step.table.rules, step.table.state
    standing = rules.standing(state)
    lead = [each - sum(standing) / len(standing) for each in standing]
    return {"score": rules.scores(state), "standing": standing, "lead": lead, **rules.tracks(state)}


def curve_of(line: Sequence[Step], now: Step, value: str) -> Curve:
    played_in = [line[0].table.round - 1, *(step.table.round for step in line[:-1])]
    ends = {max(0, played_in[0]): line[0]}
    ends.update(zip(played_in[1:], line[1:], strict=True))
    rounds = {round: [float(n) for n in values_at(step)[value]] for round, step in ends.items()}
    at = line.index(now)
    done = played_in[: at + 1].count(played_in[at]) / played_in.count(played_in[at])
    return Curve(value, rounds, max(0.0, played_in[at] - 1 + done))
