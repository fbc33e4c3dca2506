"""One training, from the survey to the last exam."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from time import monotonic
from typing import Any

from threadpoolctl import threadpool_limits

from ..api.fingerprint import fingerprint_of
from ..api.game import Game
from ..api.players import Player, named_best, own_bots
from ..core.errors import Notice, PlaytestError
from ..core.language import tr
from ..core.move import Move
from ..core.play.playout import Playout
from ..encoding.encoder import Encoder
from ..encoding.survey import Survey, surveyed
from ..running import deadline
from ..running.job import Job
from ..running.limits import limits_here
from ..running.runner import Mapper, Means, Runner, progress_bar
from .config import CONFIG
from .evaluation import Evaluator
from .exploration import changed_rows, row_digests
from .history import PLAYS, History, Milestone, Showing, unread_in_words
from .learner import Learner
from .player import Learned, Policy
from .rollouts import Allowed, minibatches, observed

BARS = "▁▂▃▄▅▆▇█"
MOST_PLAYED = 20_000  # decisions of real plays

Played = Sequence[tuple[Playout, Move]]  # decisions from real plays
Teacher = Player | Played | None  # `None` is the game's best bot, and an empty list is nobody


class StoppedEarly(KeyboardInterrupt):
    """An interrupt during a training. `player` is the best so far, or `None`."""

    def __init__(self, player: Learned | None, budget: int) -> None:
        done = player.history.decisions if player else 0
        super().__init__(f"Training stopped after {done:,} of {budget:,} decisions.")
        self.player = player


def trained(
    game: Game,
    seed: int,
    budget: Callable[[int], int],
    start: Learned | None,
    means: Means,
    teacher: Teacher = None,
    pace: Pace | None = None,
) -> Learned:
    """`budget` gives the decisions, from those of a default training of this game."""
    if limits_here().pool:
        raise PlaytestError(
            "A shared host trains no players. Train one with `playtest train`, "
            "and name its file in the notebook."
        )
    with Runner(means) as runner, threadpool_limits(1, "blas"):  # the other cores are the workers'
        training = Training(game, seed, budget, start, runner, teacher, pace or Pace(inf))
        try:
            return training.run()
        except KeyboardInterrupt:
            raise StoppedEarly(training.so_far(), training.learner.budget) from None
        finally:
            training.progress.close()


def can_practise(bot: object) -> bool:
    return isinstance(bot, Learned) and not limits_here().pool


def practised(player: Any, game: Game, allowed: Allowed, seed: int, means: Means) -> Learned:
    """A copy of a player, after games in which one seat has only the moves `allowed`.

    It has every seat, so its rivals learn to meet the new plan for just as long as it learns to
    play it. With nothing denied, neither side gains by the practice.
    """
    with Runner(means) as runner, threadpool_limits(1, "blas"):
        learner = Learner(surveyed(game), seed, CONFIG.practice * player.history.to_adapt, player)
        run = partial(runner.map, Job(game, [], seed), doing="Training")
        pace = Pace(deadline.current().for_training(adapts=True))
        _learn(learner, run, 1.0, partial(pace.keep, learner), allowed=allowed)
    policy = replace(learner.policy(), reach=player.reach)
    return Learned(policy, player.history, game, player.level)


def default_decisions(survey: Survey) -> int:
    size = sum(survey.vocabulary.sizes().values()) * survey.usual
    size *= max(1.0, survey.usual / CONFIG.long_game)
    least = CONFIG.least_decisions if survey.is_contest else CONFIG.least_alone
    least = CONFIG.least_with_secrets if survey.has_secrets else least
    factor = CONFIG.noisy_factor if survey.has_secrets or not survey.has_been_won else 1
    wanted = max(least, factor * CONFIG.decisions_per_size * size)
    return int(min(wanted, factor * CONFIG.most_work / survey.work, CONFIG.most_decisions))


def _learn(
    learner: Learner,
    run: Mapper,
    share: float,
    after_each: Callable[[], None],
    teacher: int | None = None,
    rival: int | None = None,
    allowed: Allowed | None = None,
) -> None:
    """Up to a share of its budget. The workers play the next games while it learns."""
    coming, is_last = run(learner.rollouts(teacher, rival, allowed)), False
    while not is_last:
        experiences = list(coming)
        spent = learner.decisions + sum(each.spent for each in experiences)
        is_last = spent >= share * learner.budget
        if not is_last:
            coming = run(learner.rollouts(teacher, rival, allowed))
        learner.learn(experiences, imitates=teacher is not None)
        after_each()


class Pace:
    """Fits a budget to the time, so that a short training still runs through its schedules."""

    def __init__(self, seconds: float) -> None:
        self._ends = monotonic() + CONFIG.learning_share * seconds
        self.has_cut = False
        self._first: tuple[float, int, int] | None = None  # the time, decisions and budget

    def keep(self, learner: Learner) -> None:
        now = monotonic()
        self._first = self._first or (now, learner.decisions, learner.budget)
        began, decisions, budget = self._first
        if now >= self._ends:
            learner.budget = min(budget, learner.decisions)
        elif now > began:
            to_come = (learner.decisions - decisions) / (now - began) * (self._ends - now)
            learner.budget = int(min(budget, learner.decisions + to_come))
        if learner.budget < budget:
            self.has_cut = True


class Training:
    def __init__(
        self,
        game: Game,
        seed: int,
        budget: Callable[[int], int],
        start: Learned | None,
        runner: Runner,
        teacher: Teacher,
        pace: Pace,
    ) -> None:
        self._pace = pace
        self._game, self._start, self._teacher = game, start, teacher
        self._survey, self._bots, rows = surveyed(game), own_bots(game), row_digests(game)
        usual = default_decisions(self._survey)
        self._history = History(game.name, fingerprint_of(game), seed, rows=rows, usual=usual)
        changed = changed_rows(start.history.rows, rows) if start else []
        self.learner = Learner(self._survey, seed, budget(usual), start, changed)
        lineups = [[bot] for bot in (*self._bots, teacher) if isinstance(bot, Player)]
        self._run = partial(runner.map, Job(game, lineups, seed), doing="Training")
        self._evaluator = Evaluator(game, self._bots, self.learner, self._run)
        self.progress = Progress(game, self.learner, runner.means, adapts=start is not None)
        self._milestones: list[Milestone] = []

    def run(self) -> Learned:
        learner, evaluator = self.learner, self._evaluator
        if not self._survey.decisions:
            return Learned(learner.policy(), self._history, self._game)
        names, named = [bot.name for bot in self._bots], named_best(self._game)
        strongest = names.index(named) if named in names else evaluator.strongest_bot()
        rival = self._meet_teacher(strongest)
        copy = learner.policy()
        stages = CONFIG.milestones if self._start is None else 2
        policies = []
        for stage in range(1, stages + 1):
            _learn(learner, self._run, stage / stages, self._after_update, rival=rival)
            policies.append(learner.policy())
            showing = evaluator.showing(policies[-1], strongest)
            self._milestones.append(Milestone(learner.decisions, True, showing))
            self.progress.show(self._milestones)
        policy, earlier = policies[-1], policies[(stages - 1) // 2]
        gain: Showing | None = evaluator.showing(policy, earlier, times=3)
        # Where luck drowns what each move is worth, self-play can lose what it had copied.
        if self._history.copied and evaluator.is_behind(policy, copy):
            policy, gain = copy, None
        if self._survey.has_secrets and self._survey.is_contest:
            policy = evaluator.mixing(policy)
        return self._player(policy, exams=evaluator.exams(policy, strongest), gain=gain)

    def so_far(self) -> Learned | None:
        return self._player(self.learner.policy(), interrupted=True) if self.learner.games else None

    def _after_update(self) -> None:
        self._pace.keep(self.learner)
        self.progress.update()

    def _meet_teacher(self, strongest: int) -> int | None:
        """Gives the bot that stays as a rival, since against itself alone a player settles into
        habits that another punishes. Adapting copies only a teacher that was named."""
        teacher = self._teacher
        if isinstance(teacher, Player):
            self._imitate_bot(len(self._bots), teacher.name)
            return len(self._bots)
        if teacher:
            self._imitate_plays(teacher)
        if teacher is not None or self._evaluator.is_slow(strongest):
            return None
        if self._start is None:
            self._imitate_bot(strongest, self._bots[strongest].name)
        return strongest

    def _imitate_bot(self, bot: int, name: str) -> None:
        self._history = replace(self._history, copied=name)
        _learn(self.learner, self._run, CONFIG.imitation_share, self._after_update, bot)

    def _imitate_plays(self, played: Played) -> None:
        learner, random = self.learner, Random(self.learner.seed)
        played = random.sample(played, min(len(played), MOST_PLAYED))
        for _ in range(2):  # first for the names that these plays bring
            encoder = Encoder(learner.names.vocabulary, self._survey.rules)
            encoder.start_counting()
            steps = [observed(encoder, at, at.legal(), [move], random)[0] for at, move in played]
            learner.grow([encoder.counted()])
        # As forced moves, they teach no values.
        for minibatch in minibatches([replace(step, is_forced=True) for step in steps]):
            learner.imitate([minibatch])
        self._history = replace(self._history, copied=PLAYS)

    def _player(self, policy: Policy, **more: object) -> Learned:
        learner = self.learner
        history = replace(
            self._history,
            decisions=learner.decisions,
            games=learner.games,
            milestones=tuple(self._milestones),
            lead_unit=learner.lead_unit,
            agreement=learner.agreement,
            unread=learner.names.unread(),
            **more,  # type: ignore[arg-type]
        )
        if history.unread:
            warnings.warn(unread_in_words(history), Notice, stacklevel=2)
        return Learned(policy, history, self._game)


class Progress:
    """A bar, with the learning curve at the end of its line."""

    def __init__(self, game: Game, learner: Learner, means: Means, adapts: bool) -> None:
        self._learner, self._told = learner, means.told
        self._bar = progress_bar(learner.budget, "decision", means.progress, limits_here())
        if self._bar is not None:
            self._bar.bar_format = "{l_bar}{bar}| " + tr("at most {remaining} left") + "{postfix}"
            doing = tr("Adapting to {game}" if adapts else "Learning {game}", game=game.title)
            self._bar.set_description_str(f"{doing} ", refresh=False)

    def update(self) -> None:
        decisions = min(self._learner.decisions, self._learner.budget)
        if self._bar is not None:
            self._bar.total = self._learner.budget
            self._bar.update(decisions - self._bar.n)
        if self._told is not None:
            self._told(decisions / self._learner.budget)

    def show(self, milestones: Sequence[Milestone]) -> None:
        if self._bar is not None:
            wins = [each.showing.win for each in milestones]
            curve = "".join(BARS[min(len(BARS) - 1, int(win * len(BARS)))] for win in wins)
            rival = milestones[-1].showing.rival
            self._bar.set_postfix_str(f"{curve} {wins[-1]:.0%} against {rival}", refresh=False)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
