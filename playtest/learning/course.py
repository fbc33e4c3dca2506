"""One network's course of self-play: which games to play next, and what to make of them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from math import sqrt
from typing import Any

import numpy as np

from ..bots.learned.exact import mean_of, spread_of
from ..bots.learned.network import LEAD, MOST_NAMES, WIN, Brain
from ..bots.learned.player import Learned
from ..bots.learned.vocabulary import Vocabulary
from ..core.chance import keyed
from .desk import Desk
from .lessons import Harvest, harvest
from .selfplay import self_play
from .settings import S
from .student import Student, blank_brain, copy_of
from .survey import LONGEST_GAME, Survey

BATCHES = 2  # in each term
MOST_GAMES = 512  # in a batch


@dataclass(frozen=True)
class Practice:
    """A batch of self-play, as it is sent to a worker."""

    vocabulary: Vocabulary
    brain: Brain
    seed: int
    games: range
    usual: int  # decisions in a game
    longest: int  # moves
    lead_unit: float

    def run(self, desk: Desk) -> Harvest:
        senses = desk.senses(self.vocabulary)
        senses.reader.unnamed = unnamed = {}
        played = self_play(senses, self.brain, self.seed, self.games, self.usual, self.longest)
        return harvest(played, unnamed, self.lead_unit, self.seed + self.games.start)


class Course:
    def __init__(self, survey: Survey, seed: int, budget: int, start: Learned | None) -> None:
        self.seed, self.budget = keyed(f"self-play/{seed}"), budget
        self._luck = np.random.RandomState(self.seed % 2**32)
        self.seats = survey.seats
        self.vocabulary = survey.vocabulary
        self.student = Student(blank_brain(self._luck))
        self.decisions = self.games = self.terms = 0
        self.usual = float(max(1, survey.moves_a_game))
        self.longest = min(LONGEST_GAME, max(200, 4 * survey.moves_a_game))
        self.lead_unit = 1.0
        self.agreement, self._win_spread = 1.0, 1.0
        self._means, self._squares = np.zeros(1), np.zeros(1)
        self._met = np.zeros(1)
        self._unnamed: tuple[Counter[str], Counter[str]] = Counter(), Counter()

    def next_practice(self) -> list[Practice]:
        count = max(1, min(MOST_GAMES, round(S.batch / self.usual)))
        brain, first = copy_of(self.student.brain), self.games
        self.games += BATCHES * count
        return [
            Practice(
                self.vocabulary, brain, self.seed, range(at, at + count),
                int(self.usual), self.longest, self.lead_unit,
            )
            for at in range(first, self.games, count)
        ]  # fmt: skip

    def take_in(self, harvests: list[Harvest], teaches: bool = True) -> None:
        decisions = sum(each.decisions for each in harvests)
        self.decisions, self.terms = self.decisions + decisions, self.terms + 1
        self.usual += (decisions / sum(each.games for each in harvests) - self.usual) / 2
        self._note_outcomes(np.concatenate([each.outcomes for each in harvests]))
        if teaches:
            self._learn(harvests)
        self._note_sizes(harvests)
        self._name_the_new(harvests)

    def _between(self, first: float, last: float) -> float:
        return first + (last - first) * min(1.0, self.decisions / self.budget)

    def _learn(self, harvests: list[Harvest]) -> None:
        lessons = [lesson for each in harvests for lesson in each.lessons]
        of_lead = self._between(S.lead, S.lead_end) * self.agreement
        gains = [each.surprises[:, WIN] + of_lead * each.surprises[:, LEAD] for each in lessons]
        everything = np.concatenate(gains)
        mean, spread = mean_of(everything), max(spread_of(everything), S.nfloor)
        gains = [np.clip((each - mean) / spread, -5, 5) for each in gains]
        pace = S.pace * self._between(1, S.pace_end)
        doubt = min(S.taumax, S.tau * self.seats / self.usual) * self._between(S.early, 1) / spread
        barrier = doubt * S.br
        for _ in range(S.epochs):
            for at in self._luck.permutation(len(lessons)):
                self.student.learn(lessons[at], gains[at], pace, doubt, barrier)
        self.student.settle(max(S.settle, 1 / self.terms))

    def _note_outcomes(self, outcomes: Any) -> None:
        """How large a lead is in this game, and whether it goes with winning: in golf it does not."""
        shares, leads = outcomes[:, WIN], outcomes[:, LEAD] / self.lead_unit
        rate = max(0.05, 1 / self.terms)
        spreads = spread_of(shares), spread_of(leads)
        if min(spreads) > 0:
            together = mean_of((shares - mean_of(shares)) * (leads - mean_of(leads)))
            agreement = max(-1.0, min(1.0, 2 * together / (spreads[0] * spreads[1])))
            self.agreement += rate * (agreement - self.agreement)
        if spreads[1] > 0:
            self.lead_unit *= 1 + rate * (spreads[1] - 1)

    def _note_sizes(self, harvests: list[Harvest]) -> None:
        """Each number of the observation is measured from its mean, in units of its spread."""
        for each in harvests:
            known = len(each.sums)
            self._met[:known] += 1
            rate = np.maximum(1 / self._met[:known], 0.03 * (1 - self._between(0, 1)))
            if self._between(0, 1) > 0.7:
                rate = rate * (self._met[:known] < 10)
            self._means[:known] += rate * (each.sums / each.decisions - self._means[:known])
            self._squares[:known] += rate * (each.squares / each.decisions - self._squares[:known])
        brain = self.student.brain
        spreads = np.sqrt(np.maximum(self._squares - self._means * self._means, 0))
        brain.centre, brain.scale = self._means.copy(), 1 / np.maximum(spreads, S.floor)
        brain.centre[0], brain.scale[0] = 0.0, 1.0

    def _name_the_new(self, harvests: list[Harvest]) -> None:
        for each in harvests:
            self._unnamed[0].update(each.unnamed_states)
            self._unnamed[1].update(each.unnamed_moves)
        if self.terms > 6 and self.terms % 10:
            return
        old = self.vocabulary
        least = 3 if self.terms <= 6 else 30
        states = _with_more(old.of_states, self._unnamed[0], least)
        moves = _with_more(old.of_moves, self._unnamed[1], least)
        self._unnamed = Counter(), Counter()
        if (states, moves) != (old.of_states, old.of_moves):
            self.vocabulary = replace(old, of_states=states, of_moves=moves)
            self.student.widen(len(states), len(moves), self._luck if self.terms == 1 else None)
            more = (0, len(states) - len(old.of_states))
            self._means, self._squares, self._met = (
                np.pad(each, more) for each in (self._means, self._squares, self._met)
            )


def _with_more(names: tuple[str, ...], met: Counter[str], least: int) -> tuple[str, ...]:
    known = set(names)
    new = sorted((-count, name) for name, count in met.items() if count >= least and name not in known)
    return (*names, *(name for _, name in new[: MOST_NAMES - len(names)]))
