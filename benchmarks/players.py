"""Random play in the kit and in its peers, each driven by the same Python loop.

A decision is listing the legal moves and applying one. Set-up is timed with the play. Each
function plays whole games for about so many seconds, and returns decisions and games a second.
"""

import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import playtest as pt
from playtest.core.log import SILENT
from playtest.core.play.playout import Playout

# As a designer would type it: plain Python, with nothing but what is required.
CELL = """
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
PLACES = [pt.Move("place", square) for square in range(9)]

class TicTacToe(pt.Rules):
    def setup(self, chance):
        return {"marks": [None] * 9, "to_play": 0, "winner": None}

    def player(self, state):
        return state["to_play"]

    def moves(self, state):
        return [move for move, mark in zip(PLACES, state["marks"]) if mark is None]

    def apply(self, state, move, chance, log):
        seat, marks = state["to_play"], state["marks"]
        marks[move.args[0]] = seat
        for a, b, c in LINES:
            if marks[a] == marks[b] == marks[c] == seat:
                state["winner"] = seat
        state["to_play"] = 1 - seat

    def scores(self, state):
        return [int(state["winner"] == 0), int(state["winner"] == 1)]

    def result(self, state):
        if state["winner"] is not None or None not in state["marks"]:
            return pt.highest_wins(self.scores(state))
"""


class Rate(NamedTuple):
    decisions: float
    games: float


def _timed(play: Callable[[int], int], seconds: float) -> Rate:
    began, decisions, games = time.perf_counter(), 0, 0
    while (taken := time.perf_counter() - began) < seconds:
        decisions += play(games)
        games += 1
    return Rate(decisions / taken, games / taken)


def ours(name: str, seconds: float) -> Rate:
    cell: dict[str, Any] = {"pt": pt, "__name__": "__main__"}
    exec(CELL, cell)
    return of_game(pt.load(cell["TicTacToe"] if name == "cell" else name), seconds)


def of_game(game: pt.Game, seconds: float) -> Rate:
    rules, draw = game.new_rules(), random.Random(0).random

    def play(index: int) -> int:
        chance = pt.Chance(0, index)
        table = Playout(rules, rules.setup(chance), chance)
        while table.result is None:
            moves = table.legal()
            table.play(moves[int(draw() * len(moves))], SILENT)
        return table.played

    return _timed(play, seconds)


def catanatron(seconds: float) -> Rate:
    from catanatron import Color, Game, RandomPlayer
    from catanatron.game import TURNS_LIMIT

    draw = random.Random(0).random

    def play(index: int) -> int:
        game, decisions = Game([RandomPlayer(colour) for colour in Color], seed=index + 1), 0
        while game.winning_color() is None and game.state.num_turns < TURNS_LIMIT:
            moves = game.state.playable_actions
            game.execute(moves[int(draw() * len(moves))], validate_action=False)
            decisions += 1
        return decisions

    return _timed(play, seconds)


def open_spiel(name: str, seconds: float) -> Rate:
    """Chance nodes are resolved inside the timing but are not decisions, like our dice."""
    import open_spiel.python.games.tic_tac_toe  # noqa: F401 - registers python_tic_tac_toe
    import pyspiel

    game, draw = pyspiel.load_game(name), random.Random(0).random

    def play(index: int) -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(pyspiel.sample_action(state.chance_outcomes(), draw())[0])
            else:
                moves = state.legal_actions()
                state.apply_action(moves[int(draw() * len(moves))])
                decisions += 1
        return decisions

    return _timed(play, seconds)
