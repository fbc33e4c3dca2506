"""Files as bytes, from a path or an upload, and text in the encodings that people save it in."""

from __future__ import annotations

import codecs
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...core.errors import ContentError, brief
from ...core.state_json import MAX_NESTING, nesting

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 400
MAX_CELLS = 200_000

NumberedRows = list[tuple[int, list[str]]]


class Unreadable(str):
    """A cell with no usable value. Its text is the reason, given only if the cell is needed."""


@dataclass(frozen=True)
class File:
    """`part` names a sheet of a workbook, and perhaps a range: `Map` or `Map!B2:Y19`."""

    name: str
    data: bytes = field(repr=False)
    part: str = ""
    path: str = ""  # empty for an upload

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise ContentError(f"{self.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")

    @property
    def kind(self) -> str:
        """`workbook`, `json`, `graphml` or `text`. A workbook is known by its bytes."""
        suffix = Path(self.name).suffix.lower()
        if self.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise ContentError(f"{self.name} is an old or locked workbook. Save it as plain .xlsx.")
        if self.data.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".xlsm", ".ods"):
            return "workbook"
        return {".json": "json", ".graphml": "graphml", ".xml": "graphml"}.get(suffix, "text")

    def text(self) -> str:
        for encoding in _encodings(self.data):
            try:
                text = self.data.decode(encoding)
            except UnicodeDecodeError:
                continue
            if "\0" not in text:
                return text.lstrip("\ufeff").rstrip("\x1a")
        raise ContentError(f"{self.name} is not a text file. Save it as CSV, in UTF-8.")

    def json(self) -> Any:
        def without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            seen: dict[str, Any] = {}
            for key, value in pairs:
                if seen.setdefault(key, value) is not value:
                    raise ContentError(f"{self.name} gives {brief(key)} twice. Remove one.")
            return seen

        text, too_deep = (
            self.text(),
            f"{self.name} is nested past the limit of {MAX_NESTING} levels.",
        )
        if text.count(",") > 2 * MAX_CELLS:
            raise too_large(self.name)
        try:
            data = json.loads(text, object_pairs_hook=without_doubles)
        except RecursionError:
            raise ContentError(too_deep) from None
        except ContentError:
            raise
        except ValueError as error:
            raise ContentError(f"{self.name} is not valid JSON: {error}.") from None
        if nesting(data) > MAX_NESTING:
            raise ContentError(too_deep)
        return data


def _encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    start = data[:40]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(start) / 3:  # UTF-16 without its mark
            return (encoding,)
    return ("utf-8", "cp1252")


def too_large(name: str) -> ContentError:
    return ContentError(
        f"{name} is past the limits of {MAX_ROWS:,} rows, {MAX_COLUMNS} columns "
        f"and {MAX_CELLS:,} cells."
    )


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike | File)


def split_path(source: str | os.PathLike[str]) -> tuple[str, str]:
    """`book.xlsx#Cards` is a sheet of that workbook, unless a file has that very name."""
    text = os.path.expanduser(os.fspath(source))
    for at in (at for at, letter in enumerate(text) if letter == "#"):
        if text[:at].lower().endswith((".xlsx", ".xlsm", ".ods")) and not os.path.exists(text):
            return text[:at], text[at + 1 :]
    return text, ""


def as_file(source: str | os.PathLike[str] | File) -> File:
    if isinstance(source, File):
        return source
    path, part = split_path(source)
    if os.path.exists(path) and not os.path.isfile(path):
        raise ContentError(f"{path} is not a file.")
    try:
        with open(path, "rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ContentError(f"Cannot read {path[:200]}: {reason}.") from None
    return File(os.path.basename(path), data, part, path)
