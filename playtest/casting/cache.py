"""The players behind `bots="learned"`: trained when first needed, and kept from then on."""

from __future__ import annotations

import os
import threading
import warnings
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from time import monotonic

from platformdirs import user_cache_path

from ..api.fingerprint import digest, fingerprint_of
from ..api.game import Game
from ..bots.trained import SUFFIX
from ..core.errors import Notice, PlaytestError
from ..core.saving import make_folder
from ..learning.config import CONFIG
from ..learning.history import to_adapt
from ..learning.player import Learned
from ..learning.training import Pace, trained
from ..running import deadline
from ..running.runner import Means

METHOD = 8  # goes up whenever the same seed would train another player
VARIABLE = "PLAYTEST_CACHE"
IN_MEMORY, ON_DISK = 32, 400  # players
LEAST_SECONDS = 1.5  # in which a player could adapt at all

_at_hand: OrderedDict[Path, Learned] = OrderedDict()
_holding = threading.Lock()


def cache_folder() -> Path:
    return Path(os.environ.get(VARIABLE) or user_cache_path("playtest"))


class NotAtHand(Exception):
    """The player would have to be trained, and whoever asked cannot wait."""


@dataclass(frozen=True)
class Order:
    """All that decides which player a training gives."""

    game: Game
    seed: int
    decisions: int = 0  # with 0, as many as suit the game
    start: Learned | None = None
    shorter: int = 1  # times than that

    def budget(self, usual: int) -> int:
        return self.decisions or (usual if self.start is None else to_adapt(usual)) // self.shorter

    @cached_property
    def path(self) -> Path:
        start = self.start and self.start.digest
        length = [self.decisions, self.shorter, CONFIG.most_decisions]
        key = [METHOD, fingerprint_of(self.game), self.seed, *length, start]
        return cache_folder() / "players" / f"{digest(key)}{SUFFIX}"

    def on_the_shelf(self) -> Learned | None:
        if self.path not in _at_hand and os.path.isfile(self.path):
            with suppress(PlaytestError, OSError):  # a damaged one is trained again
                loaded = Learned.load(self.path)
                _hold(self.path, Learned(loaded.policy, loaded.history, self.game))
                self.path.touch()
        return _at_hand.get(self.path)

    def filled(self, means: Means) -> Learned:
        limit = deadline.current()
        if player := self.on_the_shelf() or limit.players.get(self.path):
            return player
        seconds, began = limit.for_training(adapts=self.start is not None), monotonic()
        if self.start is not None and seconds < LEAST_SECONDS:
            limit.note_training()
            return self.start
        try:
            return self.trained(means, seconds)
        finally:
            limit.in_training += monotonic() - began

    def trained(self, means: Means, seconds: float) -> Learned:
        if not means.may_wait:
            raise NotAtHand
        path, pace = self.path, Pace(seconds)  # the code may be edited meanwhile
        player = trained(self.game, self.seed, self.budget, self.start, means, None, pace)
        if pace.has_cut:
            deadline.current().players[path] = player
            deadline.current().note_training()
            return player
        _hold(path, player)
        with suppress(PlaytestError, OSError):  # with no disk to write to, it lasts while we do
            make_folder(path.parent)
            player.save(path, overwrite=True)
            files = sorted(path.parent.glob(f"*{SUFFIX}"), key=lambda each: each.stat().st_mtime)
            for unused in files[:-ON_DISK]:
                unused.unlink()
        return player


def _hold(path: Path, player: Learned) -> None:
    with _holding:
        _at_hand[path] = player
        while len(_at_hand) > IN_MEMORY:
            _at_hand.popitem(last=False)


def warn_if_weak(player: Learned) -> None:
    """Once for each player."""
    exams = player.history.exams
    if exams and exams[0].clearly_behind and not player.has_warned:
        player.has_warned = True
        warnings.warn(
            f"The learned player is weaker than {exams[0].rival}, by wins and points together. "
            f"Ask {exams[0].rival} instead, or train for longer.",
            Notice,
            stacklevel=2,
        )
