"""What some random games show of a game, before anyone plays it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ..core.chance import Chance, Luck
from ..core.log import SILENT
from ..core.playout import Playout

if TYPE_CHECKING:
    from .game import Game

GAMES, MOST_MOVES, FIRST_MOVES = 40, 1000, 50


def random_games(game: Game) -> Iterator[Playout]:
    """Each at its end, or where it was given up."""
    rules = game.new_rules()
    for index in range(GAMES):
        chance, luck = Chance(0, index), Luck(0, index)
        try:
            table = Playout(rules, rules.setup(chance), chance)
            while table.result is None and table.played < MOST_MOVES:
                table.play(luck.pick(table.legal()), SILENT)
        except Exception:  # a real game will meet the fault, and report it
            continue
        yield table


@lru_cache(maxsize=64)
def has_choices(game: Game) -> bool:
    """Where no seat ever has two moves, all players are alike."""
    rules = game.new_rules()
    for index in range(GAMES):
        chance = Chance(0, index)
        try:
            table = Playout(rules, rules.setup(chance), chance)
            while table.result is None and table.played < MOST_MOVES:
                moves = table.legal()
                if len(moves) > 1:
                    return True
                table.play(moves[0], SILENT)
        except Exception:  # a real game will meet the fault, and report it
            return False
    return False


def usual_width(game: Game) -> float:
    """The mean number of moves on offer, at the start of a random game."""
    rules, chance, luck, widths = game.new_rules(), Chance(), Luck(), list[int]()
    table = Playout(rules, rules.setup(chance), chance)
    while table.result is None and table.played < FIRST_MOVES:
        moves = table.legal()
        widths.append(len(moves))
        table.play(luck.pick(moves), SILENT)
    return sum(widths) / max(1, len(widths))
