"""`pt.simulate`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from ..api.arguments import seed_of, whole
from ..api.game import Game, as_game
from ..api.players import BotLike, players
from ..core.errors import ParameterError, brief
from . import runs
from .gather import Gathered
from .results import Results

MAX_GAMES = 10_000_000
MAX_WORKERS = 61  # the most that Windows can wait on


class Interrupted(KeyboardInterrupt):
    """An interrupt during a simulation. `results` has the games played by then, or is `None`."""

    def __init__(self, done: int, games: int, results: Results | None) -> None:
        super().__init__(f"Stopped after {done:,} of {games:,} games.")
        self.results = results


def simulate(
    game: Game,
    games: int = 1000,
    *,
    bots: BotLike | Iterable[BotLike] = "greedy",
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Results:
    """Let bots play many games. A seed gives the same frames for any number of workers.

    `workers=1` plays in this process. The progress bar shows in a notebook or a terminal once a
    run has taken half a second, unless `progress` says otherwise.
    """
    game, games, seed = as_game(game), whole("games", games, 1, MAX_GAMES), seed_of(seed)
    seated = players(game, bots)
    if workers is None:
        workers = min(runs.default_workers(), MAX_WORKERS)
    workers = whole("workers", workers, 1, MAX_WORKERS)
    if executor is not None and not isinstance(executor, Executor):
        raise ParameterError(f"executor must be a concurrent.futures.Executor: {brief(executor)}.")
    if workers == 1 and executor is None:
        batches = runs.in_process(game, seated, seed, games)
    else:
        batches = runs.on_workers(game, seated, seed, games, workers, executor)
    gathered = Gathered(game, seated, seed)
    with closing(batches), _progress_bar(games, progress) as bar:
        try:
            for batch in batches:
                gathered.add(batch)
                bar.update(batch.count)
        except KeyboardInterrupt:
            partial = gathered.results() if gathered.count else None
            raise Interrupted(gathered.count, games, partial) from None
    return gathered.results()


def _progress_bar(games: int, wanted: bool | None) -> Any:
    from tqdm.auto import tqdm

    watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    shown = watched if wanted is None else wanted
    return tqdm(
        total=games, unit="game", leave=False, delay=0 if wanted else 0.5, disable=not shown
    )
