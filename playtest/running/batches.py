"""The task of a simulation: some games in a row."""

from __future__ import annotations

import time
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.chance.chance import Luck
from ..core.play.record_game import Columns
from .worker import Context, Failure

# A batch should be short enough to cancel and to stream, and long enough to be worth sending.
BATCH_SECONDS = 0.2
FIRST_BATCH, LARGEST_BATCH = 2, 2000


@dataclass(frozen=True)
class Batch:
    """The numbers of some games, column by column."""

    count: int
    games: dict[str, Sequence[Any]]
    curves: dict[str, Sequence[Any]]
    tallies: dict[tuple[str, str, str], int]
    seconds: float

    def next_size(self, seconds: float) -> int:
        fitting = int(seconds * self.count / max(self.seconds, 1e-6))
        return max(1, min(fitting, 4 * self.count, LARGEST_BATCH))


@dataclass(frozen=True)
class Games:
    indices: range

    def run(self, context: Context) -> Batch | Failure:
        job, recorder, began = context.job, context.recorder, time.perf_counter()
        recorder.games, recorder.curves, recorder.tallies = Columns(), Columns(), {}
        for index in self.indices:
            try:
                recorder.record(index, job.dealt(context.rules, index), Luck(job.seed, index))
            except Exception as error:
                return Failure.of(error, index)
        games, curves = (
            {name: _packed(values) for name, values in columns.finish().items()}
            for columns in (recorder.games, recorder.curves)
        )
        seconds = time.perf_counter() - began
        return Batch(len(self.indices), games, curves, recorder.tallies, seconds)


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
