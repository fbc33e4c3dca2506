"""A tile: the sides that it would meet, and the regions that it would join or shut in."""

from __future__ import annotations

from typing import Any, Final

from ...core.pieces.board import laying, regions
from ...core.pieces.board.contents import Contents
from ...core.pieces.board.tiles import Patch
from .columns import Columns
from .view import View

OF_A_PLACEMENT: Final = (
    *("size times marks", "size squared", "regions joined", "sides alike", "sides unlike"),
    *("sides off the board", "marks left open", "size left open", "marks shut in", "size shut in"),
    "off centre",
)
OF_A_LAND: Final = ("size times marks", "size squared", "most marks", "largest")
BEST: Final = ("size times marks", "size squared")


class Region:
    def __init__(self, size: int, marks: int) -> None:
        self.size = size
        self.marks = marks


class Meeting:
    """A side of an empty cell, and what lies across it."""

    def __init__(self, side: int, terrain: str, region: Region) -> None:
        self.side = side
        self.terrain = terrain
        self.region = region


class Land:
    """One board of tiles, at one decision."""

    def __init__(self, board: Contents) -> None:
        self.board = board
        self.across: dict[str, tuple[str, ...]] = board.plan.geometry.across_sides
        self.meetings: dict[str, list[Meeting]] = {}
        self.summary = [0] * len(OF_A_LAND)
        for found in regions.regions(board, None):
            region, whole = Region(found.size, found.marks), self.summary
            whole[0] += region.size * region.marks
            whole[1] += region.size * region.size
            whole[2], whole[3] = max(whole[2], region.marks), max(whole[3], region.size)
            for place in found.places:
                self._note_sides(place, found.terrain, region)

    def _note_sides(self, place: str, terrain: str, region: Region) -> None:
        patch, others = self.board.patches.get(place), self.across[place]
        for side in range(len(others)):
            other = others[side]
            if (
                patch is not None
                and patch.sides[side] == terrain
                and other not in self.board.patches
            ):
                facing = (side + len(others) // 2) % len(others)
                self.meetings.setdefault(other, []).append(Meeting(facing, terrain, region))

    def growth(self, cells: list[tuple[str, Patch]], terrain: str, joined: list[Region]) -> Region:
        """The region that the tile's terrain would be part of. It adds the old ones to `joined`."""
        grown = Region(0, 0)
        for place, patch in cells:
            if terrain not in patch.terrains:
                continue
            grown.size += 1
            grown.marks += patch.marks if patch.terrain == terrain else 0
            for meeting in self.meetings.get(place, _NONE):
                old = meeting.region
                if meeting.terrain == terrain == patch.sides[meeting.side] and old not in joined:
                    joined.append(old)
                    grown.size, grown.marks = grown.size + old.size, grown.marks + old.marks
        return grown

    def of_placement(self, cells: list[tuple[str, Patch]], is_brief: bool) -> list[int]:
        product = square = open_marks = open_size = 0
        joined: list[Region] = []
        terrains = cells[0][1].terrains
        if len(cells) > 1:
            terrains = list(dict.fromkeys([each for _, patch in cells for each in patch.terrains]))
        for terrain in terrains:
            grown = self.growth(cells, terrain, joined)
            product, square = product + grown.size * grown.marks, square + grown.size * grown.size
            sides = 0 if is_brief else self._open_sides(cells, terrain)
            open_marks, open_size = open_marks + sides * grown.marks, open_size + sides * grown.size
        for old in joined:
            product, square = product - old.size * old.marks, square - old.size * old.size
        if is_brief:
            return [product, square]
        alike = unlike = outside = shut_marks = shut_size = 0
        for place, patch in cells:
            outside += self.across[place].count("")
            for meeting in self.meetings.get(place, _NONE):
                if meeting.terrain in (patch.sides[meeting.side], laying.WILD):
                    alike += 1
                else:
                    unlike += 1
                    shut_marks += meeting.region.marks
                    shut_size += meeting.region.size
        sides_met = [alike, unlike, outside, open_marks, open_size, shut_marks, shut_size]
        return [product, square, len(joined), *sides_met, self._off_centre(cells)]

    def _open_sides(self, cells: list[tuple[str, Patch]], terrain: str) -> int:
        count = 0
        for place, patch in cells:
            others = self.across[place]
            for side in range(len(others)):
                if patch.sides[side] == terrain and others[side] not in self.board.patches:
                    count += 1
        return count

    def _off_centre(self, cells: list[tuple[str, Patch]]) -> int:
        """It matters only where the land must stay within some size."""
        if self.board.plan.within is None or not self.board.laid:
            return 0
        steps = self.board.plan.geometry.steps
        x, y = steps[self.board.laid[0][1]]
        return int(max([max(abs(steps[at][0] - x), abs(steps[at][1] - y)) for at, _ in cells]))

    def at_best(self, tile: str) -> list[int]:
        board, product, square = self.board, 0, 0
        turns: list[list[tuple[Any, Patch]]] = board.plan.tiles[tile].turns
        for _, place, turn in laying.placements(board, tile, board.plan.match):
            is_one_cell = len(turns[turn]) == 1
            cells = (
                [(place, turns[turn][0][1])] if is_one_cell else board.covered_by(tile, place, turn)
            )
            values = self.of_placement(cells, True)
            product, square = max(product, values[0]), max(square, values[1])
        return [product, square]


_NONE: Final[list[Meeting]] = []


class Tiles:
    def __init__(self, view: View, columns: Columns) -> None:
        self.view = view
        self.columns = columns
        self.lands: list[Land] = []  # the decider's, and a rival's if it has its own

    def look(self, common: list[int]) -> None:
        view = self.view
        own = [board for board in view.boards if board.plan.tiles]
        others = [board for board in view.other_boards if board.plan.tiles]
        after = [board for board in others if (board.plan.owner or 0) > view.seat]
        self.lands = [Land(board) for board in own[:1] + (after or others)[:1]]
        for at, land in enumerate(self.lands):
            name = "rival's land" if at else "own land"
            self.columns.of(name, OF_A_LAND).add(common, land.summary)

    def describe(self, words: list[Any], row: list[int]) -> bool:
        """Whether the move lays a tile. It may also name one that is to be laid later."""
        if not self.lands:
            return False
        own = self.lands[0]
        tiles = own.board.plan.tiles
        if len(words) > 2 and words[-3] in tiles and words[-2] in own.across:
            tile, place, turn = words[-3], words[-2], words[-1]
            if type(turn) is int and 0 <= turn < len(tiles[tile].turns):
                cells = [each for each in own.board.covered_by(tile, place, turn) if each[0]]
                values = own.of_placement(cells, False)
                self.columns.of("placement", OF_A_PLACEMENT).add(row, values)
                return True
        for word in words:
            for at, land in enumerate(self.lands if word in tiles else []):
                name = "rival's best placement" if at else "own best placement"
                self.columns.of(name, BEST).add(row, land.at_best(word))
        return False
