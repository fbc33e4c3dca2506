"""The boards, tiles and tokens of a game's pieces, drawn for paper as the table draws them."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil
from typing import Any

from ..core.chance.chance import Chance
from ..core.language import tr
from ..core.pieces import Board
from ..core.pieces.board.board import contents_of
from ..core.pieces.board.contents import NOBODY, Contents
from ..core.pieces.board.geometry import NETWORK, SPACES
from ..core.rules import Rules, schema_of
from ..core.scene import Scene
from ..core.scene.printing import Drawing, Face, Pile
from ..draw.table import things_in
from ..draw.table.areas import spaces
from ..draw.table.blocks import Block
from ..draw.table.cell_boards import LARGEST, cell_board
from ..draw.table.faces import printed, thing
from ..draw.table.map_boards import LONG, map_board
from ..draw.table.standing import pawn_block, token_block
from ..draw.table.things import Laid, Things
from ..draw.table.tiles import TileFace, tile_block
from ..draw.table.tokens import pip

CELL, TOKEN = 32, 16  # millimetres
SCALES = {NETWORK: 0.75, SPACES: 0.38}  # millimetres to a pixel
WITH_NO_LIMIT = 12  # tokens of a kind, for each seat
MOST_MARKERS = 60


class Components:
    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._things: Things = things_in(rules, rules.setup(Chance()), None)
        self._seats = schema_of(rules).seats
        # What a game puts on its boards is known from the start of a random one.
        self._played = [contents_of(each) for each in schema_of(rules).pieces(Board, later=True)]

    @property
    def needs_pawns(self) -> bool:
        """Of the plain kind, for a board that is no `pt.Board`."""
        return self._things.has_a_map or bool(self._things.squares)

    def boards(self) -> Iterator[tuple[str, Scene, float]]:
        """Each bare, with its scale. One that grows is only its tiles."""
        for board in self._things.boards:
            plan, name = board.contents.plan, thing(board.name)
            if board.owner is not None:
                name = tr("{zone} of seat {seat}", zone=name, seat=board.owner)
            if not plan.grows:
                block = self._bare(board._replace(contents=Contents(plan, board.contents.terrain)))
                scale = SCALES.get(plan.geometry.kind, CELL / LARGEST)
                yield name, Scene(block.width, block.height, shapes=block.shapes), scale

    def _bare(self, board: Laid) -> Block:
        kind = board.contents.plan.geometry.kind
        if kind == SPACES:
            return spaces(board, printed(self._rules), LONG)
        return map_board(board, (), LONG) if kind == NETWORK else cell_board(board, (), (1e9, 1e9))

    def tokens(self) -> Pile:
        faces = [*self._resources(), *self._on_boards()]
        return Pile(faces, TOKEN, TOKEN)

    def _resources(self) -> Iterator[Face]:
        purses = self._things.purses
        for bank in (purse for purse in purses if purse.owner is None):
            for kind in bank.kinds:
                held = sum(each.counts.get(kind, 0) for each in purses if each.name == bank.name)
                count = held if kind in bank.counts else held + WITH_NO_LIMIT * self._seats
                block = Block(40, 40, pip(bank.kinds, kind, 20, 20, 15))
                yield from [_face(thing(kind), block, 40, 40)] * count

    def _on_boards(self) -> Iterator[Face]:
        boards = [board.contents for board in self._things.boards]
        pawns = dict.fromkeys(pawn for each in (*boards, *self._played) for pawn in each.pawns)
        for pawn in pawns:
            name = tr("Seat {seat}", seat=pawn) if isinstance(pawn, int) else thing(pawn)
            yield _face(name, pawn_block(pawn, 17), 40, 40)
        for contents in boards:
            geometry, supply = contents.plan.geometry, contents.plan.supply
            for kind in contents.plan.tokens:
                is_owned = kind in self._things.owned_tokens
                count = supply.get(kind, WITH_NO_LIMIT * (1 if is_owned else self._seats + 1))
                for seat in range(self._seats) if is_owned else [NOBODY]:
                    yield from [
                        _face(thing(kind), token_block(contents, kind, seat, 14), 40, 40)
                    ] * count
            claimed = [
                site
                for each in self._played
                if each.plan.geometry is geometry
                for site in each.owners
            ]
            sites = geometry.places if claimed and claimed[0] in geometry.order else geometry.lines
            for seat in range(self._seats if claimed else 0):
                marker = _face(tr("Seat {seat}", seat=seat), pawn_block(seat, 14), 40, 40)
                yield from [marker] * min(MOST_MARKERS, ceil(len(sites) / min(2, self._seats)))


def tile_faces(tiles: list[TileFace], titles: list[str]) -> tuple[list[Face], float, float]:
    """All have the size of the largest, which is also given."""
    blocks = [tile_block(tile, LARGEST) for tile in tiles]
    width, height = max(each.width for each in blocks), max(each.height for each in blocks)
    faces = [
        _face(title, block, width, height) for title, block in zip(titles, blocks, strict=True)
    ]
    return faces, round(width * CELL / LARGEST, 1), round(height * CELL / LARGEST, 1)


def _face(title: str, block: Block, width: float, height: float) -> Face:
    centred = Block(width, height)
    centred.put(block, (width - block.width) / 2, (height - block.height) / 2)
    return Face(title, drawing=Drawing(width, height, tuple(centred.shapes)))
