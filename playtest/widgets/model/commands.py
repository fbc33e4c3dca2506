"""The lock of one Workbench. Every change happens under it, and is then shown."""

from __future__ import annotations

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass

from ...core.errors import PlaytestError


@dataclass(frozen=True)
class Message:
    text: str
    error: Exception | None = None
    details: str = ""
    code: str = ""
    html: str = ""  # ours, and already escaped
    is_private: bool = False  # made from what the viewer knows, and for no other


class Commands:
    """Jupyter may deliver clicks on a thread of their own, and background work comes back on
    others. Nothing slow may be done under the lock: bots and games are for a `Scheduler`."""

    def __init__(self, tracebacks: bool) -> None:
        self.lock = threading.RLock()
        self.listeners: list[Callable[[], None]] = []
        self.message: Message | None = None
        self.closed = False
        self.showing = False  # true while panels are setting their own controls
        self._tracebacks = tracebacks
        self._fault: Exception | None = None  # in code, and not yet raised in any cell

    @contextmanager
    def command(self, *, quiet: bool = False, raising: bool = False) -> Iterator[None]:
        """Do something, show any error, and bring every panel up to date."""
        with self.lock:
            if not quiet:
                self.message = None
            try:
                with nullcontext() if raising else self._naming():
                    yield
            except Exception as error:
                if raising:
                    raise
                self._note(error)
            finally:
                self.notify()

    def fail(self, error: Exception) -> None:
        with self.command():
            self._note(error)

    def raise_errors(self) -> None:
        """The error that is showing, or a fault in code that a later message has covered."""
        with self.lock:
            fault, self._fault = self._fault, None
            error = fault or (self.message.error if self.message else None)
        if error is not None:
            raise error

    def notify(self) -> None:
        """One panel's failure spares the others. The message is the last listener, and shows it."""
        with self.lock:
            if self.showing or self.closed:
                return
            self.showing = True
            try:
                for listener in self.listeners:
                    try:
                        with self._naming():
                            listener()
                    except Exception as error:
                        self._note(error)
            finally:
                self.showing = False

    def _naming(self) -> AbstractContextManager[None]:
        """Under which the seats have the names that the screen gives them."""
        raise NotImplementedError

    def _note(self, error: Exception) -> None:
        users = isinstance(error, PlaytestError)
        details = "".join(traceback.format_exception(error)) if error.__cause__ or not users else ""
        text = str(error) if users else f"{type(error).__name__}: {error}"
        self.message = Message(text, error, details if self._tracebacks else "")
        if not users:
            self._fault = error
