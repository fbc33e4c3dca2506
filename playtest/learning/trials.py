"""Games between two players, on seeds that no training has seen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from ..api.game import Game
from ..api.sides import is_contest
from ..bots.learned.exact import mean_of, spread_of
from ..bots.learned.history import History, Showing
from ..bots.learned.outcomes import is_finished, outcome_of
from ..bots.learned.player import Learned, Mind
from ..core.bot import Bot
from ..core.chance import Chance, Luck
from ..core.log import SILENT
from ..core.playout import Playout
from .desk import Desk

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

    def run(self, desk: Desk) -> Any:
        """For each deal and game: the share of the win, the lead, whether it was finished, and
        the share that was fair."""
        player, rival = (self._bot(each, desk) for each in (self.player, self.rival))
        sides = desk.game.sides.seats
        if len(sides) > 1:
            seats = range(desk.game.seats)
            tables = [([player if s in side else rival for s in seats], side[0]) for side in sides]
        else:
            tables = [([each] * desk.game.seats, 0) for each in (player, rival)]
        return np.array(
            [[self._play(desk, deal, *table) for table in tables] for deal in self.deals]
        )

    def _bot(self, entrant: Entrant, desk: Desk) -> Bot:
        if isinstance(entrant, int):
            return desk.bots[entrant]
        return Learned(entrant, History("", "", 0))

    def _play(self, desk: Desk, deal: int, bots: list[Bot], seat: int) -> tuple[float, ...]:
        chance, luck = Chance(self.seed, deal), Luck(self.seed, deal)
        table = Playout(desk.rules, desk.rules.setup(chance), chance)
        while table.result is None and table.played < self.longest:
            bot = bots[table.seat]
            table.play(table.ask(bot, type(bot).looks, luck), SILENT)
        is_over = is_finished(table)
        fair = desk.game.sides.fair_share(table.result) if is_over else 0.0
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
