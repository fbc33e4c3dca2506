"""`pt.matchups`."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ...api.arguments import seed_of
from ...api.game import Game, as_game
from ...api.players import BotLike, Player
from ...bots.trained import SUFFIX
from ...casting.cache import Order
from ...core.language import Term, tr, translatable
from ...learning.player import Learned
from ...learning.training import can_practise
from ...running.job import Job
from ...running.runner import Means, games_of
from ..hurry import keeps_to_minutes
from ..simulate import playing
from ..strongest import Jury
from .answer import Matchups
from .schedule import Schedule
from .standings import Standings

LEAST_DEALS = 8
MOST_ADAPTED = 60  # seatings


@keeps_to_minutes
def matchups(
    game: Game,
    names: Iterable[str],
    games: int = 3000,
    *,
    options: Iterable[Any] | None = None,
    bots: BotLike | None = "best",
    check_with: BotLike | None = None,
    minutes: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Any = None,
    progress: bool | None = None,
) -> Matchups:
    """Rank factions, or any options that seats have, free of the seats' own effect.

    `names` has a setting for each seat. `options` are their choices, unless you list some. `games`
    is shared out among all the seatings.
    """
    game, games, seed = as_game(game), games_of(games, 2), seed_of(seed)
    schedule, means = Schedule.of(game, names, options), Means(workers, executor, progress)
    with playing(games, workers, executor, progress) as runner:
        jury = Jury(game, bots, check_with, seed, runner, means)
        is_by_name = bots is None or (isinstance(bots, str) and SUFFIX not in bots.lower())
        adapts = can_practise(jury.first.bot) and is_by_name
        league = League(schedule, games, jury, adapts and len(schedule.variants) <= MOST_ADAPTED)
        opening = jury.opening(translatable("this answer"))
        return league.decided(league.played(jury.first, seed), [opening] if opening else [])


@dataclass(frozen=True)
class League:
    schedule: Schedule
    games: int
    jury: Jury
    adapts: bool = False

    def decided(self, standings: Standings, notes: list[str]) -> Matchups:
        checks, first = None, self.jury.first
        games = sum(frames.count for frames in standings.played.values())
        said = tr(
            "{name} played {games:,} games in {n} seatings",
            name=Term(first.name),
            games=games,
            n=len(standings.played),
        )
        said += tr(", and adapted to each") * self.adapts
        if standings.outliers() or standings.beats().edges:
            checks = self.played(checker := self.jury.second, self.jury.seed + 1)
            said += tr("; {name} checked them", name=Term(checker.name))
        return Matchups(standings, checks, [*notes, f"{said}."])

    def played(self, player: Player, seed: int) -> Standings:
        variants, played = self.schedule.variants, {}
        deals = max(LEAST_DEALS, -(-self.games // len(variants)))
        for seating, game in variants.items():
            seated = [self._adapted(player, game, seed)] * game.seats
            played[seating] = self.jury.runner.play(Job(game, [seated], seed), deals)
        return Standings(self.schedule, played)

    def _adapted(self, player: Player, game: Game, seed: int) -> Player:
        if not self.adapts or not isinstance(player.bot, Learned):
            return player
        order = Order(game, seed, player.bot.history.to_adapt, player.bot)
        return Player(player.name, order.filled(replace(self.jury.means, progress=False)))
