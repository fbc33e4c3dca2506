"""A saved match as a test."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..api.game import Game, as_game
from ..api.match import Match, match_on, record
from ..api.players import BotLike
from ..core.errors import PlaytestError, RecordError
from ..core.saving import make_folder
from .outcome import TO_ACCEPT, Passed, accepting


def playthrough(
    path: str | os.PathLike[str],
    game: Game | None = None,
    *,
    seed: int = 0,
    bots: BotLike | Iterable[BotLike] = "greedy",
) -> Passed:
    """Replay a saved match, and name the first move, the field and the values that differ.

    With `game`, it is replayed under that game's settings and not the saved ones, so that a changed
    default shows too. To make the file, save any match; or accept, and `bots` play one on `seed`.
    """
    __tracebackhide__ = True
    file, given = Path(path).expanduser(), None if game is None else as_game(game)
    try:
        match = _replay(file, given)
    except RecordError as error:
        if not accepting():
            raise AssertionError(f"{error}\n{TO_ACCEPT}") from None
        match = _record_again(file, given, seed, bots)
        make_folder(file.parent)
        match.save(file)
    return Passed(f"{file.name} replays as it was recorded")


def _replay(file: Path, game: Game | None) -> Match:
    match = match_on(record.read(record.read_file(file), file.name, game, strictly=True))
    if game is not None and (seats := match.game.seats) != game.seats:
        raise RecordError(f"{file.name}: it has {seats} seats, and the game has {game.seats}.")
    return match


def _record_again(file: Path, game: Game | None, seed: int, bots: Any) -> Match:
    """The saved line for as long as it is legal. If it was a whole game, bots finish it."""
    if not file.exists():
        if game is None:
            raise RecordError(f"{file} does not exist. Give playthrough() a game to record.")
        return Match(game, seed).finish(bots)
    saved = record.parse(record.read_file(file))
    if game is None:
        game = record.saved_game(saved, None)
    match = Match(game, saved["seed"], index=saved["index"], position=saved["position"])
    line, at = [], saved["line"]
    while at:
        line.append(saved["steps"][at - 1])
        at = line[-1].get("after", at - 1)
    with suppress(PlaytestError):
        for entry in reversed(line):
            timeline = match.timeline
            timeline.restore(record.read_step(timeline.now, timeline.at, timeline.key, entry))
        if line and line[-1].get("legal"):
            return match
    return match.finish(bots)
