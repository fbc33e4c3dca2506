"""Positions of a match, played out many times on the workers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...api.match.steps import Step
from ...core.chance.chance import Chance, Luck
from ...core.log import SILENT
from ...core.move import split
from ...core.play.playout import Seated
from ...core.result import Unfinished
from ...core.watching import can_imagine
from ...running.job import Start
from ...running.runner import Mapper
from ...running.worker import Context

BATCH = 25  # games


@dataclass(frozen=True)
class Endings:
    """With a `move`, that is played first, and what its seat could not know is dealt afresh."""

    start: Start
    move: str | None
    seed: int
    games: range

    def run(self, context: Context) -> list[list[float]]:
        rules, bot, shares = context.rules, context.bots[0], []
        for index in self.games:
            table = self.start.table(rules, Chance(self.seed, index), Luck(self.seed + 1, index))
            if self.move is not None:
                table.play(rules.parse(table.state, split(self.move)), SILENT)
            table.play_out(Seated([bot] * table.seats, Luck(self.seed, index)))
            is_won = not isinstance(table.result, Unfinished)
            shares.append([float(each) for each in table.result] if is_won else [0.0] * table.seats)  # type: ignore[union-attr]
        return shares


def _start(step: Step, move: str | None) -> Start:
    table = step.table
    is_imagined = move is not None and can_imagine(table.rules, table.state, table.seat)
    return Start.of(table, table.seat if is_imagined else None)


def played_out(
    run: Mapper, starts: Sequence[tuple[Step, str | None]], seed: int, games: int
) -> list[Any]:
    """For each start, a row of the seats' shares for each game. All starts get the same luck."""
    batches = [range(first, min(games, first + BATCH)) for first in range(0, games, BATCH)]
    sent = [
        run([Endings(_start(step, move), move, seed, each) for each in batches])
        for step, move in starts
    ]
    return [np.concatenate(list(shares)) for shares in sent]
