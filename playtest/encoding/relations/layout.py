"""Where a game's state keeps the things that moves name. A saved player holds its own copy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Final, NamedTuple

SHARED: Final = -1  # in place of an owner

# The roles of the kit's pieces, and then those of plain data.
ZONES: Final = "zones"
STOCK: Final = "stock"
BOARD: Final = "board"
PILE: Final = "pile"  # a list of cards
TALLY: Final = "tally"  # a word, some words, or a number for each word
PURSE: Final = "purse"  # a number for each resource
GRID: Final = "grid"
STACKS: Final = "stacks"  # for each place of a map: a number, or one for each kind
CLAIMS: Final = "claims"  # for each place of a map: its owner
PAWN: Final = "pawn"


class Source(NamedTuple):
    role: str
    name: str
    owner: int
    path: tuple[Any, ...]


@dataclass(frozen=True)
class Grid:
    """How plain lists hold a board of stones, and how a move names one of its cells."""

    columns: int
    rows: int
    form: str  # one of `grids.FORMS`
    base: int = 0  # people count from 0 or from 1
    by_column: bool = False  # the outer list has the columns
    upwards: bool = False  # the first row is at the bottom
    hexagons: bool = False
    stones: tuple[tuple[str, int], ...] = ()  # each seat's values of a cell, as text


@dataclass(frozen=True)
class Layout:
    sources: tuple[Source, ...] = ()
    resources: tuple[str, ...] = ()  # of plain purses
    markets: tuple[str, ...] = ()  # the piles whose cards can be bought
    tricks: tuple[str, ...] = ()  # the piles to which each seat adds a card in turn
    grid: Grid | None = None
    row: int = 0  # so many stones in a row win
    falls: bool = False  # a stone drops to the bottom of its column
    edges: tuple[tuple[str, ...], ...] = ()  # for each seat, the two that it wins by joining
    probed: tuple[str, ...] = ()  # the kinds of move that are tried, to see the standing after


def layout_from(data: dict[str, Any]) -> Layout:
    grid = data["grid"]
    if grid is not None:
        grid = Grid(**{**grid, "stones": tuple((str(a), int(b)) for a, b in grid["stones"])})
    return Layout(
        tuple(Source(str(a), str(b), int(c), tuple(d)) for a, b, c, d in data["sources"]),
        tuple(data["resources"]),
        tuple(data["markets"]),
        tuple(data["tricks"]),
        grid,
        int(data["row"]),
        bool(data["falls"]),
        tuple(map(tuple, data["edges"])),
        tuple(data["probed"]),
    )
