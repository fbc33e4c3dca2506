"""How a learned player came to be, and how well it did on games that it had not trained on."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...core.statistics.intervals import normal_quantile


@dataclass(frozen=True)
class Showing:
    """One seat against copies of a rival, with the seats rotated. Where all seats win together,
    `win` is that of a whole table of the one, and `par` that of a whole table of the other."""

    rival: str
    games: int
    win: float
    par: float  # what is fair
    edge: float  # the mean gain over the rival, by wins and a little by points
    error: float  # the standard error of `edge`
    unfinished: int = 0

    @property
    def clearly_ahead(self) -> bool:
        return self.edge > normal_quantile() * self.error

    @property
    def clearly_behind(self) -> bool:
        return self.edge < -normal_quantile() * self.error


@dataclass(frozen=True)
class Milestone:
    decisions: int
    kept: bool
    showing: Showing  # against the best of the game's bots


@dataclass(frozen=True)
class History:
    game: str
    fingerprint: str
    seed: int
    decisions: int = 0
    games: int = 0
    milestones: tuple[Milestone, ...] = ()
    exams: tuple[Showing, ...] = ()  # against each of the game's bots, the hardest first
    gain: Showing | None = None  # against itself, some way before the end
    interrupted: bool = False
    lead_unit: float = 1.0  # the usual size of a lead, in points
    agreement: float = 1.0  # from -1 to 1: how far a lead goes with winning
    rows: dict[str, str] = field(default_factory=dict)  # a digest of each row of the content
