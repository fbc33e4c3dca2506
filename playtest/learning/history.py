"""How a learned player came to be, and how well it did on games that it had not trained on."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..core.language import listed, tr
from ..core.statistics.intervals import normal_quantile
from .config import CONFIG

PLAYS = "the plays"  # as a teacher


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
    kept: bool  # in a file of format 1, a training may have gone back to an earlier milestone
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
    usual: int = 300_000  # the decisions of a default training of this game
    copied: str = ""  # the bot, or the plays, that it began by copying
    unread: tuple[str, ...] = ()  # fields of the observation that it reads only in part

    @property
    def effort(self) -> int:
        """The decisions for work that goes with this player: fewer if it was trained briefly."""
        return min(max(self.decisions, CONFIG.least_to_adapt), self.usual, CONFIG.most_decisions)

    @property
    def to_adapt(self) -> int:
        return to_adapt(self.effort)


def to_adapt(decisions: int) -> int:
    """The budget for going on from a player that had so many."""
    return max(decisions // CONFIG.adapting_share, min(decisions // 2, CONFIG.least_to_adapt))


def unread_in_words(history: History) -> str:
    return tr(
        "It reads only a part of {fields}, which is too large or too deeply nested. "
        "Sum up what matters there in features().",
        fields=listed([f'"{field}"' for field in history.unread]),
    )
