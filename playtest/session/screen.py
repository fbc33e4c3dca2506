"""One screen, which the people at a table pass round."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from ..api.match import secrets
from ..core.pieces.piles import WATCHER
from .frame import Frame, Passing

if TYPE_CHECKING:
    from .session import Session


class Screen:
    """With several people at it, it shows a secret only to its holder, and begins with none.

    A person becomes the holder by taking it, or by playing a move on it. They are so no longer once
    it has been covered, the match is over, or the match or the people have changed.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._holder = WATCHER
        self._taken_at: object = None
        self._may_see_moves = lru_cache(maxsize=1)(secrets.may_see_moves)
        self.has_a_cover = True
        self.width: float | None = None  # in pixels, if it is narrow

    @property
    def is_held(self) -> bool:
        """Whether it may be showing one person's secrets, which the others must not see."""
        return self._holder != WATCHER

    def frame(self) -> Frame:
        """What it shows now."""
        session, seat = self._session, self._session.match.player
        is_passed_round = len(session.people) > 1 and self.has_a_cover and not session.reveal_all
        if not is_passed_round or seat is None or self._taken_at != self._table():
            self.cover()
        if not is_passed_round:
            return session.frame(session.viewer)
        if seat == self._holder or seat not in session.people or session.transport.autoplaying:
            return session.frame(self._holder)
        if not self._keeps_secrets():
            self.cover()
            return session.frame(seat)
        events = secrets.events_for(session.match.timeline.now, self._holder)
        unread = [each for each in events if each.audience is not None and self.is_held]
        if not unread:
            self.cover()
        return Frame(session, session.view(self._holder), Passing(seat, unread))

    def cover(self) -> None:
        self._holder = WATCHER

    def take(self) -> None:
        """The person who is to play has it from now on."""
        seat = self._session.match.player
        if seat is not None and seat in self._session.people:
            self._holder, self._taken_at = seat, self._table()

    def _table(self) -> object:
        return self._session.match.timeline[0].id, self._session.people

    def _keeps_secrets(self) -> bool:
        """Now, or anywhere on the line, all of which a log or a chart may show."""
        timeline, people = self._session.match.timeline, set(self._session.people)
        told = (event.audience for step in timeline.line() for event in step.events)
        is_told_to_some = any(set() < people.intersection(each or ()) < people for each in told)
        return is_told_to_some or not self._may_see_moves(timeline.now, WATCHER)
