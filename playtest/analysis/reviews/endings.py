"""Positions of a match, played out many times on the workers."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...api.match.steps import Step
from ...core.chance.chance import Chance, Luck
from ...core.log import SILENT
from ...core.move import split
from ...core.play.playout import Seated
from ...core.result import Unfinished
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
            table = self.start.table(rules).fork(rules, Chance(self.seed, index))
            if self.move is not None:
                with suppress(Exception):  # rules that hide a card, and cannot imagine one
                    state = rules.determinize(
                        rules.observe(table.state, table.seat), Luck(self.seed + 1, index)
                    )
                    rules.parse(state, split(self.move))
                    table.state = state
                table.play(rules.parse(table.state, split(self.move)), SILENT)
            table.play_out(Seated([bot] * table.seats, Luck(self.seed, index)))
            is_won = not isinstance(table.result, Unfinished)
            shares.append([float(each) for each in table.result] if is_won else [0.0] * table.seats)  # type: ignore[union-attr]
        return shares


def played_out(
    run: Mapper, starts: Sequence[tuple[Step, str | None]], seed: int, games: int
) -> list[Any]:
    """For each start, a row of the seats' shares for each game. All starts get the same luck."""
    batches = [range(first, min(games, first + BATCH)) for first in range(0, games, BATCH)]
    sent = [
        run([Endings(Start.of(step.table), move, seed, each) for each in batches])
        for step, move in starts
    ]
    return [np.concatenate(list(shares)) for shares in sent]
