"""Practice in which one seat learns to face a fixed rival, perhaps with some moves denied it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..core.log import SILENT
from ..core.move import Move
from ..core.playout import Playout
from .course import Practice
from .desk import Desk
from .lessons import Harvest, harvest
from .selfplay import SelfPlay, Sitting

Allowed = Callable[[Playout, list[Move]], list[Move]]


@dataclass(frozen=True)
class Drill:
    practice: Practice
    allowed: Allowed | None = None
    rival: int = 0  # among the desk's bots

    def run(self, desk: Desk) -> Harvest:
        practice, unnamed = self.practice, dict[str, int]()
        desk.senses(practice.vocabulary).reader.unnamed = unnamed
        seed = practice.fixtures.seed + practice.fixtures.games.start
        return harvest(Sparring(desk, self), unnamed, practice.judge, seed)


class Sparring(SelfPlay):
    """The network has one seat in each game, and the rival has the others."""

    def __init__(self, desk: Desk, drill: Drill) -> None:
        practice, self._allowed = drill.practice, drill.allowed
        self._rival = desk.bots[drill.rival]
        super().__init__(desk.senses(practice.vocabulary), practice.brain, practice.fixtures)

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
            moves = table.legal()
            sitting.moves = self._allowed(table, moves) if self._allowed else moves
            if len(sitting.moves) > 1:
                return True
            table.play(sitting.moves[0], SILENT)
        return False
