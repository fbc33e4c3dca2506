"""A journal's file. `docs/reference/formats.md` has the format.

It only ever grows by whole lines, so two Workbenches can share it and a crash loses nothing.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from ...core.errors import RecordError
from ...core.language import tr
from ...core.saving import refuse_read_only

FORMAT = 1
MAX_LINE = 50_000_000  # bytes; also how far to look for an entry in a file that may be anything
_OPENING = f'{{"format": {FORMAT}, "id": "'.encode()  # of every line that the kit writes
_SHAPE: dict[str, type] = {
    **dict.fromkeys(("id", "when", "game", "code", "variant", "bots", "note"), str),
    **dict.fromkeys(("params", "content", "metrics"), dict),
    "games": int,
}

Entry = dict[str, Any]


def is_entry(line: Entry) -> bool:
    """The other lines change an entry's note."""
    return line.keys() >= _SHAPE.keys()


def read(path: Path) -> tuple[list[Entry], int]:
    """Its entries and notes, and how many other lines hold something that may be missed."""
    lines: list[Entry] = []
    contents: dict[str, Any] = {}
    torn: list[bytes] = []
    foreign = size = 0
    with path.open("rb") as file:
        while (lines or size < MAX_LINE) and (raw := file.readline(MAX_LINE)):
            size += len(raw)
            text = raw.strip()
            if line := _parsed(text):
                torn = [start for start in torn if not text.startswith(start)]  # saved after all
                if is_entry(line):  # most of a large journal is one board, over and over
                    key = json.dumps(line["content"])
                    line["content"] = contents.setdefault(key, line["content"])
                lines.append(line)
            elif text and _OPENING.startswith(text[: len(_OPENING)]):
                torn.append(text)
            elif text:
                foreign += 1
    if not lines and (foreign or size >= MAX_LINE):
        raise RecordError(tr("{path} is not a journal that this playtest can read.", path=path))
    return lines, foreign + len(torn)


def append(path: Path, lines: list[Entry]) -> None:
    text = "".join(json.dumps(line) + "\n" for line in lines)
    refuse_read_only(path)
    with path.open("a+b") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + text.encode())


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
