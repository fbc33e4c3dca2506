"""`minutes=`: the time that a user's call has, as all the work inside that call can ask for it."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from math import inf
from time import monotonic
from typing import Any

from ..core.errors import Notice, ParameterError, brief
from ..core.language import listed, tr
from ..core.values import as_real

MOST_MINUTES = 100_000
FOR_THE_ANSWER = 0.04  # of the time, to work it out from the games
FOR_PLAY = 0.2  # of the time, which no training may take
FOR_A_TRAINING, FOR_ADAPTING = 0.6, 0.25  # of what else is left. So there is always some for more.


class OutOfTime(Exception):
    """Work that was allowed to stop has had its time."""


@dataclass
class Deadline:
    seconds: float = inf
    began: float = 0.0
    stops_at: float = inf
    in_training: float = 0.0  # seconds, so far
    players: dict[Any, Any] = field(default_factory=dict)  # too hasty to be kept beyond this call
    cuts: dict[str, str] = field(default_factory=dict)  # what was done short, in words

    @property
    def left(self) -> float:
        return self.began + (1 - FOR_THE_ANSWER) * self.seconds - monotonic()

    def for_training(self, adapts: bool) -> float:
        if self.seconds == inf:
            return inf
        spare = min(self.left - FOR_PLAY * self.seconds, self.stops_at - monotonic())
        return max(0.0, spare) * (FOR_ADAPTING if adapts else FOR_A_TRAINING)

    def note_games(self, played: int, asked: int) -> None:
        if played < asked:
            self.cuts["games"] = tr(
                "it played {played:,} games in place of {asked:,}", played=played, asked=asked
            )

    def note_training(self) -> None:
        self.cuts["training"] = tr("its player trained less than usual")


_current: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


def current() -> Deadline:
    return _current.get() or Deadline()


@contextmanager
def limited_to(minutes: object) -> Iterator[Deadline]:
    """At the end it says what the limit has cost. A call within a call has the outer limit."""
    if minutes is None:
        yield current()
        return
    number = as_real(minutes)
    if number is None or not 0 < number <= MOST_MINUTES:
        raise ParameterError(f"minutes is a number above 0, such as 0.5; not {brief(minutes)}.")
    token = _current.set(deadline := Deadline(60 * number, monotonic()))
    try:
        yield deadline
    finally:
        _current.reset(token)
    if deadline.cuts:
        cuts = listed(deadline.cuts.values())
        said = tr("To keep to minutes={minutes:g}, {cuts}.", minutes=number, cuts=cuts)
        warnings.warn(said, Notice, stacklevel=4)


@contextmanager
def may_stop(share: float = 1.0) -> Iterator[None]:
    """Work in here raises `OutOfTime` once it has had this share of the time that is left."""
    deadline = current()
    before, now = deadline.stops_at, monotonic()
    deadline.stops_at = now + share * min(deadline.left, before - now)
    try:
        yield
    finally:
        deadline.stops_at = before


def check() -> None:
    if monotonic() > current().stops_at:
        raise OutOfTime
