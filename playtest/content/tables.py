"""Reading a table's cells. Faults are gathered and reported together, by row and column."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from ..core.dice import MAX_TEXT, Die
from ..core.errors import ContentError, ParameterError, brief, suggest
from ..core.values import as_flag, as_real, as_whole
from .notices import note, some
from .readers.files import MAX_ROWS, NumberedRows, Unreadable
from .readers.headings import find_columns, heading, meanings
from .readers.rows import read_rows
from .values import column_name

MAX_NAME = 200
MAX_FAULTS = 50
TITLE_ROWS = 20

_AS_A_NUMBER = re.compile(r"-?\d{1,15}([.,]0{1,2}|(\.\d{1,15})?[eE]\+\d\d?)")
_SHEET_ERROR = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NOM\?|NULL!|NUM!|NOMBRE!|REF!|VALUE!|VALEUR!)|Err:\d+"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")


def tidy(text: str) -> str:
    """Text as it is kept: one kind of space, one way to write an accent, nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def tidy_id(text: str) -> str:
    """Spreadsheets turn 12 into 12.0 or 1.2E+01, so that is turned back."""
    if text.isdecimal():
        return unicodedata.normalize("NFKC", text)
    whole = as_whole(text.replace(",", ".")) if _AS_A_NUMBER.fullmatch(text) else None
    return text if whole is None else str(whole)


class Sheet:
    """A table being read. A frame's rows count from 1; a file's, as in a spreadsheet."""

    def __init__(self, name: str, rows: NumberedRows, columns: Mapping[str, int]) -> None:
        self.name = name
        self.columns = columns
        self.labels = {column: column for column in columns}  # as the file spells them
        self.most = MAX_ROWS
        self.copies = False
        self._rows = rows
        self._faults: dict[str, None] = {}

    @classmethod
    def read(
        cls,
        source: Any,
        what: str,
        required: Sequence[str],
        optional: Sequence[str] = (),
        *,
        most: int = MAX_ROWS,
        copies: bool = False,
        order: Sequence[str] = (),
    ) -> Sheet:
        """Find the named columns. With `copies`, a column `count` repeats its row.

        `order` is that of the columns in rows that come from Python without headings.
        """
        wanted = [*required, *optional]
        name, rows = read_rows(source, what, single_column=len(wanted) == 1)
        if not rows:
            raise ContentError(f"{name} is empty.")
        wanted += ["count"] * (copies and "count" not in wanted)
        tries = [find_columns(cells, wanted) for _, cells in rows[:TITLE_ROWS]]
        top = max(range(len(tries)), key=lambda at: len(tries[at]))
        if not tries[top] and isinstance(source, list | tuple | Mapping) and rows[0][0]:
            width = max(len(cells) for _, cells in rows)
            rows = [(0, list(order or wanted)[:width]), *rows]
            tries = [find_columns(rows[0][1], wanted)]
        found, cells = tries[top], rows[top][1]
        faults = [
            f'{name} has no column "{column}". Its headings are {some(filter(None, cells))}.'
            for column in required
            if column not in found
        ] + [
            f'{name}: {some(cells[at] for at in places)} could each be "{column}". Rename one.'
            for column, places in found.items()
            if len(places) > 1
        ]
        if faults:
            raise ContentError("\n".join(faults))
        sheet = cls(name, rows[top + 1 :], {column: at for column, (at,) in found.items()})
        sheet.most, sheet.copies = most, copies
        sheet.under(rows[: top + 1])
        sheet._refuse_a_total()
        return sheet

    def _refuse_a_total(self) -> None:
        """A last row that adds up a column would pass for one more card, or one more grade."""
        if len(self._rows) < 3:
            return
        *above, (number, last) = self._rows
        if heading(next(filter(None, last))) in ("total", "totals", "totaux", "sum", "somme"):
            for at, cell in enumerate(last):
                column = [as_real(cells[at]) or 0 for _, cells in above if at < len(cells)]
                if as_real(cell) == sum(column):
                    self.fault(number, "", "it is a total of the rows above. Remove it.")
                    self.close()

    def under(self, above: NumberedRows) -> None:
        """Take the last of these rows as the headings, and say what is passed over."""
        cells = above[-1][1]
        self.labels = {column: cells[at] or column for column, at in self.columns.items()}
        if len(above) > 1:
            note(f"{self.name}: the text above the headings on row {above[-1][0]} was passed over.")
        used = set(self.columns.values())
        filled = {at for _, row in self._rows for at, cell in enumerate(row) if cell}
        beyond = {at for at in filled if at >= len(cells)}
        # A stray separator in a name pushes the rest of its row one column to the right.
        for number, row in self._rows if len(cells) - 1 in used else ():
            if len(row) > len(cells) and row[len(cells)]:
                self.fault(
                    number,
                    "",
                    "it has more cells than headings. Quote any separator, or add a heading.",
                )
        extra = [cells[at] or column_name(at) for at in sorted(filled - used - beyond)]
        if extra or beyond:
            names = [*extra, *map(column_name, sorted(beyond))]
            note(f"{self.name}: these columns are not used: {some(names)}.")

    def __iter__(self) -> Iterator[Row]:
        given = 0
        for number, cells in self._rows:
            row, count = Row(self, number, cells), 1
            if self.copies and row.text("count", required=False):
                count = row.whole("count", 0, self.most)
                if not count:
                    note(f"{self.name}, row {number}: its count is 0, so it is left out.")
            given += count
            if given > self.most:
                raise ContentError(f"{self.name} is past the limit of {self.most:,} rows.")
            yield from (Row(self, number, cells, copy, count) for copy in range(count))

    def fault(self, number: int, column: str, reason: str) -> None:
        where = f", column {brief(self.labels.get(column, column))}" if column else ""
        self._faults[f"{self.name}, row {number}{where}: {reason}"] = None
        if len(self._faults) >= MAX_FAULTS:
            self._faults["There may be more: reading stopped here."] = None
            self.close()

    def close(self, *, may_be_empty: bool = False) -> None:
        """Raise every fault found."""
        if self._faults:
            raise ContentError("\n".join(self._faults))
        if not self._rows and not may_be_empty:
            raise ContentError(f"{self.name} has headings but no rows.")


