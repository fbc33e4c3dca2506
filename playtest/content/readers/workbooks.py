"""Excel and OpenDocument workbooks. A formula gives the value that was stored with it."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ...core.errors import ContentError, brief, suggest
from ...core.values import as_name
from ..values import column_name, column_number
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, File, NumberedRows, Unreadable, too_large
from .headings import heading, meanings

MAX_UNPACKED = 40_000_000
MAX_SHEETS = 100

_RANGE = re.compile(r"(?:(.*)!)?\$?([A-Za-z]{1,2})\$?(\d{1,6}):\$?([A-Za-z]{1,2})\$?(\d{1,6})")
_XLSX_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

Book = dict[str, NumberedRows]


def sheets(file: File) -> Book:
    return _open(file.name, file.data)


def sheet_for(book: Book, what: str) -> str | None:
    """The sheet with this name, or with one of its usual other names."""
    for names in ({heading(what)}, meanings(what)):
        for title in book:
            if heading(title) in names:
                return title
    return None


def read_sheet(file: File, what: str) -> tuple[str, NumberedRows]:
    """The sheet that the file names, or that is named like the content, or the only one."""
    book, area = sheets(file), _RANGE.fullmatch(file.part)
    asked = (area[1] or "") if area else file.part
    filled = [title for title, rows in book.items() if rows]
    title = asked if asked in book else sheet_for(book, asked.strip("'") or what)
    if title is None and asked:
        raise ContentError(f"{file.name} has no sheet {brief(asked)}.{suggest(asked, book)}")
    if title is None and len(filled) != 1:
        raise ContentError(
            f'{file.name} has no sheet "{what}". Name one so, or say which: '
            f'"{file.name}#SHEET".{suggest(what, filled)}'
        )
    title = title or filled[0]
    rows = book[title]
    if area:
        left, right = column_number(area[2]), column_number(area[4]) + 1
        rows = [(n, row[left:right]) for n, row in rows if int(area[3]) <= n <= int(area[5])]
    return f"{file.name}, sheet {brief(title)}", [(n, row) for n, row in rows if any(row)]


@lru_cache(maxsize=2)
def _open(name: str, data: bytes) -> Book:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if len(parts) > 5000 or sum(part.file_size for part in parts) > MAX_UNPACKED:
                raise ContentError(f"{name} unpacks past the limit of {MAX_UNPACKED // 10**6} MB.")
            if "content.xml" in archive.namelist():
                book = _read_ods(name, archive.read("content.xml"))
            else:
                book = _read_xlsx(name, data, archive)
    except ContentError:
        raise
    except Exception as error:  # zip, XML and openpyxl each fail in many ways on a damaged file
        raise ContentError(
            f"{name} is not a whole workbook ({type(error).__name__}: {str(error)[:100]}). "
            "If it is still being saved, try again."
        ) from None
    if len(book) > MAX_SHEETS:
        raise ContentError(f"{name} is past the limit of {MAX_SHEETS} sheets.")
    return book


def _no_value(column: int, row: int) -> Unreadable:
    return Unreadable(
        f"the formula in {column_name(column)}{row} has no stored value. "
        "Open the workbook in a spreadsheet program, and save it again."
    )


def _failed(column: int, row: int, shown: str) -> Unreadable:
    return Unreadable(f"the cell {column_name(column)}{row} shows the error {shown}. Mend it.")


def _read_xlsx(name: str, data: bytes, archive: zipfile.ZipFile) -> Book:
    import openpyxl

    xml = [archive.read(part) for part in archive.namelist() if part.endswith(".xml")]
    strings = sum(part.count(b"<si>") for part in xml)
    cells = sum(part.count(b"</c>") for part in xml)
    if max(cells, strings) > MAX_CELLS or sum(part.count(b"<") for part in xml) > 8 * MAX_CELLS:
        raise too_large(name)
    # Some libraries store 0 for every formula, and ask the next program to work them out.
    unworked = any(b'fullCalcOnLoad="1"' in part for part in xml)

    def each_cell(values: bool) -> Iterator[tuple[str, Any]]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values)
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                yield sheet.title, None
                for row in sheet.iter_rows():
                    yield from ((sheet.title, c) for c in row if hasattr(c, "row"))

    formulas: set[tuple[str, int, int]] = set()
    if any(_XLSX_FORMULA.search(part) for part in xml):
        formulas = {(t, c.row, c.column) for t, c in each_cell(False) if c and c.data_type == "f"}
    book: dict[str, dict[int, list[str]]] = {}
    for title, cell in each_cell(True):
        rows = book.setdefault(title, {})
        if cell is None:
            continue
        value, column = cell.value, cell.column - 1
        text = (
            ""
            if value is None
            else as_name(float(f"{value:.15g}") if type(value) is float else value)
        )
        if (title, cell.row, cell.column) in formulas and (
            (value is None and cell.data_type != "str") or (unworked and value == 0)
        ):
            text = _no_value(column, cell.row)
        elif cell.data_type == "e":
            text = _failed(column, cell.row, text)
        if text:
            if column >= MAX_COLUMNS or len(rows) > MAX_ROWS:
                raise too_large(name)
            row = rows.setdefault(cell.row, [])
            row += [*[""] * (column - len(row)), text]
    return {title: sorted(rows.items()) for title, rows in book.items()}


def _read_ods(name: str, xml: bytes) -> Book:
    """Read here because a few bytes can repeat a row a million times, which libraries expand."""
    from defusedxml.ElementTree import fromstring

    if xml.count(b"<") > 6 * MAX_CELLS:
        raise too_large(name)
    book: Book = {}
    count = 0
    for table in fromstring(xml).iter(f"{_TABLE}table"):
        rows = book[table.get(f"{_TABLE}name", "")] = []
        number = 1
        for element in table.iter(f"{_TABLE}table-row"):
            times = max(1, int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            row, column = list[str](), 0
            for cell in element:
                across = max(1, int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
                if text := _ods_value(cell, column, number):
                    if column + across > MAX_COLUMNS:
                        raise too_large(name)
                    row += [""] * (column - len(row)) + [text] * across
                column += across
            count += len(row) * times
            if row and (count > MAX_CELLS or len(rows) + times > MAX_ROWS):
                raise too_large(name)
            rows += [(number + again, row) for again in range(times if row else 0)]
            number += times
    return book


def _ods_value(cell: Any, column: int, row: int) -> str:
    kind, lines = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    for line in lines:
        for space in (
            part for tag in ("s", "tab", "line-break") for part in line.iter(_TEXT + tag)
        ):
            space.text = " "
    shown = " ".join("".join(line.itertext()) for line in lines).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return _failed(column, row, shown)
    if kind in ("float", "percentage", "currency") and cell.get(f"{_OFFICE}value"):
        return as_name(float(cell.get(f"{_OFFICE}value")))
    if cell.get(f"{_TABLE}formula") and not lines and kind not in ("string", "boolean"):
        return _no_value(column, row)
    return cell.get(f"{_OFFICE}boolean-value") or shown or cell.get(f"{_OFFICE}string-value", "")
