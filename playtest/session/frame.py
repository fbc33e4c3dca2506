"""All that a screen shows one viewer now, in its final words. A host only lays it out."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..core.language import language, tr
from ..core.scene import Scene
from . import overlay
from .move_words import move_words
from .outcome import Outcome
from .selection import Selection
from .view import LogEntry, View

if TYPE_CHECKING:
    from .session import Session


class Standing(NamedTuple):
    """A seat at the end of a match."""

    seat: int
    has_won: bool
    team: str
    score: float


class Frame:
    """It is made from the viewer's `view`, and stays as it is when the session goes on.

    While the screen is being passed on, it shows a cover and nothing else.
    """

    def __init__(self, session: Session, view: View) -> None:
        screen, transport = session.screen, session.transport
        self.view, self.names = view, session.names
        self._passing_to, self._next_holder = screen.passing_to, screen.next_holder
        self._unread = [event for event in screen.unread if event.is_for(view.seat)]
        self._people = session.people
        self._bots_play = transport.replying or transport.hurrying
        self._is_advised = session.advice.thinking
        self.is_covered = self._passing_to is not None
        # Two frames with one key have the same scene, moves and log.
        self.key = view.step, view.seat, self._bots_play, self._passing_to, self.names, language()

    @property
    def takes_a_move(self) -> bool:
        return not (self._bots_play or self.is_covered) and bool(self.view.moves)

    def scene(self, before: Scene) -> Scene:
        """A cover has the size of the scene that was there `before`."""
        if self._passing_to is None:
            return self._scene
        with self.names.in_use():
            return overlay.cover(before.width, before.height, self._passing_to)

    @cached_property
    def _scene(self) -> Scene:
        with self.names.in_use(on_the_board=True):
            scene = self.view.scene()
        scene.targets = scene.targets if self.takes_a_move else []
        return scene

    def moves(self, scene: Scene) -> dict[str, str]:
        """Each move on offer, by its text, in words. They are there even if the view has failed."""
        with self.names.in_use():
            words = move_words(scene)
        texts = map(str, self.view.moves if self.takes_a_move else ())
        return {text: words.get(text, text) for text in texts}

    def log(self, most: int) -> list[LogEntry]:
        with self.names.in_use():
            return [] if self.is_covered else self.view.log(most)

    @cached_property
    def outcome(self) -> Outcome | None:
        """If the match is over."""
        return self.view.outcome()

    def standings(self) -> list[Standing]:
        """The winners first, and team by team. There are none until the match is over."""
        outcome = self.outcome
        if outcome is None:
            return []
        teams = outcome.teams or [""] * len(outcome.scores)
        found = [
            Standing(seat, seat in outcome.winners, teams[seat], score)
            for seat, score in enumerate(outcome.scores)
        ]
        return sorted(found, key=lambda each: (not each.has_won, each.team, -each.score))

    @property
    def hand_over(self) -> str:
        """The label of the button that passes the screen. It is empty while there is none."""
        if self._next_holder is None:
            return ""
        if self._unread:
            return tr("Cover the screen")
        return tr("I am {who}", who=self.names.of(self._next_holder))

    def prompt(self, selection: Selection) -> str:
        """The line that tells a person what is wanted of them."""
        with self.names.in_use():
            return self._state_of_play() or self._request(selection)

    def _state_of_play(self) -> str:
        view, seat = self.view, self.view.player
        if seat is None:
            return tr("Game over: {result}.", result=view.status)
        if self._unread:
            what = " ".join(map(str, self._unread))
            return tr("For seat {seat} only. {what}", seat=view.seat, what=what)
        if self.is_covered:
            return tr("Pass the screen to seat {seat}", seat=seat)
        if self._bots_play:
            return tr("Seat {seat} is playing…", seat=seat)
        return tr("A bot is thinking…") if self._is_advised else ""

    def _request(self, selection: Selection) -> str:
        seat = self.view.player
        if not selection.scene.targets:
            return tr(
                "Seat {seat}'s moves are secret. Step on, or reveal all under Match.", seat=seat
            )
        if selection.clicks:
            return tr("Click a lit target" if selection.onward() else "Choose:")
        caption = selection.scene.caption or tr("choose a move")
        if seat == self.names.you:
            return tr("Your turn: {what}", what=caption)
        if seat not in self._people:
            return tr("Seat {seat} is a bot. To play for it, {what}", seat=seat, what=caption)
        return tr("Seat {seat}: {what}", seat=seat, what=caption)
