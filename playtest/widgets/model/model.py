"""Everything that the Workbench knows and can do. It has no widgets, and is tested without any."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...api.game import WORKBOOK, Game
from ...api.match import Match
from ...api.registry import installed_name
from ...core.errors import PlaytestError, RecordError
from ...core.language import tr
from ...core.params import Param
from ...running.shared_pool import hosted
from ..scheduler import LOCK

VISITOR_MATCHES = 20


@dataclass(frozen=True)
class Notice:
    text: str
    error: Exception | None = None
    details: str = ""
    code: str = ""
    html: str = ""  # ours, and already escaped


class Model:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.matches = [match]  # every match of this Workbench; a new one loses none
        self.notice: Notice | None = None
        self.closed = False
        self._opened = match.game.params
        self.edits = 0  # of the rules' own code
        self.wants_the_table = 0  # times that it should have been brought into view
        self._fault: Exception | None = None  # in code, and not yet raised in any cell
        self.listeners: list[Callable[[], None]] = []
        self._waiting: dict[str, Any] = {}  # changes that only a new match can take
        self._game: tuple[Game, dict[str, Any], Game] | None = None
        self._last_set: tuple[object, set[str]] | None = None
        self._saved: dict[Path, Match] = {}
        self._notifying = False

    # Commands and errors

    @contextmanager
    def command(self, *, quiet: bool = False, raising: bool = False) -> Iterator[None]:
        """Do something, show any error, and bring every panel up to date."""
        with LOCK:
            if not quiet:
                self.notice = None
            try:
                yield
            except Exception as error:
                if raising:
                    raise
                self._note(error)
            finally:
                self.notify()

    def fail(self, error: Exception) -> None:
        with self.command():
            self._note(error)

    def _note(self, error: Exception) -> None:
        users = isinstance(error, PlaytestError)
        details = "".join(traceback.format_exception(error)) if error.__cause__ or not users else ""
        text = str(error) if users else f"{type(error).__name__}: {error}"
        self.notice = Notice(text, error, "" if hosted() else details)
        if not users:
            self._fault = error

    def raise_errors(self) -> None:
        """The error that is showing, or a fault in code that a later notice has covered."""
        with LOCK:
            fault, self._fault = self._fault, None
            error = fault or (self.notice.error if self.notice else None)
        if error is not None:
            raise error

    def notify(self) -> None:
        """One panel's failure spares the others. The notice is the last listener, and shows it."""
        with LOCK:
            if self._notifying or self.closed:
                return
            self._notifying = True
            try:
                for listener in self.listeners:
                    try:
                        listener()
                    except Exception as error:
                        self._note(error)
            finally:
                self._notifying = False

    @property
    def showing(self) -> bool:
        """True while panels are setting their own controls, which is no command."""
        return self._notifying

    # Rules

    @property
    def game(self) -> Game:
        """What the controls say: the table's rules, and any changes that wait for a new match."""
        on_table = self.match.game
        if not self._waiting:
            return on_table
        if not self._game or self._game[0] is not on_table or self._game[1] is not self._waiting:
            game = on_table._replace(
                {**on_table._content, **self._waiting}
                if self._waiting.keys() & on_table._content.keys()
                else self._waiting
            )
            paths = self._game[2]._paths if self._game else game._paths
            self._game = (
                on_table,
                self._waiting,
                Game(game._kind, game.params, game._content, paths),
            )
        return self._game[2]

    def declared(self, as_opened: bool) -> dict[str, Param]:
        """The parameters. In a lesson, the values that it opened with stand for the defaults."""
        return {
            name: replace(param, default=getattr(self._opened, name)) if as_opened else param
            for name, param in self._opened.declared().items()
        }

    @property
    def waiting(self) -> list[str]:
        return list(self._waiting)

    def change(self, changes: dict[str, Any], keeping: str | None = None) -> None:
        """With `keeping`, all content but that is as it was, and still comes from its files."""
        match, before = self.match, self.game
        wanted = before._replace(changes)
        if keeping:
            kept = {
                name: path
                for name, path in before._paths.items()
                if name not in (keeping, "positions")
            }
            wanted = Game(wanted._kind, wanted.params, wanted._content, kept)
        differences = wanted._differences(match.game)
        waiting = {n: value for n, value in differences.items() if not wanted._is_live(n)}
        live = {name: value for name, value in differences.items() if name not in waiting}
        try:
            on_table = match.game._replace(live) if waiting else wanted
        except PlaytestError:  # these only make sense with the changes that wait
            on_table, waiting = match.game, differences
        self._retune(on_table, set(changes))
        self._waiting = waiting
        if waiting:
            self._game = match.game, waiting, wanted
        if news := [notice for notice in wanted.notices if notice not in before.notices]:
            self.notice = Notice("\n".join(news))

    def _retune(self, game: Game, names: set[str]) -> None:
        """One drag of a slider is one step on the timeline, not one for each value passed."""
        match = self.match
        if not game._differences(match.game):
            return
        kept = match._timeline.copy()
        try:
            if self._last_set == (match._now, names):
                match._timeline.drop_last_change()
            steps = len(match._timeline.steps)
            match._change(game)
        except Exception:
            match._timeline = kept
            raise
        self._last_set = (match._now, names) if len(match._timeline.steps) > steps else None

    def forget_last_change(self) -> None:
        """The next change is a step of its own, whatever the last one was."""
        self._last_set = None

    def code(self) -> str:
        """The line that loads the current settings. Content given as an object goes by its name."""
        game = self.game
        installed = installed_name(game._kind)
        parts = [f'"{installed}"' if installed else game._kind.__name__]
        parts += [f"{name}={_literal(value)}" for name, value in game._changed().items()]
        for name in dict.fromkeys([*game._own_content(), *game._paths]):
            if name == WORKBOOK:  # its sheets and its parameters are each written out
                continue
            if name in game._paths:
                parts.append(f"{name}={_literal(game._paths[name])}")
            elif game._is_live(name):
                parts.append(f"{name}={_literal(list(game._rules.content[name]))}")
            else:
                parts.append(f"{name}={name}")
        return f"pt.load({', '.join(parts)})"

    # Matches

    def put_on_table(self, match: Match) -> None:
        if not any(match is each for each in self.matches):
            self.matches.append(match)
            if hosted():
                del self.matches[:-VISITOR_MATCHES]
        self.match, self._waiting = match, {}

    def replay(self) -> None:
        """The current line from its start, under the rules that the controls show."""
        source, game = self.match.branch(), self.game
        timeline = source._timeline
        # A change made in the past begins a line with no moves. The line to replay is the old one.
        while timeline.at and timeline.now.move is None and timeline.at not in timeline.onward:
            left, timeline.at = timeline.at, timeline.now.parent
            del timeline.onward[timeline.at]
            if others := [child for child in timeline.children[timeline.at] if child != left]:
                timeline.onward[timeline.at] = others[-1]
        timeline.at = timeline.line()[-1]
        settings = {**vars(game.params), **game._content}
        replay = source.replay(**settings)
        self.put_on_table(replay.match)
        if replay.diverged_at is None and replay.differs_at is not None:
            replay.match.goto(replay.differs_at + 1)
        self.notice = Notice(f"{replay} {tr('The earlier match is kept, under Match.')}")

    def save(self, name: str) -> None:
        if not name.strip():
            raise RecordError("Give the file a name first.")
        path = Path(name.strip()).expanduser()
        path = path if path.suffix == ".json" else path.with_name(f"{path.name}.json")
        if path.exists() and self._saved.get(path.resolve()) is not self.match:
            raise RecordError(f"{path} already exists, and is not this match. Choose another name.")
        self.match.save(path)
        self._saved[path.resolve()] = self.match
        self.notice = Notice(tr("Saved as {path}.", path=path))

    def open(self, name: str) -> None:
        path = Path(name.strip()).expanduser()
        path = path if path.is_file() else path.parent / f"{path.name.removesuffix('.json')}.json"
        self.put_on_table(Match.load(path, game=self.game))
        self._saved[path.resolve()] = self.match
        self.notice = Notice(tr("Opened {path}.", path=path))

    def upload(self, name: str, data: bytes) -> None:
        self.put_on_table(Match._from_bytes(data, name, self.game))
        self.notice = Notice(tr("Opened {path}.", path=name))


def _literal(value: Any) -> str:
    text = repr(value)
    return text if '"' in text or "\\'" in text else text.replace("'", '"')
