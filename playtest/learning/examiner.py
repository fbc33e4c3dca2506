"""Which of a training's players is kept, and how good it is."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from math import hypot
from typing import Any

from ..api.game import Game
from ..api.players import Player
from ..api.sides import is_contest
from ..bots import BOTS
from ..core.chance.chance import keyed
from ..running.runner import Mapper
from .course import Course
from .playing.history import Milestone, Showing
from .playing.player import MIXING, Mind
from .trials import Bout, Entrant, showing_of

SHARE = 0.006  # of the budget, for one trial
FEWEST_GAMES, MOST_GAMES = 8, 400
CLEARLY = 2.3  # standard errors
MIXING_COST = 0.05  # the most wins that it gives up so as not to be read
NO_CLOSER = 0.005  # of an edge
STALLED = 0.02  # an edge over its earlier self that is not worth more training
EARLIER = 0.4  # of its decisions, at the most, for that earlier self
TRIED = 0.25  # of the budget, before it may be given up


class Examiner:
    """Where there are secrets, a player that always makes its favourite move can be read. So there
    it mixes its moves, if that costs it little."""

    def __init__(
        self,
        game: Game,
        bots: list[Player],
        course: Course,
        run: Mapper,
        has_secrets: bool,
    ) -> None:
        self._game, self._bots, self._course, self._run = game, bots, course, run
        self._may_mix = has_secrets and is_contest(game)
        self._trials = 0
        self._yardstick: int | None = None  # the best of the bots
        self._last: Showing | None = None  # how the last player to be kept did against it
        self._others: dict[int, Showing] = {}  # and against the other bots, when it last met them
        self.kept: list[tuple[int, Mind]] = []  # each with the decisions behind it
        self.milestones: list[Milestone] = []

    def consider(self, mind: Mind) -> None:
        """Keep it if it beats the earlier players, and does no worse against the game's bots."""
        if self._yardstick is None:
            self._yardstick = self._best_bot()
        [showing] = self._showings([(mind, self._yardstick)])
        last = self._last or showing
        holds_up = showing.edge >= last.edge - CLEARLY * hypot(showing.error, last.error)
        # A player that cannot be read takes less from `greedy` than one that preys on it.
        holds_up |= (
            self._may_mix and self._is_slow(self._yardstick) and showing.edge > -showing.error
        )
        kept = holds_up and self._beats_the_earlier(mind)
        self.milestones.append(Milestone(self._course.decisions, kept, showing))
        if kept:
            self.kept.append((self._course.decisions, mind))
            self._last = showing

    def meet_the_other_bots(self) -> None:
        """The best of the bots need not be the one that is hardest for this player."""
        others = [at for at in range(len(self._bots)) if at != self._yardstick]
        showings = self._showings([(self.kept[-1][1], at) for at in others], times=2)
        self._others = dict(zip(others, showings, strict=True))

    def bot_ahead(self) -> int | None:
        """The hardest of the game's bots that the last player to be kept has not clearly passed."""
        if self._last is None or self._yardstick is None or not is_contest(self._game):
            return None
        showings = {**self._others, self._yardstick: self._last}
        ahead = [at for at, each in showings.items() if each.edge < each.error]
        ahead = [at for at in ahead if not self._is_slow(at)]
        return min(ahead, key=lambda at: showings[at].edge, default=None)

    def has_stopped_improving(self) -> bool:
        return self._is_hopeless() or self._has_stalled()

    def _is_hopeless(self) -> bool:
        """It has yet to win a game against the game's best bot, and is no closer on points."""
        showings = [each.showing for each in self.milestones]
        is_beaten = all(each.win == 0 < each.par for each in showings)
        has_tried = self._course.decisions >= TRIED * self._course.budget
        return is_beaten and has_tried and showings[-1].edge < showings[1].edge + NO_CLOSER

    def _has_stalled(self) -> bool:
        """It is shown to be no better than it was long before. A bot ahead shows that it can be.

        In a game of bluff it cannot be shown: a better mix of moves only ties with a worse one.
        """
        if self._course.is_bluffing:
            return False
        before = EARLIER * self._course.decisions
        earlier = [mind for decisions, mind in self.kept if decisions <= before]
        last = self._last
        if not earlier or last is None or last.clearly_behind or self._course.is_seeking:
            return False
        pair, outcomes = (self._mixing(self.kept[-1][1]), self._mixing(earlier[-1])), []
        for times in (1, 3):
            outcomes += self._played([pair], times)[0]
            showing = self._showing("itself", outcomes)
            if showing.edge > STALLED:
                return False
        return showing.edge + CLEARLY * showing.error < STALLED

    def _beats_the_earlier(self, mind: Mind) -> bool:
        """It meets the first and the last. It must be ahead in all, and clearly behind neither.
        One that is behind within luck gets more games."""
        minds = [each for _, each in self.kept[:1] + self.kept[1:][-1:]]
        pairs = [(self._mixing(mind), self._mixing(each)) for each in minds]
        outcomes: list[list[Any]] = [[] for _ in pairs]
        for times in (1, 2, 3):
            for so_far, more in zip(outcomes, self._played(pairs, times), strict=True):
                so_far += more
            showings = [self._showing("itself", each) for each in outcomes]
            if any(each.edge < -CLEARLY * each.error for each in showings):
                return False
            if sum(each.edge for each in showings) >= 0:
                return True
        return False

    def _mixing(self, mind: Mind) -> Mind:
        return replace(mind, reach=MIXING) if self._may_mix else mind

    def best(self) -> Mind:
        sharp = self.kept[-1][1]
        if not self._may_mix:
            return sharp
        [showing] = self._showings([(sharp, self._mixing(sharp))], times=3)
        return self._mixing(sharp) if showing.edge + 2 * showing.error < MIXING_COST else sharp

    def exams(self, mind: Mind) -> tuple[Showing, ...]:
        """Against each of the game's bots, the hardest first."""
        others = [(mind, at) for at in range(len(self._bots)) if at != self._yardstick]
        showings = self._showings([(mind, self._yardstick or 0)], times=4) + self._showings(others)
        return tuple(sorted(showings, key=lambda each: each.edge + each.error))

    def gain(self) -> Showing | None:
        """The last player to be kept, against the last one from the first 60% of the course."""
        last, before = self.kept[-1][1], self._course.decisions * 0.6
        earlier = [mind for decisions, mind in self.kept if decisions <= before]
        if not earlier or earlier[-1] is last:
            return None
        return self._showings([(last, earlier[-1])], times=4)[0]

    def _best_bot(self) -> int:
        best = 0
        for other in range(1, len(self._bots)):
            if self._showings([(other, best)])[0].edge > 0:
                best = other
        return best

    def _showings(self, pairs: list[tuple[Any, Any]], times: int = 1) -> list[Showing]:
        names = [self._bots[each].name if isinstance(each, int) else "itself" for _, each in pairs]
        return list(map(self._showing, names, self._played(pairs, times)))

    def _showing(self, rival: str, outcomes: list[Any]) -> Showing:
        course = self._course
        return showing_of(self._game, rival, outcomes, course.agreement / course.lead_unit)

    def _played(self, pairs: list[tuple[Any, Any]], times: int) -> list[list[Any]]:
        """Each trial has seeds of its own. It is sent in parts, which workers can share."""
        course, sent = self._course, []
        for entrant, rival in pairs:
            self._trials += 1
            seed, deals = keyed(f"trial/{course.seed}/{self._trials}"), self._deals(rival) * times
            edges = sorted({deals * part // (2 * times) for part in range(2 * times + 1)})
            parts = [range(*each) for each in pairwise(edges)]
            trials = [Bout(entrant, rival, seed, part, 2 * course.longest) for part in parts]
            sent.append(self._run(trials))
        return [list(outcomes) for outcomes in sent]

    def _is_slow(self, bot: int) -> bool:
        """The kit's own `greedy` tries every move at every decision."""
        return type(self._bots[bot].bot) is BOTS["greedy"]

    def _deals(self, rival: Entrant) -> int:
        slow = isinstance(rival, int) and self._is_slow(rival)
        games = SHARE * self._course.budget / self._course.usual / (2 if slow else 1)
        each = max(2, len(self._game.sides.seats))
        return max(2, round(min(MOST_GAMES, max(FEWEST_GAMES, games)) / each))
