"""The game's files: watch one, upload one, edit the board, and save the result."""

from __future__ import annotations

from html import escape
from typing import Any

from ...api.game import WORKBOOK
from ...content.declared import content_names
from ...content.readers.files import File
from ...core.language import tr
from ..board.editing import Editing
from ..board.editors import ADD, RENAME
from ..model.model import Model
from ..model.watching import Watching
from ..parts import bare as w
from ..parts.common import mark, offer, row, styled
from .panel import Panel


class FilesPanel(Panel):
    def __init__(self, model: Model, watching: Watching, editing: Editing) -> None:
        super().__init__(model)
        self._watching, self._editing = watching, editing
        game = model.game
        kinds = [
            (tr("the whole game (a workbook)"), WORKBOOK),
            *((tr(n), n) for n in content_names(game.rules_class)),
        ]
        first = next(iter(watching.files), WORKBOOK)
        self._what = self.watch(
            w.Dropdown(description=tr("Read"), options=kinds, value=first), self._pick
        )
        self._path = w.Text(
            watching.files.get(first, ""), description=tr("From file"), placeholder="my-game.xlsx"
        )
        upload = w.FileUpload(description=tr("Upload"), icon="", tooltip=tr("Read a file once"))
        self.watch(upload, self._upload)
        self._stop = self.button(tr("Stop watching"), "", lambda: watching.forget(self._what.value))
        watch = self.button(
            tr("Watch"), tr("Read it now, and again whenever it is saved"), self._watch
        )
        self._status = styled(w.HTML(), "help")
        self._edit = self.button(
            tr("Edit the board"), tr("Change the board, and see its structure"), self._toggle
        )
        self._undo = self.button(tr("Undo edit"), "", editing.undo)
        self._tool = self.watch(w.Dropdown(description=tr("Tool")), self._take_tool)
        self._name = self.watch(w.Text(description=tr("Name")), self._take_name)
        self._structure = styled(w.HTML(), "help")
        self._target = w.Text(f"{game.name}-edited.xlsx", description=tr("Save as"))
        save = self.button(
            tr("Save new file"),
            tr("No file is ever overwritten"),
            lambda: editing.save(self._target.value),
        )
        board = [
            styled(w.Label(tr("The board")), "heading"),
            row(self._edit, self._undo),
            self._tool,
            self._name,
            self._structure,
        ]
        parts = [
            styled(w.Label(tr("Your own files")), "heading"),
            *(self._what, self._path, row(watch, self._stop, upload), self._status),
            *(board if editing.name else []),
            styled(w.Label(tr("Export")), "heading"),
            *(self._target, row(save)),
        ]
        self.widget = styled(w.VBox([styled(w.VBox(parts), "scroll", "form")]), "page")

    def _pick(self, name: str) -> None:
        self._path.value = self._watching.files.get(name, "")

    def _watch(self) -> None:
        self._watching.watch(self._what.value, self._path.value)

    def _upload(self, files: Any) -> None:
        for file in files:
            self._watching.upload(self._what.value, File(file.name, bytes(file.content)))

    def _toggle(self) -> None:
        self.session.transport.stop()
        (self._editing.close if self._editing.editor else self._editing.open)()

    def _take_tool(self, tool: str) -> None:
        if editor := self._editing.editor:
            editor.tool, editor.chosen = tool, None

    def _take_name(self, name: str) -> None:
        if editor := self._editing.editor:
            editor.name = name

    def refresh(self) -> None:
        editor, watched = self._editing.editor, self._watching.files
        mark(self._stop, "hidden", self._what.value not in watched)
        said = [tr("Watching {names}.", names=", ".join(map(tr, watched)))] * bool(watched) + list(
            self.model.game.notices
        )
        self._status.value = "<br>".join(map(escape, said))
        self._edit.description = tr("Back to the match") if editor else tr("Edit the board")
        self._undo.disabled = not self._editing.earlier
        for each in (self._undo, self._tool):
            mark(each, "hidden", editor is None)
        mark(self._name, "hidden", editor is None or editor.tool not in (ADD, RENAME))
        offer(
            self._tool,
            [(tr(tool), tool) for tool in editor.tools] if editor else [],
            editor and editor.tool,
        )
        self._structure.value = "<br>".join(map(escape, editor.findings())) if editor else ""
