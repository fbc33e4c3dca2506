"""A copy of the match that a person is playing, which outlasts a restart of the kernel."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress

from ...api.fingerprint import digest
from ...api.match import Match, record
from ...core.errors import PlaytestError
from ...core.saving import make_folder
from ...learning.library import cache_folder
from ..scheduler import Scheduler
from .model import Model

IDLE_SECONDS = 0.7
MOST_KEPT = 50  # matches, of all notebooks


class Recovery:
    """Each cell has its own copy. With no `cell`, nothing is kept."""

    def __init__(self, model: Model, cell: str | None) -> None:
        self._model, self._step = model, model.session.step
        folder = cache_folder() / "matches"
        name = digest([os.getcwd(), cell, model.game.name])
        self._path = folder / f"{name}.json" if cell else None
        self.is_offered = self._path is not None and os.path.isfile(self._path)
        self.saver = Scheduler("recovery", model.fail)

    def take_up(self) -> None:
        assert self._path
        self.is_offered, model = False, self._model
        model.put_on_table(Match.load(self._path, game=model.game), with_its_seats=True)
        model.session.transport.reply()

    def forget(self) -> None:
        self.is_offered = False
        if self._path:
            with suppress(OSError):
                self._path.unlink()

    def follow(self) -> None:
        step, self._step = self._step, self._model.session.step
        if self._path and step != self._step:
            self.saver.ask(self._save, IDLE_SECONDS)

    def _save(self, stopped: Callable[[], bool]) -> None:
        assert self._path
        with self._model.command(quiet=True):
            line = (timeline := self._model.session.match.timeline).line()
            if not any(step.move and not step.bot for step in line):
                return
            if line[-1].player is None:
                return self.forget()
            self.is_offered, data = False, record.write(timeline)
        with suppress(PlaytestError, OSError):  # with no disk to write to, it lasts while we do
            make_folder(self._path.parent)
            record.save(data, self._path)
            files = sorted(self._path.parent.glob("*.json"), key=lambda each: each.stat().st_mtime)
            for old in files[:-MOST_KEPT]:
                old.unlink()
