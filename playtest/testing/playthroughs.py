"""A saved match as a test."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..api.game import Game, as_game
from ..api.match import Match, match_on, record
from ..api.players import BotLike
from ..core.errors import Notice, PlaytestError, RecordError
from ..core.language import tr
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

    It is replayed under `game`; or else under today's defaults, with the settings that were chosen
    for it. To make the file, save any match; or accept, and `bots` play one on `seed`.
    """
    __tracebackhide__ = True
    file, given = Path(path).expanduser(), None if game is None else as_game(game)
    try:
        if given is None:
            given = _under_todays_defaults(file)
        _replay(file, given)
    except RecordError as error:
        if not accepting():
            raise AssertionError(f"{error}\n{TO_ACCEPT}") from None
        match = _record_again(file, given, seed, bots)
        make_folder(file.parent)
        match.save(file)
    return Passed(f"{file.name} replays as it was recorded")


def _under_todays_defaults(file: Path) -> Game:
    data = record.read_file(file)
    try:
        saved = record.parse(data)
        chosen = saved.get("chosen")
        if chosen is None:
            return _as_saved(file, record.saved_game(saved, None))
        content = {name: saved["content"][name] for name in chosen if chosen[name] is None}
        game = record.saved_game({**saved, "params": {}, "content": content}, None)
        return game.variant({name: chosen[name] for name in chosen if name not in content})
    except PlaytestError as error:
        raise RecordError(f"{file.name}: {error}") from None
    except (KeyError, TypeError, AttributeError) as error:
        raise RecordError(f"{file.name} is damaged: {error}.") from error


def _as_saved(file: Path, game: Game) -> Game:
    """The file does not say which of its settings were chosen, and which were defaults."""
    if unsure := game.differences(as_game(game.rules_class)):
        said = tr(
            "{file} is replayed with its own {names}, and does not say whether that was once the "
            "default. Give playthrough() the game.",
            file=file.name,
            names=", ".join(unsure),
        )
        warnings.warn(said, Notice, stacklevel=4)
    return game


def _replay(file: Path, game: Game) -> None:
    match = match_on(record.read(record.read_file(file), file.name, game, strictly=True))
    if (seats := match.game.seats) != game.seats:
        raise RecordError(f"{file.name}: it has {seats} seats, and the game has {game.seats}.")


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
