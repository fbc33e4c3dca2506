"""Moving through the match: by hand along the line, and by bots from its end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..api.match.explanation import choice
from ..api.match.steps import Step
from ..api.match.timeline import Timeline
from ..api.players import Player
from ..core.language import translatable
from ..core.move import Move
from .seating import PERSON
from .services import Waiting
from .thinking import SideTable, thought

if TYPE_CHECKING:
    from .session import Session

PACES = {translatable("slow"): 1.0, translatable("normal"): 0.35, translatable("fast"): 0.05}
MOST_MOVES = 2000  # with no pause, since a game may have no turns or rounds to speak of
REPLY, AUTOPLAY, FORWARD = "reply", "autoplay", "forward"


@dataclass
class Stretch:
    """Moves that follow one another by themselves, for as long as `goes_on` says so."""

    purpose: str
    goes_on: Callable[[], bool]
    paced: bool
    moves: int = 0


def period(unit: str, step: Step) -> object:
    """What stays the same throughout a move, a turn or a round."""
    if unit == "move":
        return step.id
    round = step.table.round, step.player is None
    return (round, step.table.seat) if unit == "turn" else round


class Transport:
    """A bot's move counts if the step is as it was when it began to think. If not, it is dropped,
    and whoever is then to play thinks afresh."""

    def __init__(self, session: Session, waiting: Waiting) -> None:
        self._session, self._waiting = session, waiting
        self._side_table = SideTable()
        self._stretch: Stretch | None = None
        self.pace = "normal"  # one of PACES, which are seconds a move

    @property
    def _timeline(self) -> Timeline:
        return self._session.match.timeline

    @property
    def autoplaying(self) -> bool:
        return self._stretch is not None and self._stretch.purpose == AUTOPLAY

    @property
    def replying(self) -> bool:
        """Whether bots are answering a person's move."""
        return self._stretch is not None and self._stretch.purpose == REPLY

    @property
    def hurrying(self) -> bool:
        """Whether bots are playing with no pauses, as after "forward"."""
        return self._stretch is not None and not self._stretch.paced

    @property
    def can_go_back(self) -> bool:
        return self._timeline.can_undo

    @property
    def can_go_on(self) -> bool:
        return self._timeline.can_redo or self._timeline.now.player is not None

    def stop(self) -> None:
        self._stretch = None
        self._waiting.cancel()

    def reply(self, paced: bool = True) -> None:
        """Bots play until it is a person's turn."""
        self.stop()
        self._go_on(Stretch(REPLY, self._a_person_waits, paced))

    def hurry(self) -> None:
        """The rest of the bots' answer, without its pauses."""
        if self.replying:
            self.reply(paced=False)

    def autoplay(self) -> None:
        self.stop()
        self._go_on(Stretch(AUTOPLAY, lambda: self.can_go_on, paced=True))

    def forward(self, unit: str) -> None:
        """Along the line while it lasts; bots play on from its end."""
        self.stop()
        timeline = self._timeline
        began = period(unit, timeline.now)

        def goes_on() -> bool:
            return self.can_go_on and period(unit, timeline.now) == began

        while timeline.can_redo and goes_on():
            timeline.redo()
        self._go_on(Stretch(FORWARD, goes_on, paced=False))

    @property
    def can_go_to_a_person(self) -> bool:
        """Whether the match stands still, at a decision that is a bot's."""
        seat = self._timeline.now.player
        return self._stretch is None and seat is not None and seat not in self._session.people

    def to_a_person(self) -> None:
        """Along the line, and then by bots. If nobody has a seat, a person takes the first."""
        self.stop()
        if not self._session.people:
            self._session.seating.put(0, PERSON)
        while self._timeline.can_redo and self._a_person_waits():
            self._timeline.redo()
        self.reply(paced=False)

    def to_the_first_turn(self) -> None:
        """Of a person, on this line."""
        self.goto(0)
        self.to_a_person()

    def back(self, unit: str) -> None:
        """To the start of this turn or round, or of the one before if already there."""
        self.stop()
        timeline = self._timeline
        if timeline.can_undo:
            timeline.undo()
        began = period(unit, timeline.now)
        while timeline.can_undo and period(unit, timeline[timeline.now.parent]) == began:
            timeline.undo()

    def goto(self, move_number: int) -> None:
        self.stop()
        self._timeline.goto(move_number)

    def follow(self, line: int) -> None:
        self.stop()
        self._timeline.follow(line)

    def _a_person_waits(self) -> bool:
        seat, people = self._timeline.now.player, self._session.people
        return seat is not None and bool(people) and seat not in people

    def _chooser(self) -> Player:
        seating = self._session.seating
        return seating.bot(self._timeline.now.table.seat) or seating.best

    def _go_on(self, stretch: Stretch) -> None:
        if not stretch.goes_on() or (not stretch.paced and stretch.moves >= MOST_MOVES):
            return
        step, key, chooser = self._timeline.now, self._timeline.key, self._chooser()
        memories = self._timeline.memories
        redoes = stretch.purpose != REPLY and self._timeline.can_redo

        def think() -> Move | None:
            return (
                None if redoes else choice(self._side_table.copy_of(step), key, chooser, memories)
            )

        starts_at_once = stretch.purpose == AUTOPLAY and not stretch.moves
        pause = PACES[self.pace] if stretch.paced and not starts_at_once else 0
        self._stretch = stretch
        land = partial(self._land, stretch, step, chooser)
        self._waiting.ask(thought(think, land, always=self.stop), pause)

    def _land(self, stretch: Stretch, step: Step, chooser: Player, move: Move | None) -> None:
        if self._timeline.now is step and self._chooser() is chooser:
            if move is None:
                self._timeline.redo()
            else:
                self._session.submit(step.table.seat, step.id, move, bot=chooser.name)
            stretch.moves += 1
        self._go_on(stretch)
