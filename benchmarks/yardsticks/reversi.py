"""Reversi on six by six squares, in a plain dict."""

from typing import Any

import playtest as pt

SIZE = 6
STEPS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
State = dict[str, Any]


def turned(board: list[list[Any]], row: int, column: int, seat: int) -> list[tuple[int, int]]:
    """The discs that a disc on this cell would turn."""
    found = []
    for down, across in STEPS if board[row][column] is None else []:
        line, y, x = [], row + down, column + across
        while 0 <= y < SIZE and 0 <= x < SIZE and board[y][x] == 1 - seat:
            line.append((y, x))
            y, x = y + down, x + across
        if 0 <= y < SIZE and 0 <= x < SIZE and board[y][x] == seat:
            found += line
    return found


class Reversi(pt.Rules[State]):
    """Flank the other seat's discs to turn them. After two passes, the most discs win."""

    def setup(self, chance: pt.Chance) -> State:
        board: list[list[Any]] = [[None] * SIZE for _ in range(SIZE)]
        board[2][2:4], board[3][2:4] = [1, 0], [0, 1]
        return {"board": board, "turn": 0, "passes": 0}

    def player(self, state: State) -> int:
        return state["turn"]

    def moves(self, state: State) -> list[pt.Move]:
        cells = [(row, column) for row in range(SIZE) for column in range(SIZE)]
        legal = [cell for cell in cells if turned(state["board"], *cell, state["turn"])]
        return pt.Move.each("place", legal) or [pt.Move("pass")]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        board, seat = state["board"], state["turn"]
        if move.kind == "place":
            row, column = move.args
            for y, x in [(row, column), *turned(board, row, column, seat)]:
                board[y][x] = seat
        state["passes"] = state["passes"] + 1 if move.kind == "pass" else 0
        state["turn"] = 1 - seat

    def scores(self, state: State) -> list[int]:
        return [sum(row.count(seat) for row in state["board"]) for seat in (0, 1)]

    def result(self, state: State) -> pt.Result:
        return pt.highest_wins(self.scores(state)) if state["passes"] == 2 else None

    def bots(self) -> dict[str, Any]:
        return {"scripted": scripted}


def scripted(rules: Reversi, state: State, moves: list[pt.Move], luck: pt.Luck) -> pt.Move:
    """Takes corners and edges, shuns the cells beside a free corner, and then turns the most."""
    board = state["board"]

    def worth(move: pt.Move) -> float:
        row, column = move.args
        y, x = (0 if each < SIZE / 2 else SIZE - 1 for each in (row, column))
        away = abs(row - y), abs(column - x)
        if max(away) == 1 and board[y][x] is None:
            return -10
        discs = len(turned(board, row, column, state["turn"]))
        return (20 if max(away) == 0 else 3 * (min(away) == 0)) + discs

    best = max(map(worth, moves))
    return luck.pick([move for move in moves if worth(move) == best])
