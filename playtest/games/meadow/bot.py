"""A bot for Meadow that plays as a sensible beginner would."""

from copy import copy
from typing import Any

import playtest as pt


class Gardener(pt.Bot):
    """Takes the tile that suits its regions best, and lays it where it scores most now."""

    def choose(self, rules: Any, observation: Any, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
        land, rows = observation.land[rules.player(observation)], rules.content["tiles"].by_id
        regions = land.regions()
        before = {(place, region.terrain): region for region in regions for place in region.places}

        def promise(move: pt.Move) -> int:
            """If each of its terrains could be joined to the best region of that kind."""
            row, total = rows[move.args[0]], 0
            for terrain in terrains_of(row):
                hives = row["marks"] if terrain == row["terrain"] else 0
                alike = [region for region in regions if region.terrain == terrain]
                total += hives + max((each.marks + each.size * hives for each in alike), default=0)
            return total

        def gain(move: pt.Move) -> int:
            tile, place, turn = move.args
            tried = copy(land)
            tried.lay(tile, place, turn)
            grown = [tried.region(place, terrain) for terrain in terrains_of(rows[tile])]
            parts = [before.get((at, region.terrain)) for region in grown for at in region.places]
            return sum(map(worth, grown)) - sum(map(worth, filter(None, dict.fromkeys(parts))))

        return max(moves, key=gain if moves[0].kind == "lay" else promise)


def terrains_of(row: dict[str, Any]) -> list[str]:
    return list(dict.fromkeys(row["sides"].replace(",", " ").split()))


def worth(region: Any) -> int:
    """Its points, and between equals, its size."""
    return region.size * (100 * region.marks + region.size)
