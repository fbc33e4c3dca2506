"""One screen, which the people at a table pass round."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from ..api.match import secrets
from ..core.log import Event

if TYPE_CHECKING:
    from .session import Session


class Screen:
    """It shows the view of the person who holds it. If the next person knows something that the
    holder does not, it is covered until that person takes it. A holder who has just been told a
    secret first gets to read it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._holder: int | None = None
        self._read: int | None = None  # the step whose secrets the holder has read
        self._may_see_moves = lru_cache(maxsize=1)(secrets.may_see_moves)
        self.has_a_cover = True

    @property
    def next_holder(self) -> int | None:
        """The seat whose person it waits for."""
        session, holder = self._session, self._holder
        seat, people = session.match.player, session.people
        if session.reveal_all or not self.has_a_cover or seat not in people or holder not in people:
            return None
        return None if self._may_see_moves(session.match.timeline.now, holder) else seat

    @property
    def unread(self) -> list[Event]:
        """What the last move told the holder in secret, until they pass the screen on."""
        now = self._session.match.timeline.now
        if self.next_holder is None or self._read == now.id:
            return []
        return [each for each in secrets.events_for(now, self._holder) if each.audience is not None]

    @property
    def passing_to(self) -> int | None:
        """The next holder, while it is covered."""
        return None if self.unread else self.next_holder

    def viewer(self) -> int | None:
        """Whose view to show now. Between people who keep no secrets, it passes by itself."""
        session = self._session
        if self.next_holder is None:
            self.take()
        if self._holder not in session.people:
            self._holder = next(iter(session.people), None)
        return None if session.reveal_all else self._holder

    def hand_over(self) -> None:
        """Its one button covers it, and then gives it to the next holder."""
        if self.unread:
            self._read = self._session.step
        else:
            self.take()

    def take(self) -> None:
        if self._session.match.player in self._session.people:
            self._holder, self._read = self._session.match.player, None
