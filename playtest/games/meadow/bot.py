"""A bot for Meadow that plays as a sensible beginner would."""

from copy import copy
from typing import Any

import playtest as pt


class Gardener(pt.Bot):
    """Takes and lays the tile that scores most now. Between equals, it keeps its regions large."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        meadow = observation.meadow[rules.player(observation)]

        def value(move: pt.Move) -> float:
            ways = [move.args] if move.kind == "lay" else rules.placements(meadow, move.args[0])
            return max(self.after(meadow, way) for way in ways)

        return max(moves, key=value)

    def after(self, meadow: pt.Board, placement: tuple[Any, ...]) -> float:
        tried = copy(meadow)
        tried.lay(*placement)
        return sum(region.size * (region.marks + region.size / 100) for region in tried.regions())
