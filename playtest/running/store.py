"""A long run on disk: `run.json`, and Parquet parts in `games/` and `curves/`.

A part holds games in a row, and is named after the first. Its `games` file is written last, so a
part either counts whole or is played again. Any part can be played again without the others.
"""

from __future__ import annotations

import os
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..core.errors import Notice, ParameterError, PlaytestError, brief
from ..core.saving import make_folder, refuse_read_only, writing_to
from . import parts
from .batches import Batch
from .frames import Frames, Gathered
from .identity import claim
from .job import Job
from .parts import TABLES, DamagedPart, Part
from .shared_schema import SharedSchema
from .stored import NO_GAMES, frames_of
from .stored_players import RUNS_PLAYER, keep_learned

PART_GAMES, PART_SECONDS = 5000, 10  # whichever comes first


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


class Store:
    """Takes batches as `Gathered` does, and keeps only the part in hand."""

    def __init__(self, folder: Path, job: Job, games: int) -> None:
        self.folder, self.job = folder, job
        claim(folder, job)
        if not (folder / RUNS_PLAYER).exists():
            keep_learned(job.lineup(0), folder / RUNS_PLAYER)
        for table in TABLES:
            make_folder(folder / table)
        self._schemas = {table: SharedSchema(folder, table) for table in TABLES}
        self._whole = NO_GAMES  # those on disk from game 0 on. Other parts wait beyond a gap.
        self._waiting: dict[int, Part] = {}  # by their first games
        sound, faults = self._take_stock()
        if self._end() > games:
            raise ParameterError(
                f"{folder} already holds {self._end():,} games. Ask for at least as many."
            )
        if faults:
            listed = "; ".join(faults)
            warnings.warn(f"{listed}. Only those games are played again.", Notice, stacklevel=2)
        self._clear_away(sound)
        self._share_columns()
        self._in_hand, self._flushed = Gathered(job), time.monotonic()

    def _take_stock(self) -> tuple[set[int], list[str]]:
        """The first games of the sound parts, and what is wrong with the others."""
        sound, faults, follows = set(), [], True
        for first, path in sorted(parts.files_of(self.folder, "games").items()):
            if first < self._end():
                faults.append(f"{path} repeats games")
                continue
            if first > self._end() and follows:
                faults.append(f"{parts.path_of(self.folder, 'games', self._end())} is missing")
            try:
                part = parts.read_part(self.folder, first)
            except DamagedPart as damage:
                faults.append(str(damage))
            else:
                sound.add(first)
                for table in TABLES:
                    self._schemas[table].note(first, part.types[table])
                self._count(part)
            follows = first in sound  # where a damaged part ends is not known
        return sound, faults

    def _clear_away(self, sound: set[int]) -> None:
        """Damaged parts, and what a killed run left half done."""
        for table in TABLES:
            files = parts.files_of(self.folder, table)
            unsound = [path for first, path in files.items() if first not in sound]
            for path in (*unsound, *(self.folder / table).glob(".*.tmp")):
                with writing_to(path):
                    refuse_read_only(path)
                    path.unlink()

    def _count(self, part: Part) -> None:
        self._waiting[part.games.start] = part
        while self._written in self._waiting:
            self._whole = self._whole.followed_by(self._waiting.pop(self._written))

    @property
    def _written(self) -> int:
        return self._whole.games.stop

    def _end(self) -> int:
        return max((part.games.stop for part in self._waiting.values()), default=self._written)

    @property
    def count(self) -> int:
        """Of the games before the first that is lacking."""
        return self._written + self._in_hand.count

    def next_games(self, games: int) -> range:
        return range(self.count, min(self._waiting, default=games))

    def add(self, batch: Batch) -> None:
        self._in_hand.add(batch)
        full = self._in_hand.count >= PART_GAMES or self.count in self._waiting
        if full or time.monotonic() > self._flushed + PART_SECONDS:
            self.flush()

    def flush(self) -> None:
        gathered, self._in_hand = self._in_hand, Gathered(self.job)
        if gathered.count:
            self._write(gathered)
            self._share_columns()
        self._flushed = time.monotonic()

    def _write(self, gathered: Gathered) -> None:
        frames, first = gathered.frames(last=True), self._written
        tables = {table: parts.to_arrow(getattr(frames, table)) for table in TABLES}
        types = {table: parts.types_of(data) for table, data in tables.items()}
        part = Part(range(first, first + frames.count), frames.unfinished, gathered.totals, types)
        tables["games"] = parts.with_note(tables["games"], part)
        for table in TABLES:
            self._schemas[table].write(first, tables[table])
        self._count(part)

    def _share_columns(self) -> None:
        for schema in self._schemas.values():
            schema.bring_into_line()

    def frames(self, last: bool = False) -> Frames:
        self.flush()
        return frames_of(self.folder, self.job, self._whole)
