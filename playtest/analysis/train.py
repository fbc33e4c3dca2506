"""`pt.train`."""

from __future__ import annotations

import os
import warnings
from typing import Any

from ..api.arguments import seed_of, whole
from ..api.game import Game, as_game
from ..bots.trained import MOST_DECISIONS
from ..core.errors import Notice, ParameterError, brief
from ..learning.library import Order, budget, to_adapt, warn_if_weak
from ..learning.playing.player import Learned
from ..learning.trainer import StoppedEarly
from ..running.runner import Means


def train(
    game: Game,
    decisions: int | None = None,
    *,
    start: Learned | str | os.PathLike[str] | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Learned:
    """Let a player learn the game by playing itself, and give it back as a bot.

    `decisions` is the length of the training. By default it ends once the player stops improving,
    or after 600,000. With `start`, which is an earlier player or its file, it is a fifth of that.
    A seed gives the same player for any `workers`. An interrupt gives the best player so far.
    """
    game, seed = as_game(game), seed_of(seed)
    if isinstance(start, str | os.PathLike):
        start = Learned.load(start)
    if start is not None and not isinstance(start, Learned):
        raise ParameterError(f"start is a learned player or its file, not {brief(start)}.")
    if decisions is None:
        decisions = 0 if start is None else to_adapt(budget())
    else:
        decisions = whole("decisions", decisions, 1, MOST_DECISIONS)
    order = Order(game, seed, decisions, start)
    try:
        player = order.trained(Means(workers, executor, progress))
    except StoppedEarly as stop:
        if stop.player is None:
            raise
        warnings.warn(f"{stop} This is the best player so far.", Notice, stacklevel=2)
        return stop.player
    warn_if_weak(player)
    return player
