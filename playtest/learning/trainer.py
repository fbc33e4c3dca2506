"""One training, from the survey to the last exam."""

from __future__ import annotations

from collections import deque
from dataclasses import replace

from ..api.game import Game
from ..bots.learned.history import History
from ..bots.learned.player import Learned, Mind
from ..core.errors import PlaytestError
from ..running.job import Job
from ..running.limits import limits_here
from .course import Course
from .desk import one_thread
from .dispatch import Dispatch, Means, Ticket
from .examiner import Examiner, own_bots
from .progress import Progress
from .student import copy_of
from .survey import survey

DECISIONS = 800_000
ADAPTING_SHARE = 5  # going on from an earlier player takes this many times fewer
MILESTONES = (0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0)  # shares of the budget
MILESTONES_ADAPTING = (0.35, 0.7, 1.0)
LOOKING = 2  # terms that only find out what there is to read


class StoppedEarly(KeyboardInterrupt):
    """An interrupt during a training. `player` is the best so far, or `None`."""

    def __init__(self, player: Learned | None, budget: int) -> None:
        done = player.history.decisions if player else 0
        super().__init__(f"Training stopped after {done:,} of {budget:,} decisions.")
        self.player = player


def trained(game: Game, seed: int, budget: int, start: Learned | None, means: Means) -> Learned:
    if limits_here().pool:
        raise PlaytestError(
            "A shared host trains no players. Train one with `playtest train`, "
            "and name its file in the notebook."
        )
    training = Training(game, seed, budget, start, means)
    try:
        with one_thread():
            return training.run()
    except KeyboardInterrupt:
        training.dispatch.close(interrupted=True)
        raise StoppedEarly(training.so_far(), budget) from None
    finally:
        training.dispatch.close()
        training.progress.close()


class Training:
    def __init__(
        self, game: Game, seed: int, budget: int, start: Learned | None, means: Means
    ) -> None:
        self._game, self._seed, self._start = game, seed, start
        self._survey, bots = survey(game), own_bots(game)
        self._course = Course(self._survey, seed, budget, start)
        self.dispatch = Dispatch(Job(game, [[bot] for bot in bots], seed), means)
        self._examiner = Examiner(game, bots, self._course, self.dispatch)
        self.progress = Progress(game, budget, means)

    def run(self) -> Learned:
        course, examiner = self._course, self._examiner
        if not self._survey.has_choices:
            return Learned(self._mind(), self._history(), self._game)
        for _ in range(LOOKING):
            course.take_in([self.dispatch.collect(each) for each in self._next_term()], False)
        if self._start is not None:
            examiner.consider(self._start.mind)
        # The next games are played while it learns from the last, so they are one term behind.
        terms = deque([self._next_term()])
        for share in MILESTONES if self._start is None else MILESTONES_ADAPTING:
            if course.decisions >= share * course.budget and share < 1:
                continue
            while True:
                terms.append(self._next_term())
                course.take_in([self.dispatch.collect(each) for each in terms.popleft()])
                self.progress.reach(course.decisions)
                if course.decisions >= share * course.budget:
                    break
            examiner.consider(self._mind())
            self.progress.show(examiner.milestones)
        mind = examiner.best(self._survey.has_secrets)
        history = replace(self._history(), exams=examiner.exams(mind), gain=examiner.gain())
        return Learned(mind, history, self._game)

    def so_far(self) -> Learned | None:
        if not self._examiner.kept and self._course.terms <= LOOKING:
            return None
        mind = self._examiner.kept[-1][1] if self._examiner.kept else self._mind()
        return Learned(mind, replace(self._history(), interrupted=True), self._game)

    def _next_term(self) -> list[Ticket]:
        return [self.dispatch.send(each) for each in self._course.next_practice()]

    def _mind(self) -> Mind:
        return Mind(self._course.vocabulary, copy_of(self._course.student.settled))

    def _history(self) -> History:
        course, game = self._course, self._game
        return History(
            game.name,
            game.fingerprint,
            self._seed,
            course.decisions,
            course.games_played,
            tuple(self._examiner.milestones),
            lead_unit=course.lead_unit,
            agreement=course.agreement,
        )
