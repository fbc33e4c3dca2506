"""What runs in a worker. It loads no pandas, no widgets and no charts."""

from __future__ import annotations

import gc
import os
import pickle
import platform
import signal
import threading
import traceback
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from .. import __version__
from ..core.errors import PlaytestError
from ..core.play.record_game import Recorder
from ..core.watching import unhidden
from . import lifeline

if TYPE_CHECKING:
    from .job import Job

JOBS_KEPT = 4
# The matrices are small, and the cores are the workers'. Further threads would only spin.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

_unpacked = threading.local()  # rules and bots keep notes, so threads must not share them
_busy: dict[int, str] = {}  # by thread: the run that it is playing for


class Context:
    """A job, as a worker keeps it from one task to the next. `kept` is for the tasks' own use."""

    def __init__(self, job: Job) -> None:
        self.job, self.game, self.rules = job, job.game, job.game.new_rules()
        self.bots = [lineup[0].bot for lineup in job.lineups]
        self.kept: dict[str, Any] = {}

    @cached_property
    def refusal(self) -> str:
        """Found here, since it takes trial games, and rules that hang must not stop the kernel."""
        return unhidden(self.rules)

    @cached_property
    def recorder(self) -> Recorder:
        job = self.job
        bots = [[player.bot for player in lineup] for lineup in job.lineups]
        return Recorder(self.rules, bots, job.offers, job.watched)


class Task(Protocol):
    """Some of a job's work. What it gives is never `None`, and never depends on where it runs."""

    def run(self, context: Context) -> Any: ...


@dataclass(frozen=True)
class Failure:
    """An error in a rule or a bot, as text: the error itself may not survive the journey."""

    summary: str
    traceback: str
    index: int | None = None  # of the game, in a simulation

    @classmethod
    def of(cls, error: Exception, index: int | None = None) -> Failure:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        summary = f"{frame.name}(): {type(error).__name__}: {error}"
        return cls(summary, "".join(traceback.format_exception(error)), index)


@dataclass(frozen=True)
class Refusal:
    reason: str


def prepare(parent: Any) -> None:
    """For the kit's own processes. `parent` is from `lifeline.for_workers`."""
    lifeline.hold(parent)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches them all; the parent decides
    gc.set_threshold(50_000)  # games make many small objects, and hardly any cycles
    if hasattr(os, "nice"):
        os.nice(10)  # so that clicks and charts come first


def wrong_version(worker: str, theirs: str, ours: str) -> PlaytestError:
    return PlaytestError(
        f"The worker {worker} has playtest {theirs}, and this is playtest {ours}. "
        "Install the same version on every machine."
    )


def work(version: str, key: str, pickled: bytes | None, task: Task, run: str = "") -> Any:
    """Do a task of the job `key`. `None` asks for the pickled job."""
    if version != __version__:
        raise wrong_version(f"{platform.node()} (process {os.getpid()})", __version__, version)
    jobs: dict[str, Context] = vars(_unpacked)
    if key in jobs:
        context = jobs.pop(key)
    elif pickled is None:
        return None
    else:
        context = Context(pickle.loads(pickled))
    jobs[key] = context
    for old in list(jobs)[:-JOBS_KEPT]:
        del jobs[old]
    _busy[threading.get_ident()] = run
    try:
        return outcome_of(task, context)
    finally:
        del _busy[threading.get_ident()]


def outcome_of(task: Task, context: Context) -> Any:
    """What the task gives, or a `Failure`, or a `Refusal` to let bots cheat."""
    try:
        return Refusal(context.refusal) if context.refusal else task.run(context)
    except Exception as error:
        return Failure.of(error)


def is_busy_with(run: str) -> bool:
    return run in list(_busy.values())
