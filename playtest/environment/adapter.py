"""`pt.as_pettingzoo`."""

from __future__ import annotations

from typing import Any

from ..api.arguments import whole
from ..api.game import Game, as_game
from ..core.errors import PlaytestError
from ..core.play.playout import MOST_ON_OFFER
from ..core.watching import refuse_unhidden


def as_pettingzoo(game: Game, *, actions: int | None = None) -> Any:
    """The game as a PettingZoo AEC environment with an action mask, for a learner of your own.

    `actions` is the size of the action space. By default it is found from some random games.
    """
    game = as_game(game)
    size = None if actions is None else whole("actions", actions, 1, MOST_ON_OFFER)
    refuse_unhidden(game.rules)
    try:
        from .aec import Environment
    except ModuleNotFoundError as error:
        raise PlaytestError(
            f'This needs {error.name}. Install it with: pip install "playtest-kit[pettingzoo]"'
        ) from None
    return Environment(game, size)
