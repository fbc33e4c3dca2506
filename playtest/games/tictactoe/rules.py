from dataclasses import dataclass

import playtest as pt
from playtest.core.language import tr, word
from playtest.scene import (
    INK,
    Face,
    Pile,
    Printout,
    Scene,
    Spot,
    SquareGrid,
    Target,
    Text,
    screen_width,
    seat_colour,
)

from .bot import Perfect

LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
PLACES = [pt.Move("place", square) for square in range(1, 10)]


@dataclass
class State:
    marks: list[int | None]  # a seat, for each square
    to_play: int = 0
    winner: int | None = None


class TicTacToe(pt.Rules[State]):
    """Take turns to mark a square, numbered 1 to 9 along the rows. Three in a line wins."""

    name, title = "tictactoe", "Tic-tac-toe"

    def setup(self, chance: pt.Chance) -> State:
        return State([None] * 9)

    def player(self, state: State) -> int:
        return state.to_play

    def moves(self, state: State) -> list[pt.Move]:
        return [move for move, mark in zip(PLACES, state.marks, strict=True) if mark is None]

    def apply(self, state: State, move: pt.Move, chance: pt.Chance, log: pt.Log) -> None:
        seat, marks = state.to_play, state.marks
        marks[move.args[0] - 1] = seat
        if any(marks[a] == marks[b] == marks[c] == seat for a, b, c in LINES):
            state.winner = seat
            log.points(seat, "line", 1)
        state.to_play = 1 - seat

    def scores(self, state: State) -> list[int]:
        return [int(state.winner == seat) for seat in (0, 1)]

    def result(self, state: State) -> pt.Result:
        over = state.winner is not None or None not in state.marks
        return pt.highest_wins(self.scores(state)) if over else None

    def bots(self) -> dict[str, object]:
        return {"perfect": Perfect, "best": "perfect"}

    def printout(self) -> Printout:
        board, name = Scene(150, 150), tr("the board")
        board.add(*SquareGrid(3, 3, 3, 3, 144, 144).lines(INK))
        marks = [Face("XO"[turn % 2], colour=seat_colour(turn % 2)) for turn in range(9)]
        return Printout({name: board}, {tr("pawns"): Pile(marks, 30, 30)})

    def view(self, state: State, seat: int | None) -> Scene:
        scene = Scene(screen_width(760), 420, tr("click a square"))
        grid = SquareGrid(3, 3, 20, 20, scene.width - 40, 380)
        scene.add(*grid.lines(INK))
        for move, cell, mark in zip(PLACES, grid.cells(), state.marks, strict=True):
            if mark is None:
                scene.spots.append(Spot(str(move), grid.area(*cell)))
                scene.targets.append(
                    Target(move, (str(move),), f"{word(move.kind, 'move')} {move.args[0]}")
                )
            else:
                scene.add(Text(*grid.centre(*cell), "XO"[mark], 90, seat_colour(mark), bold=True))
        return scene
