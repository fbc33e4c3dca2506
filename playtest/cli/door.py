"""Who has a place on a shared host. It lasts from their request until their page is gone."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

GRACE_SECONDS = 60  # for a page that has been sent to connect to its kernel


@dataclass(eq=False)
class Place:
    browser: str  # a cookie, which tells a reload from a new visitor
    kernel: str | None = None
    sent_at: float | None = None  # when the last of its page went out


@dataclass
class Door:
    most: int
    clock: Callable[[], float] = time.monotonic
    places: list[Place] = field(default_factory=list)

    def make_room(self, browser: str, connections: Mapping[str, int]) -> list[str]:
        """If the host is full, free a place whose page is gone. A page that is open keeps its own.

        Returns the kernels to stop. `connections` has those of each one that is running.
        """
        self.places = [p for p in self.places if p.sent_at is None or p.kernel in connections]
        if len(self.places) < self.most:
            return []
        own = [
            p for p in self.places if p.browser == browser and not connections.get(p.kernel or "")
        ]
        spare = own or [place for place in self.places if self._is_gone(place, connections)]
        if not spare:
            return []
        self.leave(place := spare[0])
        if place.kernel is None or place.sent_at is None:  # a page that is loading stops its own
            return []
        return [place.kernel]

    def _is_gone(self, place: Place, connections: Mapping[str, int]) -> bool:
        is_due = place.sent_at is not None and self.clock() > place.sent_at + GRACE_SECONDS
        return is_due and not connections.get(place.kernel or "")

    def has(self, browser: str) -> bool:
        return any(place.browser == browser for place in self.places)

    def enter(self, browser: str) -> Place | None:
        if len(self.places) >= self.most:
            return None
        self.places.append(place := Place(browser))
        return place

    def leave(self, place: Place) -> None:
        if place in self.places:
            self.places.remove(place)
