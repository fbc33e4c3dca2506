"""The price at which an outlier falls in with its peers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, gcd, log10

from ...appraising.census import Census
from ...appraising.forks import DEALT, DENIED, FORCED, Test
from ...appraising.tallies import OVER_PASSING
from ...bots.learned.player import Learned
from ...core.errors import PlaytestError
from ...core.language import tr
from .lab import Lab
from .trials import DOMINANT, Trial, pursue_one
from .verdicts import LEAST_CASES, SLIGHT, Judge, Peers

REWARDS = ("point", "xp", "vp", "score", "reward", "value", "fame", "bonus", "gain", "pay")
GLANCE = 24  # games, to see whether the row is taken at a price
MOST_TRIES = 3  # at confirming a price, each a step from the last
MOST_STEPS = 64
REACHES = (2, 8)  # times the highest price in the table
PRICED_OUT = 0.2  # of the seats that took it before


def step_of(prices: Sequence[float]) -> float:
    """The table's own grain: 1 for prices of 2, 3 and 8, or 10 for 50 and 250."""
    cents, dearest = [round(100 * each) for each in prices], max(map(abs, prices))
    round_number = 100 * 10 ** max(0, floor(log10(dearest or 1)) - 1)
    step = gcd(*cents, round_number)
    return step // 100 if step % 100 == 0 else step / 100


