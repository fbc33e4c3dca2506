"""What a worker keeps of a game between the tasks of a training. It loads no pandas or charts."""

from __future__ import annotations

import os
import pickle
import platform
import threading
import traceback
from typing import Any, Protocol

from threadpoolctl import ThreadpoolController

from .. import __version__
from ..bots.learned.senses import Senses
from ..bots.learned.vocabulary import Vocabulary
from ..running.job import Job
from ..running.worker import JOBS_KEPT, Failure, busy_with, wrong_version

_desks = threading.local()  # rules and bots keep notes, so threads must not share them
_libraries: list[ThreadpoolController] = []


class Desk:
    def __init__(self, job: Job) -> None:
        self.game, self.rules = job.game, job.game.new_rules()
        self.bots = [lineup[0].bot for lineup in job.lineups]
        self._senses: Senses | None = None

    def senses(self, vocabulary: Vocabulary) -> Senses:
        if self._senses is None or self._senses.vocabulary != vocabulary:
            self._senses = Senses(vocabulary, self.rules)
        return self._senses


class Chore(Protocol):
    def run(self, desk: Desk) -> Any: ...


def one_thread() -> Any:
    """The matrices are small, and the cores are the workers'. Further threads would only spin."""
    if not _libraries:
        _libraries.append(ThreadpoolController())
    return _libraries[0].limit(limits=1, user_api="blas")


def work(version: str, key: str, pickled: bytes, chore: Chore, run: str = "") -> Any:
    if version != __version__:
        raise wrong_version(f"{platform.node()} (process {os.getpid()})", __version__, version)
    desks: dict[str, Desk] = vars(_desks)
    desks[key] = desks.pop(key) if key in desks else Desk(pickle.loads(pickled))
    for old in list(desks)[:-JOBS_KEPT]:
        del desks[old]
    with busy_with(run), one_thread():
        return done(chore, desks[key])


def done(chore: Chore, desk: Desk) -> Any:
    """What the chore gives, or a `Failure`."""
    try:
        return chore.run(desk)
    except Exception as error:
        return failure_of(error)


def failure_of(error: Exception) -> Failure:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    summary = f"{frame.name}(): {type(error).__name__}: {error}"
    return Failure(0, summary, "".join(traceback.format_exception(error)))
