"""A learned player's practice at a table where one seat must do without some of its moves.

The one player has every seat, so its rivals learn to meet the new plan for just as long as it
learns to play it. With nothing denied, neither side gains by the practice.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from threadpoolctl import threadpool_limits

from ..api.game import Game
from ..core.log import SILENT
from ..core.move import Move
from ..core.play.playout import Playout
from ..running.job import Job
from ..running.limits import limits_here
from ..running.runner import Means, Runner
from ..running.worker import Context
from .course import Course, Practice
from .lessons import Harvest
from .library import LEAST_TO_ADAPT, budget_beside
from .playing.player import Learned
from .selfplay import SelfPlay, Sitting
from .survey import survey

SHARE = 6  # times shorter than a training
HEAD_START = 0.5  # of a course, whose first and largest steps would unsettle what it knows
FREE_GAMES = 4  # one in so many denies nothing

Allowed = Callable[[Playout, list[Move]], list[Move]]


def can_practise(bot: object) -> bool:
    return isinstance(bot, Learned) and not limits_here().pool


def practised(player: Any, game: Game, allowed: Allowed, seed: int, means: Means) -> Learned:
    """A copy of a learned player, after games in which a seat has only the moves `allowed`."""
    decisions = max(budget_beside(player, SHARE), LEAST_TO_ADAPT)
    course = Course(survey(game), seed, decisions, player, head_start=HEAD_START)
    job = Job(game, [], seed)
    with Runner(means) as runner, threadpool_limits(1, "blas"):

        def next_term() -> Iterator[Any]:
            return runner.map(
                job, [Denial(each, allowed) for each in course.next_practice()], "Training"
            )

        coming = next_term()
        while course.decisions < decisions:
            term, coming = coming, next_term()
            course.take_in(list(term))
    mind = replace(course.mind(), reach=player.mind.reach)
    return Learned(mind, player.history, game, player.level)


@dataclass(frozen=True)
class Denial:
    practice: Practice
    allowed: Allowed

    def run(self, context: Context) -> Harvest:
        return self.practice.harvest_of(OneSeatDenied(context, self))


class OneSeatDenied(SelfPlay):
    def __init__(self, context: Context, denial: Denial) -> None:
        practice, self._allowed = denial.practice, denial.allowed
        super().__init__(practice.senses(context), practice.brain, practice.fixtures)

    def _sitting(self, index: int) -> Sitting:
        sitting = super()._sitting(index)
        if index % FREE_GAMES:
            sitting.pupil = index // FREE_GAMES % sitting.table.seats
        return sitting

    def _to_next_decision(self, sitting: Sitting) -> bool:
        table = sitting.table
        while super()._to_next_decision(sitting):
            if table.seat == sitting.pupil:
                sitting.moves = self._allowed(table, sitting.moves)
            if len(sitting.moves) > 1:
                return True
            table.play(sitting.moves[0], SILENT)
        return False
