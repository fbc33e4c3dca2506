"""Appraise, mend what stands out, and appraise again: last of all with a fresh player."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ...api.game import Game
from ...api.players import BotLike, Player, with_noise
from ...casting.cache import Order
from ...casting.casting import SECOND_SEED
from ...core.language import tr, translatable
from ...core.statistics.intervals import Estimate
from ...learning.player import Learned
from ...running.deadline import OutOfTime, current, may_stop
from ...running.job import Job
from ...running.runner import Runner
from ..appraisal.answer import Appraisal
from ..appraisal.appraise import jury_for
from ..appraisal.lab import Lab
from ..appraisal.live import Live
from ..appraisal.procedure import DONE, Procedure
from ..appraisal.question import Question, is_a_reward
from ..appraisal.trials import DOMINANT, Trial
from ..stats import metrics as catalogue
from ..stats.metric import Metric
from ..stats.metrics import MetricLike
from ..stats.ranges import Target
from ..strongest import CHECKING_NOISE, Jury
from ..tuning.tune import tune

MOST_ROUNDS, MOST_CONFIRMATIONS = 3, 3
TARGET_GAMES, TUNING_TRIALS, TUNED_ROWS, TUNED_STEPS = 600, 20, 3, 2
FRESH = translatable("a freshly trained player")
NOISY = translatable("that player with some random moves")
FOR_A_TARGET = translatable("for a target")


@dataclass
class Mending:
    question: Question  # of the game as it is so far
    keep: frozenset[str]
    targets: Mapping[MetricLike, Target]
    over: Mapping[str, Any] | None
    games: int
    seed: int
    bots: BotLike | None
    check_with: BotLike | None
    runner: Runner
    live: Live
    reasons: dict[str, str] = field(default_factory=dict)  # for each setting that has changed
    tried: set[str] = field(default_factory=set)  # rows for which a remedy was looked for
    appraisals: list[Appraisal] = field(default_factory=list)
    after: Appraisal | None = None  # of the game as it is now, by the player that confirms
    measures: list[tuple[Metric, Target, Estimate]] = field(default_factory=list)

    def __post_init__(self) -> None:
        costs = self.question.by_cost().prices()
        self._free = {row for row, cost in costs.items() if cost == 0}
        self._help_given: dict[str, dict[str, Any]] = {}  # to a weak row: its cells as they were

    def run(self) -> None:
        jury = self._jury()
        try:
            with may_stop(0.7):
                self._mend(jury)
        except OutOfTime:
            current().cuts["mending"] = tr("it stopped mending early")
        try:
            with may_stop():
                self._confirm(jury)
        except OutOfTime:
            current().cuts["confirming"] = tr("the result is not confirmed")

    def _mend(self, jury: Jury) -> None:
        """Weak rows wait until no dominant one hides them, and are then mended once."""
        for round in range(MOST_ROUNDS):
            procedure = self._judged_by(self._jury() if round else jury)
            if not self._apply(procedure, _strong(procedure)):
                self._apply(procedure, [] if _strong(procedure) else procedure.outliers())
                break
        if self.targets:
            self._meet_targets(procedure)

    def _confirm(self, jury: Jury) -> None:
        """What that player finds dominant is mended too, and it adapts and looks again."""
        player = self._fresh(jury)
        for times in range(1, MOST_CONFIRMATIONS + 1):
            noisy = partial(_with_noise, player)
            procedure = self._appraised(player, noisy, lambda: self._jury().pupil)
            self.after, self.measures = self.appraisals[-1], self._measured(player)
            if times == MOST_CONFIRMATIONS or not self._apply(procedure, _strong(procedure)):
                return
            player = replace(procedure.lab, game=self.question.game).adapted().player

    def _jury(self) -> Jury:
        return jury_for(self.question.game, self.bots, self.check_with, self.seed, self.runner)

    def _fresh(self, jury: Jury) -> Player:
        if self.check_with is not None:
            return self._jury().second
        if not (jury.is_best or isinstance(jury.first.bot, Learned)):
            return jury.first
        order = Order(self.question.game, SECOND_SEED + self.seed)
        return Player(FRESH, order.filled(self.runner.means))

    def _judged_by(self, jury: Jury) -> Procedure:
        return self._appraised(jury.first, lambda: jury.second_on_rows, lambda: jury.pupil)

    def _appraised(
        self, player: Player, second: Callable[[], Player], pupil: Callable[[], Player]
    ) -> Procedure:
        """Each has seeds of its own."""
        seed = self.seed + len(self.appraisals)
        lab = Lab.scouted(self.question, player, seed, self.runner.means)
        procedure = Procedure.begun(lab, self.games, self.live.tell)
        procedure.find_verdicts(second, pupil)
        procedure.stage = DONE
        self.appraisals.append(Appraisal(procedure))
        return procedure

    def _apply(self, procedure: Procedure, outliers: list[Trial]) -> bool:
        """Whether anything has changed. Each change is kept as soon as it is found, but help
        that has made a weak row dominant is taken back."""
        before = self.question.game
        for trial in outliers:
            if not self.may_change(trial.row, trial.verdict):
                continue
            self.tried.add(trial.row)
            if settings := self._help_given.pop(trial.row, None) or self._remedy(procedure, trial):
                if trial.verdict != DOMINANT:
                    self._help_given[trial.row] = {name: before.value(name) for name in settings}
                reasons = dict.fromkeys(settings, trial.verdict)
                self._change(self.question.game.variant(settings), reasons)
        return self.question.game is not before

    def may_change(self, row: str, verdict: str) -> bool:
        """A weak row that is free from the start is taken to be meant as junk."""
        return row not in self.keep and (verdict == DOMINANT or row not in self._free)

    def _remedy(self, procedure: Procedure, trial: Trial) -> dict[str, Any] | None:
        """Its price, or failing that a reward that it already has, such as its points."""
        asked = procedure.lab.question
        cells = asked.designs()[trial.row].cells
        rewards = [name for name, cell in cells.items() if type(cell) in (int, float) and cell]
        rewards = [name for name in rewards if is_a_reward(name) and name != asked.price]
        for question in (asked, *map(asked.by, rewards)):
            if (price := procedure.price_for(trial, question)) is not None and question.tariff:
                return question.tariff.settings(trial.row, price)
        return None

    def _change(self, game: Game, reasons: Mapping[str, str]) -> None:
        self.question, self.reasons = self.question.of_variant(game), {**reasons, **self.reasons}
        self.after, self.measures = None, []

    def _measured(self, player: Player) -> list[tuple[Metric, Target, Estimate]]:
        if not self.targets:
            return []
        game, seed = self.question.game, self.seed + len(self.appraisals)
        frames = self.runner.play(Job(game, [[player] * game.seats], seed), TARGET_GAMES)
        pairs = zip(catalogue.resolve(self.targets, frames), self.targets.values(), strict=True)
        return [(metric, target, metric.estimate(frames)) for metric, target in pairs]

    def _meet_targets(self, procedure: Procedure) -> None:
        measures = self._measured(self._jury().first)
        over = self.over or self._prices_that_matter(procedure)
        if not over or not any(target.miss(found.value) for _, target, found in measures):
            return
        means, game = self.runner.means, self.question.game
        options = {"workers": means.workers, "executor": means.executor, "progress": means.progress}
        ranges = {metric: (target.low, target.high) for metric, target in self.targets.items()}
        bots = self.bots or "best"
        tuned = tune(game, over, ranges, trials=TUNING_TRIALS, bots=bots, seed=self.seed, **options)
        if tuned.met:
            changed = [name for name in over if tuned.best.value(name) != game.value(name)]
            self._change(tuned.best, dict.fromkeys(changed, FOR_A_TARGET))

    def _prices_that_matter(self, procedure: Procedure) -> dict[str, list[Any]]:
        """Those of the rows that are taken most, a step or two either way."""
        question, over = self.question, dict[str, list[Any]]()
        tariff, habits = question.tariff, procedure.census.habits
        assert tariff
        rows = [row for row in question.rows if row not in self.keep and row in tariff.prices]
        for row in sorted(rows, key=lambda row: -habits[row].copies)[:TUNED_ROWS]:
            for steps in range(-TUNED_STEPS, TUNED_STEPS + 1):
                price = round(tariff.prices[row] + steps * tariff.step, 2)
                settings = question.priced(row, price) and tariff.settings(row, price)
                for name, value in (settings or {}).items():
                    known = over.setdefault(name, [question.game.value(name)])
                    known += [value] * (value not in known)
        return over


def _strong(procedure: Procedure) -> list[Trial]:
    return [each for each in procedure.outliers() if each.verdict == DOMINANT]


def _with_noise(player: Player) -> Player:
    return Player(NOISY, with_noise(player, CHECKING_NOISE).bot)
