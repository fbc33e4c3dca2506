"""A look one move ahead, where the network expects the game to end soon.

The line between a move that wins and one that does not is sharper than a network draws it.
"""

from __future__ import annotations

from typing import Any

from ...core.chance.chance import Luck
from ...core.log import SILENT
from ...core.move import Move
from ...core.result import Unfinished
from ...core.rules import Rules, result_of

NEAR = 0.15  # the forecast of an end from which it looks
LOOKED_AT = 4  # moves: those that it likes best
SIZE = 3.0


def endings_of(
    rules: Rules[Any], observation: Any, moves: list[Move], liking: list[float], luck: Luck
) -> list[float]:
    """For each move, in one imagined deal: `SIZE` if it wins at once, and minus that if it loses.
    Training finds out how far that can be trusted in this game."""
    endings, seat = [0.0] * len(moves), rules.player(observation)
    favourites = sorted(range(len(moves)), key=liking.__getitem__, reverse=True)[:LOOKED_AT]
    try:
        start = rules.determinize(observation, luck)
        for at in favourites:
            state = start if at == favourites[-1] else rules.copy(start)
            rules.apply(state, moves[at], luck, SILENT)
            result = result_of(rules, state)
            if result is not None and not isinstance(result, Unfinished):
                endings[at] = SIZE * round((2 * float(result[seat]) - 1) * 64) / 64
    except Exception:  # rules that hide a card and cannot imagine one in its place
        return [0.0] * len(moves)
    return endings