class Row:
    """Reads cells. A bad cell is noted on the sheet and gives an empty value."""

    def __init__(
        self, sheet: Sheet, number: int, cells: list[str], copy: int = 0, of: int = 1
    ) -> None:
        self._sheet = sheet
        self._cells = cells
        self._suffix = f"-{copy + 1}" if of > 1 else ""
        self.number = number

    def fault(self, column: str, reason: str) -> None:
        self._sheet.fault(self.number, column, reason)

    def text(self, column: str, *, required: bool = True, limit: int = MAX_NAME) -> str:
        at = self._sheet.columns.get(column, len(self._cells))
        text = self._cells[at] if at < len(self._cells) else ""
        if isinstance(text, Unreadable) or len(text) > limit:
            too_long = f"the text is longer than {limit:,} characters."
            self.fault(column, text if isinstance(text, Unreadable) else too_long)
            return ""
        text = tidy(text)
        if _SHEET_ERROR.fullmatch(text):
            self.fault(column, f"the cell shows the error {text}. Mend it.")
            return ""
        if required and not text:
            self.fault(column, "the cell is empty.")
        return text

    def id(self, column: str) -> str:
        return tidy_id(self.text(column))

    def unique(self, column: str, seen: dict[str, int], prefix: str = "") -> str:
        """An id that no other row has. With a `prefix`, a table without ids is given some."""
        if prefix and column not in self._sheet.columns:
            name = f"{prefix}{len(seen) + 1:02}"
            note(f'{self._sheet.name} has no "{column}", so its rows are {prefix}01, {prefix}02, …')
        else:
            name = self.id(column)
            name += self._suffix if name else ""
        if name and seen.setdefault(name, self.number) != self.number:
            self.fault(column, f"{brief(name)} is already on row {seen[name]}.")
        return name

    def among(self, column: str, known: Collection[str], noun: str) -> str:
        """One of the known names, whatever its case and accents, or its French."""
        name = self.id(column)
        if not name or name in known:
            return name
        word = heading(name)
        for same in (
            [each for each in known if each.casefold() == name.casefold()],
            [each for each in known if word.isalpha() and word in meanings(each)],
        ):
            if len(same) == 1:
                return same[0]
        self.fault(column, f"there is no {noun} {brief(name)}.{suggest(name, known)}")
        return ""

    def _number(self, column: str) -> tuple[str, str]:
        text = self.text(column)
        return text, text.replace(",", ".").replace("\u2212", "-").replace("_", "?")

    def whole(self, column: str, low: int, high: int) -> int:
        text, plain = self._number(column)
        if _THOUSANDS.fullmatch(plain):
            self.fault(
                column, f"{brief(text)} could be thousands or a decimal. Write digits alone."
            )
            return low
        number = as_whole(plain)
        if text and (number is None or not low <= number <= high):
            span = f" from {low} to {high}" if high < 10**9 else ""
            self.fault(column, f"expected a whole number{span}, not {brief(text)}.")
            return low
        return low if number is None else number

    def real(self, column: str) -> float:
        text, plain = self._number(column)
        number = as_real(plain)
        if text and number is None:
            self.fault(column, f"expected a number, not {brief(text)}.")
        return number or 0.0

    def flag(self, column: str) -> bool:
        text = self.text(column)
        answer = as_flag(text)
        if text and answer is None:
            self.fault(column, f"expected yes or no, not {brief(text)}.")
        return bool(answer)

    def die(self, column: str) -> str:
        text = self.text(column, limit=MAX_TEXT)
        try:
            return text and str(Die(text))
        except ParameterError as error:
            self.fault(column, str(error))
            return ""
