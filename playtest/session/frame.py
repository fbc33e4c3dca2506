"""All that a screen shows one viewer now, in its final words. A host only lays it out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..core.language import capital, language, tr
from ..core.log import Event
from ..core.scene import Scene
from ..core.scene.screens import for_a_screen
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


class Passing(NamedTuple):
    """A screen on its way to another person. Its holder first reads what they have been told."""

    to: int
    unread: Sequence[Event]


class Frame:
    """It is made from the viewer's `view`, and stays as it is when the session goes on.

    While the screen is being passed on, it shows a cover and nothing else.
    """

    def __init__(self, session: Session, view: View, passing: Passing | None = None) -> None:
        transport = session.transport
        self.view, self.names, self._passing = view, session.names, passing
        self._people, self._width = session.people, session.screen.width
        self._bots_play = transport.replying or transport.hurrying
        self._is_advised = session.advice.thinking
        self.is_to_be_covered = passing is not None and bool(passing.unread)
        self.is_covered = passing is not None and not passing.unread
        # Two frames with one key have the same scene, moves and log.
        viewer = view.seat, self.names, language(), self._width
        self.key = view.step, viewer, self._bots_play, passing is None

    @property
    def takes_a_move(self) -> bool:
        return not (self._bots_play or self._passing) and bool(self.view.moves)

    def scene(self) -> Scene:
        with for_a_screen(self._width):
            if self._passing is None or not self.is_covered:
                return self._scene
            with self.names.in_use():
                return overlay.cover(self._passing.to)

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
    def result(self) -> str:
        """Who has won, once the match is over."""
        won = {each.seat: each.team for each in self.standings() if each.has_won}
        if list(won) == [self.names.you] and not any(won.values()):
            return tr("You win!")
        if self.names.you in won and all(won.values()) and len(set(won.values())) == 1:
            return tr("Your team wins!")
        with self.names.in_use():
            return capital(self.view.status)

    @property
    def uncover(self) -> str:
        """The label of the button that takes the cover off. It is empty while there is none."""
        if self._passing is None or not self.is_covered:
            return ""
        return tr("I am {who}", who=self.names.of(self._passing.to))

    def prompt(self, selection: Selection) -> str:
        """The line that tells a person what is wanted of them."""
        with self.names.in_use():
            return self._state_of_play() or self._request(selection)

    def _state_of_play(self) -> str:
        view, seat = self.view, self.view.player
        if seat is None:
            return tr("Game over: {result}.", result=view.status)
        if self._passing and self._passing.unread:
            what = " ".join(map(str, self._passing.unread))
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
        if selection.is_turning:
            return tr("Choose the tile again to turn it")
        if selection.clicks:
            return tr("Click a lit target" if selection.onward() else "Choose:")
        caption = selection.scene.caption or tr("choose a move")
        if seat == self.names.you:
            return tr("Your turn: {what}", what=caption)
        if seat not in self._people:
            return tr("Seat {seat} is a bot. To play for it, {what}", seat=seat, what=caption)
        return tr("Seat {seat}: {what}", seat=seat, what=caption)
