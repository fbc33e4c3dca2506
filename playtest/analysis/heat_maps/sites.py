"""Which place or line a move is about, and where a seat starts. Workers run this."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from ...content.values import Grid, Network
from ...core.chance.chance import Luck
from ...core.move import Move
from ...core.pieces.board.geometry import Geometry, geometry_of
from ...core.play.playout import Playout, Seated, dealt
from ...core.rules import Rules
from ...encoding.relations.layout import Layout
from ...encoding.relations.view import View
from ...encoding.terms import arguments_of
from ...running.worker import Context
from ..appraisal.experiments.lots import MOST_LINES, Drawn, Fork, Line, Lots


@dataclass(frozen=True)
class Sites:
    layout: Layout
    content: Mapping[str, Any]
    seats: int
    of_lines: bool = False
    kinds: frozenset[str] = frozenset()  # of move
    seat: int | None = None

    @cached_property
    def _view(self) -> View:
        return View(self.layout, self.content, self.seats)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_view"}

    def look(self, state: Any, seat: int) -> Geometry | None:
        """The seat's own board, or else the shared one, or else a map among the content."""
        self._view.read(state, seat, {})
        if self._view.boards:
            return self._view.boards[0].plan.geometry
        maps = [each for each in self.content.values() if isinstance(each, Network | Grid)]
        return geometry_of(maps[0], False) if maps else None

    def pawn_of(self, state: Any, seat: int) -> str | None:
        self.look(state, seat)
        return self._view.boards[0].pawns.get(seat) if self._view.boards else None

    def named(self, geometry: Geometry, move: Move) -> str | None:
        """After `look`. A move that names several places is about the last."""
        view, words = self._view, arguments_of(move)
        places = [str(each) for each in words if str(each) in geometry.order]
        if view.grid is not None and view.plain_board is not None:
            places = view.grid.named(words, view.plain_board.owners)
        if not self.of_lines:
            return places[-1] if places else None
        lines = [each for each in words if each in geometry.lines]
        if not lines and places[1:]:
            between = [line for end, line in geometry.exits[places[-2]] if end == places[-1]]
            lines = [each for each in between if geometry.lines[each].kind in words] or between
        return lines[0] if lines else None

    def at(self, table: Playout, moves: list[Move]) -> Mapping[str, list[Move]]:
        options: dict[str, list[Move]] = defaultdict(list)
        moves = [move for move in moves if move.kind in self.kinds]
        if moves and self.seat in (None, table.seat):
            geometry = self.look(table.state, table.seat)
            for move in moves:
                if geometry is not None and (site := self.named(geometry, move)):
                    options[site].append(move)
        return options


@dataclass(frozen=True)
class DealtStarts(Lots):
    """Where the set-up puts a pawn by chance, each deal is an experiment already."""

    def play(self, context: Context, rules: Rules[Any], deal: int, drawn: Drawn) -> None:
        sites, table = self.options, dealt(rules, self.seed, deal)
        assert isinstance(sites, Sites)
        seats = range(table.seats) if sites.seat is None else [sites.seat]
        seat = Random(self.deals.start).choice(
            seats
        )  # one for all of a task, so that like meets like
        start = sites.pawn_of(table.state, seat)
        table.play_out(Seated(context.bots * table.seats, Luck(self.seed, deal)), most=self.longest)
        drawn.room += 1
        if start is not None:
            if not drawn.forks or len(drawn.forks[-1].lines) >= 4 * MOST_LINES:
                drawn.forks.append(Fork(0, []))
            drawn.forks[-1].lines.append(Line(start, *self.yardstick.of(table, seat)))
