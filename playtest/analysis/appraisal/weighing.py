"""Whether a row's price excuses its worth: what one copy gives, beside the rows most taken."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .experiments.forks import DEALT, DENIED
from .experiments.reading import Reading
from .trials import DOMINANT, Trial
from .verdicts import FAR_MORE, LEAST_CASES, Judge

MOST_PEERS = 8  # rows: those that are taken most


def stands_out(trial: Trial, judge: Judge, everyone: Sequence[Trial], plainly: bool) -> bool:
    """Whether it is worth many wins, or may be, and its price is not known to excuse it."""
    if trial.how == DEALT or not trial.has_a_worth or judge.is_foregone:
        return False
    if trial.row in judge.listed:
        return False
    low, high = trial.worth.interval()
    may_be_needed = high if trial.how == DENIED and not plainly else low
    is_excused = judge.times_its_peers(trial, everyone)[1] < FAR_MORE
    return may_be_needed >= judge.band(trial, ()).bar and not is_excused


@dataclass
class Weighing:
    judge: Judge
    suspects: Sequence[Trial]
    asked: Sequence[Trial]
    unasked: Sequence[Trial]  # the table's other rows, which serve only as peers

    def __post_init__(self) -> None:
        self._everyone = [*self.asked, *self.unasked]
        taken = [each for each in self._everyone if each.habit.took]
        self._peers = sorted(taken, key=lambda each: -each.habit.took)[:MOST_PEERS]

    def begin(self, reading: Reading) -> None:
        for trial in (*self._peers, *self.suspects):
            trial.one_copy = trial.one_copy or trial.of_one_copy(reading)

    def in_doubt(self) -> list[Trial]:
        open_ = {each.row for each in self.suspects if self._is_open(each)}
        copies = {e.row: e.one_copy for e in (*self._peers, *self.suspects) if e.one_copy}
        least = LEAST_CASES * (4 if open_ else 2)
        unasked = [each for each in self._peers if each in self.unasked and each.how == DENIED]
        return [
            *(copy for row, copy in copies.items() if row in open_ or copy.tally.cases < least),
            *(each for each in unasked if each.tally.cases < LEAST_CASES),
        ]

    def _is_open(self, trial: Trial) -> bool:
        """A greater row that is dominant is to be mended first, which will change this one."""
        greater = [each for each in self.suspects if each.worth.value > trial.worth.value]
        if any(self.judge.verdict(each, self._everyone) == DOMINANT for each in greater):
            return False
        low, high = self.judge.times_its_peers(trial, self._everyone)
        return low <= FAR_MORE <= high
