"""One person's match on a shared page: what they can do, and what outlasts a reload."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...api.fingerprint import digest
from ...api.game import Game
from ...api.match import Match, returned
from ...api.players import Player
from ...core.errors import RecordError
from ...core.params import plain
from ...session import Services, Session
from ...session.seating import PERSON
from ...session.services import Thought
from .loading import Site


class OneAtATime:
    """The page asks for each of the bots' moves, so that a click can come between two of them."""

    def __init__(self) -> None:
        self.thought: Thought | None = None
        self.pause = 0.0

    def ask(self, thought: Thought, pause: float = 0) -> None:
        self.thought, self.pause = thought, pause

    def cancel(self) -> None:
        self.thought = None

    def go_on(self) -> None:
        thought, self.thought = self.thought, None
        if thought is not None:
            thought()()


class Visit:
    """`seats` has a name for each, and `settings` the values that differ from the designer's."""

    def __init__(
        self,
        game: Game,
        site: Site,
        players: Mapping[str, Player],
        seed: int,
        seats: Sequence[str],
        settings: Mapping[str, Any],
    ) -> None:
        self.bots, self.settings = OneAtATime(), dict(settings)
        self._controls, self._usual = site["controls"], site["digest"]
        game = game.variant(settings) if settings else game
        self.seats = _fitted(seats, game.seats, players)
        chairs = [players.get(name, PERSON) for name in self.seats]
        services = Services(lambda purpose: self.bots if purpose == "bots" else OneAtATime())
        self.session = Session(Match(game, seed), chairs, services)
        self.seconds: dict[int, float] = {}
        self.undos = 0

    @property
    def has_begun(self) -> bool:
        """Whether a person has made a move."""
        return any(step.move and not step.bot for step in self.session.match.timeline.past())

    def play(self, move: Any, seconds: float) -> None:
        session = self.session
        if session.match.player in session.people and session.screen.frame().takes_a_move:
            session.submit(session.match.player or 0, session.step, move)
            self.seconds[session.match.timeline.at] = round(seconds, 2)

    def undo(self) -> None:
        """To a person's last decision. The sliders stay where they are."""
        timeline, sliders = self.session.match.timeline, self.sliders()
        if self.has_begun:
            self.session.transport.stop()
            while timeline.now.bot or timeline.now.move is None:
                timeline.undo()
            timeline.undo()
            self.undos += 1
            self.change(sliders)

    def sliders(self, game: Game | None = None) -> dict[str, Any]:
        """As they stand, with those that wait for a new match; or as they are in this game."""
        return {name: plain((game or self.session.game).value(name)) for name in self._controls}

    def change(self, sliders: Mapping[str, Any]) -> None:
        now = self.sliders()
        if moved := {
            name: value for name, value in sliders.items() if now.get(name, value) != value
        }:
            self.session.change(moved)

    def _history(self) -> str:
        """It differs if the designer has since changed anything that this match has met."""
        past = self.session.match.timeline.past()
        return digest([self._usual, *(step.digest for step in past)])

    def saved(self) -> dict[str, Any]:
        """`steps` led here. Each of `undone` has its number, and that of the step before it."""
        timeline, line = self.session.match.timeline, []
        at = timeline.at
        while at:
            line.append(at)
            at = timeline[at].parent
        undone = sorted(set(range(1, len(timeline))) - set(line))
        return {
            "seed": timeline.key[0],
            "seats": self.seats,
            "settings": self.settings,
            "steps": [self._saved_step(at) for at in reversed(line)],
            "undone": [[at, timeline[at].parent, self._saved_step(at)] for at in undone],
            "undos": self.undos,
            "sliders": self.sliders(),
            "history": self._history(),
        }

    def _saved_step(self, at: int) -> list[Any]:
        step = self.session.match.timeline[at]
        return [step.move or self.sliders(step.game), step.bot, self.seconds.get(at)]

    def take_up(self, saved: Mapping[str, Any]) -> None:
        """Every step in the order in which it was made, so that a reload hides no undone roll."""
        timeline, self.undos = self.session.match.timeline, int(saved["undos"])
        undone = {number: (parent, step) for number, parent, step in saved.get("undone", ())}
        line, reached = iter(saved["steps"]), 0
        for number in range(1, len(saved["steps"]) + len(undone) + 1):
            parent, (move, bot, seconds) = undone.get(number) or (reached, next(line))
            if parent != timeline.at:
                timeline.return_to(parent)
            if isinstance(move, dict):
                timeline.change(timeline.now.game.variant(move))
            else:
                timeline.play(move, [], bot)
            if seconds is not None:
                self.seconds[timeline.at] = seconds
            reached = reached if number in undone else timeline.at
        timeline.return_to(reached)
        if self._history() != saved["history"]:
            raise RecordError("The match was played under other rules.")
        self.change(saved["sliders"])

    def file(self) -> str:
        """With no answers yet."""
        timeline = self.session.match.timeline
        return returned.write(timeline, self.seats, self.seconds, self.undos, returned.Answers())


def _fitted(seats: Sequence[str], count: int, players: Mapping[str, Player]) -> list[str]:
    """For another number of players. Somebody is always a person."""
    usual = next((name for name in seats if name in players), next(iter(players)))
    fitted = [name if name == PERSON or name in players else usual for name in seats][:count]
    fitted += [usual] * (count - len(fitted))
    return fitted if PERSON in fitted else [PERSON, *fitted[1:]]
