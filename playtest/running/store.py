"""A long run on disk: `run.json`, and Parquet parts in `games/` and `curves/`.

A part holds games in a row, and is named after the first. Its `games` file is written last, so a
part either counts whole or is played again.
"""

from __future__ import annotations

import io
import json
import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from ..api.fingerprint import code_of, digest
from ..api.players import code_behind
from ..core.errors import ParameterError, PlaytestError, RecordError, brief
from ..core.params import plain_values
from ..core.saving import write_new
from .frames import CURVE_COLUMNS, Frames, Gathered, Totals, games_frame, join, nested
from .job import Job
from .worker import Batch

FORMAT = 1
PART_GAMES, PART_SECONDS = 5000, 10  # whichever comes first
TABLES = ("curves", "games")


def _identity(job: Job) -> dict[str, Any]:
    [lineup] = job.lineups
    return {
        "format": FORMAT,
        "game": job.game.name,
        "parameters": plain_values(job.game.params),
        "seed": job.seed,
        "bots": [player.name for player in lineup],
        "fingerprint": job.game.fingerprint,
        "bot_code": digest([code_of(code) for each in lineup for code in code_behind(each.bot)]),
    }


def _difference(old: dict[str, Any], new: dict[str, Any]) -> str:
    was, now = ({**each, **each["parameters"], "parameters": 0} for each in (old, new))
    for name in ("game", *new["parameters"], "seed", "bots"):
        if was.get(name) != now[name]:
            return f"{name} was {brief(was.get(name))}, and is now {brief(now[name])}"
    same_rules = old.get("fingerprint") == new["fingerprint"]
    return "a bot's code differs" if same_rules else "the content or the rule code differs"


@contextmanager
def opened(out: object, job: Job, games: int) -> Iterator[Store]:
    if not isinstance(out, str | os.PathLike):
        raise ParameterError(f"out must be the path of a folder, not {brief(out)}.")
    folder = Path(out).expanduser().absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        visible = any(not each.name.startswith(".") for each in folder.iterdir())
        if visible and not (folder / "run.json").exists():
            raise ParameterError(f"{folder} holds other files. Give out= a new or empty folder.")
        lock = FileLock(folder / ".lock")
        lock.acquire(blocking=False)
    except Timeout:
        raise PlaytestError(f"Another run is writing to {folder}.") from None
    except OSError as error:
        raise PlaytestError(f"Cannot write to {folder}: {error.strerror}.") from None
    try:
        store = Store(folder, job, games)
        try:
            yield store
        finally:
            store.flush()
    finally:
        lock.release()


@dataclass(frozen=True)
class Part:
    first: int
    count: int
    unfinished: int


class Store:
    """Takes batches as `Gathered` does, and keeps only the part in hand."""

    def __init__(self, folder: Path, job: Job, games: int) -> None:
        self.folder, self.job = folder, job
        self._claim()
        self.parts: list[Part] = []
        self.totals: Totals = Counter()
        self.written = 0
        while self._path("games", self.written).exists() and self._reads(self.written):
            pass
        if self.written > games:
            raise ParameterError(
                f"{folder} already holds {self.written:,} games. Ask for at least as many."
            )
        kept = {self._path(table, part.first) for table in TABLES for part in self.parts}
        for table in TABLES:  # what a killed run left half done, and what follows a damaged part
            for pattern in ("part-*.parquet", ".*.tmp"):
                for path in set((folder / table).glob(pattern)) - kept:
                    path.unlink()
        self._in_hand, self._flushed = Gathered(job), time.monotonic()

    def _claim(self) -> None:
        path, identity = self.folder / "run.json", _identity(self.job)
        if not path.exists():
            write_new(path, json.dumps(identity, indent=1).encode())
        try:
            old = json.loads(path.read_bytes())
            newer, difference = old["format"] > FORMAT, _difference(old, identity)
        except (OSError, ValueError, KeyError, TypeError):
            raise RecordError(f"{path} is not the record of a run.") from None
        if newer:
            raise RecordError(f"{path} comes from a newer playtest. Upgrade to go on with it.")
        if old != identity:
            raise RecordError(
                f"{self.folder} holds a run under other rules: {difference}. "
                "It is left as it is. Choose another folder."
            )
        for table in TABLES:
            (self.folder / table).mkdir(exist_ok=True)

    def _path(self, table: str, first: int) -> Path:
        return self.folder / table / f"part-{first:08}.parquet"

    def _reads(self, first: int) -> bool:
        try:
            pq.read_metadata(self._path("curves", first))
            note = json.loads(pq.read_metadata(self._path("games", first)).metadata[b"playtest"])
        except (OSError, ValueError, KeyError, TypeError):
            return False
        totals = Counter({tuple(key): total for *key, total in note["tallies"]})
        self._count(Part(first, note["games"], note["unfinished"]), totals)
        return True

    def _count(self, part: Part, totals: Totals) -> None:
        self.parts.append(part)
        self.totals.update(totals)
        self.written += part.count

    @property
    def count(self) -> int:
        return self.written + self._in_hand.count

    def add(self, batch: Batch) -> None:
        self._in_hand.add(batch)
        if self._in_hand.count >= PART_GAMES or time.monotonic() > self._flushed + PART_SECONDS:
            self.flush()

    def flush(self) -> None:
        gathered, self._in_hand = self._in_hand, Gathered(self.job)
        self._flushed = time.monotonic()
        if not gathered.count:
            return
        frames = gathered.frames(last=True)
        part = Part(self.written, gathered.count, frames.unfinished)
        if frames.games["game"].iloc[0] != part.first:  # an interrupt lost the part before it
            return
        tallies = [[*key, total] for key, total in gathered.totals.items()]
        note = json.dumps({"games": part.count, "unfinished": part.unfinished, "tallies": tallies})
        for table in TABLES:
            data = _parquet(getattr(frames, table), note if table == "games" else "")
            write_new(self._path(table, part.first), data, overwrite=True)
        self._count(part, gathered.totals)

    def frames(self, last: bool = False) -> Frames:
        self.flush()
        parts, job = list(self.parts), self.job

        def read(table: str) -> list[dict[str, Any]]:
            files = (pq.read_table(self._path(table, part.first)) for part in parts)
            return [{n: file[n].to_numpy() for n in file.column_names} for file in files]

        return Frames(
            job,
            self.written,
            sum(part.unfinished for part in parts),
            lambda: games_frame(job, read("games")),
            lambda: join(read("curves"), CURVE_COLUMNS, ()),
            nested(self.totals),
        )


def _parquet(frame: pd.DataFrame, note: str) -> bytes:
    try:
        table = pa.Table.from_pandas(frame, preserve_index=False)
    except (pa.ArrowException, TypeError) as error:
        raise PlaytestError(f"Parquet needs one type of value in each column: {error}") from None
    file = io.BytesIO()
    pq.write_table(table.replace_schema_metadata({"playtest": note}), file, compression="zstd")
    return file.getvalue()
