"""OpenSpiel's search, in C++, as a rival at the games of stones."""

import time
from typing import Any

import pyspiel

import playtest as pt
from playtest.core.log import SILENT
from playtest.core.play.playout import dealt

SIMULATIONS = 1000


def _twin(game: pt.Game) -> tuple[Any, int]:
    """Their game, and what a row adds to the number of an action."""
    if game.name == "ConnectFour":
        return pyspiel.load_game("connect_four"), 0
    return pyspiel.load_game("hex", {"board_size": game.params.size}), game.params.size


def against_mcts(game: pt.Game, bot: pt.Bot, games: int) -> tuple[float, float, float]:
    """The bot's share of the wins, with the seats rotated; then the processor's seconds for a move
    of the bot's, and for one of `MCTSBot`'s."""
    (twin, row), rules = _twin(game), game.new_rules()
    wins, seconds, moves = 0.0, [0.0, 0.0], [0, 0]
    for index in range(games):
        rollouts = pyspiel.RandomRolloutEvaluator(1, index)
        rival = pyspiel.MCTSBot(twin, rollouts, 2.0, SIMULATIONS, 1000, True, index, False)
        table, theirs, luck = dealt(rules), twin.new_initial_state(), pt.Luck(0, index)
        while table.result is None:
            cells = {move: move.args[0] for move in table.legal()}
            actions = {m: ord(at[0]) - 65 + row * (int(at[1:]) - 1) for m, at in cells.items()}
            is_theirs, began = table.seat != index % 2, time.process_time()
            if is_theirs:
                action = rival.step(theirs)
                move = next(move for move in actions if actions[move] == action)
            else:
                move = table.ask(bot, True, luck)
            seconds[is_theirs] += time.process_time() - began
            moves[is_theirs] += 1
            theirs.apply_action(actions[move])
            table.play(move, SILENT)
        wins += (theirs.returns()[index % 2] + 1) / 2
    return wins / games, seconds[0] / moves[0], seconds[1] / moves[1]
