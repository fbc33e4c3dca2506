"""Which seats of a game are always on one team. Teams may be dealt, so some games are played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ..core.chance.chance import Chance
from ..core.rules import has_teams
from ..core.teams import members, undeclared_team
from .glance import random_games

if TYPE_CHECKING:
    from .game import Game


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
    return len(game.sides.seats) > 1


@lru_cache(maxsize=64)
def _as_played(game: Game) -> Sides:
    endings = [table.rules.teams(table.state) for table in random_games(game)]
    return sides_from(endings or [game.rules.teams(game.rules.setup(Chance()))])


def sides_from(endings: Sequence[Sequence[Any]]) -> Sides:
    """From each seat's team at the end of some games."""
    by_seat = [tuple(map(str, teams)) for teams in zip(*endings, strict=True)]
    sides = members(by_seat, len(by_seat)).values()
    return Sides(tuple(map(tuple, sides)), tuple(sorted(set().union(*by_seat))))


def undeclared_in_trials(game: Game) -> str:
    """What to say if random games show partners that the rules do not declare."""
    if has_teams(game.rules) or game.rules_class.cooperative:
        return ""
    ends = [table for table in random_games(game) if isinstance(table.result, Sequence)]
    if len({tuple(table.rules.scores(table.state)) for table in ends}) < 2:
        return ""
    return undeclared_team(Counter(tuple(cast(Any, table.result)) for table in ends))
