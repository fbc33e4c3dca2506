"""What runs in a worker process. It loads no pandas, no widgets and no charts."""

from __future__ import annotations

import pickle
import signal
import time
import traceback
from dataclasses import dataclass
from typing import Any

from ..api.game import Game
from ..api.players import Player
from ..core.errors import RulesError
from ..core.record_game import Recorder


@dataclass(frozen=True)
class Batch:
    """The numbers of some games in a row, column by column."""

    first: int
    count: int
    games: dict[str, list[Any]]
    curves: dict[str, list[Any]]
    tallies: dict[tuple[str, str, str], int]
    seconds: float


def ignore_interrupts() -> None:
    """Ctrl-C reaches every process of a terminal. The parent decides what stops."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def play_parcel(parcel: bytes, seed: int, first: int, count: int) -> Batch:
    game, players = pickle.loads(parcel)
    return play(game, players, seed, first, count)


def play(game: Game, players: list[Player], seed: int, first: int, count: int) -> Batch:
    began = time.perf_counter()
    recorder = Recorder(game._new_rules(), [player.bot for player in players], seed)
    for index in range(first, first + count):
        try:
            recorder.play(index)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise RulesError(
                f"Game {index} failed in {frame.name}(): {type(error).__name__}: {error}\n"
                f"To see it again: pt.Match(game, seed={seed}, index={index}).finish(bots)"
            ) from error
    games, curves = recorder.games.finish(), recorder.curves.finish()
    return Batch(first, count, games, curves, recorder.tallies, time.perf_counter() - began)
