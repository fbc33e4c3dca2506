"""Practice in which one seat learns to face one of the game's own bots."""

from __future__ import annotations

from dataclasses import dataclass

from ..core.log import SILENT
from ..running.worker import Context
from .course import Practice
from .lessons import Harvest
from .selfplay import SelfPlay, Sitting


@dataclass(frozen=True)
class Drill:
    practice: Practice
    rival: int = 0  # among the context's bots

    def run(self, context: Context) -> Harvest:
        return self.practice.harvest_of(Sparring(context, self))


class Sparring(SelfPlay):
    """The network has one seat in each game, and the rival has the others."""

    def __init__(self, context: Context, drill: Drill) -> None:
        practice, self._rival = drill.practice, context.bots[drill.rival]
        super().__init__(practice.senses(context), practice.brain, practice.fixtures)

    def _sitting(self, index: int) -> Sitting:
        sitting = super()._sitting(index)
        sitting.pupil = index % sitting.table.seats
        if sitting.whim is not None:
            sitting.whim.seat = sitting.pupil
        return sitting

    def _to_next_decision(self, sitting: Sitting) -> bool:
        table = sitting.table
        while table.result is None and table.played < self._fixtures.longest:
            if table.seat != sitting.pupil:
                table.play(table.ask(self._rival, True, sitting.imagination), SILENT)
                continue
            sitting.moves = table.legal()
            if len(sitting.moves) > 1:
                return True
            table.play(sitting.moves[0], SILENT)
        return False
