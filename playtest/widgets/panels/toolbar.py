"""The line above the table: room for the board, and saving, opening and printing."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ...api.game import Game
from ...content import notices
from ...core.language import tr, trn
from ..model.commands import Message
from ..model.model import Model
from ..parts import bare as w
from ..parts.common import mark, row, styled
from ..scheduler import Scheduler
from .panel import Panel


class ToolbarPanel(Panel):
    def __init__(self, model: Model, has_table: bool, has_files: bool) -> None:
        super().__init__(model)
        self.printer = Scheduler("print", model.fail)
        self._room = styled(self.button("", "", self._toggle), "room")

        to_a_person = partial(model.travel, self.session.transport.to_a_person)
        self._my_turn = self.button(tr("Play on to my turn"), "", to_a_person)
        self._my_turn.button_style = "primary"
        from_the_start = partial(model.travel, self.session.transport.to_the_first_turn)
        self._again = self.button(tr("Back to my first turn"), "", from_the_start)
        self.spare = [] if has_table else [self._room, self._my_turn, self._again]
        parts = [
            *[self._room, self._my_turn, self._again] * has_table,
            styled(w.Label(tr(model.game.title)), "title"),
        ]
        self.widget = styled(row(*parts, *(self._files() if has_files else [])), "toolbar")

    def _files(self) -> list[Any]:
        self._file = w.Combobox(f"{self.model.game.name}-match.json", description=tr("File"))
        self._list_files()
        upload = w.FileUpload(accept=".json", description=tr("Upload"), icon="")
        tip = tr(
            "As .json, the match with all its lines. As .html, a page. As .svg or .png, the board"
        )
        on_paper = tr("Write these rules as a PDF, to play on paper")
        return [
            self._file,
            self.button(tr("Save"), tip, self._save),
            self.button(tr("Open"), "", self._open),
            self.watch(upload, self._upload),
            self.button(tr("Print"), on_paper, self._print),
        ]

    def _list_files(self) -> None:
        self._file.options = sorted(path.name for path in Path().glob("*.json"))[:200]

    def _toggle(self) -> None:
        self.model.board_is_large = not self.model.board_is_large
        self.model.bring_into_view("top")

    def _save(self) -> None:
        self.model.save(self._file.value)
        self._list_files()

    def _open(self) -> None:
        self.model.open(self._file.value)

    def _upload(self, files: Any) -> None:
        for file in files:
            self.model.upload(file.name, bytes(file.content))

    def _print(self) -> None:
        self.model.message = Message(tr("Writing the PDF…"))
        self.printer.ask(partial(self._write_pdf, self.model.game))

    def _write_pdf(self, game: Game, stopped: Callable[[], bool]) -> None:
        from ...printing.pdf import print_and_play

        paths = (Path(f"{game.name}{f'-{n}' if n > 1 else ''}.pdf") for n in count(1))
        path = next(each for each in paths if not each.exists())
        with notices.gather() as noted:
            pages = print_and_play(game, path)
        with self.model.command():
            said = trn(
                "Wrote {path}, of {n} page. Print it at actual size.",
                "Wrote {path}, of {n} pages. Print it at actual size.",
                pages,
                path=path,
            )
            self.model.message = Message("\n".join([said, *noted]))

    def refresh(self) -> None:
        mark(self._my_turn, "hidden", not self.session.transport.can_go_to_a_person)
        mark(self._again, "hidden", self.model.view.player is not None)
        is_large = self.model.board_is_large
        self._room.description = tr("Small board" if is_large else "Large board")
