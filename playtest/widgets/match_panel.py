"""Seats, lines, other matches, and saving and opening."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from ..api.players import bot_names
from .model import Model
from .panel import Panel, close_all, offer, row, styled
from .transport import PACES, PERSON, Transport


class MatchPanel(Panel):
    def __init__(self, model: Model, transport: Transport) -> None:
        super().__init__(model)
        self._transport = transport
        self._names = [PERSON, *bot_names(model.game)]
        self._seats = w.VBox()
        pace = w.Dropdown(description="Bots' pace", options=list(PACES), value=transport.pace)
        self.watch(pace, partial(setattr, transport, "pace"))
        reveal = w.Checkbox(description="Reveal all secrets", indent=False)
        self._lines = w.Dropdown(description="Line", tooltip="Playing from the past adds a line")
        self.watch(self._lines, self._follow)
        self._matches = w.Dropdown(description="Match", tooltip="Earlier matches are kept here")
        self.watch(
            self._matches, lambda at: self._swap(partial(model.put_on_table, model.matches[at]))
        )
        self._seed = w.IntText((model.match.seed + 1) % 2**31, description="Seed")
        self._file = w.Combobox(f"{model.game.name}-match.json", description="File")
        self._list_files()
        upload = w.FileUpload(accept=".json", description="Upload", icon="", tooltip="Open a match")
        self.watch(upload, self._upload)
        controls = [
            styled(w.Label("Seats"), "heading"),
            self._seats,
            pace,
            self.watch(reveal, partial(setattr, transport, "reveal_all")),
            styled(w.Label("On the table"), "heading"),
            self._matches,
            self._lines,
            row(self._seed, self.button("New match", "This one is kept", self._new_match)),
            styled(w.Label("Save and open"), "heading"),
            self._file,
            row(
                self.button(
                    "Save", "Write this match, with all its lines, to the file", self._save
                ),
                self.button(
                    "Open",
                    "Open the file",
                    lambda: self._swap(partial(model.open, self._file.value)),
                ),
                upload,
            ),
        ]
        self.widget = styled(w.VBox([styled(w.VBox(controls), "scroll", "form")]), "page")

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
                self.watch(w.Dropdown(description=f"Seat {seat}"), partial(self._seat, seat))
            )
        self._seats.children = rows[:seats]
        for seat, select in enumerate(self._seats.children):
            name = bot.name if (bot := self._transport.who(seat)) else PERSON
            offer(select, [(each, each) for each in dict.fromkeys([*self._names, name])], name)
        lines = model.match.lines
        options = [
            (f"{n + 1}: {f'forks after {fork}' if n else 'the first'}, {moves} moves", n)
            for n, fork, moves, _ in lines
        ]
        offer(self._lines, options, next(line.number for line in lines if line.current))
        options = [
            (f"{at + 1}: seed {m.seed}, {m._status()}", at) for at, m in enumerate(model.matches)
        ]
        offer(
            self._matches,
            options,
            next(at for at, m in enumerate(model.matches) if m is model.match),
        )
