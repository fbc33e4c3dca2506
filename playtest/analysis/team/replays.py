"""One set-up, played several times with other luck."""

from __future__ import annotations

from dataclasses import dataclass

from ...core.chance.chance import Chance, Luck
from ...core.play.outcomes import outcome_of
from ...core.play.playout import Seated, dealt
from ...running.worker import Context

TIMES = 8


@dataclass(frozen=True)
class Replays:
    seed: int
    deals: range

    def run(self, context: Context) -> list[list[float]]:
        """For each set-up, the wins."""
        return [[self._won(context, deal, at) for at in range(TIMES)] for deal in self.deals]

    def _won(self, context: Context, deal: int, time: int) -> float:
        later = -1 - self.seed, deal * TIMES + time
        table = dealt(context.rules, self.seed, deal).fork(context.rules, Chance(*later))
        table.play_out(Seated(context.bots * table.seats, Luck(*later)))
        return float(outcome_of(table, 0)[0] > 0)
