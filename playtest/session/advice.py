"""What a bot is asked besides its own move: a hint, its reasons, or a whole game over again."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

from ..api.match import secrets
from ..api.match.explanation import Explanation, explain
from ..api.match.steps import Step
from ..api.players import BEST, Player, player
from ..bots.trained import Trained
from ..core.bot import within
from ..core.errors import IllegalMove, PlaytestError
from ..core.language import tr
from .move_words import move_words
from .services import Waiting
from .thinking import SideTable, thought

if TYPE_CHECKING:
    from .session import Session

T = TypeVar("T")
HINT_SECONDS = 0.4  # that a learned player thinks ahead


class NoReasons(PlaytestError):
    """There is nothing to explain, or not to this seat. Nobody is at fault."""


class Advice:
    """One question at a time: a new one takes the place of the one before."""

    def __init__(self, session: Session, waiting: Waiting) -> None:
        self._session, self._waiting = session, waiting
        self._side_table = SideTable()
        self.adviser = BEST  # gives the hints
        self.thinking = False
        self._about: Step | None = None

    def move_words(self, seat: int | None) -> dict[str, str]:
        """For the moves of the last explanation."""
        return move_words(secrets.scene_for(self._about, seat)) if self._about else {}

    def ask(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Any work in which bots think. It must not touch the session; `then` may."""
        self.thinking = True
        self._waiting.ask(thought(work, then, always=self.cancel))

    def cancel(self) -> None:
        self.thinking = False
        self._waiting.cancel()

    def hint(self, seat: int | None, then: Callable[[Explanation], None]) -> None:
        """What the adviser would play here. It is dropped if the table has changed by then."""
        step, seat = self._session.match.timeline.now, self._session.checked(seat)
        if not secrets.may_see_moves(step, seat):
            raise IllegalMove(
                tr(
                    "Seat {seat}'s moves are secret from seat {other}.",
                    seat=step.table.seat,
                    other=seat,
                )
            )

        def show(found: Explanation) -> None:
            if self._session.step == step.id:
                then(found)

        seating = self._session.seating
        given = {**seating.at_hand, BEST: seating.best}.get(self.adviser, self.adviser)
        adviser = player(step.game, given)
        if self.adviser == BEST and isinstance(adviser.bot, Trained):
            adviser = Player(adviser.name, within(adviser.bot, HINT_SECONDS))
        self._explain(step, adviser, show)

    def explain_last(self, seat: int | None, then: Callable[[int, Explanation], None]) -> None:
        """The last move that a bot chose among several: which seat made it, and why."""
        choices = (
            (before, step.bot)
            for step, before in pairwise(reversed(self._session.match.timeline.past()))
            if step.bot and len(before.table.legal()) > 1
        )
        if (last := next(choices, None)) is None:
            raise NoReasons(tr("No bot has made a choice yet."))
        before, name = last
        if not secrets.may_see_moves(before, self._session.checked(seat)):
            raise NoReasons(tr("Its reasons would show its secrets. Reveal all, under Match."))
        seating = self._session.seating
        seated = seating.bot(before.table.seat)
        chooser = seated if seated and seated.name == name else seating.named(name)
        self._explain(before, chooser, lambda found: then(before.table.seat, found))

    def _explain(self, step: Step, chooser: Player, then: Callable[[Explanation], None]) -> None:
        key, self._about = self._session.match.timeline.key, step
        self.ask(lambda: explain(self._side_table.copy_of(step), key, chooser), then)
