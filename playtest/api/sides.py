"""Which seats of a game are always on one team. Teams may be dealt, so some games are played."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from ..core.chance import Chance
from ..core.rules import has_teams
from ..core.teams import members
from .game import Game
from .glance import random_games


class Sides(NamedTuple):
    """`seats` has the seats of each side. Where teams are dealt, each seat is a side of its own.
    `teams` are the labels that the rules give, if they give any."""

    seats: tuple[tuple[int, ...], ...]
    teams: tuple[str, ...] = ()

    def seated(self, by_side: list[Any]) -> list[Any]:
        """Something for each seat, from something for each side."""
        by_seat = {seat: by_side[at] for at, side in enumerate(self.seats) for seat in side}
        return [by_seat[seat] for seat in sorted(by_seat)]

    def fair_share(self, wins: Any) -> Any:
        """What each side would win if none had an advantage, from what each seat did win."""
        total = 0.0
        for side in self.seats:
            total += wins[side[0]]
        return total / len(self.seats)


def sides_of(game: Game) -> Sides:
    if has_teams(game.rules):
        return _as_played(game)
    seats = tuple(range(game.seats))
    return Sides((seats,) if game.rules_class.cooperative else tuple((seat,) for seat in seats))


def is_contest(game: Game) -> bool:
    return len(sides_of(game).seats) > 1


@lru_cache(maxsize=64)
def _as_played(game: Game) -> Sides:
    ends = (table.rules.teams(table.state) for table in random_games(game))
    endings = [[str(team) for team in teams] for teams in ends]
    endings = endings or [[str(team) for team in game.rules.teams(game.rules.setup(Chance()))]]
    sides = members(list(zip(*endings, strict=True)), game.seats).values()
    teams = sorted({team for ending in endings for team in ending})
    return Sides(tuple(map(tuple, sides)), tuple(teams))
