"""All that one seat may be shown of a session. Nothing else of the table leaves it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from ..api.match import secrets
from ..api.match.steps import Step
from ..api.match.timeline import Timeline
from ..core.chance.dice import Odds
from ..core.language import tr
from ..core.log import Event
from ..core.move import Move
from ..core.scene import Scene
from .curve import Curve, curve_of, values_at
from .naming import setting_label, value_label
from .outcome import Outcome, outcome_of


class LogEntry(NamedTuple):
    """One step of the match, in the sentences that the seat may read."""

    round: int
    seat: int | None  # `None` for a change of rules
    sentences: list[str]
    forced: bool  # whether its chance outcomes were


class View:
    """The table at one step. It stays as it is when the match goes on.

    The seat `None` is the designer, who sees everything. `step` goes back with a move.
    """

    def __init__(
        self, timeline: Timeline, seat: int | None, drawing: Callable[[Curve], Any]
    ) -> None:
        self._now = now = timeline.now
        self._line, self._key, self._drawing = timeline.line(), timeline.key, drawing
        self.seat, self.step, self.player = seat, now.id, now.player
        self.round, self.move_number = now.table.round, now.table.played
        self.last_step, self.last_move_number = self._line[-1].id, self._line[-1].table.played

    @property
    def scores(self) -> tuple[float | None, ...]:
        """One that depends on a secret is `None`."""
        return tuple(secrets.numbers_for(self._now, self.seat)["score"])

    @property
    def status(self) -> str:
        return self._now.status

    @property
    def caption(self) -> str:
        return secrets.caption_for(self._now, self.seat)

    @cached_property
    def moves(self) -> list[Move]:
        """The legal moves; none if they would give away the hand of the seat to decide."""
        return secrets.moves_for(self._now, self.seat)

    def scene(self) -> Scene:
        return secrets.scene_for(self._now, self.seat)

    def svg(self) -> str:
        return secrets.svg_for(self._now, self.seat)

    def outcome(self) -> Outcome | None:
        """If the match is over."""
        return outcome_of(self._past(), self._key) if self.player is None else None

    def _past(self) -> list[Step]:
        return self._line[: self._line.index(self._now) + 1]

    def odds(self) -> Sequence[Odds]:
        """The rolls that matter now."""
        return secrets.odds_for(self._now, self.seat)

    def log(self, most: int) -> list[LogEntry]:
        """The last so many steps, the earliest first."""
        return [
            LogEntry(
                before.table.round,
                None if step.move is None else before.table.seat,
                [_told(event, step) for event in secrets.events_for(step, self.seat)],
                bool(step.forced),
            )
            for before, step in pairwise(self._past()[-most - 1 :])
        ]

    def chart_values(self) -> list[str]:
        return list(values_at(self._now, self.seat))

    def chart(self, value: str) -> Any:
        """The current line as curves, drawn in the host's own way."""
        return self._drawing(curve_of(self._line, self._now, self.seat, value))


def _told(event: Event, step: Step) -> str:
    """A change of rules is told by its control's label, and not by its name in code."""
    if step.move is not None or "new" not in event.fields:
        return str(event)
    values = {end: value_label(event.fields[end]) for end in ("old", "new")}
    return tr(event.template, name=setting_label(step.game, event.fields["name"]), **values)
