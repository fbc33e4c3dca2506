"""A line of a map, and the routes that a seat's cards ask for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from ...content.values import Table
from ...core.pieces.board.board import Board
from ...core.pieces.board.contents import Contents
from .columns import Columns
from .view import View

OF_A_LINE: Final = ("length", "own ends", "others' ends", "on wanted routes")
OF_A_ROUTE: Final = ("length to go", "shared with others", "is shut")
OF_ROUTES: Final = ("length to go", "open", "shut")


class Lines:
    """A row that names two places, such as a ticket, is taken to ask for a route between them."""

    def __init__(self, view: View, columns: Columns, content: Mapping[str, Any]) -> None:
        self.view = view
        self.columns = columns
        self.tables = [t for t in content.values() if isinstance(t, Table) and "id" in t.columns]
        self.ends: dict[Any, list[str]] | None = None
        self.board: Contents | None = None
        self.routes: dict[Any, list[str] | None] = {}
        self.wanted: dict[str, int] = {}  # by line, and by kind of line

    def look(self, common: list[int]) -> None:
        maps = [each for each in self.view.boards if not each.plan.geometry.steps]
        self.board, self.routes, self.wanted = maps[0] if maps else None, {}, {}
        if self.board is None:
            return
        if self.ends is None:
            self.ends = self._ends_in_tables(self.board)
        board, to_go, unfinished, shut = Board(self.board), 0, 0, 0
        for pile in self.view.piles if self.ends else []:
            for id in pile.cards if pile.owner == self.view.seat else []:
                route = self._route(board, id) if id in self.ends else []
                unfinished, shut = unfinished + int(bool(route)), shut + int(route is None)
                for line in route or []:
                    length = board.length(line)
                    to_go += length
                    self.wanted[line] = self.wanted.get(line, 0) + 1
                    self.wanted[board.kind(line)] = self.wanted.get(board.kind(line), 0) + length
        if self.ends:
            self.columns.of("own routes", OF_ROUTES).add(common, [to_go, unfinished, shut])

    def describe(self, word: Any, row: list[int]) -> None:
        if self.board is None:
            return
        if word in self.board.plan.geometry.lines:
            self.columns.of("line", OF_A_LINE).add(row, self._of_line(Board(self.board), word))
        elif self.ends and word in self.ends:
            board = Board(self.board)
            route, to_go, shared = self._route(board, word), 0, 0
            for line in route or []:
                to_go += board.length(line)
                shared += board.length(line) if self.wanted.get(line, 0) > 1 else 0
            self.columns.of("route", OF_A_ROUTE).add(row, [to_go, shared, int(route is None)])
        elif word in self.wanted:
            self.columns.of("wanted for routes").add(row, [self.wanted[word]])

    def _of_line(self, board: Board, line: str) -> list[int]:
        own = others = 0
        for end in board.ends(line):
            owners = {board.owner(each) for each in board.lines(end)} - {None}
            own += int(self.view.seat in owners)
            others += int(bool(owners - {self.view.seat}))
        return [board.length(line), own, others, self.wanted.get(line, 0)]

    def _route(self, board: Board, id: Any) -> list[str] | None:
        """The lines that the seat has yet to claim on its cheapest way, if one is open."""
        assert self.board is not None
        assert self.ends is not None
        if id not in self.routes:
            lines, seat = self.board.plan.geometry.lines, self.view.seat
            claimed = {at: owner for at, owner in self.board.owners.items() if at in lines}
            own = {line: 0 for line, owner in claimed.items() if owner == seat}
            shut = [line for line in claimed if line not in own]
            route = board.route(self.ends[id][0], self.ends[id][1], avoid=shut, costs=own)
            self.routes[id] = None if route is None else [at for at in route if at not in own]
        return self.routes[id]

    def _ends_in_tables(self, board: Contents) -> dict[Any, list[str]]:
        places, ends = board.plan.geometry.order, dict[Any, list[str]]()
        for table in self.tables:
            for row in table:
                cells = [cell for cell in row.values() if isinstance(cell, str) and cell in places]
                if len(set(cells)) == len(cells) == 2:
                    ends[row["id"]] = cells
        return ends
