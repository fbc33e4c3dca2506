"""`pt.simulate`, and the way in which every analysis gets its runner."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from ..api.arguments import seed_of
from ..api.game import Game, as_game
from ..api.players import BEST, BotLike
from ..casting.casting import Casting
from ..running.deadline import OutOfTime, limited_to, may_stop
from ..running.frames import Gathered
from ..running.job import Job
from ..running.limits import limits_here
from ..running.runner import CutShort, Means, Runner, games_of
from ..running.stored_players import players_of_run
from .results import Results

Bots = BotLike | Iterable[BotLike]


class Interrupted(KeyboardInterrupt):
    """An interrupt during a simulation. `results` has the games played by then, or is `None`."""

    def __init__(self, cut: CutShort) -> None:
        super().__init__(*cut.args)
        self.results = Results(cut.frames) if cut.frames else None


@contextmanager
def playing(
    games: int, workers: int | None, executor: Any, progress: bool | None
) -> Iterator[Runner]:
    """A runner for a user's call that expects to play so many games."""
    with Runner(Means(workers, executor, progress), limits_here()) as runner:
        runner.show_progress(games)
        try:
            yield runner
        except CutShort as cut:
            raise Interrupted(cut) from None


def simulate(
    game: Game,
    games: int = 1000,
    *,
    bots: Bots = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | None = None,
) -> Results:
    """Let bots play many games. A seed gives the same frames whoever plays the batches.

    `workers=1` plays in this process. `executor` is a `concurrent.futures.Executor` or a Dask
    `Client`. With `out`, games go to Parquet in that folder as they finish, and the same call
    resumes an interrupted run, with the bots that began it. The progress bar shows in a notebook or
    a terminal once a run has taken half a second, unless `progress` says otherwise.
    """
    game, games = as_game(game), games_of(games)
    cast = Casting([game], Means(workers, executor, progress))
    if out is not None and isinstance(bots, str) and bots == BEST:
        bots = players_of_run(out, game) or BEST
    if out is not None:  # a run on disk goes on later, so its player must be the usual one
        bots = cast.players(game, bots)
    with limited_to(minutes) as deadline:
        job = Job(game, [cast.players(game, bots)], seed_of(seed))
        with playing(games, workers, executor, progress) as runner, _kept(out, job, games) as kept:
            with suppress(OutOfTime), may_stop():
                runner.gather(job, games, kept)
            frames = kept.frames(last=out is None)
        deadline.note_games(frames.count, games)
    return Results(frames)


def _kept(out: Any, job: Job, games: int) -> AbstractContextManager[Any]:
    if out is None:
        return nullcontext(Gathered(job))
    from ..running.store import opened

    return opened(out, job, games)
