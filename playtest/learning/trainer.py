"""One training, from the survey to the last exam."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from threadpoolctl import threadpool_limits

from ..api.fingerprint import fingerprint_of
from ..api.game import Game
from ..api.glance import usual_width
from ..core.errors import PlaytestError
from ..running.failures import fault_of
from ..running.job import Job
from ..running.limits import limits_here
from ..running.runner import Means, Runner
from ..running.worker import Failure, Task
from .best import own_bots
from .course import BATCHES, Course
from .drills import Drill
from .examiner import Examiner
from .playing.history import History
from .playing.player import Learned
from .progress import Progress
from .second_chances import changed_rows, row_marks
from .survey import survey

MILESTONES: tuple[float, ...] = (0.1, 0.3, 0.55, 0.8, 1.0)  # shares of the budget
EARLY_MILESTONE = 0.035  # so that a game which is soon learned can stop at the next
MILESTONES_ADAPTING = (0.5, 1.0)
CATCHING_UP = 0.55  # from this share on, it also plays a bot of the game's that it has not passed
WIDEST = 2000  # moves on offer, on average. A term's lessons hold every one of them.
LOOKING = 2  # terms that only find out what there is to read


class StoppedEarly(KeyboardInterrupt):
    """An interrupt during a training. `player` is the best so far, or `None`."""

    def __init__(self, player: Learned | None, budget: int) -> None:
        done = player.history.decisions if player else 0
        super().__init__(f"Training stopped after {done:,} of {budget:,} decisions.")
        self.player = player


def trained(
    game: Game, seed: int, budget: int, start: Learned | None, means: Means, may_stop: bool
) -> Learned:
    if limits_here().pool:
        raise PlaytestError(
            "A shared host trains no players. Train one with `playtest train`, "
            "and name its file in the notebook."
        )
    runner = Runner(means)
    training = Training(game, seed, budget, start, runner)
    try:
        with runner, threadpool_limits(1, "blas"):  # the other cores are the workers'
            return training.run(may_stop)
    except KeyboardInterrupt:
        raise StoppedEarly(training.so_far(), budget) from None
    finally:
        training.progress.close()


class Training:
    def __init__(
        self, game: Game, seed: int, budget: int, start: Learned | None, runner: Runner
    ) -> None:
        self._game, self._seed, self._start, self._rows = game, seed, start, row_marks(game)
        self._fingerprint = fingerprint_of(game)
        try:
            width, bots = usual_width(game), own_bots(game)
            if width <= WIDEST:
                self._survey = survey(game)
        except Exception as error:
            raise fault_of(Failure.of(error), "Training") from None
        if width > WIDEST:
            raise PlaytestError(
                f"A player cannot learn a game with {width:,.0f} moves on offer at a time; "
                f"{WIDEST:,} is the most. Split the decision into steps."
            )
        changed = changed_rows(start.history.rows, self._rows) if start else []
        self._course = Course(self._survey, seed, budget, start, changed)
        self._map = partial(runner.map, Job(game, [[bot] for bot in bots], seed), doing="Training")
        self._examiner = Examiner(game, bots, self._course, self._map, self._survey.has_secrets)
        self.progress = Progress(game, budget, runner.means, adapts=start is not None)

    def run(self, may_stop: bool) -> Learned:
        course, examiner = self._course, self._examiner
        if not self._survey.has_choices:
            return Learned(course.mind(), self._history(), self._game)
        for _ in range(LOOKING):
            course.take_in(list(self._next_term()), False)
        if self._start is not None:
            examiner.consider(self._start.mind)
        # The next games are played while it learns from the last, so they are one term behind.
        coming, shares = self._next_term(), MILESTONES
        if self._start is not None:
            shares = MILESTONES_ADAPTING
        elif may_stop:
            shares = (EARLY_MILESTONE, *MILESTONES)
        while shares:
            term, coming = coming, self._next_term()
            harvests = list(term)
            course.take_in(harvests[:BATCHES], drills=harvests[BATCHES:])
            self.progress.reach(course.decisions)
            if course.decisions >= shares[0] * course.budget:
                shares = tuple(each for each in shares if course.decisions < each * course.budget)
                examiner.consider(course.mind())
                self.progress.show(examiner.milestones)
                if may_stop and shares and examiner.has_stopped_improving():
                    break
                if shares and course.decisions >= CATCHING_UP * course.budget:
                    examiner.meet_the_other_bots()
        mind = examiner.best()
        history = replace(self._history(), exams=examiner.exams(mind), gain=examiner.gain())
        return Learned(mind, history, self._game)

    def so_far(self) -> Learned | None:
        if not self._examiner.kept and self._course.terms <= LOOKING:
            return None
        mind = self._examiner.kept[-1][1] if self._examiner.kept else self._course.mind()
        return Learned(mind, replace(self._history(), interrupted=True), self._game)

    def _next_term(self) -> Iterator[Any]:
        course, rival = self._course, self._examiner.bot_ahead()
        practice = course.next_practice()
        tasks: list[Task] = [*practice]
        if rival is not None and course.decisions >= CATCHING_UP * course.budget:
            tasks += [Drill(each.redealt(), rival=rival) for each in practice]
        return self._map(tasks)

    def _history(self) -> History:
        course, game = self._course, self._game
        return History(
            game.name,
            self._fingerprint,
            self._seed,
            course.decisions,
            course.games,
            tuple(self._examiner.milestones),
            lead_unit=course.lead_unit,
            agreement=course.agreement,
            rows=self._rows,
        )
