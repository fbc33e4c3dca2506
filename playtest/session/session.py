"""The match, who sits where, and the commands that change them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..api.game import Game
from ..api.match import Match
from ..api.match.replay import Replay, replay
from ..api.match.secrets import viewer_of
from ..api.match.steps import Step
from ..core.errors import IllegalMove, PlaytestError, brief
from ..core.language import tr
from ..core.move import Move
from ..core.pieces.piles import WATCHER
from .advice import Advice
from .changes import Deferred, live_part, with_changes
from .frame import Frame
from .naming import Names
from .screen import Screen
from .seating import Seating
from .services import Services
from .simulation import Simulation
from .transport import Transport
from .view import View


class Session:
    """`seats` has `"person"` or a bot for each seat. A command that is refused changes nothing."""

    def __init__(
        self, match: Match, seats: Sequence[Any] | None = None, services: Services | None = None
    ) -> None:
        self._services = services = services or Services()
        self.match = match
        self.seating = Seating(match.game, seats)
        self.screen, self.reveal_all = Screen(self), False
        self.forced: list[Any] = []  # totals for the next dice that a person rolls
        self._deferred: Deferred | None = None
        self._last_change: tuple[Step | None, set[str]] = None, set()
        self.transport = Transport(self, services.waiting("bots"))
        self.advice = Advice(self, services.waiting("advice"))
        self.simulation = Simulation[Any](lambda: self.game, services.running)

    # Looking

    @property
    def step(self) -> int:
        """Stands for the table as it is now. It comes back only with that very table."""
        return self.match.timeline.now.id

    @property
    def people(self) -> list[int]:
        return self.seating.people(self.match.game.seats)

    @property
    def viewer(self) -> int | None:
        """Whose view a screen with no cover shows: a person's, or all when only bots play."""
        if self.reveal_all:
            return None
        seat, people = self.match.player, self.people
        return seat if seat in people else next(iter(people), None)

    @property
    def names(self) -> Names:
        """The only person is "you", unless the match has been played out without them."""
        people, timeline = self.people, self.match.timeline
        you = people[0] if len(people) == 1 else None
        if self.match.is_over and all(step.bot for step in timeline.past() if step.move):
            you = None
        return Names(self.match.game.seats, you)

    def view(self, seat: int | None) -> View:
        """What this seat may know. `None` is the designer, who sees everything."""
        return View(self.match.timeline, self.checked(seat), self._services.drawing)

    def frame(self, viewer: int | None) -> Frame:
        """What a screen of their own shows this viewer. `screen.frame()` is for a shared one."""
        return Frame(self, self.view(viewer))

    def checked(self, seat: object) -> int | None:
        return WATCHER if seat == WATCHER else viewer_of(seat, self.match.game.seats)

    # Playing

    def submit(self, seat: int, step: int, move: Move | str, *, bot: str | None = None) -> None:
        """Play a move that was chosen for this seat, on seeing this step.

        After a person's move, bots answer until it is a person's turn again.
        """
        timeline, to_play = self.match.timeline, self.match.player
        if step != self.step:
            said = tr("{move} was not played: the table has changed since.", move=brief(str(move)))
            raise IllegalMove(said)
        if to_play is not None and seat != to_play:
            raise IllegalMove(
                tr(
                    "Seat {seat} cannot play now: seat {to_play} is to decide.",
                    seat=seat,
                    to_play=to_play,
                )
            )
        forced = timeline.with_rolls(move, self.forced) if seat in self.people else []
        if bot is None:
            self.screen.take()
        timeline.play(move, forced, bot)
        self.forced = self.forced[len(forced) - forced.count(None) :]
        self._note_seats()
        if bot is None:
            self.transport.reply()

    def sit(self, seat: int, who: Any) -> None:
        """Give the seat to `"person"` or to a bot."""
        self.seating.put(seat, who)
        self._note_seats()
        if not self.match.timeline.can_redo and not self.transport.autoplaying:
            self.transport.reply()

    def begin(self) -> None:
        """Bring a new match to a person's decision."""
        self._note_seats()
        self.transport.reply(paced=False)

    def put_on_table(self, match: Match) -> None:
        """Changes that were waiting for a new match go on waiting, if this is not one with them."""
        self.transport.stop()
        waiting, names = self.game, self.deferred
        self.match, self._deferred, self._last_change = match, None, (None, set())
        if names:
            self._keep_waiting(waiting, names)

    def _keep_waiting(self, waiting: Game, names: list[str]) -> None:
        on_table = self.match.game
        changes = {n: new for n, new in waiting.differences(on_table).items() if n in names}
        if changes:
            try:
                wanted = with_changes(on_table, changes, waiting, waiting.materials.items)
            except PlaytestError:  # they only go with the other settings that they were made under
                wanted = waiting
            self._deferred = Deferred(wanted, on_table)

    def close(self) -> None:
        self.transport.stop()
        self.advice.cancel()
        self.simulation.cancel()

    def _note_seats(self) -> None:
        self.match.timeline.note_bots(self.seating.names(self.match.game.seats))

    # The rules

    @property
    def game(self) -> Game:
        """What the controls say: the table's rules, and any changes that wait for a new match."""
        return self._deferred.over(self.match.game) if self._deferred else self.match.game

    @property
    def deferred(self) -> list[str]:
        """The names of the changes that wait."""
        return list(self._deferred.changes) if self._deferred else []

    def change(self, changes: Mapping[str, Any], paths: Mapping[str, str] | None = None) -> None:
        """Change the rules from here on, as far as a match in progress can.

        One drag of a slider is one step on the timeline, not one for each value passed. `paths`
        says which files the content comes from, if the changes would hide that.
        """
        wanted = self.game.variant(changes)
        wanted = wanted if paths is None else wanted.with_paths(paths)
        on_table = live_part(wanted, self.match.game)
        if on_table.differences(self.match.game):
            step, names = self._last_change
            same_drag = step if names == set(changes) else None
            self._last_change = self.match.timeline.change(on_table, same_drag), set(changes)
        self._deferred = None if on_table is wanted else Deferred(wanted, self.match.game)

    def replayed(self) -> Replay:
        """The line that was last played, from its start, under the rules that the controls say."""
        game, timeline = self.game, self.match.timeline
        settings = {**vars(game.params), **game.materials.items}
        return replay(timeline, timeline.played_line(), settings)
