"""From what the experiments show to a verdict on each row.

Sizes are in standard deviations of one seat's win, which is 0.5 in a duel and less at a full table.
A strong claim needs an interval that is widened for every row and every look.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, isnan, sqrt
from statistics import median
from typing import NamedTuple

from ...appraising.census import Census
from ...appraising.forks import DEALT, DENIED
from ...appraising.tallies import AT_ONCE, FOR_NOTHING, IDLE, OVER_PASSING
from ...core.language import tr
from ..stats.intervals import ALPHA
from .trials import DEAD, DOMINANT, TRAP, UNCLEAR, UNTESTED, USEFUL, Trial, looks

SLIGHT = 0.12  # less than this is no harm
MARGIN = (0.1, 0.3)  # over its peers, for a row to be dominant: three times their spread, within
RUINOUS = 0.2  # worse than taking nothing
LEAST_CASES = 120  # before a trial may stop
FOREGONE = 0.02  # of games won, or lost: then wins tell nothing
MOSTLY = 0.8
FAR_MORE = 1.5  # times the points of any peer, where wins can show no more


class Ruling(NamedTuple):
    verdict: str
    is_settled: bool
    note: str = ""


class Peers(NamedTuple):
    middle: float
    margin: float
    most_points: float = inf  # that any of them is worth

    @property
    def bar(self) -> float:
        return self.middle + self.margin


@dataclass(frozen=True)
class Judge:
    wins: float  # of one seat, as a rule
    alpha: float
    games: int

    @classmethod
    def of(cls, census: Census, rows: int, games: int) -> Judge:
        return cls(sum(census.wins.values()) / census.seats, ALPHA / rows / looks(games), games)

    @property
    def is_foregone(self) -> bool:
        return not FOREGONE < self.wins < 1 - FOREGONE

    def size(self, deviations: float) -> float:
        return deviations * sqrt(max(self.wins * (1 - self.wins), FOREGONE))

    def peers(self, trial: Trial, trials: Sequence[Trial]) -> Peers:
        """The rows that are in play: those that are taken, or those that are dealt."""
        how = DEALT if trial.how == DEALT else DENIED
        others = [each for each in trials if each is not trial and each.how == how]
        others = [each for each in others if each.has_a_worth and not each.is_goal]
        worths = [each.worth.value for each in others]
        least, most = map(self.size, MARGIN)
        if len(worths) < 3:
            return Peers(0.0, most)
        middle = median(worths)
        spread = 1.48 * median(abs(worth - middle) for worth in worths)
        margin, points = max(least, min(most, 3 * spread)), max(each.lead.value for each in others)
        return Peers(middle if how == DEALT else max(middle, 0), margin, points)

    def rule(self, trial: Trial, trials: Sequence[Trial]) -> Ruling:
        if not trial.has_a_worth:
            is_to_come = trial.test is not None and not trial.deals
            note = "" if is_to_come else tr("It was never on offer by choice, and never dealt.")
            return Ruling(UNTESTED, False, note)
        peers, has_enough = self.peers(trial, trials), trial.tally.cases >= LEAST_CASES
        if self.is_foregone:
            ruling = Ruling(UNCLEAR, True)
        elif trial.is_goal:
            ruling = Ruling(USEFUL, True, tr("It is how the game is won, so it has no peers."))
        elif trial.worth.interval(self.alpha)[0] > peers.bar:
            ruling = Ruling(DOMINANT, True)
        elif self._is_beyond_wins(trial, peers):
            ruling = Ruling(DOMINANT, True, tr("It is worth far more points than any other."))
        elif trial.how == DENIED:
            ruling = self._taken(trial, peers)
        elif trial.how == DEALT:
            ruling = self._dealt(trial, peers)
        else:
            ruling = self._passed_over(trial, peers)
        return ruling._replace(is_settled=ruling.is_settled and has_enough)

    def _is_beyond_wins(self, trial: Trial, peers: Peers) -> bool:
        """Where there is little luck, a seat loses nearly all its wins without any good row."""
        takes_all = trial.how == DENIED and trial.worth.value > MOSTLY * self.wins
        return takes_all and trial.lead.interval(self.alpha)[0] > FAR_MORE * peers.most_points > 0

    def _taken(self, trial: Trial, peers: Peers) -> Ruling:
        low, high = trial.worth.interval()
        if trial.unadapted is not None:  # it clearly helped a seat that had not adapted
            note = tr("A seat does as well with another plan.") * (low <= 0)
            return Ruling(USEFUL, high < peers.bar, note)
        if trial.worth.interval(self.alpha)[1] < -self.size(SLIGHT) / 2:
            return Ruling(TRAP, True, tr("Seats that take it do better when they may not."))
        if low > 0 or (low > -self.size(SLIGHT) and high < peers.bar):
            note = tr("Often taken, but a seat does as well without it.") * (trial.worth.value <= 0)
            return Ruling(USEFUL, high < peers.bar, note)
        return Ruling(UNCLEAR, False)

    def _passed_over(self, trial: Trial, peers: Peers) -> Ruling:
        (low, high), slight = trial.worth.interval(), self.size(SLIGHT)
        if self.does_harm(trial):
            return self._harmful(trial)
        if low > 0 and trial.worth.interval(self.alpha)[0] > -slight / 2:
            return Ruling(USEFUL, high < peers.bar, tr("The player overlooks it."))
        if trial.measured(FOR_NOTHING).value > 0.5:
            if trial.measured(IDLE).value > MOSTLY:
                return Ruling(DEAD, True, tr("It changes nothing."))
            if trial.worth.interval(self.alpha)[1] < slight and trial.lead.interval()[0] <= 0:
                return Ruling(DEAD, True, tr("It is no better than taking nothing."))
        elif low > -slight and high < peers.bar:
            is_settled = trial.lead.value >= 0 or low > -slight / 2
            return Ruling(USEFUL, is_settled, tr("Seldom taken, but about as good as what is."))
        return Ruling(UNCLEAR, False)

    def does_harm(self, trial: Trial) -> bool:
        """Points show a harm in fewer games than wins do."""
        if trial.worth.interval(self.alpha)[1] < 0:
            return True
        loses_points = trial.lead.interval(self.alpha)[1] < 0
        return loses_points and trial.worth.interval()[1] < self.size(SLIGHT) / 2

    def _harmful(self, trial: Trial) -> Ruling:
        at_once, passing = trial.measured(AT_ONCE), trial.measured(OVER_PASSING)
        if at_once.value > 0.5:
            return Ruling(TRAP, True, tr("It scores at once, and loses games."))
        if at_once.value < -0.5:
            return Ruling(TRAP, True, tr("It costs points and games."))
        (low, high), ruinous = passing.interval(), -self.size(RUINOUS)
        if passing.value < ruinous and passing.interval(self.alpha)[1] < 0:
            return Ruling(TRAP, high < ruinous, tr("It is far worse than taking nothing."))
        return Ruling(DEAD, isnan(low) or low > ruinous, tr("There is always something better."))

    def _dealt(self, trial: Trial, peers: Peers) -> Ruling:
        low, high = trial.worth.interval()
        floor = peers.middle - peers.margin
        if trial.worth.interval(self.alpha)[1] < floor:
            if trial.habit.scored < 0:
                return Ruling(TRAP, True, tr("It costs points and games."))
            return Ruling(DEAD, True, tr("A seat is far better off with any other."))
        if floor < low and high < peers.bar:
            return Ruling(USEFUL, True)
        return Ruling(USEFUL if low > peers.middle else UNCLEAR, False)
