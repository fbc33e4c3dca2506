"""What some random games show of a game, before anyone plays it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ..core.chance.chance import Luck
from ..core.play.playout import TRIAL_MOVES, Observer, Players, Playout, dealt

if TYPE_CHECKING:
    from .game import Game

GAMES, FIRST_MOVES = 40, 50


def random_games(game: Game, observer: Observer | None = None) -> Iterator[Playout]:
    """Each at its end, or where it was given up or stopped."""
    rules = game.new_rules()
    for index in range(GAMES):
        try:
            table = dealt(rules, 0, index)
            table.play_out(Players(Luck(0, index)), observer, TRIAL_MOVES)
        except Exception:  # a real game will meet the fault, and report it
            continue
        yield table


@lru_cache(maxsize=64)
def has_choices(game: Game) -> bool:
    """Where no seat ever has two moves, all players are alike."""
    stopped = random_games(game, observer=lambda table, moves, move: len(moves) > 1)
    return any(table.result is None and table.played < TRIAL_MOVES for table in stopped)


def kinds_on_offer(game: Game) -> set[str]:
    kinds = set[str]()
    list(random_games(game, observer=lambda _, moves, move: kinds.update(m.kind for m in moves)))
    return kinds


def usual_width(game: Game) -> float:
    """The mean number of moves on offer, at the start of a random game."""
    table, widths = dealt(game.new_rules()), list[int]()
    table.play_out(Players(Luck()), lambda _, moves, move: widths.append(len(moves)), FIRST_MOVES)
    return sum(widths) / max(1, len(widths))
