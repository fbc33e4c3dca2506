"""One network's course of self-play: which games to play next, and what to make of them.

It goes in terms. A pair of numbers below is a value at the start of the course and at its end.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..core.chance.chance import keyed
from ..running.worker import Context
from .judging import Grader
from .lessons import Harvest, harvest
from .naming import Naming
from .playing.exact import mean_of, spread_of
from .playing.network import Brain
from .playing.player import Learned, Mind
from .playing.senses import Senses
from .playing.sizes import LEAD, WIN
from .playing.vocabulary import Vocabulary
from .second_chances import give_second_chances
from .selfplay import Fixtures, SelfPlay
from .student import Student, blank_brain, copy_of, unsettled
from .survey import Survey

BATCHES, MOST_GAMES = 2, 1024  # in a term, and in a batch
BATCH = 1500, 5000  # decisions. The last refinements are small, and need more games to show.
PASSES = 4  # over each term's lessons
FULL_COURSE = 400_000  # decisions. A shorter one has smaller batches.
# Forecasts are worth little at first, so a move is judged by what came of it much later.
HINDSIGHT, LEAST_HINDSIGHT = (0.95, -0.1), 0.45
PACE = 1.0, 0.03
SETTLING = 0.16  # of the course: what the running mean of the weights remembers
# What it gives up to keep its moves varied, where a win is 1 and a loss is -1.
DOUBT_A_GAME, MOST_DOUBT, EARLY_DOUBT = 0.2, 0.045, (3.0, 1.0)
# In a game of bluff, with secrets and a few decisions for each seat, each mix of moves has an
# answer, and large steps chase one another round the best mix.
FEW_DECISIONS, BLUFFING_PACE, BLUFFING_SETTLING, BLUFFING_DOUBT = 4, (0.15, 0.005), 0.35, 0.036
POINTS, LEAST_POINTS = (1.0, -0.3), 0.1  # the weight of a lead, beside that of the win
# For each decision. Where there are secrets, a whim misleads the other seats, so whims die away.
WHIMS, WHIMS_WITH_SECRETS, MOST_WHIMS = (0.05, 0.05), (0.05, 0.005), 0.6
ON_TRIAL = 0.45  # of the course: so long, a changed row keeps its second chance
HEAD_START = 0.25  # of the course, which a player that goes on from another skips
# Until a game is finished, nothing says how long one takes. Most are cut short, and a few are not.
TRIAL_LENGTHS = (250, 250, 250, 1000, 250, 250, 250, 250, 250, 1000, 250, 5000)
FEW_FINISH = 0.2


@dataclass(frozen=True)
class Practice:
    """A batch of self-play, as it is sent to a worker."""

    vocabulary: Vocabulary
    brain: Brain
    fixtures: Fixtures
    judge: Grader

    def redealt(self) -> Practice:
        return replace(self, fixtures=replace(self.fixtures, seed=self.fixtures.seed ^ 1))

    def run(self, context: Context) -> Harvest:
        return self.harvest_of(SelfPlay(self.senses(context), self.brain, self.fixtures))

    def senses(self, context: Context) -> Senses:
        senses: Senses | None = context.kept.get("senses")
        if senses is None or senses.vocabulary != self.vocabulary:
            senses = context.kept["senses"] = Senses(self.vocabulary, context.rules)
        return senses

    def harvest_of(self, games: SelfPlay) -> Harvest:
        unnamed = games.senses.reader.unnamed = dict[str, int]()
        return harvest(games, unnamed, self.judge, self.fixtures.seed + self.fixtures.games.start)


class Course:
    def __init__(
        self,
        survey: Survey,
        seed: int,
        budget: int,
        start: Learned | None,
        changed_rows: Sequence[str] = (),
        head_start: float = HEAD_START,
    ) -> None:
        self._changed_rows = changed_rows
        self.seed, self.budget = keyed(f"self-play/{seed}/{start and start.digest}"), budget
        self._survey, self._luck = survey, np.random.RandomState(self.seed % 2**32)
        self._skipped = 0.0 if start is None else head_start
        if start is None:
            vocabulary, brain = survey.vocabulary, blank_brain(self._luck)
            self.lead_unit, self.agreement = 1.0, 1.0
        else:
            vocabulary, brain = _joined(start.mind.vocabulary, survey), unsettled(start.mind.brain)
            self.lead_unit, self.agreement = start.history.lead_unit, start.history.agreement
        self._naming, self._student = Naming(vocabulary, brain), Student(brain)
        self.decisions = self.games = self.terms = self._games_sent = self._terms_sent = 0
        self._lengths = survey.lengths  # of some games that were lately finished
        self._finishing = survey.finishing
        self._has_won = False
        self._suspense = 0.5  # the spread of a seat's share of the win
        self.usual = float(
            max(1, sum(self._lengths) // len(self._lengths) if self._lengths else 250)
        )
        self.is_bluffing = survey.has_secrets and self.usual < FEW_DECISIONS * survey.seats

    def mind(self) -> Mind:
        return Mind(self._naming.vocabulary, copy_of(self._student.settled))

    @property
    def is_seeking(self) -> bool:
        """Whether it has yet to find how the game is finished, or won."""
        return self._finishing < FEW_FINISH or not self._has_won

    @property
    def longest(self) -> int:
        """The moves after which a game is given up."""
        if not self._lengths:
            return TRIAL_LENGTHS[self._terms_sent % len(TRIAL_LENGTHS)]
        return min(max(TRIAL_LENGTHS), max(200, 4 * sorted(self._lengths)[len(self._lengths) // 2]))

    def next_practice(self) -> list[Practice]:
        self._terms_sent += 1
        usual = self.usual if self._lengths else self.longest
        batch = max(200, self._now(BATCH) * min(1.0, self.budget / FULL_COURSE))
        count, first = max(1, min(MOST_GAMES, round(batch / usual))), self._games_sent
        self._games_sent += BATCHES * count
        rate = self._now(WHIMS_WITH_SECRETS if self._survey.has_secrets else WHIMS)
        wandering = not (self._survey.has_luck or self._survey.has_secrets)
        whims, habits = min(MOST_WHIMS, usual * rate), 0.7 * (self._finishing < FEW_FINISH)
        brain, hindsight = copy_of(self._student.brain), max(LEAST_HINDSIGHT, self._now(HINDSIGHT))
        return [
            Practice(
                self._naming.vocabulary,
                brain,
                Fixtures(
                    self.seed,
                    range(at, at + count),
                    int(usual),
                    self.longest,
                    whims,
                    habits,
                    wandering,
                ),
                Grader(self.lead_unit, hindsight),
            )
            for at in range(first, self._games_sent, count)
        ]

    def take_in(
        self, harvests: list[Harvest], teaches: bool = True, drills: Sequence[Harvest] = ()
    ) -> None:
        """`drills` teach too, but say nothing of what its own games are like."""
        decisions, games = (sum(getattr(h, n) for h in harvests) for n in ("decisions", "games"))
        self.decisions += max(decisions, games)  # so that a game of few choices comes to an end
        self.games, self.terms = self.games + games, self.terms + 1
        self.usual = max(1.0, (self.usual + decisions / games) / 2)
        lengths = [length for each in harvests for length in each.lengths]
        self._lengths = (*self._lengths, *lengths)[-100:]
        self._finishing += (len(lengths) / games - self._finishing) / 4
        self._note_outcomes(np.concatenate([each.outcomes for each in harvests]))
        self.decisions += sum(each.decisions for each in drills)
        self.games += sum(each.games for each in drills)
        harvests = [*harvests, *drills]
        if teaches and decisions:
            self._learn(harvests)
        naming, brain, done = self._naming, self._student.brain, self._now((0, 1))
        if self.decisions < ON_TRIAL * self.budget:
            lessons = [lesson for each in harvests for lesson in each.lessons]
            give_second_chances(brain, naming.vocabulary.of_moves, lessons, self._changed_rows)
        brain.centre, brain.scale = naming.sizes(harvests, 0.03 * (1 - done) * (done < 0.7))
        if naming.take_in(harvests, self.terms):
            sizes = len(naming.vocabulary.of_states), len(naming.vocabulary.of_moves)
            self._student.widen(*sizes, self._luck)

    def _now(self, ends: tuple[float, float]) -> float:
        done = self._skipped + (1 - self._skipped) * min(1.0, self.decisions / self.budget)
        return ends[0] + (ends[1] - ends[0]) * done

    def _learn(self, harvests: list[Harvest]) -> None:
        lessons = [lesson for each in harvests for lesson in each.lessons]
        # Where it wins every game or none, only points can tell one move from another.
        points = max(LEAST_POINTS, self._now(POINTS), 1 - 8 * self._suspense) * self.agreement
        gains = [each.surprises[:, WIN] + points * each.surprises[:, LEAD] for each in lessons]
        everything = np.concatenate(gains)
        mean, spread = mean_of(everything), max(spread_of(everything), 0.05)
        gains = [np.clip((each - mean) / spread, -20, 20) for each in gains]
        pace, settling, most_doubt = PACE, SETTLING, MOST_DOUBT
        if self.is_bluffing:
            pace, settling, most_doubt = BLUFFING_PACE, BLUFFING_SETTLING, BLUFFING_DOUBT
        doubt = min(most_doubt, DOUBT_A_GAME * self._survey.seats / self.usual)
        doubt *= self._now(EARLY_DOUBT) / spread
        for _ in range(PASSES):
            for at in self._luck.permutation(len(lessons)):
                self._student.learn(lessons[at], gains[at], self._now(pace), doubt)
        share = len(everything) / (settling * self.budget)
        self._student.settle(min(1.0, max(share, 1 / self.terms)))

    def _note_outcomes(self, outcomes: Any) -> None:
        """How large a lead is here, and whether it goes with winning: in golf it does not."""
        shares, leads = outcomes[:, WIN], outcomes[:, LEAD] / self.lead_unit
        self._has_won = self._has_won or bool(shares.any())
        rate = 0.05 if self._skipped else max(0.05, 1 / self.terms)
        spreads = spread_of(shares), spread_of(leads)
        self._suspense += (spreads[0] - self._suspense) / 2
        if min(spreads) > 0:
            together = mean_of((shares - mean_of(shares)) * (leads - mean_of(leads)))
            agreement = max(-1.0, min(1.0, 2 * together / (spreads[0] * spreads[1])))
            self.agreement += rate * (agreement - self.agreement)
        if spreads[1] > 0:
            self.lead_unit *= 1 + rate * (spreads[1] - 1)


def _joined(known: Vocabulary, survey: Survey) -> Vocabulary:
    """What it knew keeps its meaning. The survey adds what the changed rules have brought."""
    found = survey.vocabulary
    return replace(
        known,
        shapes={**found.shapes, **known.shapes},
        units={**found.units, **known.units},
        deals_for_standing=found.deals_for_standing,
    )
