"""The steps of an appraisal, in order. It can be read at any moment."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import isfinite
from time import monotonic

from ...api.players import Player
from ...core.language import Term, tr, translatable
from ...running.deadline import OutOfTime, current, may_stop
from .checks import ask_a_second, compare_twins, doubt_the_lesser
from .curve.measuring import Measured, Span, Unmeasured
from .experiments.census import Census
from .experiments.forks import DENIED
from .lab import Lab
from .pairs import strong_pairs
from .prices import Pricing
from .question import Question
from .trials import (
    DOMINANT,
    MOST_DEALS,
    OUTLIERS,
    UNCLEAR,
    UNTESTED,
    Trial,
    forced,
    pursue,
    pursue_one,
)
from .verdicts import LEAST_CASES, Judge, is_of_no_use
from .weighing import Weighing, stands_out

CENSUS = (100, 400)  # games, at the least and the most
FIRST_SHARE = 4  # times fewer games, for the first look for a dominant row
SELDOM, STAPLE = 1 / 3, 0.6  # of seats
FEW_WEAK = 5  # rows. With more, a dominant row has probably made them so.
LONG_TABLE = 30  # rows. With more, a price list says which of them need many games.
LISTING_GAMES = 25  # times `games`
EXPECTED = 0.9  # times `games`, that a row takes in all
LISTING, MEASURING = translatable("listing prices"), translatable("measuring")
WEIGHING, ADAPTING = translatable("weighing prices"), translatable("letting seats adapt")
CHECKING, PRICING = translatable("checking"), translatable("pricing")
PAIRING, DONE = translatable("trying pairs"), "done"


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
    is_provisional: bool = False  # the other rows had only that first look
    second: str = ""  # the name of the player that checked
    seconds: float = 0.0  # that all of it is expected to take
    fair: dict[str, Span] = field(default_factory=dict)  # by a price list
    pairs: list[Trial] = field(default_factory=list)
    _peers: list[Trial] = field(default_factory=list)  # that were not asked about
    _closed: set[str] = field(default_factory=set)  # rows that other players have judged

    @classmethod
    def begun(
        cls, lab: Lab, games: int, tell: Callable[[Procedure], None], glance: int | None = None
    ) -> Procedure:
        began, counted = monotonic(), min(max(games // 3, min(games, CENSUS[0])), CENSUS[1])
        lab, census = lab.with_a_yardstick(counted)
        trials = {row: Trial.planned(row, census, lab.reading) for row in lab.question.rows}
        for row in lab.question.unwritten() & trials.keys():
            trials[row].test, trials[row].note = None, tr("Its effect is not written.")
        judge = Judge.of(census, len(trials), games, {})
        procedure = cls(lab, games, census, trials, judge, tell, glance, in_doubt=len(trials))
        expected = games * EXPECTED * min(len(trials) + 2, LONG_TABLE)
        procedure.seconds = (monotonic() - began) / counted * expected
        return procedure

    @property
    def everyone(self) -> list[Trial]:
        return [*self.trials.values(), *self._peers]

    def find_verdicts(self, second: Callable[[], Player], pupil: Callable[[], Player]) -> None:
        """`second` checks the outliers. `pupil` learns a new plan, where the first cannot."""
        self._list_prices()
        first = max(self.games // FIRST_SHARE, 2 * LEAST_CASES)
        if first < self.games and self.glance is None:
            self._find_the_dominant(first, second, pupil)
            self.is_provisional = any(each.verdict == DOMINANT for each in self.outliers())
        if not self.is_provisional:
            self._find_the_dominant(self.games, second, pupil)
        self._enter(CHECKING)
        compare_twins(self.lab, self.census, self.judge, self.trials)
        self._check([each for each in self.outliers() if each.verdict != DOMINANT], second)

    def _find_the_dominant(
        self, games: int, second: Callable[[], Player], pupil: Callable[[], Player]
    ) -> None:
        """Mending such a row changes what all the others are worth, so they get few games first."""
        self._enter(MEASURING)
        self._measure(min(games, self.games))
        self._weigh_the_prices(plainly=games < self.games)
        self._let_seats_adapt(pupil)
        strong = [each for each in self.outliers() if each.verdict == DOMINANT]
        self._closed |= {each.row for each in strong}
        doubt_the_lesser(strong)
        self._check([each for each in strong if each.verdict == DOMINANT], second)

    def _check(self, outliers: list[Trial], second: Callable[[], Player]) -> None:
        if outliers:
            self._enter(CHECKING)
            checker = self.lab.played_by(second())
            ask_a_second(checker, self.judge, outliers)
            self.second = checker.player.name

    def _open(self) -> list[Trial]:
        return [each for each in self.trials.values() if each.row not in self._closed]

    def _to_mend(self) -> list[Trial]:
        """The outliers. But one dominant row can make many look weak, and those must wait."""
        strong = [each for each in self.outliers() if each.verdict == DOMINANT]
        weak = [each for each in self.outliers() if each.verdict != DOMINANT]
        self.is_overshadowed = bool(strong) and len(weak) > FEW_WEAK
        return strong if self.is_overshadowed else strong + weak

    def find_prices(self) -> None:
        for trial in self._to_mend() if self.lab.question.tariff else ():
            trial.suggested = self.price_for(trial, self.lab.question)
            if trial.suggested is None and trial.row in self.lab.question.prices():
                unmended = tr(
                    "No change of {price} was found to mend it.", price=self.lab.question.price
                )
                trial.note = f"{trial.note} {unmended}".strip()

    def price_for(self, trial: Trial, question: Question) -> float | None:
        """`question` says which column is to change."""
        if trial.row not in question.prices():
            return None
        self._enter(PRICING)
        is_one_of_many = trial.verdict != DOMINANT and len(self.outliers()) > FEW_WEAK
        games = self.games // 2 if is_one_of_many else self.games
        lab, judge = replace(self.lab, question=question), replace(self.judge, listed={})
        pricing = Pricing(lab, judge, trial, self.everyone, games)
        if trial.row in self.judge.listed and question == self.lab.question:
            return pricing.nearest_to(self.fair[trial.row])
        return pricing.by_trial()

    def find_pairs(self) -> None:
        self._enter(PAIRING)
        self.pairs = strong_pairs(self.lab, self.census, self.judge, list(self.trials.values()))

    def _enter(self, stage: str) -> None:
        self.stage = stage
        self.tell(self)

    def _measure(self, games: int) -> None:
        """If time is short, the later steps get as few games as this one did."""
        try:
            with may_stop(0.4):
                pursue(self.lab, self.census, games, self._unsettled)
        except OutOfTime:
            played = max(each.tally.cases for each in self.trials.values())
            asked, self.games = self.games, min(self.games, max(played, LEAST_CASES))
            self.judge = replace(self.judge, games=self.games)
            if not played:
                pursue(self.lab, self.census, self.games, self._unsettled)
            current().note_games(self.games, asked)

    def _list_prices(self) -> None:
        """It pools all the rows, so it finds the suspects far sooner than a trial of each."""
        lab, question = self.lab, self.lab.question
        if len(self.trials) <= LONG_TABLE or self.glance is not None:
            return
        priced = question.by_cost()
        if priced.tariff is None or not (lab.reading.takings or lab.reading.by_place):
            return
        self._enter(LISTING)
        with suppress(Unmeasured, OutOfTime), may_stop(0.4):
            lab = replace(lab, question=priced, means=replace(lab.means, progress=False))
            found = Measured.by(lab, self.census, LISTING_GAMES * self.games)
            fair = {row: found.fair[row] for row in found.gains.rows}
            self.fair = {row: span for row, span in fair.items() if isfinite(span.high)}
            price_of = lab.reading.rows.weighed_price
            times = {r: (s.low / price_of(r), s.high / price_of(r)) for r, s in self.fair.items()}
            self.judge = replace(self.judge, listed=times)

    def outliers(self) -> list[Trial]:
        return [each for each in self.trials.values() if each.verdict in OUTLIERS]

    def _is_settled(self, trial: Trial) -> bool:
        """It also gives the row its verdict so far. One that is still to be weighed, or done
        without, is not yet called dominant."""
        verdict = self.judge.verdict(trial, self.everyone)
        is_early = verdict == DOMINANT and self._is_a_staple(trial) and trial.unadapted is None
        trial.verdict = UNCLEAR if is_early else verdict
        is_plain = verdict not in (UNCLEAR, UNTESTED) or self.judge.is_foregone
        return is_plain and trial.tally.cases >= LEAST_CASES

    def _unsettled(self) -> list[Trial]:
        for trial in self._open():
            if self._is_taken_idly(trial):
                trial.start_again(forced(trial.row, trial.habit))
        open_ = [each for each in self._open() if not self._is_settled(each)]
        open_ = [each for each in open_ if self._is_worth_more_games(each)]
        self.in_doubt = sum(each.deals_wanted(self.games) > 0 for each in open_)
        self.tell(self)
        return open_

    def _is_worth_more_games(self, trial: Trial) -> bool:
        if trial.row in self.judge.listed and trial.tally.cases >= LEAST_CASES // 2:
            least, most = self.judge.listed[trial.row]
            return least > 1 or most < 1 or trial.worth.interval()[1] < 0
        if self.glance is None or trial.tally.cases < min(self.glance, LEAST_CASES):
            return self.glance is None or trial.deals < MOST_DEALS * self.glance
        band = self.judge.band(trial, self.everyone)
        is_suspect = abs(trial.worth.value - band.middle) > band.bar - band.middle
        return is_suspect and trial.verdict not in OUTLIERS

    def _is_taken_idly(self, trial: Trial) -> bool:
        """A player takes anything on its last turn. That does not show a row to be of use."""
        if trial.how != DENIED or trial.tally.cases < min(LEAST_CASES, self.games // 2):
            return False
        is_spent = not trial.deals_wanted(self.games) or trial.tally.cases > 2 * LEAST_CASES
        helps = trial.worth.interval()[0] > 0 or self.judge.gain(trial).interval()[0] > 0
        return is_of_no_use(trial) or (is_spent and trial.habit.share < SELDOM and not helps)

    def _weigh_the_prices(self, plainly: bool) -> None:
        asked = list(self.trials.values())
        suspects = [e for e in self._open() if stands_out(e, self.judge, self.everyone, plainly)]
        if not suspects:
            return
        self._enter(WEIGHING)
        question, reading = self.lab.question, self.lab.reading
        others = sorted(question.designs().keys() - self.trials.keys() - question.unwritten())
        self._peers = self._peers or [Trial.planned(row, self.census, reading) for row in others]
        weighing = Weighing(self.judge, suspects, asked, self._peers)
        weighing.begin(reading)
        pursue(self.lab, self.census, self.games, weighing.in_doubt)
        for trial in self._open():
            self._is_settled(trial)

    def _let_seats_adapt(self, pupil: Callable[[], Player]) -> None:
        """A seat that is denied a staple needs a new plan, which only a learned player can find."""
        vital = [e for e in self._open() if self._is_a_staple(e) and self._would_be_dominant(e)]
        if not vital:
            return
        self._enter(ADAPTING)
        self._closed |= {each.row for each in vital}
        learner = self.lab if self.lab.learns else self.lab.played_by(pupil())
        if not learner.learns:
            for trial in vital:
                trial.note = tr(
                    "A seat loses much without it, but {name} cannot learn another plan.",
                    name=Term(self.lab.player.name),
                )
            return
        for trial in vital:
            lab = learner.practised_without(trial.row)
            census = lab.census(min(CENSUS[0], self.games))
            if Trial.planned(trial.row, census, lab.reading).how != DENIED:
                trial.note = tr("A player that has learned to do without it seldom takes it.")
                continue
            if learner is not self.lab:
                trial.note = tr(
                    "Its worth is to {name}, which can learn to do without it.",
                    name=Term(learner.player.name),
                )
            trial.start_adapted(census)
            pursue_one(lab, census, self.games, trial, self._is_settled)
            self._is_settled(trial)
            self._enter(ADAPTING)

    def _is_a_staple(self, trial: Trial) -> bool:
        """Seats know how to play without a row that they often go without."""
        return trial.how == DENIED and trial.habit.took > STAPLE * self.census.seats

    def _would_be_dominant(self, trial: Trial) -> bool:
        return self.judge.verdict(trial, self.everyone) == DOMINANT
