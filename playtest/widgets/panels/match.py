"""Seats, lines, other matches, and saving and opening."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from ...api.players import bot_names
from ...core.language import LANGUAGES, language, set_language, tr
from ...running.shared_pool import hosted
from ..model.model import Model, Notice
from ..transport import PACES, PERSON, Transport
from .panel import Panel, close_all, offer, row, styled


class MatchPanel(Panel):
    def __init__(self, model: Model, transport: Transport) -> None:
        super().__init__(model)
        self._transport = transport
        bots = bot_names(model.game)
        self._names = [PERSON, *bots]
        self._seats = w.VBox()
        paces = [(tr(pace), pace) for pace in PACES]
        pace = w.Dropdown(description=tr("Bots' pace"), options=paces, value=transport.pace)
        adviser = w.Dropdown(description=tr("Hints by"), options=bots, value=transport.adviser)
        reveal = w.Checkbox(
            transport.reveal_all, description=tr("Reveal all secrets"), indent=False
        )
        tip = tr("Playing from the past adds a line")
        self._lines = self.watch(w.Dropdown(description=tr("Line"), tooltip=tip), self._follow)
        self._matches = w.Dropdown(
            description=tr("Match"), tooltip=tr("Earlier matches are kept here")
        )
        self.watch(
            self._matches, lambda at: self._swap(partial(model.put_on_table, model.matches[at]))
        )
        self._seed = w.IntText((model.match.seed + 1) % 2**31, description=tr("Seed"))
        spoken = [(name, code) for code, name in LANGUAGES.items()]
        tongue = w.Dropdown(description=tr("Language"), options=spoken, value=language())
        controls = [
            styled(w.Label(tr("Seats")), "heading"),
            self._seats,
            self.watch(pace, partial(setattr, transport, "pace")),
            self.watch(adviser, partial(setattr, transport, "adviser")),
            self.watch(reveal, partial(setattr, transport, "reveal_all")),
            self.watch(tongue, set_language),
            styled(w.Label(tr("On the table")), "heading"),
            self._matches,
            self._lines,
            row(self._seed, self.button(tr("New match"), tr("This one is kept"), self._new_match)),
            *([] if hosted() else self._files()),
        ]
        self.widget = styled(w.VBox([styled(w.VBox(controls), "scroll", "form")]), "page")

    def _files(self) -> list[Any]:
        self._file = w.Combobox(f"{self.model.game.name}-match.json", description=tr("File"))
        self._list_files()
        upload = w.FileUpload(accept=".json", description=tr("Upload"), icon="")
        tip = tr(
            "As .json, the match with all its lines. As .html, a page. As .svg or .png, the board"
        )
        buttons = row(
            self.button(tr("Save"), tip, self._save),
            self.button(tr("Open"), "", self._open),
            self.watch(upload, self._upload),
        )
        return [styled(w.Label(tr("Save and open")), "heading"), self._file, buttons]

    def _open(self) -> None:
        self._swap(partial(self.model.open, self._file.value))

    def _follow(self, line: int) -> None:
        self._transport.stop()
        self.model.match.follow(line)

    def _swap(self, action: Callable[[], None]) -> None:
        self._transport.stop()
        action()
        self._transport.take_seats()

    def _new_match(self) -> None:
        self._transport.new_match(self._seed.value)
        self._seed.value += 1

    def _save(self) -> None:
        path = Path(self._file.value.strip())
        if path.suffix.lower() in (".html", ".svg", ".png"):
            self.model.match.export(path, seat=self._transport.viewer())
            self.model.notice = Notice(tr("Saved as {path}.", path=path))
        else:
            self.model.save(self._file.value)
        self._list_files()

    def _list_files(self) -> None:
        self._file.options = sorted(path.name for path in Path().glob("*.json"))[:200]

    def _upload(self, files: Any) -> None:
        for file in files:
            self._swap(partial(self.model.upload, file.name, bytes(file.content)))

    def _seat(self, seat: int, who: str) -> None:
        self._transport.seat(seat, who)
        self._transport.note_seats()
        timeline = self.model.match._timeline
        if timeline.at not in timeline.onward and not self._transport.autoplaying:
            self._transport.reply()

    def refresh(self) -> None:
        model = self.model
        seats, rows = model.match.game._seats, list(self._seats.children)
        for extra in rows[seats:]:
            close_all(extra)
        for seat in range(len(rows), seats):
            rows.append(
                self.watch(
                    w.Dropdown(description=tr("Seat {seat}", seat=seat)), partial(self._seat, seat)
                )
            )
        self._seats.children = rows[:seats]
        for seat, select in enumerate(self._seats.children):
            name = bot.name if (bot := self._transport.who(seat)) else PERSON
            offer(select, [(tr(each), each) for each in dict.fromkeys([*self._names, name])], name)
        lines = model.match.lines
        options = [
            (
                tr(
                    "{n}: forks after {fork}, {moves} moves"
                    if n
                    else "{n}: the first, {moves} moves",
                    n=n + 1,
                    fork=fork,
                    moves=moves,
                ),
                n,
            )
            for n, fork, moves, _ in lines
        ]
        offer(self._lines, options, next(line.number for line in lines if line.current))
        options = [
            (tr("{n}: seed {seed}, {status}", n=at + 1, seed=m.seed, status=m._status()), at)
            for at, m in enumerate(model.matches)
        ]
        offer(
            self._matches,
            options,
            next(at for at, m in enumerate(model.matches) if m is model.match),
        )
