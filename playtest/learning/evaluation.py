"""How good a policy is: its games against a rival, on seeds that no training has seen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise
from math import sqrt
from random import Random
from typing import Any

import numpy as np

from ..api.game import Game
from ..api.players import Player
from ..api.sides import is_contest
from ..bots import BOTS
from ..core.bot import Bot
from ..core.chance.chance import Luck, keyed
from ..core.move import Move
from ..core.play.outcomes import is_finished, outcome_of
from ..core.play.playout import Playout, Seated, dealt
from ..encoding.encoder import sampled
from ..running.runner import Mapper
from ..running.worker import Context
from .choosing import MIXING
from .config import CONFIG
from .history import History, Showing
from .learner import Learner
from .player import Learned, Policy

POINTS_SHARE = 0.1  # of a game's merit: enough to tell players apart who all win, or all lose
FEWEST_GAMES, MOST_GAMES = 6, 400
MIXING_COST = 0.05  # the most wins that it gives up so as not to be read

Entrant = Policy | int  # a number is one of the game's bots


class Sampling(Seated):
    """Among very many moves, both sides choose from a sample, as in training."""

    def __init__(self, bots: list[Bot], seed: int, deal: int) -> None:
        super().__init__(bots, Luck(seed, deal))
        self._random = Random(f"{seed}/{deal}")

    def choose(self, table: Playout, moves: list[Move]) -> Move:
        return super().choose(table, sampled(moves, [], self._random))


@dataclass(frozen=True)
class Trial:
    """On each deal, `player` takes every side in turn among copies of `rival`. Where there is no
    contest, each of the two plays the deal with a table of its own."""

    player: Entrant
    rival: Entrant
    seed: int
    deals: range
    longest: int  # moves

    def run(self, context: Context) -> Any:
        """For each deal and game: the share of the win, the lead, whether it was finished, and
        the share that was fair."""
        player, rival = (self._bot(each, context) for each in (self.player, self.rival))
        sides = context.game.sides.seats
        if len(sides) > 1:
            seats = range(context.game.seats)
            tables = [([player if s in side else rival for s in seats], side[0]) for side in sides]
        else:
            tables = [([each] * context.game.seats, 0) for each in (player, rival)]
        return np.array(
            [[self._play(context, deal, *table) for table in tables] for deal in self.deals]
        )

    def _bot(self, entrant: Entrant, context: Context) -> Bot:
        if isinstance(entrant, int):
            return context.bots[entrant]
        return Learned(entrant, History("", "", 0))

    def _play(self, context: Context, deal: int, bots: list[Bot], seat: int) -> tuple[float, ...]:
        table = dealt(context.rules, self.seed, deal)
        table.play_out(Sampling(bots, self.seed, deal), most=self.longest)
        is_over = is_finished(table)
        fair = context.game.sides.fair_share(table.result) if is_over else 0.0
        return *outcome_of(table, seat), float(is_over), fair


class Evaluator:
    def __init__(self, game: Game, bots: list[Player], learner: Learner, run: Mapper) -> None:
        self._game, self._bots, self._learner, self._run = game, bots, learner, run
        self._trials = 0

    def strongest_bot(self) -> int:
        best = 0
        for other in range(1, len(self._bots)):
            if self.showing(other, best).edge > 0:
                best = other
        return best

    def is_slow(self, bot: Entrant) -> bool:
        """The kit's own `greedy` tries every move at every decision."""
        return isinstance(bot, int) and type(self._bots[bot].bot) is BOTS["greedy"]

    def is_behind(self, policy: Policy, other: Policy) -> bool:
        """A long trial is played only if a short one leaves doubt."""
        first = self.showing(policy, other, times=2)
        if first.edge > first.error:
            return False
        second = self.showing(policy, other, times=8)
        return second.edge < -second.error

    def mixing(self, sharp: Policy) -> Policy:
        """Where there are secrets, a player that always makes its favourite move can be read. So it
        mixes its moves, if that costs it little."""
        mixed = replace(sharp, reach=MIXING)
        showing = self.showing(sharp, mixed, times=3)
        return mixed if showing.edge + 3 * showing.error < MIXING_COST else sharp

    def exams(self, policy: Policy, strongest: int) -> tuple[Showing, ...]:
        """Against each of the game's bots, the hardest first."""
        showings = []
        for bot in range(len(self._bots)):
            showing = None if bot == strongest else self.showing(policy, bot)
            if showing is None or showing.clearly_behind:  # which a few games can show by luck
                showing = self.showing(policy, bot, times=5)
            showings.append(showing)
        return tuple(sorted(showings, key=lambda each: each.edge + each.error))

    def showing(self, player: Entrant, rival: Entrant, times: int = 1) -> Showing:
        """Each trial has seeds of its own. It is sent in parts, which workers can share."""
        learner, self._trials = self._learner, self._trials + 1
        games = (
            CONFIG.trial_share * learner.budget / learner.usual / (2 if self.is_slow(rival) else 1)
        )
        games = min(MOST_GAMES, max(FEWEST_GAMES, games))
        deals = times * max(2, round(games / max(2, len(self._game.sides.seats))))
        seed = keyed(f"trial/{learner.seed}/{self._trials}")
        parts = [range(*each) for each in pairwise([0, deals // 2, deals])]
        trials = [Trial(player, rival, seed, part, 2 * learner.longest) for part in parts]
        name = self._bots[rival].name if isinstance(rival, int) else "itself"
        return self._summary(name, np.concatenate(list(self._run(trials))))

    def _summary(self, rival: str, outcomes: Any) -> Showing:
        point, game = self._learner.agreement / self._learner.lead_unit, self._game
        wins, leads, finished = outcomes[..., 0], outcomes[..., 1] * point, outcomes[..., 2]
        if not is_contest(game):
            leads = leads - leads.mean()
        merits = wins + POINTS_SHARE * leads / np.sqrt(1 + leads * leads)
        if is_contest(game):
            fair = outcomes[..., 3][finished > 0]
            par = fair.mean() if len(fair) else 1 / len(game.sides.seats)
            edges = (merits - outcomes[..., 3]).mean(axis=1)
        else:
            par, edges = wins[:, 1].mean(), merits[:, 0] - merits[:, 1]
            wins, finished = wins[:, 0], finished[:, 0]
        error = edges.std() / sqrt(max(1, len(edges) - 1))
        figures = (round(float(each), 6) for each in (wins.mean(), par, edges.mean(), error))
        win, par, edge, error = figures
        return Showing(rival, wins.size, win, par, edge, error, wins.size - int(finished.sum()))
