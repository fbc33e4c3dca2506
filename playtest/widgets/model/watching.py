"""Files that the Workbench reads again whenever they are saved."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...api.game import WORKBOOK
from ...api.workbook import settings_in
from ...content import notices
from ...content.declared import default_paths, is_network
from ...content.readers.files import File, split_path
from ...content.readers.workbooks import sheets
from ...core.errors import PlaytestError
from ...core.language import tr
from ..scheduler import Scheduler
from .commands import Message
from .model import Model

POLL_SECONDS = 0.4


def _stamp(source: str) -> tuple[int, int] | None:
    try:
        found = os.stat(split_path(source)[0])
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size


def _cells_of(sheet: File) -> object:
    return sheets(sheet)[sheet.sheet]


class Watching:
    """From the start it watches the files that the game was loaded from."""

    def __init__(self, model: Model) -> None:
        self._model = model
        game = model.game
        book = game.materials.paths.get(WORKBOOK)
        self.files = {
            **default_paths(game.rules_class, game.materials.as_loaded().items),
            **game.materials.paths,
        }
        self.files = {
            n: at for n, at in self.files.items() if not (book and at.startswith(f"{book}#"))
        }
        self._stamps = {name: _stamp(source) for name, source in self.files.items()}
        self._failed: set[str] = set()
        self._in_book: dict[str, Any] = {}  # the parameters, as the workbook last had them
        self._sheets: dict[str, Any] = {}  # and its content
        self.trouble = ""  # with a watched file, until it is mended
        with suppress(PlaytestError):  # broken since it was loaded; the next save will tell
            self._in_book, content = self._book(book) if book else ({}, {})
            self._sheets = {name: _cells_of(sheet) for name, sheet in content.items()}
        self._last_seen = model.session.match, game.materials.items
        self.poller = Scheduler("watch", model.fail)
        self._again()

    def follow(self) -> None:
        """Another match brings its own content. The workbook's is then news at its next save."""
        (match, before), items = self._last_seen, self._model.game.materials.items
        self._last_seen = self._model.session.match, items
        if self._model.session.match is not match:
            self._sheets = {n: c for n, c in self._sheets.items() if items.get(n) == before.get(n)}

    def _again(self) -> None:
        if self.files and self._model.limits.files and not self._model.closed:
            self.poller.ask(self._poll, POLL_SECONDS)

    def _poll(self, stopped: Callable[[], bool]) -> None:
        with self._model.lock:
            self.look()
            self._again()

    @property
    def is_behind(self) -> bool:
        """Whether a file has been saved that is about to be read."""
        saved = any(_stamp(source) != self._stamps.get(n) for n, source in self.files.items())
        return saved and self.poller.busy

    def look(self) -> None:
        """Read the files that have been saved since the last look, and any that failed then."""
        stamps = {name: _stamp(source) for name, source in self.files.items()}
        saved = {name for name, stamp in stamps.items() if stamp != self._stamps.get(name)}
        if saved:
            self._stamps, self._failed = stamps, self._failed | saved
            with self._model.command():
                self._read_watched()

    def _read_watched(self) -> None:
        try:
            self._read({name: self.files[name] for name in self.files if name in self._failed})
        except PlaytestError as error:
            self.trouble = str(error)
            raise
        self._failed, self.trouble = set(), ""

    def watch(self, name: str, path: str) -> None:
        """A file that is there but broken is still watched, so that mending it is enough."""
        if not path.strip():
            self.forget(name)
            return
        if _stamp(path.strip()) is None:
            raise PlaytestError(tr("There is no file {path}.", path=path.strip()))
        self._make_way(name)
        self.files[name] = path = path.strip()
        self._stamps[name], self._failed = _stamp(path), {name}
        self._again()
        if name == WORKBOOK:
            self._give_way_to(path)
        self._read_watched()

    def _give_way_to(self, book: Any) -> None:
        """A workbook that a person has just chosen takes the place of the files that it covers."""
        with suppress(PlaytestError), notices.gather():  # reading it will tell
            for name in self._book(book)[1]:
                self.forget(name)

    def upload(self, name: str, file: File) -> None:
        self._read({name: file}, afresh=True)
        self._make_way(name)
        if name == WORKBOOK:
            self._give_way_to(file)
        self.forget(name)

    def _make_way(self, name: str) -> None:
        if name == WORKBOOK:
            self._in_book, self._sheets = {}, {}

    def forget(self, name: str) -> None:
        self.files.pop(name, None)
        self._failed.discard(name)
        self.trouble = self.trouble if self._failed else ""

    def _book(self, source: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        game = self._model.game
        settings, declared = settings_in(source, game.rules_class), game.params.declared()
        values = {name: value for name, value in settings.items() if name in declared}
        return values, {name: value for name, value in settings.items() if name not in declared}

    def _cells_to_keep(self, changes: dict[str, Any]) -> dict[str, Any]:
        """A cell that was set on screen stays so, unless the file has changed that very cell."""
        game, kept = self._model.game, {}
        cells = game.changed_cells()
        with notices.gather():
            saved = game.variant(changes) if cells else game
        for name, value in cells.items():
            with suppress(PlaytestError):  # the row is gone
                if saved.declared(name).default == game.declared(name).default:
                    kept[name] = value
        return kept

    def _news_in(self, book: Any, afresh: bool) -> tuple[dict[str, Any], Any, Any]:
        """Only what changed in the workbook, so that a save undoes nothing that was set on screen.
        Then all its parameters, and all its sheets."""
        before, old_sheets = ({}, {}) if afresh else (self._in_book, self._sheets)
        in_book, content = self._book(book)
        declared = self._model.game.params.declared()
        values = {name: declared[name].default for name in before} | in_book
        news = {n: value for n, value in values.items() if n not in before or before[n] != value}
        new_sheets = {name: _cells_of(sheet) for name, sheet in content.items()}
        edited = {name for name in content if new_sheets[name] != old_sheets.get(name)}
        for name in sorted(edited & self.files.keys() if not afresh else ()):
            edited.remove(name)
            file = os.path.basename(self.files[name])
            notices.note(tr("Its sheet of {name} is not used: {file} is.", name=name, file=file))
        if edited:
            news |= self._with_the_rest(content, edited)
        return news, in_book, new_sheets

    def _with_the_rest(self, content: dict[str, Any], edited: set[str]) -> dict[str, Any]:
        """A map and its positions are read together. Other sheets stay as the screen has them,
        though they would be made anew for a new board."""
        game = self._model.game
        maps = {n for n in content if n == "positions" or is_network(game.rules_class, n)}
        read = edited | (maps if edited & maps else set())
        items = game.materials.items
        kept = {name: items[name] for name in content if name in items and name not in read}
        return kept | {name: content[name] for name in read}

    def _read(self, sources: dict[str, Any], afresh: bool = False) -> None:
        model, in_book, in_sheets = self._model, self._in_book, self._sheets
        names = ", ".join(
            dict.fromkeys(
                s.name if isinstance(s, File) else os.path.basename(s) for s in sources.values()
            )
        )
        changes = {name: source for name, source in sources.items() if name != WORKBOOK}
        try:
            with notices.gather() as noted:
                if WORKBOOK in sources:
                    news, in_book, in_sheets = self._news_in(sources[WORKBOOK], afresh)
                    changes = {**news, **changes}
            places = self.files.get("positions")
            if (
                places
                and "positions" not in changes
                and any(is_network(model.game.rules_class, n) for n in sources)
            ):
                changes["positions"] = places
            model.change({**changes, **self._cells_to_keep(changes)})
        except PlaytestError as error:
            raise type(error)(f"{error}\n{tr('The last good game is kept.')}") from None
        self._in_book, self._sheets = in_book, in_sheets
        said = [
            tr("Read {names}.", names=names),
            *noted,
            *([model.message.text] if model.message else []),
        ]
        model.message = Message("\n".join(said))
