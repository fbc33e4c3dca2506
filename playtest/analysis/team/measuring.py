"""The games behind a team's report: with other roles, other numbers of players, and other luck."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...api.game import Game
from ...api.players import Player
from ...bots.trained import LearnedOptions
from ...casting.casting import Casting
from ...core.errors import PlaytestError
from ...core.language import translatable
from ...core.play.record_game import ENDING
from ...core.statistics import intervals
from ...core.statistics.intervals import Difference, Estimate
from ...learning.training import can_practise
from ...running.frames import Frames
from ...running.job import Job
from ..matchups.schedule import families
from ..stats.columns import by_seat, finished
from ..stats.contrasts import ratios
from ..strongest import Jury
from .replays import TIMES, Replays

WON, LOST, UNFINISHED = translatable("won"), translatable("lost"), translatable("unfinished")
MOST_TEAMS, MOST_COUNTS = 12, 6
ROLE_GAMES = 4  # times the report's
LEAST_DEALS, BATCH = 20, 5


class SetUp(NamedTuple):
    settled: Estimate  # the share of the variance of winning that lies between set-ups
    kindest: float  # the wins of the best fifth of them
    harshest: float


def won(frames: Frames) -> Any:
    return (by_seat(frames, "win") > 0).any(axis=1).astype(float)


def endings_of(frames: Frames) -> pd.DataFrame:
    """A row for each game."""
    wins = won(frames) > 0
    names = np.where(wins, WON, np.where(finished(frames), LOST, UNFINISHED)).astype(object)
    for column in (each for each in map(str, frames.games) if each.startswith(ENDING)):
        names[by_seat(frames, column)[:, 0] == 1] = column.removeprefix(ENDING)
    return pd.DataFrame({"ending": names, "won": wins, "round": by_seat(frames, "rounds")[:, 0]})


@dataclass
class Trials:
    jury: Jury
    games: int

    def by_count(self, counts: Iterable[int] | None) -> dict[int, Estimate]:
        """By default, for each number of players that the game allows."""
        game, found = self.jury.game, {}
        if param := game.params.declared().get("players"):
            usual = param.choices or (
                range(param.range[0], param.range[1] + 1) if param.range else ()
            )
            for count in counts or islice(usual, MOST_COUNTS):
                for variant in self._allowed([{"players": count}]):
                    frames = self._played(variant, self._player(variant), self.games)
                    found[count] = intervals.rate(won(frames))
        return found if len(found) > 1 else {}

    def by_role(self) -> dict[Any, Difference]:
        """What a team gains by a role in place of another. All teams play the same deals."""
        return {
            role: gain
            for names in families(self.jury.game, least_seats=1)[:1]
            for role, gain in self._roles(names).items()
        }

    def _roles(self, names: list[str]) -> dict[Any, Difference]:
        roles = list(self.jury.game.declared(names[0]).choices or ())
        ways = combinations if len(roles) > len(names) else combinations_with_replacement
        teams = list(islice(ways(roles, len(names)), 10_000))
        teams = Random(0).sample(teams, min(MOST_TEAMS, len(teams)))
        deals = max(LEAST_DEALS, ROLE_GAMES * self.games // len(teams) // len(names))
        counts, wins = [], []
        for team in teams:
            turned = [team[at:] + team[:at] for at in range(len(team))]
            variants = self._allowed([dict(zip(names, each, strict=True)) for each in turned])
            player = self._player(variants[0]) if variants else self.jury.first
            for variant in variants:
                counts.append([team.count(role) for role in roles])
                wins.append(won(self._played(variant, player, deals)))
        around = np.array(counts, float) - np.mean(counts, axis=0) if counts else np.zeros((0, 0))
        return {
            role: intervals.of_sample(column @ np.array(wins) / (column @ column), most=1.0)
            for role, column in zip(roles, around.T, strict=False)
            if column.any()
        }

    def set_up(self) -> SetUp | None:
        jury, deals = self.jury, max(LEAST_DEALS, 2 * self.games // TIMES)
        tasks = [Replays(jury.seed, range(at, at + BATCH)) for at in range(0, deals, BATCH)]
        job = Job(jury.game, [[jury.first]], jury.seed)
        wins = np.concatenate(list(jury.runner.map(job, tasks, "The report")))
        if min(wins.sum(), (1 - wins).sum()) < LEAST_DEALS:
            return None
        totals = wins.sum(axis=1)
        each = np.column_stack([totals / TIMES, totals * (totals - 1) / TIMES / (TIMES - 1)])
        win, both = np.vstack([each.mean(axis=0), (each.sum(axis=0) - each) / (len(each) - 1)]).T
        share = np.clip(ratios((both - win**2)[:, None], win - win**2), 0, 1).ravel().tolist()
        # Set-ups are ranked by half of their games and measured by the rest, or luck would flatter.
        halves = wins[:, ::2].mean(axis=1), wins[:, 1::2].mean(axis=1)
        ranked = [b[np.argsort(a, kind="stable")] for a, b in (halves, halves[::-1])]
        by_rank, fifth = np.mean(ranked, axis=0), len(wins) // 5
        settled = Estimate(share[0], share[1], share[2], wins.size)
        return SetUp(settled, float(by_rank[-fifth:].mean()), float(by_rank[:fifth].mean()))

    def _allowed(self, settings: Sequence[dict[str, Any]]) -> list[Game]:
        variants = []
        for each in settings:
            with suppress(PlaytestError):
                variants.append(self.jury.game.variant(each))
        return variants

    def _player(self, variant: Game) -> Player:
        first = self.jury.first
        bot: Any = first.bot
        if not (self.jury.is_best and can_practise(bot)):
            return first
        cast = Casting([variant], replace(self.jury.means, progress=False), bot)
        return Player(first.name, cast.learned(variant, LearnedOptions()))

    def _played(self, variant: Game, player: Player, games: int) -> Frames:
        return self.jury.runner.play(
            Job(variant, [[player] * variant.seats], self.jury.seed), games
        )
