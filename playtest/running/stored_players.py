"""The bots of a stored run or baseline, which go on playing it whoever is the best by now."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..api.game import Game
from ..api.players import Player, bots_of, player
from ..core.errors import RecordError
from . import identity

RUNS_PLAYER = "learned.player"


def keep_learned(lineup: Sequence[Player], file: Path) -> None:
    """A name brings back a written bot. A learned one needs its file."""
    bot: Any = lineup[0].bot
    if getattr(bot, "level", "") == "hard" and all(each.bot is bot for each in lineup):
        bot.save(file, overwrite=True)


def stored_players(game: Game, names: Sequence[str], file: Path) -> list[Player | str]:
    """`file` is where `keep_learned` may have put a player. There may be other seats by now."""
    seated = names if len(set(names)) > 1 else [names[0]] * game.seats
    if not (file.is_file() and names[0].partition(":")[0] not in bots_of(game)):
        return list(seated)
    saved = player(game, file).bot
    return [Player(name, saved) for name in seated]


def players_of_run(folder: Any, game: Game) -> list[Player | str] | None:
    """`None` if the folder holds no run of this game, which its store will then say."""
    try:
        folder = Path(folder).expanduser()
        record = identity.read(folder)
    except (RecordError, TypeError):
        return None
    names = [str(name) for name in record["bots"]]
    if record["game"] != game.name:
        return None
    return stored_players(game, names, folder / RUNS_PLAYER)
