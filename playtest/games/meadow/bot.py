"""A bot for Meadow that plays as a sensible beginner would."""

from copy import copy
from typing import Any

import playtest as pt


class Gardener(pt.Bot):
    """Takes and lays the tile that scores most now. Between equals, it keeps its regions large."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        land, rows = observation.land[rules.player(observation)], rules.content["tiles"].by_id
        before = {(at, each.terrain): each for each in land.regions() for at in each.places}

        def gain(tile: str, place: str, turn: int) -> float:
            tried = copy(land)
            tried.lay(tile, place, turn)
            sides = dict.fromkeys(rows[tile]["sides"].replace(",", " ").split())
            grown = [tried.region(place, side) for side in sides]
            joined = dict.fromkeys(
                before.get((at, each.terrain)) for each in grown for at in each.places
            )
            return sum(map(worth, grown)) - sum(map(worth, filter(None, joined)))

        def value(move: pt.Move) -> float:
            ways = [move.args] if move.kind == "lay" else rules.placements(land, move.args[0])
            return max(gain(*way) for way in ways)

        return max(moves, key=value)


def worth(region: Any) -> int:
    return region.size * (100 * region.marks + region.size)
