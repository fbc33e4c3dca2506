"""Who plays each seat, and moving through the match."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..api.match import Match
from ..api.match.secrets import may_see_moves
from ..api.players import Player, player
from ..core.errors import ParameterError
from ..core.language import tr, translatable
from ..core.move import Move
from .model.model import Model, Notice
from .scheduler import Later

PERSON = translatable("person")
STAND_IN = "greedy"  # plays for a person who steps forward
PACES = {
    translatable("slow"): 1.0,
    translatable("normal"): 0.35,
    translatable("fast"): 0.05,
}  # seconds a move
MOST_MOVES = 2000  # in one step, since a game may have no turns or rounds to speak of


class Transport:
    def __init__(self, model: Model, seats: Sequence[Any] | None) -> None:
        self.model = model
        self.pace = "normal"
        self.adviser = STAND_IN  # gives hints
        self.autoplaying = False
        self.reveal_all = False
        self.replying = False  # bots are answering a person's move
        self.forced: list[str] = []  # outcomes for the next move that takes any
        self.bots = Later("bots", self._failed)
        match = model.match
        self._players: dict[int, Player | None] = {0: None}
        if seats is not None:
            if isinstance(seats, str) or len(seats) != match.game._seats:
                raise ParameterError(
                    f'seats needs "person" or a bot for each of {match.game._seats}.'
                )
            for seat, who in enumerate(seats):
                self.seat(seat, who)

    def who(self, seat: int) -> Player | None:
        """The seat's bot, or `None` for a person."""
        if seat not in self._players:
            self._players[seat] = player(self.model.game, STAND_IN)
        return self._players[seat]

    def seat(self, seat: int, who: Any) -> None:
        self._players[seat] = None if who == PERSON else player(self.model.game, who)

    def viewer(self) -> int | None:
        """Whose view of the table is shown: a person's, or everything when only bots play."""
        match = self.model.match
        people = [seat for seat in range(match.game._seats) if self.who(seat) is None]
        if self.reveal_all:
            return None
        return match.player if match.player in people else next(iter(people), None)

    def note_seats(self) -> None:
        match = self.model.match
        match._bots = [bot.name if bot else None for bot in map(self.who, range(match.game._seats))]

    def take_seats(self) -> None:
        """Seat the players that an opened match names, where we know them."""
        for seat, name in enumerate(self.model.match._bots):
            try:
                self.seat(seat, name or PERSON)
            except ParameterError:
                self.seat(seat, STAND_IN)

    # Playing

    def _bots_turn(self) -> bool:
        seat = self.model.match.player
        return seat is not None and self.who(seat) is not None

    def _has_person(self) -> bool:
        return any(self.who(seat) is None for seat in range(self.model.match.game._seats))

    def _play(self, move: Move | str, bot: str | None) -> None:
        match = self.model.match
        forced = self.forced[: match._outcomes_taken(move)] if self.forced else []
        match._play(move, forced, bot)
        self.forced = self.forced[len(forced) :]
        self.note_seats()

    def _bot_plays(self) -> None:
        match = self.model.match
        chooser = self.who(match._now.table.seat) or player(match.game, STAND_IN)
        self._play(match._ask(chooser), chooser.name)

    def play(self, move: Move | str) -> None:
        """A person's move. Bots then answer until it is a person's turn again."""
        self.stop()
        self._play(move, None)
        self.reply()

    def reply(self) -> None:
        self.replying = self._bots_turn() and self._has_person()
        if self.replying:
            self.bots.ask(self._tick, PACES[self.pace])

    def hint(self) -> Move:
        advice = self.model.match.explain(self.adviser)
        self.model.notice = Notice(tr("Hint: {advice}", advice=advice), html=advice._rows_html())
        return advice.move

    def explain_last(self) -> None:
        """The reasons for the last move that a bot chose among several."""
        match, viewer = self.model.match.branch(), self.viewer()
        for step in reversed(match._past()[1:]):
            table = match._timeline.steps[step.parent].table
            if step.bot and len(table.legal()) > 1:
                if not may_see_moves(table, viewer):
                    said = tr("Its reasons would show its secrets. Reveal all, under Match.")
                    self.model.notice = Notice(said)
                    return
                match._timeline.at, seated = step.parent, self.who(table.seat)
                who: Any = seated if seated and seated.name == step.bot else step.bot
                why = match.explain(who)
                said = tr("Seat {seat}: {what}", seat=table.seat, what=why)
                self.model.notice = Notice(said, html=why._rows_html())
                return
        self.model.notice = Notice(tr("No bot has made a choice yet."))

    def finish_reply(self) -> None:
        """The bots' answer, without its pauses."""
        if self.replying:
            self.stop()
            self.begin()

    def new_match(self, seed: int) -> None:
        self.stop()
        self.model.put_on_table(Match(self.model.game, seed))
        self.begin()

    def begin(self) -> None:
        """Bring the match to a person's decision."""
        for _ in range(MOST_MOVES):
            if not (self._bots_turn() and self._has_person()):
                break
            self._bot_plays()
        self.note_seats()

    def autoplay(self) -> None:
        self.autoplaying, self.replying = self.can_go_on, False
        self.bots.ask(self._tick)

    def stop(self) -> None:
        self.autoplaying = self.replying = False
        self.bots.cancel()

    def _tick(self, stopped: Callable[[], bool]) -> None:
        with self.model.command(quiet=True, raising=True):
            if stopped():
                return
            if self.autoplaying and self.can_go_on:
                self._forward()
            elif self.replying and self._bots_turn():
                self._bot_plays()
            self.autoplaying &= self.can_go_on
            self.replying &= self._bots_turn()
            if self.autoplaying or self.replying:
                self.bots.ask(self._tick, PACES[self.pace])

    def _failed(self, error: Exception) -> None:
        self.autoplaying = self.replying = False
        self.model.fail(error)

    # The timeline

    @property
    def can_go_on(self) -> bool:
        match = self.model.match
        return match._timeline.at in match._timeline.onward or not match.is_over

    def _forward(self) -> None:
        match = self.model.match
        if match._timeline.at in match._timeline.onward:
            match.redo()
        else:
            self._bot_plays()

    def _period(self, unit: str, at: int) -> object:
        """What stays the same throughout a move, a turn or a round."""
        table = self.model.match._timeline.steps[at].table
        over = table.result is not None
        return {"move": at, "turn": (table.round, table.seat, over), "round": (table.round, over)}[
            unit
        ]

    def forward(self, unit: str) -> None:
        """Along the line while it lasts; bots play on from its end."""
        self.stop()
        timeline = self.model.match._timeline
        period = self._period(unit, timeline.at)
        for _ in range(MOST_MOVES):
            if not self.can_go_on or self._period(unit, timeline.at) != period:
                break
            self._forward()

    def back(self, unit: str) -> None:
        """To the start of this turn or round, or of the one before if already there."""
        self.stop()
        timeline = self.model.match._timeline
        timeline.at = max(0, timeline.now.parent)
        period = self._period(unit, timeline.at)
        while timeline.at and self._period(unit, timeline.now.parent) == period:
            timeline.at = timeline.now.parent

    def scrub(self, move_number: int) -> None:
        self.stop()
        self.model.match.goto(move_number)
