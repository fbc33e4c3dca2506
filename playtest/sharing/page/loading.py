"""The game and its players, from the site's data."""

from __future__ import annotations

from collections.abc import Mapping
from functools import reduce
from importlib import import_module
from typing import Any

from ...api.game import Game, make
from ...api.match.record import settings_of
from ...api.players import Player, player
from ...bots.learned.choosing import LEVELS
from ...content import layout
from ...core import language

Site = Mapping[str, Any]


def game_in(site: Site) -> Game:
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
        from ...bots.learned.plain import PlainBrain, PlainPlayer

        brain = PlainBrain(site["player"])
        bots = [PlainPlayer(brain, level) for level in reversed(LEVELS)]
        found |= {bot.name: Player(bot.name, bot) for bot in bots}
    return found
