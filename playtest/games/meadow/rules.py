"""Meadow's rules. The tiles are in tiles.csv, where their `marks` are their hives."""

from dataclasses import dataclass
from functools import cached_property

import playtest as pt

from .bot import Gardener

TERRAINS = {"clover": "green", "poppy": "red", "barley": "yellow", "pond": "blue"}
HOME = "Home"  # the tile that each land grows from


@dataclass
class State:
    zones: pt.Zones
    turns: pt.Turns
    land: list[pt.Board]


class Meadow(pt.Rules[State]):
    """Lay tiles round your home, and make large regions with many hives.

    Each round, turn up tiles until there are {spare} more than there are players. On your turn take
    one, and lay it against your land. At least one side must meet its own terrain, if any can.
    Every terrain meets your home. Each round goes back the way that the last one came.

    A region is a terrain that runs on from side to side. It scores its tiles times its hives, which
    are the white dots. A hive belongs to the terrain in the middle of its tile.

    The game ends after {rounds} rounds, or when the tiles run out. The most points win.
    """

    name, title = "meadow", "Meadow"
    Content = {
        "tiles": pt.table(
            "tiles.csv",
            {"id": str, "terrain": (*TERRAINS, "any"), "sides": str, "marks": range(10)},
        )
    }

    class Params(pt.Params):
        players: int = pt.param(2, range=(1, 4), live=False, group="Set-up", help="Seats in play")
        spare: int = pt.param(
            2, range=(0, 4), live=False, group="Set-up", help="Tiles left over each round"
        )
        rounds: int = pt.param(
            14, range=(1, 15), live=False, group="Set-up", help="Tiles that each seat lays"
        )

    @cached_property
    def tiles(self) -> list[str]:
        return [id for id in self.content["tiles"].by_id if id != HOME]

    def check(self) -> list[str]:
        if HOME not in self.content["tiles"].by_id or len(self.tiles) < self.params.players:
            raise pt.ContentError(f'tiles: the rules need a row "{HOME}", and one more a seat.')
        return []

    def setup(self, chance: pt.Chance) -> State:
        seats, cells = self.params.players, pt.hexagons(radius=self.params.rounds)
        zones = pt.Zones(
            seats,
            bag=pt.zone(self.tiles, seen="nobody"),
            offer=pt.zone(ordered=True, source="bag", size=seats + self.params.spare),
            taken=pt.zone(each=True),
        )
        zones.top_up(chance)
        lands = [
            pt.Board(
                seats,
                cells,
                tiles=self.content["tiles"],
                colours=TERRAINS,
                grows=True,
                match="one",
                owner=seat,
            )
            for seat in range(seats)
        ]
        for land in lands:
            land.lay(HOME, land.centre)
        turns = pt.Turns(seats, order="snake")
        turns.last_round(more=min(self.params.rounds, len(self.tiles) // seats) - 1)
        return State(zones, turns, lands)

    def player(self, state: State) -> int:
        return state.turns.seat

    def placements(self, land: pt.Board, tile: str) -> list[tuple[str, str, int]]:
        return land.placements(tile) or land.placements(tile, match="")

    def moves(self, state: State) -> list[pt.Move]:
        seat = state.turns.seat
        for tile in state.zones["taken", seat]:
            return pt.Move.each("lay", self.placements(state.land[seat], tile))
        return pt.Move.each("take", state.zones["offer"])

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        zones, turns, seat, round = state.zones, state.turns, state.turns.seat, state.turns.round
        if move.kind == "take":
            zones.move(move.args[0], "offer", "taken", seat=seat)
            return
        zones.remove(move.args[0], "taken", seat=seat)
        state.land[seat].lay(*move.args)
        turns.end_turn()
        if turns.round > round:
            zones.top_up(chance)
        if turns.is_over and log.counting:
            for each, land in enumerate(state.land):
                for terrain in TERRAINS:
                    log.points(each, terrain, self.score(land, terrain))

    def score(self, land: pt.Board, terrain: str | None = None) -> int:
        return sum([region.size * region.marks for region in land.regions(terrain)])

    def scores(self, state: State) -> list[int]:
        return [self.score(land) for land in state.land]

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state.turns.is_over else None

    def bots(self) -> dict[str, object]:
        return {"gardener": Gardener, "best": "gardener"}
