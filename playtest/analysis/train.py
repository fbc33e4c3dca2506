"""`pt.train`."""

from __future__ import annotations

import os
import warnings
from typing import Any

from ..api.arguments import seed_of, whole
from ..api.game import Game, as_game
from ..api.match import Match
from ..api.players import BEST, BotLike, Player, note_another_game
from ..api.players import player as bot_for
from ..bots.trained import MOST_DECISIONS
from ..bots.wrapping import is_a_bot
from ..casting.cache import Order, warn_if_weak
from ..casting.casting import are_alike
from ..core.errors import Notice, ParameterError, brief
from ..core.move import Move, split
from ..core.play.playout import Playout
from ..learning.player import Learned
from ..learning.training import Pace, StoppedEarly, Teacher, trained
from ..running.deadline import limited_to
from ..running.runner import Means
from .plays.plays import Plays, choices_by_people


def train(
    game: Game,
    decisions: int | None = None,
    *,
    start: Learned | str | os.PathLike[str] | None = None,
    teacher: BotLike | Plays | Match | list[Match] | None = BEST,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Learned:
    """Let a player learn the game, and give it back as a bot.

    It first copies its `teacher`, and then improves by playing itself and that bot. It is the best
    of the game's own, unless you give another bot, some plays or matches, or `None`.

    `decisions` is the length of the training, which by default suits the game. With `start`, which
    is an earlier player or its file, it goes on from there, and is much shorter. A seed gives the
    same player for any `workers`. An interrupt gives the best player so far.
    """
    game, seed = as_game(game), seed_of(seed)
    if isinstance(start, str | os.PathLike):
        start = Learned.load(start)
    if start is not None and not isinstance(start, Learned):
        raise ParameterError(f"start is a learned player or its file, not {brief(start)}.")
    if start is not None:
        note_another_game(game, start)
    decisions = 0 if decisions is None else whole("decisions", decisions, 1, MOST_DECISIONS)
    order, means = Order(game, seed, decisions, start), Means(workers, executor, progress)
    try:
        with limited_to(minutes) as deadline:
            if isinstance(teacher, str) and teacher == BEST:
                player = order.trained(means, deadline.left)
            else:
                copied, pace = _teacher(game, teacher), Pace(deadline.left)
                player = trained(game, seed, order.budget, start, means, copied, pace)
                if pace.has_cut:
                    deadline.note_training()
    except StoppedEarly as stop:
        if stop.player is None:
            raise
        warnings.warn(f"{stop} This is the best player so far.", Notice, stacklevel=2)
        return stop.player
    warn_if_weak(player)
    return player


def _tried_out(game: Game, teacher: Any) -> Player:
    """It plays one match here, so that a fault of its own is not blamed on the training."""
    if not (isinstance(teacher, str | os.PathLike | Player) or is_a_bot(teacher)):
        raise ParameterError(
            f"A teacher is a bot, some plays or matches, or None; not {brief(teacher)}."
        )
    found = bot_for(game, teacher)
    Match(game).finish(found)
    return found


def _teacher(game: Game, teacher: Any) -> Teacher:
    if teacher is None:
        return []
    if not isinstance(teacher, Plays | Match | list | tuple):
        return _tried_out(game, teacher)
    return [decision for each in decisions_in(game, teacher) for decision in each]


def decisions_in(game: Game, plays: Any) -> list[list[tuple[Playout, Move]]]:
    """For each match that has any, the choices that people made in it."""
    if isinstance(plays, Plays):
        matches = [each.match for each in plays.frames.plays if each.match]
    else:
        matches = [plays] if isinstance(plays, Match) else list(plays)
    for match in matches:
        if not isinstance(match, Match) or not are_alike(game, match.game):
            raise ParameterError(
                f"The plays must be matches of {game.name}, for {game.seats} seats; "
                f"not {brief(match)}."
            )
    played = [
        [
            (before.table, before.table.rules.parse(before.table.state, split(step.move or "")))
            for before, step in choices_by_people(match.timeline.past())
        ]
        for match in matches
    ]
    if not any(played):
        raise ParameterError("These plays have no choices in them. Only whole records do.")
    return [each for each in played if each]
