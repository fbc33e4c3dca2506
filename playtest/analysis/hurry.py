"""How an analysis keeps to `minutes=`: it answers from a few games, and then from all that fit."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import signature
from math import ceil
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from ..running.deadline import Deadline, OutOfTime, limited_to, may_stop
from ..running.runner import games_of

FIRST_GAMES = 8
PLANNED = 0.8  # of the time that is left, since games do not all take as long
GROWTH = 10  # times, at most: a longer run may take steps that a short one leaves out
WORTH_IT = 1.3  # times as many games, for it to begin again

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def keeps_to_minutes(call: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """For a call that takes `games` and `minutes`. Its answer is the one that it would give if it
    were asked for that many games."""

    @wraps(call)
    def limited(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if kwargs.get("minutes") is None:
            return call(*args, **kwargs)
        bound = signature(call).bind(*args, **kwargs)
        bound.apply_defaults()
        given = {name: _reusable(value) for name, value in bound.arguments.items()}

        def attempt(games: int) -> Answer:
            return call(**given | {"games": games, "minutes": None})  # type: ignore[arg-type, call-arg]

        with limited_to(kwargs["minutes"]) as deadline:
            return _best_in_time(attempt, games_of(given["games"]), deadline)

    return limited


def _best_in_time(attempt: Callable[[int], Answer], asked: int, deadline: Deadline) -> Answer:
    games = min(asked, FIRST_GAMES)
    answer, notices, seconds = _timed(attempt, games, deadline)
    while games < asked:
        more = min(asked, int(games * PLANNED * deadline.left / seconds))
        if more < min(asked, WORTH_IT * games):
            break
        if more > GROWTH * games:  # a run on the way is thrown away, so it is as short as it can be
            more = min(GROWTH * games, max(2 * games, ceil(more / GROWTH)))
        try:
            with may_stop():
                answer, notices, seconds = _timed(attempt, more, deadline)
        except OutOfTime:
            break
        games = more
    for each in notices:
        warnings.warn(each.message, stacklevel=3)
    deadline.note_games(games, asked)
    return answer


def _timed(
    attempt: Callable[[int], Answer], games: int, deadline: Deadline
) -> tuple[Answer, list[warnings.WarningMessage], float]:
    """The seconds are without those of training, which is not done twice."""
    began = monotonic() - deadline.in_training
    with warnings.catch_warnings(record=True) as notices:
        answer = attempt(games)
    return answer, notices, max(1e-3, monotonic() - deadline.in_training - began)


def _reusable(value: Any) -> Any:
    if type(value) is dict:
        return {name: _reusable(each) for name, each in value.items()}
    return list(value) if isinstance(value, Iterator) else value
