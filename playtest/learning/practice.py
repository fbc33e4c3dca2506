"""A learned player's practice at doing without some of its moves."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from ..api.game import Game
from ..api.players import Player
from ..bots.learned.player import Learned, Mind
from ..running.job import Job
from ..running.limits import limits_here
from .course import Course
from .desk import one_thread
from .dispatch import Dispatcher, Means, Ticket
from .drills import Allowed, Drill
from .library import LEAST_TO_ADAPT, budget_beside
from .survey import survey

PRACTICE_SHARE = 12  # times shorter than a training


def can_practise(bot: object) -> bool:
    return isinstance(bot, Learned) and not limits_here().pool


def practised(rival: Any, game: Game, allowed: Allowed | None, seed: int, means: Means) -> Learned:
    """A copy of a learned player, after some practice against it with only the moves `allowed`."""
    decisions = max(budget_beside(rival, PRACTICE_SHARE), LEAST_TO_ADAPT)
    course = Course(survey(game), seed, decisions, rival)
    job = Job(game, [[Player(rival.name, rival)]], seed)
    with closing(Dispatcher(job, means)) as dispatch, one_thread():

        def next_term() -> list[Ticket]:
            return [dispatch.send(Drill(each, allowed)) for each in course.next_practice()]

        coming = next_term()
        while course.decisions < decisions:
            term, coming = coming, next_term()
            course.take_in([dispatch.collect(each) for each in term])
    mind = course.mind()
    return Learned(
        Mind(mind.vocabulary, mind.brain, rival.mind.reach), rival.history, game, rival.level
    )
