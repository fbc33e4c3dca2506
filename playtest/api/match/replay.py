"""The same moves under other rules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from ...core.errors import IllegalMove, ParameterError
from ...core.language import tr
from . import steps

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


def replay(original: Match, changes: Mapping[str, object]) -> Replay:
    timeline = original._timeline
    path = [timeline.steps[at] for at in timeline.path()]
    game = path[0].game._replace(changes)
    match = type(original)(
        game, seed=original.seed, position=original._position, index=original._key[1]
    )
    if game._seats == len(original._bots):
        match._bots = list(original._bots)
    new, differs_at = match._timeline, None
    for step in path[1:]:
        before = timeline.steps[step.parent]
        number = before.table.played
        try:
            if step.move is None:
                made = step.game._differences(before.game)
                match._change(match.game._replace({n: made[n] for n in made if n not in changes}))
                continue
            forced = step.forced_outcomes
            new.add(steps.after_move(new.now, new.at, match._key, step.move, forced, step.bot))
        except (IllegalMove, ParameterError) as error:
            return Replay(match, number, str(error), differs_at)
        if differs_at is None and new.now.digest != step.digest:
            differs_at = number
    return Replay(match, None, "", differs_at)
