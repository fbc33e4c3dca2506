"""One real game, whatever it was read from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import nan

from ...api.game import Game
from ...api.match import Match

PERSON = "person"
MOST_PLAYS, MOST_SEATS = 5000, 20


@dataclass
class Play:
    """Each list has an entry for each seat. What is not known is `None`, NaN or empty."""

    source: str
    players: Sequence[str]
    scores: Sequence[float]
    wins: Sequence[float] | None = None
    has_order: bool = False  # whether the seats are in the order of play
    rounds: float = nan
    minutes: float = nan
    date: str = ""
    version: str = ""
    rating: float = nan
    comment: str = ""
    columns: Mapping[str, Sequence[float]] = field(default_factory=dict)  # the game's own
    identity: object = None  # two plays that share one are the same play
    # Of a whole record:
    match: Match | None = None
    bots: Sequence[str] = ()
    seconds: Mapping[int, float] = field(default_factory=dict)  # by the number of the step
    tester: str = ""
    undos: int = 0

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    def people(self) -> set[str]:
        """What tells its people from those of another play."""
        return {name.casefold() for name in self.players if name} | {self.tester} - {""}


@dataclass
class Found:
    """What a source held. `skipped` has the reason for each thing that is of no use."""

    plays: list[Play] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
