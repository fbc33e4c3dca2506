"""Text files as people save them."""

import codecs
import csv
import io
import os
from pathlib import Path

from ..core.errors import ContentError

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 200

Source = str | os.PathLike[str]


def read_text(source: Source) -> str:
    path = Path(source).expanduser()
    try:
        if path.exists() and not path.is_file():
            raise ContentError(f"{path} is not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        if isinstance(error, ContentError):
            raise
        reason = getattr(error, "strerror", None) or error
        raise ContentError(f"Cannot read {str(path)[:200]}: {reason}.") from None
    if len(data) > MAX_BYTES:
        raise ContentError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise ContentError(f"{path.name} is not a text file. Save it as CSV, in UTF-8.")


def read_rows(source: Source) -> list[tuple[int, list[str]]]:
    """The rows of a CSV or TSV file that hold something, numbered as a spreadsheet would."""
    name, text = Path(source).name, read_text(source)
    rows: list[tuple[int, list[str]]] = []
    number = 0
    try:
        reader = csv.reader(
            io.StringIO(text, newline=None), delimiter=_delimiter(text), skipinitialspace=True
        )
        for number, cells in enumerate(reader, 1):
            if len(rows) > MAX_ROWS or len(cells) > MAX_COLUMNS:
                raise ContentError(
                    f"{name} is past the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns."
                )
            if any(cell.strip() for cell in cells):
                rows.append((number, [cell.strip() for cell in cells]))
    except csv.Error as error:
        raise ContentError(f"{name}, row {number + 1}: {error}.") from None
    if not rows:
        raise ContentError(f"{name} is empty.")
    return rows


def _delimiter(text: str) -> str:
    """The separator that splits most of the first lines. A comma may be a decimal mark."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()][:50]
    return max("\t;,", key=lambda mark: sum(mark in line for line in lines))
