"""The variants tried, with their figures and notes."""

from __future__ import annotations

import os
from contextlib import suppress
from datetime import datetime
from math import isnan
from pathlib import Path
from typing import Any

import pandas as pd

from ... import __version__
from ...analysis import answer
from ...analysis.results import Results
from ...analysis.stats import metrics
from ...api.fingerprint import code_of, digest
from ...api.game import Game
from ...api.match.record import settings_of
from ...api.settings import with_cells
from ...content.designs import differences
from ...content.values import Table
from ...core.errors import PlaytestError, RecordError
from ...core.language import tr
from ...core.params import plain_values
from . import journal_file
from .journal_file import FORMAT, Entry

MAX_NOTE = 2000


def code_digest(game: Game) -> str:
    return digest([__version__, game.rules_class.version, code_of(game.rules_class)])


def _as_settings(game: Game, wanted: Game) -> dict[str, Table]:
    """The tables of `wanted` that setting some cells of the game's would give, with those cells."""
    loaded, found = game.materials.as_loaded().items, dict[str, Table]()
    for name, table in wanted.materials.own().items():
        source = loaded[name]
        if isinstance(table, Table) and isinstance(source, Table):
            cells = {f"{name}.{row}.{c}": v for row, c, _, v in differences(table, source) or ()}
            with suppress(PlaytestError):
                made = with_cells(game.rules_class, loaded, cells)
                found |= made if made.get(name) == table else {}
    return found


class Journal:
    """With no `path` it lasts as long as the Workbench."""

    def __init__(self, path: Path | None, game: Game) -> None:
        self.path, self._name = path, game.name
        self.entries: dict[str, Entry] = {}
        self.changes = 0
        self._unsaved: list[Entry] = []
        self._reading_trouble = self._saving_trouble = ""
        if path is not None and os.path.lexists(path):
            self._read(path)

    @property
    def trouble(self) -> str:
        """What is wrong with the file now, if anything."""
        return self._saving_trouble or self._reading_trouble

    def _read(self, path: Path) -> None:
        try:
            lines, unread = journal_file.read(path)
        except OSError as error:
            return self._give_up(tr("Cannot read {path}: {why}.", path=path, why=error.strerror))
        except RecordError as error:
            return self._give_up(str(error))
        for line in lines:
            if journal_file.is_entry(line) and line["game"] == self._name:
                self.entries.setdefault(line["id"], line)
            elif line["id"] in self.entries:
                self.entries[line["id"]]["note"] = line["note"]
        if unread:
            self._reading_trouble = tr(
                "{unread} lines of {path} cannot be read, and are left as they are.",
                unread=unread,
                path=path,
            )

    def _give_up(self, why: str) -> None:
        self.path = None
        self._reading_trouble = tr(
            "{why} It is left as it is, and this journal is not saved.", why=why
        )

    def record(self, results: Results) -> None:
        game, frames = results.game, results.frames
        id = digest([game.fingerprint, __version__, results.bots, results.count, results.seed])
        if id in self.entries:
            return
        found = metrics.resolve([*metrics.usual(game), *metrics.own(frames)], frames)
        own = game.materials.own()
        loaded = [f"own {name}" for name in game.materials.as_loaded().own()]
        self.entries[id] = {
            "format": FORMAT,
            "id": id,
            "when": datetime.now().astimezone().isoformat(timespec="seconds"),
            "game": game.name,
            "code": code_digest(game),
            "variant": ", ".join([*game.changed(), *loaded]),
            "bots": answer.bots_of(frames),
            "games": results.count,
            "seed": results.seed,
            "params": plain_values(game.params),
            "content": {name: item.to_json() for name, item in own.items()},
            "metrics": {
                each.name: [None if isnan(n) else round(n, 5) for n in each.estimate(frames)[:3]]
                for each in found
            },
            "note": "",
        }
        # Merely opening a Workbench leaves no file behind.
        self._write(self.entries[id], now=len(self.entries) > 1)

    def annotate(self, id: str, note: str) -> None:
        if len(note) > MAX_NOTE:
            raise RecordError(tr("A note has at most {n:,} characters.", n=MAX_NOTE))
        self.entries[id] = {**self.entries[id], "note": note}
        self._write({"format": FORMAT, "id": id, "note": note})

    def _write(self, line: Entry, now: bool = True) -> None:
        self.changes += 1
        self._unsaved.append(line)
        if now:
            self._save()

    def try_again(self) -> None:
        """Save what the disk has refused, if it will take it now."""
        if self._saving_trouble:
            self._save()

    def _save(self) -> None:
        if self.path is None:
            return
        try:
            journal_file.append(self.path, self._unsaved)
        except OSError as error:
            self._saving_trouble = tr(
                "Cannot save the journal to {path}: {why}. Its entries are kept "
                "here, and saved as soon as they can be.",
                path=self.path,
                why=error.strerror,
            )
        else:
            self._unsaved, self._saving_trouble = [], ""

    def settings(self, id: str, game: Game) -> dict[str, Any]:
        """What `game.replace` needs for that variant. A parameter added since has its default."""
        entry, declared = self.entries[id], game.params.declared()
        values = {name: entry["params"].get(name, each.default) for name, each in declared.items()}
        content = {n: item for n, item in entry["content"].items() if n in game.rules_class.Content}
        dropped = dict.fromkeys(game.materials.own())
        settings = {**dropped, **settings_of(game.rules_class, {**values, **content})}
        return {**settings, **_as_settings(game, game.variant(settings))}

    def frame(self, game: Game) -> pd.DataFrame:
        code, rows = code_digest(game), []
        for entry in self.entries.values():
            row = {key: entry[key] for key in ("when", "variant", "note", "bots", "games")}
            row["older_code"] = entry["code"] != code
            for name, numbers in entry["metrics"].items():
                row |= dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))
            rows.append(row)
        return pd.DataFrame(rows)
