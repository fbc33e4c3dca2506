"""Games between two players, on seeds that no training has seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from ..api.game import Game
from ..api.sides import is_contest
from ..core.bot import Bot
from ..core.chance.chance import Luck
from ..core.play.playout import Seated, dealt
from ..running.worker import Context
from .playing.exact import mean_of, spread_of
from .playing.history import History, Showing
from .playing.outcomes import is_finished, outcome_of
from .playing.player import Learned, Mind

POINTS_SHARE = 0.1  # of a game's merit: enough to tell players apart who all win, or all lose

Entrant = Mind | int  # a number is one of the game's bots


@dataclass(frozen=True)
class Bout:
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
        table.play_out(Seated(bots, Luck(self.seed, deal)), most=self.longest)
        is_over = is_finished(table)
        fair = context.game.sides.fair_share(table.result) if is_over else 0.0
        return *outcome_of(table, seat), float(is_over), fair


def showing_of(game: Game, rival: str, parts: Sequence[Any], point: float) -> Showing:
    """`parts` are the outcomes of some trials, and `point` what a point of lead is worth."""
    outcomes = np.concatenate(parts)
    wins, leads, finished = outcomes[..., 0], outcomes[..., 1] * point, outcomes[..., 2]
    if not is_contest(game):
        leads = leads - mean_of(leads.ravel())
    merits = wins + POINTS_SHARE * leads / np.sqrt(1 + leads * leads)
    if is_contest(game):
        merits, fair = merits - outcomes[..., 3], outcomes[..., 3][finished > 0]
        par = mean_of(fair) if len(fair) else 1 / len(game.sides.seats)
        edges = np.array([mean_of(deal) for deal in merits])
        wins, finished = wins.ravel(), finished.ravel()
    else:
        par, edges = mean_of(wins[:, 1]), merits[:, 0] - merits[:, 1]
        wins, finished = wins[:, 0], finished[:, 0]
    error = spread_of(edges) / sqrt(max(1, len(edges) - 1))
    unfinished = len(wins) - int(finished.sum())
    return Showing(rival, len(wins), mean_of(wins), par, mean_of(edges), error, unfinished)
