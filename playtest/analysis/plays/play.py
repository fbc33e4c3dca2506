"""One real game, whatever it was read from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple
from unicodedata import normalize

from ...api.game import Game
from ...api.match import Match

PERSON = "person"
MOST_PLAYS, MOST_SEATS = 5000, 20


def loosely(name: str) -> str:
    """A name without what a careless hand changes: case, spaces, a last full stop."""
    return " ".join(normalize("NFKC", name).casefold().split()).rstrip(".")


class Opinion(NamedTuple):
    """A rating, a comment or both. It is kept whatever becomes of its play."""

    player: str
    date: str
    rating: float | None
    comment: str
    source: str
    undos: int = 0
    occasion: object = None  # tells a copy from the same words about another play


def worth_keeping(opinions: Iterable[Opinion]) -> list[Opinion]:
    """Those that say something, each once."""
    kept: dict[Opinion, Opinion] = {}
    for opinion in opinions:
        if opinion.comment or opinion.rating is not None:
            kept.setdefault(opinion._replace(source=""), opinion)
    return list(kept.values())


@dataclass
class Play:
    """Each list has an entry for each seat. What is not known is `None`, NaN or empty."""

    source: str
    players: Sequence[str]
    scores: Sequence[float]
    wins: Sequence[float] | None = None  # of a sheet, 1 for each winner until `settle` shares it
    ordered: int = 0  # how many seats, from the first, are known to be in the order of play
    rounds: float = nan
    minutes: float = nan
    date: str = ""
    version: str = ""
    opinions: Sequence[Opinion] = ()
    teams: Sequence[str] = ()
    bots: Sequence[str] = ()
    columns: Mapping[str, Sequence[float]] = field(default_factory=dict)  # the game's own
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)  # such as each seat's role
    identity: object = None  # two plays that share one are the same play
    # Of a whole record:
    match: Match | None = None
    seconds: Mapping[int, float] = field(default_factory=dict)  # by the number of the step
    tester: str = ""

    @property
    def game(self) -> Game | None:
        return self.match.game if self.match else None

    @property
    def has_order(self) -> bool:
        return self.ordered >= len(self.scores) - 1  # which leaves one place for the last

    @property
    def rating(self) -> float:
        ratings = [each.rating for each in self.opinions if each.rating is not None]
        return sum(ratings) / len(ratings) if ratings else nan

    @property
    def comment(self) -> str:
        return "\n".join(dict.fromkeys(each.comment for each in self.opinions if each.comment))

    @property
    def has_people(self) -> bool:
        return not self.bots or PERSON in self.bots

    def beside_people(self) -> list[bool]:
        """For each seat, whether a bot had it at a table with people."""
        bots = self.bots or [PERSON] * len(self.scores)
        return [self.has_people and bot != PERSON for bot in bots]

    def names(self) -> set[str]:
        seats = zip(self.players, self.beside_people(), strict=True)
        return {loosely(name) for name, is_a_bot in seats if name and not is_a_bot}

    def people(self) -> set[str]:
        """What tells its people from those of another play."""
        return self.names() | {self.tester} - {""}


@dataclass
class Found:
    """What a source held. `skipped` has the reason for each thing that is of no use as a play,
    and `opinions` what people said of those."""

    plays: list[Play] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    opinions: list[Opinion] = field(default_factory=list)

    def skip(self, source: str, reason: object, opinions: Iterable[Opinion] = ()) -> None:
        self.skipped[source] = str(reason)
        self.opinions += opinions


def of_teams(scores: Sequence[float], teams: Sequence[str]) -> list[float]:
    """A team's score may be written for only one of its players."""
    written: dict[str, set[float]] = {}
    for score, team in zip(scores, teams, strict=False):
        if score == score:
            written.setdefault(team, set()).add(score)
    only = {team: each.pop() for team, each in written.items() if len(each) == 1}
    return [only.get(teams[seat], score) if teams else score for seat, score in enumerate(scores)]
