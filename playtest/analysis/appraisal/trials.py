"""The experiment on one row, and how games are shared out among those still in doubt."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, log2

from ...core.statistics.intervals import Difference, of_ratio
from .experiments.census import Census, Habit
from .experiments.forks import DEALT, DENIED, FORCED, OVER_NOTHING, SKIPPED, Test
from .experiments.reading import Reading
from .experiments.tallies import LEAD, WIN, Tally
from .lab import Lab

DOMINANT, USEFUL, DEAD, TRAP = "dominant", "useful", "dead", "trap"
UNCLEAR, UNTESTED = "unclear", "untested"
OUTLIERS = (DOMINANT, DEAD, TRAP)

FIRST_LOOK = 32  # deals. Each look doubles them.
MOST_DEALS = 4  # times `games`, for a row that is seldom on offer
NEARLY_ALL = 0.9
TAKEN = 0.1  # of the seats that are offered a row: with fewer, they are made to take it


@dataclass(eq=False)
class Trial:
    row: str
    habit: Habit
    test: Test | None
    tally: Tally = field(default_factory=Tally)
    deals: int = 0
    spent: int = 0  # cases, in all the experiments on it
    unadapted: Tally | None = None  # if `tally` is of a seat that has learned to do without
    one_copy: Trial | None = None  # what a seat gains by taking it once, over taking nothing
    price: float = 1.0  # by which that gain is weighed
    verdict: str = UNTESTED
    note: str = ""
    suggested: float | None = None

    @classmethod
    def planned(cls, row: str, census: Census, reading: Reading) -> Trial:
        habit = census.habits[row]
        if habit.share >= TAKEN:
            return cls(row, habit, Test(DENIED, (row,)))
        if habit.offered:
            return cls(row, habit, forced(row, habit))
        return cls(row, habit, Test(DEALT, (row,)) if reading.drawings else None)

    @property
    def how(self) -> str | None:
        return self.test.how if self.test else None

    def of_one_copy(self, reading: Reading) -> Trial:
        price = reading.rows.weighed_price(self.row)
        how = OVER_NOTHING if self.how == FORCED else SKIPPED
        return Trial(self.row, self.habit, Test(how, (self.row,)), price=price)

    def measured(self, name: str, unseen: float = 0.0) -> Difference:
        ratio = self.tally.measures[name]
        found = of_ratio(ratio.deals, ratio.total, ratio.weight, ratio.squares, unseen)
        return found.stopped_early()

    @property
    def worth(self) -> Difference:
        """With many copies in a deck, one draw does far less than a whole win."""
        ratio = self.tally.measures[WIN]
        unseen = min(1.0, ratio.weight / ratio.deals) if self.how == DEALT and ratio.deals else 1.0
        most = 2.0 if self.test and self.test.rows[1:] else 1.0
        return self.measured(WIN, unseen)._replace(most=most)

    @property
    def lead(self) -> Difference:
        return self.measured(LEAD)

    @property
    def has_a_worth(self) -> bool:
        return self.tally.cases > 1 and self.worth.games > 1

    def start_again(self, test: Test | None) -> None:
        self.test, self.tally, self.deals = test, Tally(), 0

    def start_adapted(self, census: Census) -> None:
        """A new plan must be followed from the start. But if only some seats come to take the row,
        they are picked by their luck so far, and the lines must part after that."""
        is_staple = census.habits[self.row].took >= NEARLY_ALL * census.seats
        self.unadapted = self.tally
        self.start_again(Test(DENIED, (self.row,), forewarned=is_staple))

    def deals_wanted(self, games: int) -> int:
        """As many again, within what is left. Dealt rows share their games, and get more."""
        if self.test is None:
            return 0
        left = MOST_DEALS * games - self.deals
        if self.tally.cases and self.how != DEALT:
            left = min(left, ceil((games - self.tally.cases) * self.deals / self.tally.cases))
            left = left if left > self.deals // 10 else 0
        return max(0, min(max(self.deals, FIRST_LOOK), left))


def forced(row: str, habit: Habit) -> Test:
    return Test(FORCED, (row,), waits=habit.fairly >= TAKEN * habit.offered)


def looks(games: int) -> int:
    return 2 + max(0, ceil(log2(MOST_DEALS * games / FIRST_LOOK)))


def pursue(lab: Lab, census: Census, games: int, in_doubt: Callable[[], Sequence[Trial]]) -> None:
    """Look after look, until no trial is in doubt or those that are have had their games."""
    while True:
        open_ = [each for each in in_doubt() if each.deals_wanted(games)]
        if not open_:
            return
        wanted = {each.test: each.deals_wanted(games) for each in open_ if each.test}
        dealt = [test for test in wanted if test.how == DEALT]
        wanted |= dict.fromkeys(dealt, max((wanted[test] for test in dealt), default=0))
        tallies = lab.measure(wanted, census)
        for trial in open_:
            assert trial.test
            trial.tally.add(more := tallies[trial.test])
            trial.deals += wanted[trial.test]
            trial.spent += more.cases


def pursue_one(
    lab: Lab, census: Census, games: int, trial: Trial, is_clear: Callable[[Trial], bool]
) -> Trial:
    pursue(lab, census, games, lambda: [] if trial.has_a_worth and is_clear(trial) else [trial])
    return trial
