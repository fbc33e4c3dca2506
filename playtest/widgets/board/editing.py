"""The board editor's state: which board is open, its drafts, and saving it as a new file."""

from __future__ import annotations

import dataclasses
from pathlib import Path
from typing import Any

from ...content import writing
from ...content.values import Grid, Network
from ...core.errors import ContentError, PlaytestError
from ...core.language import tr
from ...core.saving import write_new
from ..model.commands import Message
from ..model.model import Model
from .editors import Editor, GridEditor, NetworkEditor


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
            self.earlier.append(self.editor.draft)
            self._apply(dataclasses.replace(draft, note=""))

    def undo(self) -> None:
        self._apply(self.earlier.pop())

    def _apply(self, draft: Any) -> None:
        """The rest of the content stays as it is, so that the curves answer to the edit alone."""
        assert self.editor is not None
        assert self.name is not None
        model, self.editor.draft = self._model, draft
        materials = model.game.materials
        paths = {n: at for n, at in materials.paths.items() if n not in (self.name, "positions")}
        try:
            model.change({**materials.items, self.name: draft}, paths)
        except ContentError as error:
            raise ContentError(
                f"{error}\nThe curves keep the last board that could be played."
            ) from None
        self._applied = model.game.materials.items[self.name]

    def save(self, name: str) -> None:
        """A workbook has the whole game; the other formats, the board alone."""
        model, path = self._model, Path(name.strip())
        board = (
            self.editor.draft if self.editor else model.game.materials.items.get(self.name or "")
        )
        suffix = path.suffix.lower()
        if suffix == ".xlsx":
            if self.editor and board.to_json() != self._applied.to_json():  # type: ignore[union-attr]
                raise PlaytestError("This board cannot be played yet. Mend it, or save it alone.")
            model.game.export(path)
        elif suffix == ".graphml" and isinstance(board, Network):
            write_new(path, writing.to_graphml(board))
        elif suffix == ".txt" and isinstance(board, Grid):
            write_new(path, writing.to_text(board))
        else:
            alone = ".txt" if isinstance(board, Grid) else ".graphml"
            other = f", or {alone} for the board alone" * bool(board)
            raise PlaytestError(f"End the name with .xlsx for the whole game{other}.")
        keyword = "workbook" if suffix == ".xlsx" else self.name
        model.message = Message(
            tr("Saved as {path}. Load it with", path=path), code=f"{keyword}={str(path)!r}"
        )
