"""The board editor's state: which board is open, its drafts, and saving it as a new file."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...api.game import make
from ...content import notices, writing
from ...content.readers.files import File
from ...content.values import Grid, Network, Table
from ...core.errors import ContentError, PlaytestError
from ...core.language import tr
from ...core.saving import write_new
from ..model.commands import Message
from ..model.model import Model
from .editors import Editor, GridEditor, NetworkEditor
from .places import Removed, rows_naming, with_rows_back


class Editing:
    def __init__(self, model: Model) -> None:
        self._model = model
        boards = [
            n for n, item in model.game.materials.items.items() if isinstance(item, Network | Grid)
        ]
        self.name = next(iter(boards), None)
        self.editor: Editor | None = None
        self._closed: Editor | None = None
        self.earlier: list[Any] = []
        self._tables: dict[str, Table] = {}  # that wait with a draft which cannot be played
        self._removed: dict[int, dict[str, Removed]] = {}  # by the edit that did so, and the table
        self._applied: Any = None  # the game's board, as the editor last knew it

    def open(self) -> None:
        """Carry on from the last draft, if there is one, playable or not."""
        game, self.editor = self._model.game, self._closed
        if self.editor is None and self.name is not None:
            board = self._applied = game.materials.items[self.name]
            if isinstance(board, Grid):
                self.editor = GridEditor(board, game.rules_class.Content[self.name], game.params)
            elif isinstance(board, Network):
                self.editor = NetworkEditor(board)

    def close(self) -> None:
        self._closed, self.editor = self.editor, None

    def follow(self) -> None:
        """Take up a board that came from elsewhere, such as a watched file."""
        if (
            self.editor
            and self.name
            and self._model.game.materials.items[self.name] != self._applied
        ):
            self.earlier.append(self.editor.draft)
            self.editor.draft = self._applied = self._model.game.materials.items[self.name]
            self.editor.chosen = None

    def release(self) -> None:
        assert self.editor is not None
        try:
            draft = self.editor.release()
        finally:
            self.editor.trail = []
        if draft is not None:
            gone = set(getattr(self.editor.draft, "ids", ())) - set(getattr(draft, "ids", ()))
            self.earlier.append(self.editor.draft)
            self._apply(dataclasses.replace(draft, note=""), *gone)

    def undo(self) -> None:
        """Rows come back into the tables as those are now."""
        for name, removed in self._removed.pop(len(self.earlier), {}).items():
            self._tables[name] = with_rows_back(self._content()[name], removed)
        self._apply(self.earlier.pop())

    def _content(self) -> dict[str, Any]:
        return {**self._model.game.materials.items, **self._tables}

    def _drop_rows(self, draft: Network, place: str) -> list[str]:
        """What the tables say of a place goes with it."""
        said, removed = [], self._removed.setdefault(len(self.earlier), {})
        for name, table in self._content().items():
            if isinstance(table, Table) and (rows := rows_naming(table, draft, place)):
                removed[name] = rows
                kept = tuple(row for at, row in enumerate(table.rows) if at not in rows)
                self._tables[name] = Table(table.columns, kept)
                said.append(
                    tr("Rows of {name} that named it: {n}, removed.", name=tr(name), n=len(rows))
                )
        return said

    def _apply(self, draft: Any, removed: str | None = None) -> None:
        """The rest of the content stays as it is, so that the curves answer to the edit alone."""
        assert self.editor is not None
        assert self.name is not None
        model, self.editor.draft = self._model, draft
        materials = model.game.materials
        said = [] if removed is None else self._drop_rows(draft, removed)
        edited = (self.name, "positions", *self._tables)
        paths = {n: at for n, at in materials.paths.items() if n not in edited}
        try:
            model.change({**self._content(), self.name: draft}, paths)
        except ContentError as error:
            raise ContentError(
                tr("{error}\nThe curves keep the last board that could be played.", error=error)
            ) from None
        self._applied, self._tables = model.game.materials.items[self.name], {}
        if said:
            model.message = Message(" ".join(said))

    def _newest(self) -> tuple[Any, bool]:
        """The board as it was last edited, and whether the game has it."""
        in_game = self._model.game.materials.items.get(self.name or "")
        editor = self.editor or (self._closed if in_game == self._applied else None)
        if editor is None:
            return in_game, True
        return editor.draft, editor.draft.to_json() == self._applied.to_json()

    def save(self, name: str) -> None:
        """A workbook has the whole game; the other formats, the board."""
        model, path = self._model, Path(name.strip())
        (board, is_playable), suffix = self._newest(), path.suffix.lower()
        if not is_playable:  # and so its file would not load
            raise PlaytestError(tr("This board cannot be played yet. Mend it, or undo the edit."))
        if suffix == ".xlsx":
            model.game.export(path)
            written = {"workbook": path}
        elif suffix == ".graphml" and isinstance(board, Network):
            written = self._write(path, writing.to_graphml(board))
        elif suffix == ".txt" and isinstance(board, Grid):
            written = self._write(path, writing.to_text(board))
        else:
            alone = ".txt" if isinstance(board, Grid) else ".graphml"
            other = tr(", or {alone} for the board alone", alone=alone) * bool(board)
            raise PlaytestError(
                tr("End the name with .xlsx for the whole game{other}.", other=other)
            )
        model.message = Message(
            tr("Saved as {path}. Load it with", path=", ".join(map(str, written.values()))),
            code=", ".join(f"{keyword}={str(file)!r}" for keyword, file in written.items()),
        )

    def _write(self, path: Path, board: bytes) -> dict[str, Path]:
        """A game may make its tables anew for a board that comes alone. Those go beside it."""
        assert self.name is not None
        game, files = self._model.game, {self.name: (path, board)}
        alone: Mapping[str, Any] = {}
        with suppress(PlaytestError), notices.gather():
            settings = {**vars(game.params), self.name: File(path.name, board)}
            alone = make(game.rules_class, settings, None).materials.items
        for name, table in self._content().items():
            if isinstance(table, Table) and table != alone.get(name):
                sheet = writing.to_xlsx(writing.sheets_of(name, table))
                files[name] = path.with_name(f"{path.stem}-{name}.xlsx"), sheet
        for target, _ in files.values():
            if os.path.lexists(target):
                raise PlaytestError(
                    tr("{target} already exists. Choose another name.", target=target)
                )
        for target, data in files.values():
            write_new(target, data)
        return {name: target for name, (target, _) in files.items()}
