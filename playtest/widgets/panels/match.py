"""Seats, lines, other matches, and saving and opening."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as w

from ...api.players import bot_names
from ...core.language import LANGUAGES, language, set_language, tr, translatable
from ...session.seating import PERSON
from ...session.transport import PACES
from ..model.model import Model
from ..parts.common import close_all, offer, row, styled
from .panel import Panel

LEVELS = {
    "learned:level=easy": translatable("learned: easy"),
    "learned:level=medium": translatable("learned: medium"),
    "learned": translatable("learned: hard"),
}


def _label(name: str) -> str:
    return tr(LEVELS.get(name, name))


class MatchPanel(Panel):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        session, transport = self.session, self.session.transport
        self._bots = bots = bot_names(model.game)
        self._seats = w.VBox()
        paces = [(tr(pace), pace) for pace in PACES]
        pace = w.Dropdown(description=tr("Bots' pace"), options=paces, value=transport.pace)
        adviser = w.Dropdown(description=tr("Hints by"), options=bots, value=session.advice.adviser)
        self._adviser = adviser
        reveal = w.Checkbox(session.reveal_all, description=tr("Reveal all secrets"), indent=False)
        tip = tr("Playing from the past adds a line")
        self._lines = self.watch(w.Dropdown(description=tr("Line"), tooltip=tip), transport.follow)
        self._matches = w.Dropdown(
            description=tr("Match"), tooltip=tr("Earlier matches are kept here")
        )
        self.watch(
            self._matches, lambda at: model.put_on_table(model.matches[at], with_its_seats=True)
        )
        self._seed = w.IntText((self.session.match.seed + 1) % 2**31, description=tr("Seed"))
        spoken = [(name, code) for code, name in LANGUAGES.items()]
        tongue = w.Dropdown(description=tr("Language"), options=spoken, value=language())
        controls = [
            styled(w.Label(tr("Seats")), "heading"),
            self._seats,
            self.watch(pace, partial(setattr, transport, "pace")),
            self.watch(adviser, partial(setattr, session.advice, "adviser")),
            self.watch(reveal, partial(setattr, session, "reveal_all")),
            self.watch(tongue, set_language),
            styled(w.Label(tr("On the table")), "heading"),
            self._matches,
            self._lines,
            row(self._seed, self.button(tr("New match"), tr("This one is kept"), self._new_match)),
            *(self._files() if model.limits.files else []),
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
        self.model.open(self._file.value)

    def _new_match(self) -> None:
        self.model.new_match(self._seed.value)
        self._seed.value += 1

    def _save(self) -> None:
        self.model.save(self._file.value)
        self._list_files()

    def _list_files(self) -> None:
        self._file.options = sorted(path.name for path in Path().glob("*.json"))[:200]

    def _upload(self, files: Any) -> None:
        for file in files:
            self.model.upload(file.name, bytes(file.content))

    def refresh(self) -> None:
        model = self.model
        seats, rows = self.session.match.game.seats, list(self._seats.children)
        for extra in rows[seats:]:
            close_all(extra)
        for seat in range(len(rows), seats):
            rows.append(
                self.watch(
                    w.Dropdown(description=tr("Seat {seat}", seat=seat)),
                    partial(self.session.sit, seat),
                )
            )
        self._seats.children, learned = rows[:seats], list(self.session.seating.at_hand)
        for seat, select in enumerate(self._seats.children):
            name = bot.name if (bot := self.session.seating.bot(seat)) else PERSON
            names = dict.fromkeys([PERSON, *learned, *self._bots, name])
            offer(select, [(_label(each), each) for each in names], name)
        adviser = self.session.advice.adviser
        offer(self._adviser, [(each, each) for each in (*self._bots, *learned[-1:])], adviser)
        lines = self.session.match.lines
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
            (tr("{n}: seed {seed}, {status}", n=at + 1, seed=m.seed, status=m.status), at)
            for at, m in enumerate(model.matches)
        ]
        offer(
            self._matches,
            options,
            next(at for at, m in enumerate(model.matches) if m is self.session.match),
        )
