"""The columns of `results.games` as arrays, with a row for each game."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...core.play.record_game import DOUBTFUL_ROUNDS, KITS_TABLE
from ...running.frames import Frames


def by_seat(frames: Frames, column: str) -> Any:
    """With a column for each seat."""
    return frames.games[column].to_numpy().reshape(-1, frames.game.seats)


def seats_by(frames: Frames, by: str) -> Any:
    """For each game, its seats in turn order, by finishing rank, or as they sit."""
    if by == "rank":
        keys = by_seat(frames, "order"), -by_seat(frames, "score"), -by_seat(frames, "win")
        return np.lexsort(keys, axis=1)
    return np.argsort(by_seat(frames, by), axis=1)


def finished(frames: Frames) -> Any:
    return by_seat(frames, "finished")[:, 0]


def has_rounds(frames: Frames) -> bool:
    """Whether the rules keep rounds, or play goes round the table so that they are plain."""
    doubtful = frames.tallies.get(KITS_TABLE, {}).get("", {}).get(DOUBTFUL_ROUNDS, 0)
    return 2 * doubtful <= frames.count
