"""What runs in a worker. It loads no pandas, no widgets and no charts."""

from __future__ import annotations

import gc
import os
import pickle
import platform
import signal
import threading
import time
import traceback
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from .. import __version__
from ..core.errors import PlaytestError
from ..core.record_game import Columns, Recorder
from . import lifeline

JOBS_KEPT = 4

_unpacked = threading.local()  # rules and bots keep notes, so threads must not share them
_busy: dict[int, str] = {}  # by thread: the run that it is playing for


@dataclass(frozen=True)
class Batch:
    """The numbers of some games in a row, column by column."""

    first: int
    count: int
    games: dict[str, Sequence[Any]]
    curves: dict[str, Sequence[Any]]
    tallies: dict[tuple[str, str, str], int]
    seconds: float


@dataclass(frozen=True)
class Failure:
    """An error in a rule or a bot, as text: the error itself may not survive the journey."""

    index: int
    summary: str
    traceback: str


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


def work(
    version: str, key: str, pickled: bytes | None, first: int, count: int, run: str = ""
) -> Batch | Failure | None:
    """Play a batch of the job `key`. `None` asks for the pickled job."""
    if version != __version__:
        raise wrong_version(f"{platform.node()} (process {os.getpid()})", __version__, version)
    jobs: dict[str, Recorder] = vars(_unpacked)
    if key in jobs:
        recorder = jobs.pop(key)
    elif pickled is None:
        return None
    else:
        recorder = pickle.loads(pickled).recorder()
    jobs[key] = recorder
    for old in list(jobs)[:-JOBS_KEPT]:
        del jobs[old]
    with busy_with(run):
        return play(recorder, first, count)


@contextmanager
def busy_with(run: str) -> Iterator[None]:
    _busy[threading.get_ident()] = run
    try:
        yield
    finally:
        del _busy[threading.get_ident()]


def is_busy_with(run: str) -> bool:
    return run in list(_busy.values())


def play(recorder: Recorder, first: int, count: int) -> Batch | Failure:
    began = time.perf_counter()
    recorder.games, recorder.curves, recorder.tallies = Columns(), Columns(), {}
    for index in range(first, first + count):
        try:
            recorder.play(index)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            summary = f"{frame.name}(): {type(error).__name__}: {error}"
            return Failure(index, summary, traceback.format_exc())
    games, curves = (
        {name: _packed(values) for name, values in columns.finish().items()}
        for columns in (recorder.games, recorder.curves)
    )
    return Batch(first, count, games, curves, recorder.tallies, time.perf_counter() - began)


def _packed(values: list[Any]) -> Sequence[Any]:
    """Whole numbers in as few bytes as hold them, so that batches are cheap to send and to keep."""
    for code in "bhiq" if type(values[0]) is int else "":
        try:
            return array(code, values)
        except OverflowError:
            continue
        except TypeError:
            break
    return values
