"""A copy of each match that a person is playing, which outlasts a restart of the kernel.

It is kept until that very match is over, or until the person dismisses it.
"""

from __future__ import annotations

import os
import uuid
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ...api.fingerprint import digest
from ...api.match import Match, record
from ...casting.cache import cache_folder
from ...core.errors import PlaytestError
from ...core.saving import make_folder
from ..scheduler import Scheduler
from .model import Model

IDLE_SECONDS = 0.7


@dataclass
class Copy:
    match: Match
    path: Path
    first_steps: int  # that the match came with. Until it has more, there is nothing to lose.
    saved_at: int | None = None  # the step


class Recovery:
    """Each cell has its own copies. With no `cell`, nothing is kept."""

    def __init__(self, model: Model, cell: str | None) -> None:
        self._model, self._step, self._is_on = model, model.session.step, cell is not None
        self._folder = cache_folder() / "matches"
        self._name = digest([os.getcwd(), cell, model.game.name])
        self._copies: list[Copy] = []
        found = self._folder.glob(f"{self._name}*.json") if self._is_on else ()
        times = {path: datetime.fromtimestamp(path.stat().st_mtime) for path in found}
        self.offers = dict(sorted(times.items(), key=lambda each: each[1], reverse=True))
        self.saver = Scheduler("recovery", model.fail)

    def take_up(self, path: Path | None) -> None:
        if path in self.offers:
            match = Match.load(path, game=self._model.game)
            del self.offers[path]
            self._copies.append(Copy(match, path, 0))
            self._model.put_on_table(match, with_its_seats=True)
            self._model.session.transport.reply()

    def forget(self, path: Path | None) -> None:
        if path in self.offers:
            path.unlink(missing_ok=True)
            del self.offers[path]

    def follow(self) -> None:
        session = self._model.session
        if not self._is_on:
            return
        if not any(each.match is session.match for each in self._copies):
            path = self._folder / f"{self._name}-{uuid.uuid4().hex}.json"
            self._copies.append(Copy(session.match, path, len(session.match.timeline)))
        if session.step != self._step:
            self._step = session.step
            self.saver.ask(lambda stopped: self.save(), IDLE_SECONDS)

    def save(self) -> None:
        for copy in list(self._copies):
            with self._model.lock:
                timeline = copy.match.timeline
                steps = (timeline[at] for at in range(copy.first_steps, len(timeline)))
                is_played = any(step.move and not step.bot for step in steps)
                if not is_played or copy.saved_at == timeline.now.id:
                    continue
                copy.saved_at, is_over = timeline.now.id, timeline[timeline.end].player is None
                data = None if is_over else record.write(timeline)
            with suppress(PlaytestError, OSError):  # with no disk, it lasts while we do
                if data is None:
                    copy.path.unlink(missing_ok=True)
                else:
                    make_folder(self._folder)
                    record.save(data, copy.path)
