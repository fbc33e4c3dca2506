"""The players behind `bots="learned"`: trained when first needed, and kept from then on."""

from __future__ import annotations

import os
from collections import OrderedDict
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from ..api.fingerprint import digest
from ..api.game import Game
from ..bots.learned.player import Learned
from ..bots.learned.saved import SUFFIX
from ..core.errors import PlaytestError
from ..core.saving import make_folder
from .dispatch import Means
from .trainer import ADAPTING_SHARE, DECISIONS, trained

METHOD = 1  # goes up whenever the same seed would train another player
VARIABLE = "PLAYTEST_CACHE"
IN_MEMORY, ON_DISK = 32, 400  # players

_at_hand: OrderedDict[Path, Learned] = OrderedDict()


def folder() -> Path:
    return Path(os.environ.get(VARIABLE) or user_cache_path("playtest")) / "players"


def budget_for(decisions: int | None, start: Learned | None) -> int:
    return decisions or (DECISIONS if start is None else DECISIONS // ADAPTING_SHARE)


def _path(game: Game, seed: int, decisions: int | None, start: Learned | None) -> Path:
    key = [METHOD, game.fingerprint, seed, budget_for(decisions, start), start and start.digest]
    return folder() / f"{digest(key)}{SUFFIX}"


def on_the_shelf(
    game: Game, seed: int = 0, decisions: int | None = None, start: Learned | None = None
) -> Learned | None:
    path = _path(game, seed, decisions, start)
    if path not in _at_hand and path.is_file():
        with suppress(PlaytestError, OSError):  # a damaged one is trained again
            loaded = Learned.load(path)
            _hold(path, Learned(loaded.mind, loaded.history, game))
            path.touch()
    return _at_hand.get(path)


def learned(
    game: Game,
    seed: int = 0,
    decisions: int | None = None,
    start: Learned | None = None,
    means: Means | None = None,
) -> Learned:
    player = on_the_shelf(game, seed, decisions, start)
    if player is None:
        player = trained(game, seed, budget_for(decisions, start), start, means or Means())
        shelve(player, decisions, start)
    return player


def shelve(player: Learned, decisions: int | None, start: Learned | None) -> None:
    path = _path(player.game, player.history.seed, decisions, start)
    _hold(path, player)
    with suppress(PlaytestError, OSError):  # with no disk to write to, it lasts as long as we do
        make_folder(path.parent)
        player.save(path, overwrite=True)
        files = sorted(path.parent.glob(f"*{SUFFIX}"), key=lambda each: each.stat().st_mtime)
        for unused in files[:-ON_DISK]:
            unused.unlink()


def _hold(path: Path, player: Learned) -> None:
    _at_hand[path] = player
    while len(_at_hand) > IN_MEMORY:
        _at_hand.popitem(last=False)
