"""Which of a training's players is kept, and how good it is."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise
from math import hypot

from ..api.game import Game
from ..api.players import Player, bot_names, player
from ..bots import BOTS
from ..bots.learned.history import Milestone, Showing
from ..bots.learned.player import MIXING, SHARP, Mind
from ..core.chance import keyed
from .course import Course
from .dispatch import Dispatch
from .trials import Entrant, Trial, is_contest, showing_of

MOST_BOTS = 6
POOL = 2  # of the earlier players, whom a new one must meet
SHARE = 0.008  # of the budget, for one trial
FEWEST_GAMES, MOST_GAMES = 8, 500
DOUBT = 1.3  # standard errors by which a new player may seem the worse, and still be kept
MIXING_COST = 0.02  # the share of wins that it gives up so as not to be read


def own_bots(game: Game) -> list[Player]:
    """The game's own bots, in each of their styles. One that has none is measured by `greedy`."""
    own = game.rules.bots()
    names = [name for name in bot_names(game) if name.partition(":")[0] in own] or ["greedy"]
    unlike: dict[object, Player] = {}
    for each in (player(game, name) for name in sorted(names, key=lambda name: ":" in name)):
        unlike.setdefault((type(each.bot), repr(vars(each.bot.options))), each)
    return list(unlike.values())[:MOST_BOTS]


class Examiner:
    def __init__(self, game: Game, bots: list[Player], course: Course, dispatch: Dispatch) -> None:
        self._game, self._bots, self._course, self._dispatch = game, bots, course, dispatch
        self._trials = 0
        self._yardstick: int | None = None  # the best of the bots
        self._best: Showing | None = None  # how the last player to be kept did against it
        self.kept: list[tuple[int, Mind]] = []  # each with the decisions behind it
        self.milestones: list[Milestone] = []

    def consider(self, mind: Mind) -> None:
        """Keep it if it beats the earlier players, and does no worse against the game's bots."""
        if self._yardstick is None:
            self._yardstick = self._best_bot()
        earlier = [each for _, each in self.kept[-POOL:]]
        showing, *others = self._try([(mind, self._yardstick), *((mind, e) for e in earlier)])
        best = self._best or showing
        kept = (
            sum(each.edge > 0 for each in others) > 0 or all(each.edge == 0 for each in others)
        ) and all(each.edge >= -DOUBT * each.error for each in others)
        kept = kept and showing.edge >= best.edge - 2 * DOUBT * hypot(showing.error, best.error) / 1.5
        self.milestones.append(Milestone(self._course.decisions, kept, showing))
        if kept:
            self.kept.append((self._course.decisions, mind))
            self._best = showing

    def best(self, has_secrets: bool) -> Mind:
        """Where there are secrets, one that always makes its favourite move can be read. So it
        mixes its moves, unless that clearly costs it games."""
        sharp = replace(self.kept[-1][1], reach=SHARP)
        if not (has_secrets and is_contest(self._game)):
            return sharp
        mixing = replace(sharp, reach=MIXING)
        [showing] = self._try([(sharp, mixing)], times=3)
        return mixing if showing.edge + showing.error < MIXING_COST * 2 else sharp

    def exams(self, mind: Mind) -> tuple[Showing, ...]:
        """Against each of the game's bots, the hardest first."""
        others = [(mind, at) for at in range(len(self._bots)) if at != self._yardstick]
        showings = self._try([(mind, self._yardstick or 0)], times=4) + self._try(others)
        return tuple(sorted(showings, key=lambda each: each.edge + each.error))

    def gain(self) -> Showing | None:
        """The last player to be kept, against the last one from before the final third."""
        last, before = self.kept[-1][1], self._course.decisions * 0.72
        earlier = [mind for decisions, mind in self.kept if decisions <= before]
        if not earlier or earlier[-1] is last:
            return None
        return self._try([(last, earlier[-1])], times=3)[0]

    def _best_bot(self) -> int:
        best = 0
        for other in range(1, len(self._bots)):
            if self._try([(other, best)])[0].edge > 0:
                best = other
        return best

    def _try(self, pairs: list[tuple[Entrant, Entrant]], times: int = 1) -> list[Showing]:
        """Each trial has seeds of its own. It is sent in parts, which workers can share."""
        course, sent = self._course, []
        for entrant, rival in pairs:
            self._trials += 1
            seed, deals = keyed(f"trial/{course.seed}/{self._trials}"), self._deals(rival) * times
            edges = sorted({deals * part // (2 * times) for part in range(2 * times + 1)})
            parts = [Trial(entrant, rival, seed, range(*e), course.longest) for e in pairwise(edges)]
            name = self._bots[rival].name if isinstance(rival, int) else "itself"
            sent.append((name, [self._dispatch.send(each) for each in parts]))
        point = course.agreement / course.lead_unit
        return [
            showing_of(self._game, name, [self._dispatch.collect(each) for each in tickets], point)
            for name, tickets in sent
        ]

    def _deals(self, rival: Entrant) -> int:
        """The kit's own `greedy` tries every move at every decision, so it gets fewer."""
        slow = isinstance(rival, int) and type(self._bots[rival].bot) is BOTS["greedy"]
        games = SHARE * self._course.budget / self._course.usual / (3 if slow else 1)
        each = self._game.seats if is_contest(self._game) else 2
        return max(2, round(min(MOST_GAMES, max(FEWEST_GAMES, games)) / each))
