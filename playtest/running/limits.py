"""What a shared host allows each of its visitors, as one value."""

from __future__ import annotations

import os
from dataclasses import dataclass
from math import inf

VARIABLE = "PLAYTEST_HOST"  # how `playtest serve` tells a visitor's kernel where its pool is


@dataclass(frozen=True)
class Limits:
    """The defaults are for one's own machine."""

    pool: str = ""  # the key and the address of the pool that must play all games
    games: int = 100_000  # that may be chosen for the Workbench's curves
    question_games: int = 300  # for a forecast, and for each point of a sweep
    run_seconds: float = inf  # of play, in one run
    matches: int | None = None  # that a Workbench keeps
    slow_bots: bool = True  # whether `mcts` is offered for the curves
    files: bool = True  # whether the machine's files may be named, read or written
    tracebacks: bool = True
    own_luck: bool = False  # whether a match that is given no seed has one by lot
    notebook: bool = True  # False in a served page, which is never saved and has no progress bars


def for_visitor(pool: str) -> Limits:
    return Limits(
        pool=pool,
        games=500,
        question_games=100,
        run_seconds=60,
        matches=20,
        slow_bots=False,
        files=False,
        tracebacks=False,
        own_luck=True,
        notebook=False,
    )


def limits_here() -> Limits:
    """Those of this process. Only what a user calls asks this; all else is handed the answer."""
    pool = os.environ.get(VARIABLE)
    return Limits() if pool is None else for_visitor(pool)
