"""A cell in a game that is won by stones in a row: the open rows through it, and the threats.

A threat is an empty cell that would complete a row. Side 0 is the decider, and 1 its rivals.
"""

from __future__ import annotations

from typing import Any, Final

from ...core.pieces.board.contents import Contents
from .columns import Columns

EMPTY: Final = -1
SIDES: Final = ("own", "rival")
OF_A_CELL: Final = (
    *("wins", "rows short of 2", "rows short of 3", "rows short of more", "new threats"),
    *("new threats at once", "double threat", "new threats in time", "stacked threats"),
)
OF_THE_BOARD: Final = ("threats", "threats in time", "lowest in time", "rows short of 2", "open")


def stones_on(board: Contents, seat: int) -> list[int]:
    """For each cell, its side."""
    order: dict[str, int] = board.plan.geometry.order
    stones = [EMPTY] * len(order)
    for place, owner in board.owners.items():
        if place in order:
            stones[order[place]] = int(owner != seat)
    return stones


class Rows:
    """Where stones fall, a threat is "in time" if its side gets that cell as the board fills."""

    def __init__(self, columns: Columns, geometry: Any, length: int, falls: bool) -> None:
        self.columns = columns
        self.length = length
        self.falls = falls
        order, places = geometry.order, geometry.places
        self.rows: list[list[int]] = []
        self.through: list[list[int]] = [[] for _ in places]
        for place in places:
            for direction in range(len(geometry.around[place]) // 2):
                row = [place]
                while row[-1] and len(row) < length:
                    row.append(geometry.around[row[-1]][direction])
                if row[-1]:
                    for cell in row:
                        self.through[order[cell]].append(len(self.rows))
                    self.rows.append([order[cell] for cell in row])
        self.above: list[int] = [order.get(geometry.onward(at, (0, -1)), -1) for at in places]
        self.below: list[int] = [order.get(geometry.onward(at, (0, 1)), -1) for at in places]
        self.heights: list[int] = [
            geometry.source.rows - 1 - geometry.steps[at][1] for at in places
        ]
        self.stones: list[int] = []
        self.short: list[list[int]] = []  # by side and row: the stones to go, or 0 if it is shut
        self.threats: list[list[bool]] = []
        self.empty = 0

    def look(self, stones: list[int], common: list[int]) -> None:
        self.stones, self.empty = stones, stones.count(EMPTY)
        self.short, self.threats = [[], []], [[False] * len(stones), [False] * len(stones)]
        for row in self.rows:
            own = rival = gap = 0
            for cell in row:
                stone = stones[cell]
                if stone == 0:
                    own += 1
                elif stone == 1:
                    rival += 1
                else:
                    gap = cell
            self.short[0].append(0 if rival else self.length - own)
            self.short[1].append(0 if own else self.length - rival)
            if self.length - 1 in (own, rival) and own + rival < self.length:
                self.threats[int(rival > 0)][gap] = True
        for side in range(2):
            self.columns.of(f"{SIDES[side]} rows", OF_THE_BOARD).add(common, self._of_board(side))

    def describe(self, cell: int, row: list[int]) -> None:
        above = self.above[cell] if self.falls else -1
        self.columns.of("own cell", OF_A_CELL).add(row, self._of_cell(cell, 0))
        self.columns.of("rival cell", OF_A_CELL).add(row, self._of_cell(cell, 1))
        if above >= 0:
            self.columns.of("own cell above", OF_A_CELL).add(row, self._of_cell(above, 0))
            self.columns.of("rival cell above", OF_A_CELL).add(row, self._of_cell(above, 1))
            self.columns.of("cell in time").add(row, [int(self._is_in_time(cell, 0))])

    def _is_in_time(self, cell: int, side: int) -> bool:
        return self.falls and (self.heights[cell] + self.empty + side) % 2 == 0

    def _is_lowest(self, cell: int, side: int) -> bool:
        """With no threat of the other side under it."""
        while self.below[cell] >= 0:
            cell = self.below[cell]
            if self.threats[1 - side][cell]:
                return False
        return True

    def _of_board(self, side: int) -> list[int]:
        threats = in_time = lowest = 0
        for cell in range(len(self.stones)):
            if self.threats[side][cell]:
                threats += 1
                if self._is_in_time(cell, side):
                    in_time, lowest = in_time + 1, lowest + int(self._is_lowest(cell, side))
        short = self.short[side]
        return [threats, in_time, lowest, short.count(2), len(short) - short.count(0)]

    def _of_cell(self, cell: int, side: int) -> list[int]:
        stones, threats = self.stones, self.threats[side]
        values, new = [0] * len(OF_A_CELL), list[int]()
        for at in self.through[cell]:
            short = self.short[side][at]
            if short:
                values[min(short, 4) - 1] += 1
            if short == 2:
                for other in self.rows[at]:
                    if stones[other] == EMPTY and other != cell and other not in new:
                        new.append(other)
        values[0] = min(values[0], 1)
        for other in new:
            below, above = self.below[other], self.above[other]
            is_ready = not self.falls or below < 0 or below == cell or stones[below] != EMPTY
            values[4] += int(not threats[other])
            values[5] += int(is_ready)
            if self.falls:
                if not is_ready and not threats[other] and self._is_in_time(other, side):
                    values[7] += int(self._is_lowest(other, side))
                is_under = above >= 0 and (threats[above] or above in new)
                values[8] += int(is_under or (below >= 0 and below != cell and threats[below]))
        values[6] = int(values[5] > 1)
        return values
