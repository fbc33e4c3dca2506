"""Reading a run's folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from ..core.errors import RecordError
from . import parts
from .columns import GrowingTable
from .frames import Arrays, Frames, curves_frame, for_games_table, games_frame, nested
from .job import Job
from .parts import DamagedPart, Part

TO_MEND = "Make the same call again, to pt.simulate, and only those games are played again."
NO_GAMES = Part(range(0), 0, Counter(), {})


def all_parts(folder: Path) -> Part:
    """Summed up as one. None may be missing or damaged."""
    firsts, whole = parts.files_of(folder, "games"), NO_GAMES
    if not firsts:
        raise RecordError(f"The run in {folder} has saved no games yet.")
    while whole.games.stop <= max(firsts):
        try:
            whole = whole.followed_by(parts.read_part(folder, whole.games.stop))
        except DamagedPart as damage:
            raise RecordError(f"{damage}. {TO_MEND}") from None
    return whole


def frames_of(folder: Path, job: Job, whole: Part) -> Frames:
    count = len(whole.games)
    return Frames(
        job,
        count,
        whole.unfinished,
        lambda: games_frame(job, read_back(folder, "games", count)),
        lambda: curves_frame(read_back(folder, "curves", count)),
        nested(whole.totals),
    )


def read_back(folder: Path, table: str, count: int, only: Collection[str] = ()) -> Arrays:
    """The first `count` games, from the parts there now, which a later call may have mended."""
    joined, first = GrowingTable(), 0
    while first < count:
        try:
            data = parts.read(folder, table, first)
        except DamagedPart as damage:
            raise RecordError(f"{damage}. {TO_MEND}") from None
        first = parts.games_in(data).stop
        columns = parts.columns_of(data.slice(0, int((data["game"].to_numpy() < count).sum())))
        columns = {name: each for name, each in columns.items() if name in only or not only}
        joined.add(for_games_table(columns) if table == "games" else columns)
    return joined.arrays(joined.rows, copy=False)
