"""Tables from files and frames. Faults are gathered and reported together, by row and column."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..core.dice import Die
from ..core.errors import ContentError, ParameterError, brief, suggest
from ..core.values import as_name, as_real, as_whole
from .files import MAX_ROWS, read_rows
from .values import Saved, Table

MAX_NAME = 200
MAX_FAULTS = 20

NumberedRows = list[tuple[int, list[str]]]


def heading(text: str) -> str:
    """A heading without its case, accents and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalnum())


def cell_text(value: object) -> str:
    if isinstance(value, Die | Mapping | list | tuple):  # icepool's dice are mappings
        with suppress(ParameterError):
            return str(Die(value))
    missing = value is None or str(value) in ("nan", "<NA>", "NaT")
    return "" if missing and not isinstance(value, str) else as_name(value)


def raw_rows(source: Any, what: str) -> tuple[str, NumberedRows]:
    """A name for the source, and its rows as text, headings included."""
    if isinstance(source, str | os.PathLike):
        return Path(source).name, read_rows(source)
    columns: Any
    rows: Any
    if isinstance(source, Table):
        columns, rows = source.columns, source.rows
    elif isinstance(source, Saved):
        columns, rows = source.data["columns"], source.data["rows"]
    elif hasattr(source, "itertuples"):
        frame = source.reset_index() if source.index.name not in (None, *source) else source
        columns, rows = frame.columns, list(frame.head(MAX_ROWS + 1).itertuples(index=False))
    elif isinstance(source, Sequence) and all(isinstance(row, Mapping) for row in source):
        columns = list(dict.fromkeys(key for row in source for key in row))
        rows = [[row.get(column) for column in columns] for row in source]
    else:
        raise ContentError(f"{what} must be a file or a DataFrame, not {type(source).__name__}.")
    if len(rows) > MAX_ROWS:
        raise ContentError(f"{what} is past the limit of {MAX_ROWS:,} rows.")
    cells = [[cell_text(value) for value in row] for row in (columns, *rows)]
    return what, [(at, row) for at, row in enumerate(cells) if any(row) or not at]


class Sheet:
    """A table being read. A frame's rows count from 1; a file's, as in a spreadsheet."""

    def __init__(self, name: str, rows: NumberedRows, columns: Mapping[str, int]) -> None:
        self.name = name
        self.columns = columns
        self._rows = rows
        self._faults: list[str] = []

    @classmethod
    def read(
        cls,
        source: Any,
        what: str,
        required: Sequence[str],
        optional: Sequence[str] = (),
        most: int = MAX_ROWS,
    ) -> Sheet:
        """Find the named columns. Rows above the headings and other columns are passed over."""
        name, rows = raw_rows(source, what)
        if not rows:
            raise ContentError(f"{name} is empty.")
        wanted = [*required, *optional]
        headings = [[_canonical(cell) for cell in cells] for _, cells in rows[:20]]
        top = max(range(len(headings)), key=lambda at: len(set(wanted) & set(headings[at])))
        found = headings[top]
        missing = ", ".join(f'"{column}"' for column in required if column not in found)
        if missing:
            raise ContentError(
                f"{name} has no column {missing}. It needs {', '.join(required)}; "
                f"its headings are {brief(', '.join(rows[top][1]))}."
            )
        for column in wanted:
            if found.count(column) > 1:
                raise ContentError(f'{name} has two columns "{column}". Rename or remove one.')
        if len(rows) - top - 1 > most:
            raise ContentError(f"{name} has {len(rows) - top - 1:,} rows; the limit is {most:,}.")
        sheet = cls(name, rows[top + 1 :], {c: found.index(c) for c in wanted if c in found})
        sheet.check_width(len(found))
        return sheet

    def check_width(self, width: int) -> None:
        for number, cells in self._rows:
            if any(cells[width:]):
                self.fault(number, "", "it has more cells than headings; quote any separator.")

    def __iter__(self) -> Iterator[Row]:
        return (Row(self, number, cells) for number, cells in self._rows)

    def fault(self, number: int, column: str, reason: str) -> None:
        where = f', column "{column}"' if column else ""
        self._faults.append(f"{self.name}, row {number}{where}: {reason}")
        if len(self._faults) >= MAX_FAULTS:
            self._faults.append("There may be more: reading stopped here.")
            self.close()

    def close(self) -> None:
        """Raise every fault found."""
        if self._faults:
            raise ContentError("\n".join(self._faults))
        if not self._rows:
            raise ContentError(f"{self.name} has headings but no rows.")


def _canonical(cell: str) -> str:
    word = heading(cell)
    return "colour" if word == "color" else word


class Row:
    """Reads cells. A bad cell is noted on the sheet and gives an empty value."""

    def __init__(self, sheet: Sheet, number: int, cells: list[str]) -> None:
        self._sheet = sheet
        self._cells = cells
        self.number = number

    def fault(self, column: str, reason: str) -> None:
        self._sheet.fault(self.number, column, reason)

    def text(self, column: str, *, required: bool = True, limit: int = MAX_NAME) -> str:
        at = self._sheet.columns.get(column, len(self._cells))
        text = " ".join(self._cells[at].split()) if at < len(self._cells) else ""
        if len(text) > limit:
            self.fault(column, f"the text is longer than {limit:,} characters.")
            return ""
        if required and not text:
            self.fault(column, "the cell is empty.")
        return unicodedata.normalize("NFC", text)

    def id(self, column: str) -> str:
        """A name. Spreadsheets turn 12 into 12.0, so that is turned back."""
        text = self.text(column)
        whole, point, rest = text.partition(".")
        return whole if point and whole.isdecimal() and rest and not rest.strip("0") else text

    def unique(self, column: str, seen: dict[str, int]) -> str:
        name = self.id(column)
        if name and seen.setdefault(name, self.number) != self.number:
            self.fault(column, f"{brief(name)} is already on row {seen[name]}.")
        return name

    def among(self, column: str, known: Collection[str], noun: str) -> str:
        name = self.id(column)
        if not name or name in known:
            return name
        same = [each for each in known if each.casefold() == name.casefold()]
        if len(same) == 1:
            return same[0]
        self.fault(column, f"there is no {noun} {brief(name)}.{suggest(name, known)}")
        return ""

    def whole(self, column: str, low: int, high: int) -> int:
        text = self.text(column)
        thousands = text[-4:-3] in (",", ".")  # 1,000 could be one or a thousand
        number = None if thousands else as_whole(text.replace(",", "."))
        if text and (number is None or not low <= number <= high):
            self.fault(column, f"expected a whole number from {low} to {high}, not {brief(text)}.")
        return low if number is None else number

    def real(self, column: str) -> float:
        text = self.text(column)
        number = as_real(text.replace(",", "."))
        if text and number is None:
            self.fault(column, f"expected a number, not {brief(text)}.")
        return number or 0.0
