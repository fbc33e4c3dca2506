"""One screen, which the people at a table pass round."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from ..api.match import secrets

if TYPE_CHECKING:
    from .session import Session


class Screen:
    """It shows the view of the person who holds it. If the next person knows something that the
    holder does not, it is covered until that person takes it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._holder: int | None = None
        self._may_see_moves = lru_cache(maxsize=1)(secrets.may_see_moves)
        self.has_a_cover = True

    @property
    def passing_to(self) -> int | None:
        """The seat whose person it waits for, while it is covered."""
        session, holder = self._session, self._holder
        seat, people = session.match.player, session.people
        if session.reveal_all or not self.has_a_cover or seat not in people or holder not in people:
            return None
        return None if self._may_see_moves(session.match.timeline.now, holder) else seat

    def viewer(self) -> int | None:
        """Whose view to show now. Between people who keep no secrets, it passes by itself."""
        session = self._session
        if self.passing_to is None:
            self.take()
        if self._holder not in session.people:
            self._holder = next(iter(session.people), None)
        return None if session.reveal_all else self._holder

    def take(self) -> None:
        if self._session.match.player in self._session.people:
            self._holder = self._session.match.player
