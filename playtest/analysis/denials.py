"""Games in which one seat plays under a limit, and what that costs it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from ..api.players import Player
from ..bots.handicaps import Forbidden, Restricted
from ..core.statistics import intervals
from ..core.statistics.intervals import Difference
from ..learning.training import can_practise, practised
from ..running.frames import Frames
from ..running.job import Job
from ..running.runner import Means, Runner
from .stats.columns import by_seat
from .stats.teams import check_declared
from .tournament import rotations

LARGE = 0.2  # standard deviations of a win. A seat that loses so much needs another plan.
NEXT_TO_NOTHING = 0.02  # of the points that a free seat gains
FOREGONE = 0.02  # of games won, or lost: then wins tell nothing


def in_wins(deviations: float, wins: float) -> float:
    """For a seat that wins that share of its games. One deviation is 0.5 in a duel."""
    return deviations * sqrt(max(wins * (1 - wins), FOREGONE))


def is_the_only_way_to_score(gain_with: float, gain_without: float) -> bool:
    """Then a move, or a row, is the game itself, and no option in it."""
    return gain_with > 0 and gain_without <= NEXT_TO_NOTHING * gain_with


class Limited(NamedTuple):
    """The same deals, played freely and with seat `n` of game `n` under the limit."""

    free: Frames
    limited: Frames
    has_adapted: bool = False

    def own(self, column: str) -> tuple[Any, Any]:
        """That seat's values, when free and when limited."""
        games = np.arange(self.free.count)
        free, limited = (by_seat(each, column).astype(float) for each in self[:2])
        return free[games, games % free.shape[1]], limited[games, games % free.shape[1]]

    @property
    def cost(self) -> Difference:
        """The change in the seat's wins. A game that does not finish is won by nobody.

        A free seat's expected wins are the table's mean. Its own result in the free game is used
        only as far as it foretells the limited one: wholly if the games stay alike.
        """
        table = by_seat(self.free, "win").mean(axis=1)
        luck, gains = (wins - table for wins in self.own("win"))
        weight = float((luck * gains).sum() / (luck * luck).sum()) if luck.any() else 0.0
        return intervals.of_sample(gains - min(1.0, max(0.0, weight)) * luck, 1.0, 1.0)

    @property
    def is_a_large_loss(self) -> bool:
        return -self.cost.value > in_wins(LARGE, float(self.free.games["win"].mean()))

    @property
    def telling_game(self) -> int:
        """One in which the limit changed the seat's result as it does on the whole."""
        free, limited = self.own("win")
        gains = limited - free
        return int(gains.argmax() if gains.mean() > 0 else gains.argmin())


@dataclass
class Restrictions:
    """Limits on the player of some free games. Each is played once."""

    free: Frames
    runner: Runner
    means: Means
    _played: dict[str, Limited] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_declared(self.free)

    def forcing(self, name: str, **moves: Sequence[str]) -> Limited:
        if name not in self._played:
            limit = Restricted(self._player.bot, **moves)
            self._played[name] = Limited(self.free, self._under(self.free, name, limit))
        return self._played[name]

    def forbidding(self, name: str, moves: Sequence[str]) -> Limited:
        """After a large loss, a learned player practises without them, and plays again."""
        if name not in self._played:
            found = self.forcing(name, forbid=moves)
            if found.is_a_large_loss and can_practise(self._player.bot):
                game, seed, left = self.free.game, self.free.seed, Forbidden(tuple(moves))
                bot = practised(self._player.bot, game, left, seed, self.means)
                job = Job(game, [[Player(self._player.name, bot)] * game.seats], seed)
                free = self.runner.play(job, self.free.count)
                limited = self._under(free, name, Restricted(bot, forbid=moves))
                self._played[name] = Limited(free, limited, has_adapted=True)
        return self._played[name]

    @property
    def _player(self) -> Player:
        return self.free.job.lineup(0)[0]

    def _under(self, free: Frames, name: str, limit: Restricted) -> Frames:
        bot, *others = free.job.lineup(0)
        lineups = rotations([Player(f"{bot.name} ({name})", limit), *others])
        job = Job(free.game, lineups, free.seed, watched=limit.first_chance)
        return self.runner.play(job, free.count)
