"""Reading a row's cells as text, ids, numbers and dice."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from typing import TYPE_CHECKING

from ..core.chance.dice import Die
from ..core.chance.dice_notation import MAX_TEXT
from ..core.errors import ParameterError, brief, suggest
from ..core.language import Term, tr
from ..core.values import as_flag, as_real, as_whole
from .notices import note
from .readers.headings import heading, meanings, signs_differ
from .readers.marks import Dated, Line, Unreadable

if TYPE_CHECKING:
    from .tables import Sheet

MAX_NAME = 200
DASHES = ("-", "–", "—", "\u2212")
TICKS = ("x", "×", "✓", "✔", "☑", "✅", "☒")
_FLAGS = {**dict.fromkeys((*TICKS, "y"), True), **dict.fromkeys((*DASHES, "☐", "n"), False)}

_AS_A_NUMBER = re.compile(r"-?\d{1,15}([.,]0{1,2}|(\.\d{1,15})?[eE]\+\d\d?)")
_SHEET_ERROR = re.compile(
    r"#(DIV/0!|N/A|NAME\?|NOM\?|NULL!|NUM!|NOMBRE!|REF!|VALUE!|VALEUR!)|Err:\d+"
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_DECIMAL = re.compile(r"[-+]?\d*([.,])\d+")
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


def decimal_mark(text: str) -> str:
    """The point or comma in a number, if it cannot be one between thousands."""
    written = _DECIMAL.fullmatch(text)
    return written[1] if written and not _THOUSANDS.fullmatch(text) else ""


def _made_a_date(cell: str) -> str:
    return tr(
        "the spreadsheet made a date or a time of this cell, {cell}. Format the "
        "column as text, and type it again.",
        cell=brief(cell),
    )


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

    def remark(self, column: str, text: str) -> None:
        self._sheet.remark(self.number, column, text)

    def _cell(self, column: str) -> str:
        at = self._sheet.columns.get(column, len(self._cells))
        return self._cells[at] if at < len(self._cells) else ""

    def shown(self, column: str) -> str:
        """The cell on one line, with no check of what it holds."""
        return tidy(self._cell(column))

    def text(self, column: str, *, required: bool = True, limit: int = MAX_NAME) -> str:
        """The cell on one line."""
        if isinstance(cell := self._cell(column), Dated):
            self.fault(column, _made_a_date(cell))
            return ""
        return self._checked(column, required, limit)

    def prose(self, column: str, limit: int) -> str:
        """The cell with its line breaks. A date may be meant here."""
        cell = self._cell(column)
        if not self._checked(column, True, limit):
            return ""
        if isinstance(cell, Dated):
            self.remark(column, _made_a_date(cell))
        return "\n".join(map(tidy, _INVISIBLE.sub("", cell).splitlines())).strip()

    def _checked(self, column: str, required: bool, limit: int) -> str:
        text = self._cell(column)
        if isinstance(text, Unreadable) or len(text) > limit:
            too_long = tr("the text is longer than {limit:,} characters.", limit=limit)
            self.fault(column, text if isinstance(text, Unreadable) else too_long)
            return ""
        text = tidy(text)
        if _SHEET_ERROR.fullmatch(text):
            self.fault(column, tr("the cell shows the error {text}. Mend it.", text=text))
            return ""
        if required and not text:
            self.fault(column, tr("the cell is empty."))
        return text

    def id(self, column: str) -> str:
        return tidy_id(self.text(column))

    def unique(self, column: str, seen: dict[str, int], prefix: str = "") -> str:
        """An id that no other row has. With a `prefix`, a table without ids is given some."""
        if prefix and column not in self._sheet.columns:
            name = f"{prefix}{len(seen) + 1:02}"
            note(
                tr(
                    '{name} has no "{column}", so its rows are {prefix}01, {prefix}02, …',
                    name=self._sheet.name,
                    column=column,
                    prefix=prefix,
                )
            )
        else:
            name = self.id(column)
            name += self._suffix if name else ""
        if name and seen.setdefault(name, self.number) != self.number:
            self.fault(
                column, tr("{name} is already on row {seen}.", name=brief(name), seen=seen[name])
            )
        return name

    def among(self, column: str, known: Collection[str], noun: str) -> str:
        """One of the known names, whatever its case and accents, or its French."""
        name = self.id(column)
        if not name or name in known:
            return name
        word = heading(name)
        for same in (
            [each for each in known if each.casefold() == name.casefold()],
            [
                each
                for each in known
                if word.isalpha() and word in meanings(each) and not signs_differ(name, each)
            ],
        ):
            if len(same) == 1:
                return same[0]
        self.fault(
            column,
            tr(
                "there is no {noun} {name}.{hint}",
                noun=Term(noun),
                name=brief(name),
                hint=suggest(name, known),
            ),
        )
        return ""

    def _number(self, column: str) -> tuple[str, str]:
        text = self.text(column)
        return text, text.replace(",", ".").replace("\u2212", "-").replace("_", "?")

    def whole(self, column: str, low: int, high: int) -> int:
        text, plain = self._number(column)
        if _THOUSANDS.fullmatch(plain):
            self.fault(
                column,
                tr("{text} could be thousands or a decimal. Write digits alone.", text=brief(text)),
            )
            return low
        number = as_whole(plain)
        if text and (number is None or not low <= number <= high):
            span = tr(" from {low} to {high}", low=low, high=high) if high < 10**9 else ""
            self.fault(
                column,
                tr("expected a whole number{span}, not {text}.", span=span, text=brief(text)),
            )
            return low
        return low if number is None else number

    def real(self, column: str, *, small: bool = False) -> float:
        """A number or a percentage. One that is known to be `small` has no thousands."""
        text, plain = self._number(column)
        number = as_real(plain.removesuffix("%"))
        if text and number is None:
            self.fault(column, tr("expected a number, not {text}.", text=brief(text)))
        elif number and plain.endswith("%"):
            return float(f"{number / 100:.15g}")
        elif _THOUSANDS.fullmatch(plain) and not small:
            self._check_decimal_mark(column, text)
        return number or 0.0

    def _check_decimal_mark(self, column: str, text: str) -> None:
        """Only the rest of the table can tell whether 1,250 is more than a thousand."""
        marks = self._sheet.decimal_marks(column)
        mark, other = (",", ".") if "," in text else (".", ",")
        # A workbook's numbers, and Python's, come with a point whatever was typed.
        if mark in marks or (mark == "." and not (marks and isinstance(self._cells, Line))):
            return
        if other not in marks and isinstance(self._cells, Line) and self._cells.separator == ";":
            self.remark(column, tr("{text} is read as a decimal.", text=brief(text)))
            return
        whole, decimal = text.replace(mark, ""), text.replace(mark, ".") + "0"
        self.fault(
            column,
            tr(
                "{text} could be thousands or a decimal. Write {whole} or {decimal}.",
                text=brief(text),
                whole=whole,
                decimal=decimal,
            ),
        )

    def flag(self, column: str) -> bool:
        text = self.text(column)
        answer = _FLAGS.get(text.lower().removesuffix("\ufe0f"), as_flag(text))
        if text and answer is None:
            self.fault(column, tr("expected yes or no, not {text}.", text=brief(text)))
        return bool(answer)

    def die(self, column: str, *, symbols: bool = False) -> str:
        text = self.text(column, limit=MAX_TEXT)
        try:
            die = Die(text) if text else None
        except ParameterError as error:
            self.fault(column, str(error))
            return ""
        if die is not None and die.has_symbols and not symbols:
            self.fault(
                column,
                tr("{text} has symbols, and a die with numbers is needed.", text=brief(text)),
            )
        return "" if die is None else str(die)
