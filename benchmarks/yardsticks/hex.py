"""Hex on a `pt.Board`, and the same in plain lists with a flood fill."""

from functools import cached_property
from typing import Any

import playtest as pt

SIDES = (("top", "bottom"), ("left", "right"))  # that each seat must join
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))


class Hex(pt.Rules[dict[str, Any]]):
    """Place a stone. Seat 0 wins by joining top and bottom, and seat 1 left and right."""

    class Params(pt.Params):
        size: int = pt.param(11, range=(2, 40), live=False)

    def setup(self, chance: pt.Chance) -> dict[str, Any]:
        cells = pt.hexagons(self.params.size, outline="rhombus")
        return {"board": pt.Board(2, cells), "turn": 0, "winner": None}

    def player(self, state: dict[str, Any]) -> int:
        return state["turn"]

    def moves(self, state: dict[str, Any]) -> list[pt.Move]:
        return state["board"].free_moves("place")

    def apply(self, state: dict[str, Any], move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        board, seat, cell = state["board"], state["turn"], move.args[0]
        board.claim(cell, seat)
        if board.joins(cell, *SIDES[seat]):
            state["winner"] = seat
        state["turn"] = 1 - seat

    def scores(self, state: dict[str, Any]) -> list[int]:
        return [int(state["winner"] == seat) for seat in (0, 1)]

    def result(self, state: dict[str, Any]) -> pt.Result:
        return None if state["winner"] is None else self.scores(state)


class PlainHex(Hex):
    """With its moves and neighbours worked out once, as a careful author would."""

    @cached_property
    def places(self) -> list[pt.Move]:
        return [pt.Move("place", cell) for cell in range(self.params.size**2)]

    @cached_property
    def beside(self) -> list[list[int]]:
        size = self.params.size
        return [
            [(y + b) * size + x + a for a, b in STEPS if 0 <= x + a < size and 0 <= y + b < size]
            for y in range(size)
            for x in range(size)
        ]

    def setup(self, chance: pt.Chance) -> dict[str, Any]:
        return {"board": [None] * self.params.size**2, "turn": 0, "winner": None}

    def moves(self, state: dict[str, Any]) -> list[pt.Move]:
        return [
            move for move, stone in zip(self.places, state["board"], strict=True) if stone is None
        ]

    def apply(self, state: dict[str, Any], move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        board, seat, size, beside = state["board"], state["turn"], self.params.size, self.beside
        board[move.args[0]] = seat
        group, waiting = {move.args[0]}, [move.args[0]]
        while waiting:
            for cell in beside[waiting.pop()]:
                if board[cell] == seat and cell not in group:
                    group.add(cell)
                    waiting.append(cell)
        lines = {cell % size if seat else cell // size for cell in group}
        if 0 in lines and size - 1 in lines:
            state["winner"] = seat
        state["turn"] = 1 - seat
