"""What the Workbench knows and can do: its session, and the matches that have been on its table."""

from __future__ import annotations

import secrets
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...analysis.charts.run_charts import match_curves
from ...analysis.plays.plays import Plays
from ...analysis.results import Results
from ...api.game import Game
from ...api.match import Match, match_on, record
from ...api.match.explanation import Explanation
from ...core.errors import RecordError
from ...core.language import seats_called, tr
from ...core.params import Param
from ...core.pieces.piles import WATCHER
from ...running.limits import Limits
from ...session import Services, Session, View
from ...session.advice import NoReasons
from ...session.naming import settings_told
from ...session.simulation import Simulation
from . import reasons
from .commands import Commands, Message
from .runs import Runs
from .thinkers import Thinker
from .tutor import Tutor


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


class Model(Commands):
    """Panels show `frame`, which is the session's for whoever is at the screen."""

    def __init__(
        self,
        match: Match,
        seats: Sequence[Any] | None,
        workers: int | None,
        executor: Any,
        limits: Limits,
    ) -> None:
        super().__init__(limits.tracebacks)
        self.limits = limits
        self.runs = Runs(self, workers, executor, limits)
        turn = threading.Lock()
        self.thinkers = {
            "bots": Thinker("bots", self, turn, lambda: self.session.transport.hurrying),
            "advice": Thinker("advice", self, turn, lambda: False),
        }
        services = Services(self.thinkers.__getitem__, self.runs, match_curves)
        self.session = Session(match, seats, services)
        self.simulation: Simulation[Results] = self.session.simulation
        self.tutor = Tutor(self, self.session, self.runs, limits)
        self.frame = self.session.screen.frame()
        self.view = self.frame.view
        self.matches = [match]  # every match of this Workbench; a new one loses none
        self.edits = 0  # of the rules' own code
        self.scrolls = Counter[str]()  # times that each part should have been brought into view
        self.board_is_large = False
        self.metrics: list[Any] | None = None  # those to judge, if they were chosen
        self.plays: Plays | None = None
        self._opened = match.game

    def look(self) -> None:
        """The first listener."""
        before, self.frame = self.view.seat, self.session.screen.frame()
        self.view = self.frame.view
        if self.view.seat != before:  # what was worked out for one viewer is not for the next
            self.session.advice.cancel()
            self.message = None if self.message and self.message.is_private else self.message

    @property
    def still_view(self) -> View:
        """For what stays in the notebook, where every one of its people can see it."""
        session = self.session
        return session.view(WATCHER if len(session.people) > 1 else session.viewer)

    def fit_to(self, width: float | None) -> None:
        """On a narrow page the board starts at its full size, since its text is small already."""
        if (width is None) != (self.session.screen.width is None):
            self.board_is_large = width is not None
        self.session.screen.width = width

    def _naming(self) -> AbstractContextManager[None]:
        return self.session.names.in_use()

    def bring_into_view(self, part: str) -> None:
        self.scrolls[part] += 1

    def wait_for_bots(self, timeout: float | None = None) -> None:
        """Until any bots that were asked for an answer have given it. Never under the lock."""
        with self.lock:
            asked = {
                "bots": self.session.transport.hurrying,
                "advice": self.session.advice.thinking,
            }
        for purpose, thinker in self.thinkers.items():
            if asked[purpose]:
                thinker.scheduler.wait(timeout)

    # Rules

    @property
    def game(self) -> Game:
        return self.session.game

    def declared(self, controls: list[str] | None) -> dict[str, Param]:
        """The parameters, or these settings with the values that they opened with for defaults."""
        game = self._opened
        if controls is None:
            return dict(game.params.declared())
        names = [name for name in controls if name not in game.rules_class.dice_tables]
        return {name: replace(game.declared(name), default=game.value(name)) for name in names}

    def change(self, changes: Mapping[str, Any], paths: Mapping[str, str] | None = None) -> None:
        before = self.game
        self.session.change(changes, paths)
        if news := [notice for notice in self.game.notices if notice not in before.notices]:
            self.message = Message("\n".join(news))

    # Matches

    def put_on_table(self, match: Match, with_its_seats: bool = False) -> None:
        if not any(match is each for each in self.matches):
            self.matches.append(match)
            if self.limits.matches is not None:
                del self.matches[: -self.limits.matches]
        self.session.put_on_table(match)
        if with_its_seats:
            self.session.seating.take(match.timeline.bots)

    def new_match(self, seed: int) -> None:
        self.put_on_table(Match(self.game, seed))
        self.session.begin()

    def replay(self) -> None:
        replay = self.session.replayed()
        self.put_on_table(replay.match)
        if replay.diverged_at is None and replay.differs_at is not None:
            self.session.transport.goto(replay.differs_at + 1)
        self.message = Message(f"{replay} {tr('The earlier match is kept, under Match.')}")

    def travel(self, go: Callable[[], None]) -> None:
        """Along the timeline, where the rules are as they were at that point."""
        before = self.game
        go()
        if changes := self.game.changes_from(before):
            rules = settings_told(self.game, ", ".join(changes))
            said = tr("The controls have followed the match to this point: {rules}.", rules=rules)
            self.message = Message(said)

    def show_reasons(self, whose: str, found: Explanation) -> None:
        words = self.session.advice.move_words(self.view.seat)
        said = tr("{who}: {what}", who=whose, what=reasons.sentence(found, words))
        self.message = Message(said, html=reasons.table(found, words), is_private=True)
        self.bring_into_view("notices")

    def explain_last(self) -> None:
        def show(seat: int, why: Explanation) -> None:
            self.show_reasons(self.session.names.of(seat), why)

        try:
            self.session.advice.explain_last(self.view.seat, show)
        except NoReasons as none:
            self.message = Message(str(none))

    def save(self, name: str) -> None:
        """The match with all its lines; or, by the name's ending, a page or a picture."""
        if not name.strip():
            raise RecordError(tr("Give the file a name first."))
        path, match = Path(name.strip()).expanduser(), self.session.match
        if path.suffix.lower() in (".html", ".svg", ".png"):
            with seats_called():  # a file is the same as code would write
                match.export(path, seat="watcher" if self.view.seat == WATCHER else self.view.seat)
        else:
            path = path if path.suffix == ".json" else path.with_name(f"{path.name}.json")
            if path.exists() and not record.is_part_of(record.read_file(path), match.timeline):
                raise RecordError(
                    tr(
                        "{path} already exists, and is not this match. Choose another name.",
                        path=path,
                    )
                )
            match.save(path)
        self.message = Message(tr("Saved as {path}.", path=path))

    def open(self, name: str) -> None:
        path = Path(name.strip()).expanduser()
        path = path if path.is_file() else path.parent / f"{path.name.removesuffix('.json')}.json"
        self.put_on_table(Match.load(path, game=self.game), with_its_seats=True)
        self.message = Message(tr("Opened {path}.", path=path))

    def upload(self, name: str, data: bytes) -> None:
        self.put_on_table(match_on(record.read(data, name, self.game)), with_its_seats=True)
        self.message = Message(tr("Opened {path}.", path=name))
