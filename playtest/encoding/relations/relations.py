"""The row of relations of each move on offer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final

from ...core.chance.chance import Luck
from ...core.log import SILENT
from ...core.move import Move
from ...core.pieces.board.contents import Contents
from ...core.rules import Rules
from .cards import Cards, cards_in
from .columns import Columns, in_parts
from .connections import Connections
from .costs import Costs
from .layout import Layout
from .lines import Lines
from .places import Places
from .rows import Rows, stones_on
from .tiles import Tiles
from .view import View

MOST_PROBED: Final = 64  # moves at one decision
OF_THE_STANDING: Final = ("own", "the others'")
OF_A_SEAT: Final = ("is named", "is ahead by", "is next")


def changes_in_standing(
    rules: Rules[Any], observation: Any, seat: int, moves: list[Move], seed: int = 0
) -> list[list[int]]:
    """For each move, in one imagined deal: the seat's gain, and that of all the others."""
    changes = []
    try:
        start = rules.determinize(observation, Luck(seed))
        before = rules.standing(start)
        for move in moves:
            state = rules.copy(start)
            rules.apply(state, move, Luck(seed), SILENT)
            own = others = 0
            for each, points in enumerate(rules.standing(state)):
                gain = in_parts(float(points) - float(before[each]))
                own, others = (own + gain, others) if each == seat else (own, others + gain)
            changes.append([own, others])
    except Exception:  # rules that hide a card and cannot imagine one in its place
        return [[0, 0] for _ in moves]
    return changes


class Relations:
    def __init__(
        self,
        layout: Layout,
        names: Sequence[str],
        rules: Rules[Any],
        traits: dict[str, dict[str, float]],
        seats: int,
    ) -> None:
        self.layout = layout
        self.rules = rules
        self.width = len(names)
        self.columns = columns = Columns(names)
        self.view = view = View(layout, rules.content, seats)
        self.cards = Cards(view, columns, cards_in(rules.content, traits), layout.tricks)
        self.costs = Costs(view, columns, rules.content, layout.markets)
        self.places = Places(view, columns, self.cards)
        self.lines = Lines(view, columns, rules.content)
        self.tiles = Tiles(view, columns)
        self.rows: Rows | None = None
        self.connections: Connections | None = None
        self.standing: Any = ()
        self.probes = 0  # moves that it has tried, which is most of its work where it tries any

    def of(
        self,
        observation: Any,
        seat: int,
        standing: Any,
        features: Mapping[str, Any],
        moves: list[Move],
        arguments: list[list[Any]],
    ) -> list[int]:
        """One row after another. Each begins as what all the moves have in common."""
        self.standing = standing
        self.view.read(observation, seat, features)
        common = [0] * self.width
        self.cards.look(common)
        self.costs.look(common)
        if self.view.boards:
            self._look_at_boards(common)
        rows = []
        for words in arguments:
            row = common.copy()
            if words:
                self._describe(words, row)
            rows.append(row)
        if self.layout.probed:
            self._probe(observation, moves, rows)
        joined: list[int] = []
        for row in rows:
            joined.extend(row)
        return joined

    def _look_at_boards(self, common: list[int]) -> None:
        self.places.look(common)
        self.lines.look(common)
        self.tiles.look(common)
        layout, board, seat = self.layout, self.view.boards[0], self.view.seat
        if not (layout.row or layout.edges) or not board.plan.geometry.steps:
            return
        stones = stones_on(board, seat)
        if layout.row:
            if self.rows is None:
                self.rows = Rows(self.columns, board.plan.geometry, layout.row, layout.falls)
            self.rows.look(stones, common)
        if layout.edges:
            if self.connections is None:
                self.connections = Connections(self.columns, board.plan.geometry, layout.edges)
            self.connections.look(stones, seat, common)

    def _describe(self, words: list[Any], row: list[int]) -> None:
        view = self.view
        if view.boards and self.tiles.describe(words, row):
            return
        self.costs.describe(words, row)
        board: Contents | None = None
        places: list[str] = []
        for at in range(len(words)):
            word = words[at]
            if type(word) is int and at and words[at - 1] in ("seat", "player"):
                self._describe_seat(word, row)
                continue
            card = self.cards.cards.get(word)
            if card is not None:
                self.cards.describe(card, row)
            for name, tally in view.tallies.items():
                if word in tally:
                    self.columns.of(f"{name} of it").add(row, [in_parts(tally[word])])
            found = view.board_with(word)
            if found is not None and word in found.plan.geometry.order:
                board = found
                places.append(word)
            elif view.boards:
                self.lines.describe(word, row)
        if view.grid is not None and view.plain_board is not None:
            board, places = view.plain_board, view.grid.named(words, view.plain_board.owners)
        if board is not None and places:
            self._describe_places(board, places, row)

    def _describe_places(self, board: Contents, places: list[str], row: list[int]) -> None:
        self.places.describe(board, places, row)
        if board is self.view.boards[0]:
            cell: int = board.plan.geometry.order[places[-1]]
            if self.rows is not None:
                self.rows.describe(cell, row)
            if self.connections is not None:
                self.connections.describe(cell, row)

    def _describe_seat(self, other: int, row: list[int]) -> None:
        seat, seats = self.view.seat, self.view.seats
        if 0 <= other < seats:
            ahead = in_parts(float(self.standing[other]) - float(self.standing[seat]))
            values = [1, ahead, int(other == (seat + 1) % seats)]
            self.columns.of("a seat", OF_A_SEAT).add(row, values)

    def _probe(self, observation: Any, moves: list[Move], rows: list[list[int]]) -> None:
        tried = [at for at in range(len(moves)) if moves[at].kind in self.layout.probed]
        if 0 < len(tried) <= MOST_PROBED:
            self.probes += len(tried)
            some = [moves[at] for at in tried]
            changes = changes_in_standing(self.rules, observation, self.view.seat, some)
            for at in range(len(tried)):
                self.columns.of("standing", OF_THE_STANDING).add(rows[tried[at]], changes[at])
