"""The Parquet files of a run. A part is some games in a row, with a file for each table."""

from __future__ import annotations

import errno
import io
import json
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ..core.errors import PlaytestError, RecordError
from ..core.saving import write_new
from .frames import CURVE_COLUMNS, GAME_COLUMNS, Arrays, Totals

TABLES = ("curves", "games")  # in the order of writing
REQUIRED = {"curves": CURVE_COLUMNS, "games": GAME_COLUMNS}
# Keys of a file's metadata: the part's totals, the columns that its games never filled, a checksum.
NOTE, FILLED, CHECK = b"playtest", b"playtest-filled", b"playtest-check"

Types = dict[str, pa.DataType]


class DamagedPart(RecordError):
    """A file of a run is missing, or does not hold what was written to it."""


@dataclass(frozen=True)
class Part:
    games: range
    unfinished: int
    totals: Totals
    types: dict[str, Types]  # by table

    def followed_by(self, part: Part) -> Part:
        totals = self.totals.copy()
        totals.update(part.totals)
        games = range(self.games.start, part.games.stop)
        return Part(games, self.unfinished + part.unfinished, totals, {})


def path_of(folder: Path, table: str, first: int) -> Path:
    return folder / table / f"part-{first:08}.parquet"


def files_of(folder: Path, table: str) -> dict[int, Path]:
    """By their first games."""
    paths = (folder / table).glob(f"part-{'[0-9]' * 8}.parquet")
    return {int(path.stem.removeprefix("part-")): path for path in paths}


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    try:
        return pa.Table.from_pandas(frame, preserve_index=False).replace_schema_metadata({NOTE: ""})
    except (pa.ArrowException, TypeError, OverflowError) as error:
        raise PlaytestError(f"Parquet needs one type of value in each column: {error}") from None


def with_note(data: pa.Table, part: Part) -> pa.Table:
    tallies = [[*key, total] for key, total in part.totals.items()]
    note = {"games": len(part.games), "unfinished": part.unfinished, "tallies": tallies}
    return data.replace_schema_metadata({NOTE: json.dumps(note)})


def write(folder: Path, table: str, first: int, data: pa.Table) -> None:
    checked = data.replace_schema_metadata({**data.schema.metadata, CHECK: _checksum(data)})
    file = io.BytesIO()
    pq.write_table(checked, file, compression="zstd")
    write_new(path_of(folder, table, first), file.getvalue(), overwrite=True)


def read(folder: Path, table: str, first: int) -> pa.Table:
    """Every value is read and checked, since a sound footer says nothing of what precedes it."""
    path = path_of(folder, table, first)
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        raise DamagedPart(f"{path} is missing") from None
    except OSError as error:
        if error.errno == errno.EIO:
            raise DamagedPart(f"{path} cannot be read from the disk") from None
        raise RecordError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        data = pq.ParquetFile(pa.BufferReader(raw)).read(use_threads=False)
        data.validate(full=True)
        if _is_sound(data, table, first):
            return data
    except MemoryError:  # says nothing about the file
        raise
    except (pa.ArrowException, OSError, ValueError, LookupError, TypeError):
        pass
    raise DamagedPart(f"{path} is damaged")


def read_part(folder: Path, first: int) -> Part:
    tables = {table: read(folder, table, first) for table in TABLES}
    games = games_in(tables["games"])
    try:
        note = json.loads(tables["games"].schema.metadata[NOTE])
        totals = Counter({tuple(key): total for *key, total in note["tallies"]})
        count, unfinished = note["games"], int(note["unfinished"])
    except (ValueError, KeyError, TypeError):
        count = None
    if count != len(games):
        raise DamagedPart(f"{path_of(folder, 'games', first)} is damaged")
    if games_in(tables["curves"]) != games:
        raise DamagedPart(f"{path_of(folder, 'curves', first)} holds other games")
    return Part(games, unfinished, totals, {table: types_of(tables[table]) for table in TABLES})


def games_in(data: pa.Table) -> range:
    return range(data["game"][0].as_py(), data["game"][-1].as_py() + 1)


def columns_of(data: pa.Table) -> Arrays:
    """As the games left them: without the columns that were filled in to match other parts."""
    filled = filled_in(data)
    return {name: data[name].to_numpy() for name in data.column_names if name not in filled}


def filled_in(data: pa.Table) -> list[str]:
    return json.loads(data.schema.metadata.get(FILLED, b"[]"))


def _is_sound(data: pa.Table, table: str, first: int) -> bool:
    """A file of the first release has no checksum, and is judged by its shape alone."""
    metadata = data.schema.metadata
    if NOTE not in metadata or not set(REQUIRED[table]) <= set(data.column_names):
        return False
    if CHECK in metadata and metadata[CHECK] != _checksum(data):
        return False
    games, seats = data["game"].to_numpy(), data["seat"].to_numpy()
    in_order = games[0] == first and np.isin(np.diff(games), (0, 1)).all()
    return bool(in_order and (seats == np.arange(len(seats)) % (int(seats.max()) + 1)).all())


def _checksum(data: pa.Table) -> bytes:
    """Of the values, names and notes. Parquet's own would cover the values only."""
    metadata = data.schema.metadata
    total = zlib.crc32(metadata[NOTE] + metadata.get(FILLED, b""))
    for name in data.column_names:
        values = data[name].to_numpy()
        held = (
            ascii(data[name].to_pylist()).encode() if values.dtype.hasobject else values.tobytes()
        )
        total = zlib.crc32(held, zlib.crc32(name.encode(), total))
    return f"{total:08x}".encode()


def types_of(data: pa.Table) -> Types:
    return {field.name: field.type for field in data.schema}
