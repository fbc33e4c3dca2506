"""Ends the kit's workers when the process that started them ends, however it does.

The parent holds one end of a pipe and never writes to it, so the workers' end stirs only when the
system closes the parent's. Linux's own parent-death signal would not do: it comes when the *thread*
that started a worker ends, and the Workbench's threads are short-lived.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

_ends: list[Any] = []  # the workers', then the parent's
_making = threading.Lock()


def for_workers() -> Any:
    """What a worker hands to `hold`."""
    with _making:
        if not _ends:
            _ends.extend(Pipe(duplex=False))
        return _ends[0]


def _let_go() -> None:
    """A forked copy of the parent must not keep the parent's workers alive."""
    while _ends:
        _ends.pop().close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_let_go)


def hold(lifeline: Any) -> None:
    with suppress(OSError):  # without /proc, the thread is all that there is
        _have_the_system_watch(lifeline)
    threading.Thread(target=_watch, args=[lifeline], name="playtest-lifeline", daemon=True).start()


def _watch(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(1)


def _have_the_system_watch(lifeline: Any) -> None:
    """No thread gets a turn while a rule hangs in compiled code, so Linux itself does the kill."""
    if sys.platform == "linux":
        import fcntl

        # Opened afresh, since an open pipe signals one process and the workers share this one.
        own = os.open(f"/proc/self/fd/{lifeline.fileno()}", os.O_RDONLY | os.O_NONBLOCK)
        fcntl.fcntl(own, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(own, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(own, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