@dataclass
class Pricing:
    """`lab` has the seat that has learned to do without the row, if there is one."""

    lab: Lab
    judge: Judge
    trial: Trial
    peers: Peers
    games: int

    def suggest(self) -> None:
        """More of a cost weakens a row, and more of a reward strengthens it."""
        question, trial = self.lab.question, self.trial
        is_reward = any(word in str(question.price).lower() for word in REWARDS)
        first = 1 if is_reward != self._is_strong else -1
        is_known = is_reward or question.price in ("cost", "price")
        for direction in (first,) if is_known else (first, -first):
            if (price := self._search(self._far_enough_ladder(direction))) is not None:
                trial.suggested = price
                return
        trial.note = tr(
            "{note} No change of {price} was found to mend it.",
            note=trial.note,
            price=question.price,
        ).strip()

    @property
    def _is_strong(self) -> bool:
        return self.trial.verdict == DOMINANT

    def _far_enough_ladder(self, direction: int) -> list[float]:
        """One whose last price would do, or an empty one."""
        ladder: list[float] = []
        for reach in REACHES:
            shorter, ladder = ladder, self._ladder(direction, reach)
            if ladder[-1:] != shorter[-1:] and ladder and self._is_far_enough(ladder[-1]):
                return ladder
        return []

    def _ladder(self, direction: int, reach: int) -> list[float]:
        """Prices that the table takes, from the nearest to the furthest."""
        question, row = self.lab.question, self.trial.row
        prices = question.prices()
        step, now = step_of(list(prices.values())), prices[row]
        low, high = min(0, *prices.values()), reach * max(*prices.values(), 2 * step)
        step *= max(1, round((high - low) / step / MOST_STEPS))
        ladder = []
        for rung in range(1, 2 * MOST_STEPS):
            price = round(now + direction * rung * step, 2)
            if not low <= price <= high:
                break
            try:
                question.game.variant({question.setting(row): price})
            except PlaytestError:
                continue
            ladder.append(price)
        return ladder

    def _search(self, ladder: list[float]) -> float | None:
        if not ladder:
            return None
        nearest = _first(len(ladder) - 1, lambda at: self._is_far_enough(ladder[at]))
        at, tried = nearest, set[int]()
        while 0 <= at < len(ladder) and at not in tried and len(tried) < MOST_TRIES:
            tried.add(at)
            if is_mended := self._confirms(ladder[at]):
                return ladder[at]
            at += -1 if is_mended is None else 1
        return None

    def _tried(self, lab: Lab, games: int, least: int, adapts: bool = False) -> Trial:
        census = lab.census(GLANCE)
        trial = Trial.planned(self.trial.row, census, lab.reading)
        if trial.how == DEALT and self.trial.how != DEALT:
            return trial  # nobody can afford it
        if adapts and trial.how == DENIED:
            reply = self.lab.reply
            is_written = reply is not None and not isinstance(reply.bot, Learned)
            lab = lab.answered_by(reply) if is_written else lab.drilled_without(trial.row)
        if lab.reply is not None and trial.how == DENIED:
            trial.start_adapted(census)

        def is_clear(so_far: Trial) -> bool:
            low, high = so_far.worth.interval()
            is_plain = so_far.tally.cases >= least and not low < self._line < high
            return is_plain or (self._is_priced_out(so_far) and (lab.learns or not adapts))

        pursue_one(lab, census, games, trial, is_clear)
        self.trial.spent += trial.spent
        return trial

    def _has_fallen(self, tried: Trial, is_under_the_bar: bool = False) -> bool:
        """A row that only its points set apart must come down in points."""
        if self.trial.worth.interval(self.judge.alpha)[0] <= self.peers.bar:
            return tried.lead.value <= self.peers.most_points
        return is_under_the_bar or tried.worth.value <= self._line

    def _is_priced_out(self, tried: Trial) -> bool:
        """Few seats now come by a row that was dominant. What it does for those says little."""
        if not self._is_strong or not self.trial.deals or tried.how == DEALT:
            return False
        expected = tried.deals * self.trial.tally.cases / self.trial.deals
        return expected >= LEAST_CASES and tried.tally.cases < PRICED_OUT * expected

    @property
    def _line(self) -> float:
        """The worth that counts as in with its peers, from this row's side."""
        if self._is_strong:
            return self.peers.middle + self.peers.margin / 2
        if self.trial.how == DEALT:
            return self.peers.middle - self.peers.margin / 2
        return -self.judge.size(SLIGHT) / 2

    def _is_far_enough(self, price: float) -> bool:
        """A rough look, since the price that it leads to has to be confirmed."""
        lab = self.lab.priced(self.trial.row, price)
        tried = self._tried(lab, self.games // 8, LEAST_CASES // 3)
        if not tried.has_a_worth:
            return self._is_strong
        if self._is_strong:
            is_dropped = (self.trial.how, tried.how) == (DENIED, FORCED)
            return self._has_fallen(tried) or is_dropped or self._is_priced_out(tried)
        return tried.worth.value >= self._line and self._beats_nothing(lab, tried)

    def _confirms(self, price: float) -> bool | None:
        """On fresh deals. `None` if the price has gone too far, or the games cannot tell."""
        lab, games = self.lab.priced(self.trial.row, price), self.games // 2
        if self._is_strong:
            tried = self._tried(lab.adapted(), games, LEAST_CASES, adapts=True)
            if not tried.has_a_worth:
                return None
            is_below = self._has_fallen(tried, tried.worth.interval()[1] < self.peers.bar)
            # Those who can still afford it may gain as much as ever. Only a written bot shows that:
            # a learned one keeps the plan that it built round the row, which a new one would not.
            if not lab.learns and not is_below and tried.worth.interval()[0] > 0:
                return False
            is_seldom = self._is_priced_out(tried) or (is_below and tried.how == FORCED)
            if is_seldom:
                self.trial.note = tr("At {price} the player seldom takes it.", price=price)
            return is_below or is_seldom
        tried = self._tried(lab, games, LEAST_CASES)
        if not tried.has_a_worth or tried.worth.value > self.peers.bar:
            return None
        if price == 0 and tried.how != DEALT:  # it may be no worse than other junk that is free
            return tried.worth.interval()[0] > 0
        is_harmless = tried.worth.value >= self._line and not self.judge.does_harm(tried)
        return is_harmless and self._beats_nothing(lab, tried)

    def _beats_nothing(self, lab: Lab, tried: Trial) -> bool:
        """A useless row that is free does little harm, but it has not been mended."""
        if tried.how == DEALT or max(tried.worth.interval()[0], tried.lead.interval()[0]) > 0:
            return True
        if tried.how == DENIED:  # another row may merely be as good
            tried = Trial(tried.row, tried.habit, Test(FORCED, (tried.row,), waits=False))
            pursue_one(lab, Census(), self.games // 4, tried, _is_over_passing)
            self.trial.spent += tried.spent
        return tried.measured(OVER_PASSING).games < 2 or _is_over_passing(tried)


def _is_over_passing(trial: Trial) -> bool:
    return trial.measured(OVER_PASSING).interval()[0] > 0


def _first(last: int, holds: Callable[[int], bool]) -> int:
    """By halves. It holds at `last`."""
    low = 0
    while low < last:
        middle = (low + last) // 2
        low, last = (low, middle) if holds(middle) else (middle + 1, last)
    return last
