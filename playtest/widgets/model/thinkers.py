"""How a session waits in a kernel: its bots think on threads, outside the lock."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from functools import partial

from ...session.services import Thought
from ..scheduler import Scheduler
from .commands import Commands

SHOW_SECONDS = 0.2  # bots that play with no pauses are shown no more often than this


class Thinker:
    """The session's `Waiting`. `turn` is shared by its thinkers, which so think one at a time."""

    def __init__(
        self, purpose: str, commands: Commands, turn: threading.Lock, hurrying: Callable[[], bool]
    ) -> None:
        self._commands, self._turn, self._hurrying = commands, turn, hurrying
        self.scheduler = Scheduler(purpose, commands.fail)
        self._unshown_since: float | None = None

    def ask(self, thought: Thought, pause: float = 0) -> None:
        self.scheduler.ask(partial(self._think, thought), pause)

    def cancel(self) -> None:
        self.scheduler.cancel()

    def _think(self, thought: Thought, stopped: Callable[[], bool]) -> None:
        began = self._unshown_since or time.monotonic()
        self._unshown_since = None
        with self._turn:
            command = None if stopped() else thought()
        with self._commands.lock:
            if command is None or stopped():
                return
            try:
                command()
            except Exception as error:  # under the lock, so that nobody sees it stopped and silent
                self._commands.fail(error)
                return
            if self._hurrying() and time.monotonic() < began + SHOW_SECONDS:
                self._unshown_since = began
            else:
                self._commands.notify()
