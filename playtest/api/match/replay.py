"""The same moves under other rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING

from ...core.errors import IllegalMove, ParameterError
from ...core.language import tr
from .match import Match, match_on
from .steps import Step
from .timeline import Timeline

if TYPE_CHECKING:
    from .match import Match


@dataclass(frozen=True, repr=False)
class Replay:
    """Moves count from 0, as in `match.history()`: `goto(diverged_at)` shows the table before."""

    match: Match
    diverged_at: int | None  # the first move that is no longer legal
    reason: str
    differs_at: int | None  # the first move that leaves the table otherwise than it did

    def __str__(self) -> str:
        sentences = []
        if self.differs_at is not None:
            sentences.append(tr("The table first differs after move {n}.", n=self.differs_at + 1))
        if self.diverged_at is not None:
            sentences.append(
                tr("The game diverges at move {n}: {why}", n=self.diverged_at + 1, why=self.reason)
            )
        elif sentences:
            sentences.append(tr("Every move is still legal."))
        return " ".join(sentences) or tr("Every move is still legal, and nothing changes.")

    def __repr__(self) -> str:
        return f"<Replay: {self}>"

    def _repr_html_(self) -> str:
        return f"<p>{escape(str(self))}</p>"


def replay(original: Timeline, line: list[Step], changes: Mapping[str, object]) -> Replay:
    """Play the steps of `line` on a new timeline, under changed rules."""
    game = line[0].game.variant(changes)
    new, differs_at = Timeline(game, original.key, original.position), None
    if game.seats == len(original.bots):
        new.note_bots(original.bots)
    for before, step in pairwise(line):
        number = before.table.played
        try:
            if step.move is None:
                made = step.game.differences(before.game)
                new.change(new.now.game.variant({n: made[n] for n in made if n not in changes}))
                continue
            new.repeat(step)
        except (IllegalMove, ParameterError) as error:
            return Replay(match_on(new), number, str(error), differs_at)
        if differs_at is None and new.now.digest != step.digest:
            differs_at = number
    return Replay(match_on(new), None, "", differs_at)
