"""How self-play tries what the network would pass over."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random

from ..core.move import Move

TIMES = (1, 1, 2, 3, 6)  # some cards pay only when there are several
HABIT_ODDS = (0.001, 0.05, 1.0, 1.0, 20.0)


@dataclass
class Whim:
    """For one game, a seat makes some move whenever it can, to find out what comes of it."""

    seat: int
    waits: int  # decisions, before it settles on a move that it would have passed over
    times: int
    move: Move | None = None
    wanders: bool = False  # to another move, if that one cannot be made again

    @classmethod
    def drawn(cls, luck: Random, seats: int, decisions: int, wanders: bool = False) -> Whim:
        seat, early = int(luck.random() * seats), luck.random() * luck.random()
        waits, times = int(early * decisions / seats), TIMES[int(luck.random() * len(TIMES))]
        return cls(seat, waits, times, wanders=wanders)

    def instead_of(self, chosen: int, moves: list[Move], luck: Random) -> int:
        self.waits -= 1
        is_lost = self.wanders and self.times > 0 and self.move not in moves
        if (self.move is None or is_lost) and self.waits < 0:
            other = int(luck.random() * (len(moves) - 1))
            self.move = moves[other + (other >= chosen)]
        if self.times and self.move is not None and self.move in moves:
            self.times -= 1
            return moves.index(self.move)
        return chosen


@dataclass
class Habits:
    """For one game, all seats favour some moves and shun others. Where even play goes round in
    circles, some such table gets to the end, and the network learns from that one."""

    by_kind: bool  # or else move by move
    odds: dict[str, float] = field(default_factory=dict)

    def applied_to(self, chances: list[float], moves: list[Move], luck: Random) -> list[float]:
        weights, total = [], 0.0
        for chance, move in zip(chances, moves, strict=True):
            key = move.kind if self.by_kind else str(move)
            if key not in self.odds:
                self.odds[key] = HABIT_ODDS[int(luck.random() * len(HABIT_ODDS))]
            weights.append(chance * self.odds[key])
            total += weights[-1]
        return [each / total for each in weights]
