"""`pt.review`."""

from __future__ import annotations

from functools import partial
from typing import Any

from ...api.arguments import seed_of, whole
from ...api.game import Game
from ...api.match import Match
from ...api.players import BEST, BotLike, Player, player
from ...casting.casting import Casting
from ...core.errors import ParameterError, brief
from ...learning.player import Learned
from ...running.job import Job
from ...running.runner import Means, Runner
from ..hurry import keeps_to_minutes
from ..plays.plays import Plays, choices_by_people
from ..plays.reading import read_plays
from .many import Choices
from .one import SIFTING, Review, chances_through, decisions_in, weightiest

LOOK_AHEADS = 24


@keeps_to_minutes
def review(
    match: Match | Plays | list[Match],
    games: int = 100,
    *,
    bots: BotLike | None = "best",
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Review | Choices:
    """Of one match: the chances of winning through it, and the decisions that mattered most.
    Of many: where their players choose otherwise than the bot.

    `games` is the number of endings behind each point of the curve. `bots` is the judge.
    """
    games, seed, means = (
        whole("games", games, 2, 100_000),
        seed_of(seed),
        Means(workers, executor, progress),
    )
    if isinstance(match, list | tuple) and match and all(isinstance(each, Match) for each in match):
        match = read_plays(match, match[0].timeline[0].game)
    if isinstance(match, Plays):
        if not any(each.match for each in match.frames.plays):
            raise ParameterError("A review needs whole records, and these plays have no moves.")
        return Choices(match, _judge(match.game, bots, means), seed)
    if not isinstance(match, Match):
        raise ParameterError(f"A review is of a pt.Match or of plays, not of {brief(match)}.")
    line = list(match.timeline.line())
    while len(line) > 1 and line[-1].move is None:  # a slider moved after the last move
        line.pop()
    if len(line) < 2 or not all(step.move for step in line[1:]):
        raise ParameterError("A review needs a match with some moves, all under the same rules.")
    bot = _judge(match.game, bots, means)
    seed += 10 * (seed <= match.seed < seed + 10)  # the match's own would know the dice to come
    decisions = decisions_in(choices_by_people(line), _thinking(bot), seed)
    with Runner(means) as runner:
        run = partial(runner.map, Job(match.game, [[bot]], seed), doing="The review")
        chances = chances_through(line, run, seed, games)
        found = weightiest(decisions, run, seed, games)
    counts = min(len(decisions), SIFTING[0][0]), len(decisions)
    return Review(match.branch(), bot.name, chances, found, counts)


def _judge(game: Game, bots: BotLike | None, means: Means) -> Player:
    return player(game, BEST if bots is None else bots, Casting([game], means))


def _thinking(judge: Player) -> Player:
    """A learned player thinks ahead for the moves that it would have made."""
    if isinstance(judge.bot, Learned):
        return Player(judge.name, judge.bot.searching(iterations=LOOK_AHEADS))
    return judge
