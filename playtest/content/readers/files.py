"""Files as bytes, from a path or an upload, and what a path says after its `#`."""

from __future__ import annotations

import json
import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...core.errors import ContentError, brief
from ...core.language import tr
from ...core.shipped import folder
from ...core.state.state_json import MAX_NESTING, nesting
from .encodings import decode

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 400
MAX_CELLS = 200_000

NumberedRows = list[tuple[int, list[str]]]

_OPTION = re.compile(r"(encoding|y)=([^#]*)", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """`part` is what follows `#` in a path.

    That is a sheet and perhaps a range (`Map!B2:Y19`), or options (`encoding=gbk#y=down`), or both.
    """

    name: str
    data: bytes = field(repr=False)
    part: str = ""
    path: str = ""  # empty for an upload

    def __post_init__(self) -> None:
        if len(self.data) > MAX_BYTES:
            raise ContentError(
                tr(
                    "{name} is larger than the limit of {limit} MB.",
                    name=self.name,
                    limit=MAX_BYTES // 10**6,
                )
            )
        if self.options.get("y", "up") not in ("up", "down"):
            raise ContentError(
                tr(
                    '{name}: write "#y=down" or "#y=up", not {part}.',
                    name=self.name,
                    part=brief(self.part),
                )
            )

    @property
    def options(self) -> dict[str, str]:
        found = filter(None, map(_OPTION.fullmatch, self.part.split("#")))
        return {option[1].lower(): option[2].strip().lower() for option in found}

    @property
    def sheet(self) -> str:
        return "#".join(piece for piece in self.part.split("#") if not _OPTION.fullmatch(piece))

    def at_sheet(self, title: str) -> File:
        options = [piece for piece in self.part.split("#") if _OPTION.fullmatch(piece)]
        return replace(self, part="#".join([*options, title]))

    @property
    def kind(self) -> str:
        """`workbook`, `json`, `graphml` or `text`. A workbook is known by its bytes."""
        suffix = Path(self.name).suffix.lower()
        if self.data.startswith(b"\xd0\xcf\x11\xe0"):
            raise ContentError(
                tr("{name} is an old or locked workbook. Save it as plain .xlsx.", name=self.name)
            )
        if self.data.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".xlsm", ".ods"):
            return "workbook"
        return {".json": "json", ".graphml": "graphml", ".xml": "graphml"}.get(suffix, "text")

    def text(self) -> str:
        is_shipped = self.path.startswith(str(folder("boards")))
        encoding = self.options.get("encoding", "utf-8" if is_shipped else "")
        return decode(self.name, self.data, encoding)

    def json(self) -> Any:
        def without_doubles(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            seen: dict[str, Any] = {}
            for key, value in pairs:
                if seen.setdefault(key, value) is not value:
                    raise ContentError(
                        tr("{name} gives {key} twice. Remove one.", name=self.name, key=brief(key))
                    )
            return seen

        text, too_deep = (
            self.text(),
            tr(
                "{name} is nested past the limit of {limit} levels.",
                name=self.name,
                limit=MAX_NESTING,
            ),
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
            raise ContentError(
                tr("{name} is not valid JSON: {error}.", name=self.name, error=error)
            ) from None
        if nesting(data) > MAX_NESTING:
            raise ContentError(too_deep)
        return data


def too_large(name: str) -> ContentError:
    return ContentError(
        tr(
            "{name} is past the limits of {max_rows:,} rows, {max_columns} columns "
            "and {max_cells:,} cells.",
            name=name,
            max_rows=MAX_ROWS,
            max_columns=MAX_COLUMNS,
            max_cells=MAX_CELLS,
        )
    )


def is_file(source: object) -> bool:
    return isinstance(source, str | os.PathLike | File)


def split_path(source: str | os.PathLike[str]) -> tuple[str, str]:
    """`book.xlsx#Cards` and `a.csv#encoding=gbk` have two parts, unless a file is called that."""
    text = os.path.expanduser(os.fspath(source))
    for at in (at for at, letter in enumerate(text) if letter == "#"):
        is_workbook = text[:at].lower().endswith((".xlsx", ".xlsm", ".ods"))
        if (is_workbook or _OPTION.match(text, at + 1)) and not os.path.exists(text):
            return text[:at], text[at + 1 :]
    return text, ""


def as_file(source: str | os.PathLike[str] | File) -> File:
    if isinstance(source, File):
        return source
    path, part = split_path(source)
    if os.path.exists(path) and not os.path.isfile(path):
        raise ContentError(tr("{path} is not a file.", path=path))
    try:
        with open(path, "rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES) + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = tr(' After "#", a path takes "encoding=…" or "y=down".') if "#" in path else ""
        raise ContentError(
            tr("Cannot read {path}: {reason}.{hint}", path=path[:200], reason=reason, hint=hint)
        ) from None
    return File(os.path.basename(path), data, part, path)
