"""The variants tried, with their figures and notes. `docs/reference/formats.md` has the format.

The file only ever grows by whole lines, so two Workbenches can share it and a crash loses nothing.
"""

from __future__ import annotations

import json
import os
from datetime import datetime
from math import isnan
from pathlib import Path
from typing import Any

import pandas as pd

from ...analysis import answer
from ...analysis.results import Results
from ...analysis.stats import metrics
from ...api.fingerprint import code_of, digest
from ...api.game import Game
from ...api.match.record import settings_of
from ...core.errors import RecordError
from ...core.params import plain_values

FORMAT = 1
# The version of the kit since which it plays and measures games as it does now. When that changes,
# so must this, and earlier entries are then marked as older.
PLAYS_AS = "0.1.0"
MAX_BYTES = 50_000_000
MAX_NOTE = 2000
_SHAPE: dict[str, type] = {
    **dict.fromkeys(("id", "when", "game", "code", "variant", "bots", "note"), str),
    **dict.fromkeys(("params", "content", "metrics"), dict),
    "games": int,
}

Entry = dict[str, Any]


def code_digest(game: Game) -> str:
    return digest([PLAYS_AS, game.rules_class.version, code_of(game.rules_class)])


class Journal:
    """With no `path` it lasts as long as the Workbench."""

    def __init__(self, path: Path | None, game: Game) -> None:
        self.path, self._name = path, game.name
        self.entries: dict[str, Entry] = {}
        self.changes = 0
        self._unsaved: list[Entry] = []
        self.trouble = ""
        if path is not None and os.path.lexists(path):
            self._read(path)

    def _read(self, path: Path) -> None:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            return self._give_up(f"Cannot read {path}: {error.strerror}.")
        if len(data) > MAX_BYTES:
            return self._give_up(f"{path} is past a journal's limit of {MAX_BYTES // 10**6} MB.")
        lines = [_parsed(line) for line in data.splitlines() if line.strip()]
        if lines and not any(lines):
            return self._give_up(f"{path} is not a journal that this playtest can read.")
        for line in filter(None, lines):
            if line.keys() >= _SHAPE.keys() and line["game"] == self._name:
                self.entries.setdefault(line["id"], line)
            elif line["id"] in self.entries:
                self.entries[line["id"]]["note"] = line["note"]
        if unread := lines.count(None):
            self.trouble = f"{unread} lines of {path} cannot be read, and are left as they are."

    def _give_up(self, why: str) -> None:
        self.path, self.trouble = None, f"{why} It is left as it is, and this journal is not saved."

    def record(self, results: Results) -> None:
        game, frames = results.game, results.frames
        id = digest([game.fingerprint, PLAYS_AS, results.bots, results.count, results.seed])
        if id in self.entries:
            return
        found = metrics.resolve(metrics.usual(game), frames)
        own = game.materials.own()
        variant = [f"{name}={value}" for name, value in game.changed_params().items()]
        self.entries[id] = {
            "format": FORMAT,
            "id": id,
            "when": datetime.now().astimezone().isoformat(timespec="seconds"),
            "game": game.name,
            "code": code_digest(game),
            "variant": ", ".join([*variant, *(f"own {name}" for name in own)]),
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
            raise RecordError(f"A note has at most {MAX_NOTE:,} characters.")
        self.entries[id] = {**self.entries[id], "note": note}
        self._write({"format": FORMAT, "id": id, "note": note})

    def _write(self, line: Entry, now: bool = True) -> None:
        self.changes += 1
        self._unsaved.append(line)
        if self.path is None or not now:
            return
        text = "".join(json.dumps(each) + "\n" for each in self._unsaved)
        try:
            with self.path.open("a+b") as file:
                file.seek(max(0, file.tell() - 1))
                torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * torn + text.encode())
        except OSError as error:
            self.trouble = f"Cannot save the journal to {self.path}: {error.strerror}."
        else:
            self._unsaved = []

    def settings(self, id: str, game: Game) -> dict[str, Any]:
        """What `game.replace` needs for that variant. A parameter added since has its default."""
        entry, declared = self.entries[id], game.params.declared()
        values = {name: entry["params"].get(name, each.default) for name, each in declared.items()}
        content = {n: item for n, item in entry["content"].items() if n in game.rules_class.Content}
        dropped = dict.fromkeys(game.materials.own())
        return {**dropped, **settings_of(game.rules_class, {**values, **content})}

    def frame(self, game: Game) -> pd.DataFrame:
        code, rows = code_digest(game), []
        for entry in self.entries.values():
            row = {key: entry[key] for key in ("when", "variant", "note", "bots", "games")}
            row["older_code"] = entry["code"] != code
            for name, numbers in entry["metrics"].items():
                row |= dict(zip((name, f"{name}_low", f"{name}_high"), numbers, strict=True))
            rows.append(row)
        return pd.DataFrame(rows)


def _parsed(line: bytes) -> Entry | None:
    """An entry or a note, if that is what the line holds."""
    try:
        entry = json.loads(line)
        keys = ["id", "note"] if len(entry) == 3 else list(_SHAPE)
        sound = entry["format"] == FORMAT and all(type(entry[key]) is _SHAPE[key] for key in keys)
        for numbers in entry.get("metrics", {}).values():
            sound &= len(numbers) == 3 and all(
                n is None or type(n) in (int, float) for n in numbers
            )
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return entry if sound else None
