"""The game and its players, from the site's data."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Mapping
from functools import reduce
from importlib import import_module
from operator import add
from typing import Any

from ...api.game import Game, make
from ...api.match.record import settings_of
from ...api.players import Player, player
from ...content import layout
from ...core import language
from ...learning.choosing import LEVELS

Site = Mapping[str, Any]


def ten_tenths() -> float:
    """It is 1 from Python 3.12 on, whose `sum` makes up for rounding, and a little less before."""
    return sum([0.1] * 10)


def _plain_sum(values: Iterable[Any], /, start: Any = 0) -> Any:
    return reduce(add, values, start)


def game_in(site: Site) -> Game:
    if ten_tenths() > site["ten_tenths"]:  # a goal must be reached just when it is at home
        vars(builtins)["sum"] = _plain_sum
    language.PREPARED.update(site["catalogues"])
    for key, width, height, points in site["layouts"]:
        layout.PREPARED.setdefault(key, {})[width, height] = tuple(map(tuple, points))
    module, name = site["rules"]
    kind: Any = reduce(getattr, name.split("."), import_module(module))
    return make(kind, settings_of(kind, site["settings"]), None)


def players_in(site: Site, game: Game) -> dict[str, Player]:
    """By name, the usual one first."""
    found = {}
    for name in site["bots"]:
        if name != "learned" or site["player"] is None:
            found[name] = player(game, name)
            continue
        from .player import PlainPlayer

        bots = [PlainPlayer(site["player"], level) for level in reversed(LEVELS)]
        found |= {bot.name: Player(bot.name, bot) for bot in bots}
    return found
