"""The terms of the moves on offer, as arrays, and kept for when they are on offer again."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...core.move import Move
from .terms import Terms

MOST_KEPT = 20_000  # moves or menus
MOST_TERMS = 2_000_000  # in all the menus that are kept


@dataclass(frozen=True)
class Menu:
    """The terms of some moves, one move after another."""

    sizes: Any  # how many terms each move has
    names: Any  # as places in the vocabulary
    sources: Any
    factors: Any
    unnamed: tuple[str, ...]  # terms that the vocabulary lacks

    @cached_property
    def moves(self) -> Any:
        """For each term, which move has it."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @classmethod
    def of(cls, menus: Sequence[Menu], unnamed: tuple[str, ...] = ()) -> Menu:
        return cls(
            np.concatenate([each.sizes for each in menus]),
            np.concatenate([each.names for each in menus]),
            np.concatenate([each.sources for each in menus]),
            np.concatenate([each.factors for each in menus]),
            unnamed,
        )


class Menus:
    def __init__(self, terms: Terms, names_seats: bool) -> None:
        self._terms, self._names_seats = terms, names_seats
        self._moves: dict[Any, Menu] = {}
        self._menus: dict[Any, Menu] = {}
        self._terms_kept = 0

    def of(self, moves: list[Move], seat: int) -> Menu:
        seat = seat if self._names_seats else 0
        try:
            return self._menus[seat, *moves]
        except KeyError:
            menu = self._joined([self._kept(move, seat) for move in moves])
        except TypeError:  # a list among the arguments
            return self._joined([self._of_move(move, seat) for move in moves])
        if len(self._menus) >= MOST_KEPT or self._terms_kept >= MOST_TERMS:
            self._menus, self._terms_kept = {}, 0
        self._terms_kept += len(menu.names)
        self._menus[seat, *moves] = menu
        return menu

    def _joined(self, menus: list[Menu]) -> Menu:
        return Menu.of(menus, tuple(name for each in menus for name in each.unnamed))

    def _kept(self, move: Move, seat: int) -> Menu:
        if (seat, move) not in self._moves:
            if len(self._moves) >= MOST_KEPT:
                self._moves.clear()
            self._moves[seat, move] = self._of_move(move, seat)
        return self._moves[seat, move]

    def _of_move(self, move: Move, seat: int) -> Menu:
        known, unnamed = self._terms.of(move, seat)
        names, sources, factors = map(np.array, zip(*known, strict=True))
        return Menu(np.array([len(known)]), names, sources, factors, unnamed)
