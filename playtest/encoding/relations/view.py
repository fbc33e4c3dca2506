"""An observation as piles, tallies, tokens and boards, whether it is in pieces or in plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Final

from ...content.values import Network
from ...core.pieces.board.board import Board, contents_of
from ...core.pieces.board.cells import hexagons, squares
from ...core.pieces.board.contents import NOBODY, Contents
from ...core.pieces.piles import NOTHING
from ...core.pieces.stock.resources import Resources, as_resources
from ...core.pieces.stock.stock import Stock, resources_of, tokens_of
from ...core.pieces.stock.tokens import Tokens
from ...core.pieces.zones import Zones, piles_of, pools_of
from ...core.state.parts import parts_of
from . import layout as roles
from .grids import GridReader
from .layout import SHARED, Layout

UNSEEN: Final = "unseen"  # the pile of all the cards that the seat cannot place


class Pile:
    def __init__(self, name: str, owner: int, cards: list[Any], lacks: frozenset[Any]) -> None:
        self.name = name  # such as `hand +1`, which is that of the seat after the decider
        self.owner = owner
        self.cards = cards
        self.lacks = lacks


def fetch(value: Any, path: tuple[Any, ...]) -> Any:
    """It is `None` where changed rules keep nothing there."""
    for key in path:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(key, str):
            value = getattr(value, key, None)
        else:
            value = value[key] if value is not None and key < len(value) else None
    return value


def tally_of(value: Any) -> dict[Any, float]:
    parts = parts_of(value) if value is not None else None
    tally: dict[Any, float] = {}
    if isinstance(parts, dict):
        for key, number in parts.items():
            if isinstance(number, int | float):
                tally[key] = float(number)
    else:
        for word in parts if isinstance(parts, list) else [parts]:
            if isinstance(word, str):
                tally[word] = tally.get(word, 0.0) + 1.0
    return tally


def _plain_board(layout: Layout, content: Mapping[str, Any], seats: int) -> Contents | None:
    grid, maps = layout.grid, [each for each in content.values() if isinstance(each, Network)]
    if grid is not None and grid.hexagons:
        return contents_of(Board(seats, hexagons(grid.columns, grid.rows, outline="rhombus")))
    if grid is not None:
        return contents_of(Board(seats, squares(grid.columns, grid.rows)))
    if maps and any(
        [each.role in (roles.STACKS, roles.CLAIMS, roles.PAWN) for each in layout.sources]
    ):
        return contents_of(Board(seats, maps[0]))
    return None


class View:
    """`read` fills it anew for each decision."""

    def __init__(self, layout: Layout, content: Mapping[str, Any], seats: int) -> None:
        self.sources: list[Any] = [tuple(each) for each in layout.sources]
        self.seats = seats
        self.seat = 0
        self.piles: list[Pile] = []
        self.tallies: dict[str, dict[Any, float]] = {}
        self.boards: list[Contents] = []  # the decider's own first, and then the shared ones
        self.other_boards: list[Contents] = []
        self.tokens: Tokens | None = None
        self.resources: Resources | None = None
        self.plain_board = _plain_board(layout, content, seats)
        self.grid = None if layout.grid is None else GridReader(layout.grid)
        self.purse_kinds: tuple[str, ...] = layout.resources
        if layout.resources:
            self.resources = as_resources(layout.resources)

    def whose(self, name: str, owner: int) -> str:
        return name if owner == SHARED else f"{name} +{(owner - self.seat) % self.seats}"

    def read(self, observation: Any, seat: int, features: Mapping[str, Any]) -> None:
        self.seat, self.piles, self.tallies, self.tokens = seat, [], {}, None
        self.boards, self.other_boards = [], []
        if self.plain_board is not None:
            self.plain_board = Contents(self.plain_board.plan, {})
            self.boards.append(self.plain_board)
        for role, name, owner, path in self.sources:
            value = fetch(observation, path)
            if isinstance(value, Zones):
                self._read_zones(value)
            elif isinstance(value, Stock):
                self.tokens, self.resources = tokens_of(value), resources_of(value)
            elif isinstance(value, Board):
                self._read_board(contents_of(value), owner)
            elif value is not None:
                self._read_plain(role, name, owner, value)
        for name, value in features.items():
            if isinstance(value, dict):
                self.tallies[f"features {name}"] = tally_of(value)

    def board_with(self, site: Any) -> Contents | None:
        for board in self.boards:
            geometry = board.plan.geometry
            if site in geometry.order or (not geometry.steps and site in geometry.lines):
                return board
        return None

    def _read_zones(self, zones: Zones) -> None:
        for pile in piles_of(zones):
            if pile.stock is None:
                owner = SHARED if pile.plan.owner is None else pile.plan.owner
                name = self.whose(pile.plan.name, owner)
                self.piles.append(Pile(name, owner, pile.cards, pile.lacks))
        unseen = [card for pool in pools_of(zones).values() for card in pool]
        self.piles.append(Pile(UNSEEN, SHARED, unseen, NOTHING))

    def _read_board(self, board: Contents, owner: int) -> None:
        if board.plan.owner is not None:
            owner = board.plan.owner
        if owner == self.seat:
            self.boards.insert(0, board)
        else:
            (self.boards if owner == SHARED else self.other_boards).append(board)

    def _read_plain(self, role: str, name: str, owner: int, value: Any) -> None:
        board = self.plain_board
        if role == roles.PILE:
            cards = [card for card in value if isinstance(card, str | int)]
            self.piles.append(Pile(self.whose(name, owner), owner, cards, NOTHING))
        elif role == roles.TALLY:
            self.tallies[self.whose(name, owner)] = tally_of(value)
        elif role == roles.PURSE:
            self._read_purse(owner, tally_of(value))
        elif board is None:
            return
        elif role == roles.GRID and self.grid is not None:
            board.owners = self.grid.owners(value)
        elif role == roles.PAWN:
            board.pawns[name if owner == SHARED else owner] = str(value)
        elif role == roles.CLAIMS:
            board.owners = {
                at: seat for at, seat in value.items() if type(seat) is int and seat >= 0
            }
        elif role == roles.STACKS:
            self._read_stacks(board, name, owner, value)

    def _read_purse(self, owner: int, tally: dict[Any, float]) -> None:
        """Tokens and lasting discounts look alike, so all that a seat has are added up."""
        kinds = self.purse_kinds
        if self.tokens is None:
            none = [0] * len(kinds)
            self.tokens = Tokens(none, [none] * self.seats, [[*none, 0]] * self.seats)
        counts = [int(tally.get(kind, 0.0)) for kind in kinds]
        if owner == SHARED:
            self.tokens.bank = counts
        else:
            self.tokens.add(owner, counts, 1)

    def _read_stacks(self, board: Contents, name: str, owner: int, value: Any) -> None:
        """A place has a number, one for each kind, or one for each seat. A list has places."""
        for place, there in (value if isinstance(value, dict) else tally_of(value)).items():
            if isinstance(there, dict):
                counts = [((f"{name} {kind}", owner), n) for kind, n in tally_of(there).items()]
            elif isinstance(there, list | tuple) and len(there) == self.seats:
                counts = [((name, seat), there[seat]) for seat in range(self.seats)]
            else:
                counts = [((name, NOBODY if owner == SHARED else owner), there)]
            for token, count in counts:
                if isinstance(count, int | float) and 0 < count < 1000:
                    board.stacks.setdefault(token, {})[place] = int(count)
