"""The steps of an appraisal, in order. It can be read at any moment."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median

from ...api.players import Player
from ...appraising.census import Census
from ...appraising.forks import DENIED
from ...appraising.tallies import IDLE
from .checks import ask_a_second, compare_twins, let_the_second_adapt
from .lab import Lab
from .pairs import strong_pairs
from .prices import Pricing
from .trials import DOMINANT, MOST_DEALS, OUTLIERS, Trial, forced, pursue, pursue_one
from .verdicts import LEAST_CASES, MOSTLY, Judge

CENSUS = (100, 400)  # games, at the least and the most
VITAL = 0.2  # standard deviations of a win: a seat that loses so much is given time to adapt
HELPLESS, LONGER = 0.75, 3  # if it still loses that share of its wins, it has so many times as long
THOROUGH = 500  # games a row
SELDOM = 1 / 3  # of seats
FEW_WEAK = 5  # rows. With more, a dominant row has probably made them so.

MEASURING, ADAPTING, CHECKING = "measuring", "letting seats adapt", "checking"
PRICING, PAIRING, DONE = "pricing", "trying pairs", "done"


@dataclass
class Procedure:
    lab: Lab
    games: int
    census: Census
    trials: dict[str, Trial]
    judge: Judge
    tell: Callable[[Procedure], None]
    glance: int | None = None  # cases, after which a quick look goes on only with suspects
    stage: str = MEASURING
    in_doubt: int = 0
    is_overshadowed: bool = False  # so the weak rows got no prices
    second: str = ""  # the name of the player that checked
    second_adapted: bool = False  # to doing without each dominant row, as the first could not
    pairs: list[Trial] = field(default_factory=list)
    _drilled: dict[str, Lab] = field(default_factory=dict)
    _close_calls: set[str] = field(default_factory=set)

    @classmethod
    def begun(
        cls, lab: Lab, games: int, tell: Callable[[Procedure], None], glance: int | None = None
    ) -> Procedure:
        census = lab.census(min(max(games // 3, min(games, CENSUS[0])), CENSUS[1]))
        trials = {row: Trial.planned(row, census, lab.reading) for row in lab.question.rows}
        if (goal := _goal(lab, census)) in trials:
            trials[goal].is_goal = True
        judge = Judge.of(census, len(trials), games)
        return cls(lab, games, census, trials, judge, tell, glance, in_doubt=len(trials))

    def find_verdicts(self, second: Callable[[], Player], understudy: Player | None) -> None:
        pursue(self.lab, self.census, self.games, self._unsettled)
        self._adapt(understudy)
        self._enter(CHECKING)
        compare_twins(self.lab, self.census, self.judge, self.trials)
        if self._outliers():
            checker = self.lab.played_by(second())
            ask_a_second(checker, self.judge, self._outliers())
            self.second = checker.player.name
            if checker.learns and not self.lab.learns:
                self.second_adapted = True
                let_the_second_adapt(checker, self.judge, list(self.trials.values()))

    def find_prices(self) -> None:
        prices, trials = self.lab.question.prices(), list(self.trials.values())
        outliers = [each for each in self._outliers() if each.row in prices]
        strong = [each for each in outliers if each.verdict == DOMINANT]
        weak = [each for each in outliers if each.verdict != DOMINANT]
        self.is_overshadowed = bool(strong) and len(weak) > FEW_WEAK
        for trial in strong if self.is_overshadowed else strong + weak:
            self._enter(PRICING)
            lab, peers = self._drilled.get(trial.row, self.lab), self.judge.peers(trial, trials)
            is_one_of_many = trial.verdict != DOMINANT and len(weak) > FEW_WEAK
            games = self.games // 2 if is_one_of_many else self.games
            Pricing(lab, self.judge, trial, peers, games).suggest()

    def find_pairs(self) -> None:
        self._enter(PAIRING)
        self.pairs = strong_pairs(self.lab, self.census, self.judge, list(self.trials.values()))

    def _enter(self, stage: str) -> None:
        self.stage = stage
        self.tell(self)

    def _outliers(self) -> list[Trial]:
        return [each for each in self.trials.values() if each.verdict in OUTLIERS]

    def _rule(self, trial: Trial) -> bool:
        trial.verdict, is_settled, trial.note = self.judge.rule(trial, list(self.trials.values()))
        return is_settled

    def _unsettled(self) -> list[Trial]:
        """A row that awaits a seat that can adapt needs no more games with one that cannot."""
        for trial in self.trials.values():
            if self._is_taken_idly(trial):
                trial.start_again(forced(trial.row, trial.habit))
        open_ = [each for each in self.trials.values() if not self._rule(each)]
        open_ = [each for each in open_ if each.unadapted is None and not self._seems_vital(each)]
        open_ = [each for each in open_ if self._is_worth_more_games(each)]
        self.in_doubt = sum(each.deals_wanted(self.games) > 0 for each in open_)
        self.tell(self)
        return open_

    def _is_worth_more_games(self, trial: Trial) -> bool:
        if self.glance is None or trial.tally.cases < min(self.glance, LEAST_CASES):
            return self.glance is None or trial.deals < MOST_DEALS * self.glance
        peers = self.judge.peers(trial, list(self.trials.values()))
        is_weak = trial.worth.value < min(peers.middle, 0) - self.judge.size(VITAL)
        return trial.verdict not in OUTLIERS and (is_weak or trial.worth.value > peers.bar)

    def _is_taken_idly(self, trial: Trial) -> bool:
        """A player takes anything on its last turn. That does not show a row to be of use."""
        if trial.how != DENIED or trial.tally.cases < min(LEAST_CASES, self.games // 2):
            return False
        if trial.measured(IDLE).value > MOSTLY and trial.lead.interval()[0] <= 0:
            return True
        is_spent = not trial.deals_wanted(self.games) or trial.tally.cases > 2 * LEAST_CASES
        helps = trial.worth.interval()[0] > 0 or trial.lead.interval()[0] > 0
        return is_spent and trial.habit.share < SELDOM and not helps and trial.unadapted is None

    def _seems_vital(self, trial: Trial) -> bool:
        if not self.lab.learns or trial.how != DENIED or trial.unadapted is not None:
            return False
        is_large = trial.worth.interval()[0] > self.judge.size(VITAL) or trial.verdict == DOMINANT
        return is_large and trial.tally.cases >= min(LEAST_CASES, self.games // 2)

    def _adapt(self, understudy: Player | None) -> None:
        """Peers lose worth as seats adapt, so a row may come to stand out only later."""
        while vital := [each for each in self.trials.values() if self._seems_vital(each)]:
            for trial in vital:
                self._enter(ADAPTING)
                self._do_without(trial, understudy)
            for trial in (each for each in self.trials.values() if each.unadapted is not None):
                self._pursue(trial)
            pursue(self.lab, self.census, self.games, self._unsettled)

    def _do_without(self, trial: Trial, understudy: Player | None) -> None:
        """Another player may have a plan that never needed the row. If not, the seat practises,
        and for longer if it has to find a whole new plan."""
        trial.unadapted, unadapted = trial.tally, trial.worth.value
        if understudy is not None:
            self._try_reply(trial, self.lab.answered_by(understudy))
            if trial.worth.value < unadapted / 2:
                return
        self._try_reply(trial, self.lab.drilled_without(trial.row))
        is_helpless = trial.worth.value > HELPLESS * self.judge.wins
        self._rule(trial)
        if is_helpless and trial.verdict == DOMINANT and self.games >= THOROUGH:
            self._try_reply(trial, self.lab.drilled_without(trial.row, LONGER))

    def _try_reply(self, trial: Trial, lab: Lab) -> None:
        """If it leaves the seat no better, the earlier way of doing without stands."""
        before, worth = (trial.test, trial.tally, trial.deals), trial.worth.value
        trial.start_adapted(self.census)

        def is_clear(so_far: Trial) -> bool:
            return so_far.worth.interval()[0] > worth or self._rule(so_far)

        pursue_one(lab, self.census, self.games // 2, trial, is_clear)
        low, high = trial.worth.interval()
        if low < worth < high:
            self._close_calls.add(trial.row)
        if trial.has_a_worth and trial.worth.value < worth:
            self._drilled[trial.row] = lab
        else:
            trial.test, trial.tally, trial.deals = before

    def _pursue(self, trial: Trial) -> None:
        """The games that chose between two like replies flatter the one that they chose."""
        if trial.row in self._close_calls:
            self._close_calls.remove(trial.row)
            trial.start_again(trial.test)
        lab = self._drilled.get(trial.row, self.lab)
        pursue_one(lab, self.census, self.games, trial, self._rule)


def _goal(lab: Lab, census: Census) -> str | None:
    """The dearest row, if seats work up to it, take it again and again, and score mostly by it."""
    prices, habits = lab.reading.rows.prices, census.habits
    taken = [row for row in prices if habits[row].took]
    if not taken:
        return None
    row = max(taken, key=lambda each: (prices[each], habits[each].scored))
    habit, scored = habits[row], sum(max(0.0, each.scored) for each in habits.values())
    offered = {each: habits[each].offer_rounds / habits[each].offered for each in taken}
    comes_late = offered[row] - min(offered.values()) > 0.15 * census.rounds / census.games
    comes_late = comes_late and prices[row] > median(prices.values())
    is_goal = comes_late and habit.scored > scored / 3 and habit.copies >= 1.5 * habit.took
    return row if is_goal else None
