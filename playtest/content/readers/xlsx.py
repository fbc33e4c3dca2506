"""Excel workbooks. A formula gives the value that was stored with it.

python-calamine is shorter to use, but reads a cell with an error, or a formula with no value, as
empty, and does not tell of hidden rows.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from ...core.values import as_name
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, too_large
from .marks import Dated
from .pages import Area, Book, Page, failed, no_value

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_MERGED_OR_HIDDEN = re.compile(rb"""mergeCell|hidden=["'](?:1|true)""")
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


def read_xlsx(name: str, data: bytes, archive: zipfile.ZipFile) -> Book:
    xml = [archive.read(part) for part in archive.namelist() if part.endswith(".xml")]
    strings = sum(part.count(b"<si>") for part in xml)
    cells = sum(part.count(b"</c>") for part in xml)
    if max(cells, strings) > MAX_CELLS or sum(part.count(b"<") for part in xml) > 8 * MAX_CELLS:
        raise too_large(name)
    if any(_STRICT.search(part[:2000]) for part in xml):
        data = _without_strict_names(archive)
    # Some libraries store 0 for every formula, and ask the next program to work them out.
    unworked = any(b'fullCalcOnLoad="1"' in part for part in xml)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
        formulas: set[tuple[str, int, int]] = set()
        if any(_FORMULA.search(part) for part in xml):
            formulas = {
                (sheet.title, cell.row, cell.column)
                for sheet in _open(data, values=False).wb.worksheets
                for cell in _cells(sheet)
                if cell.data_type == "f"
            }
        reader, book = _open(data, values=True), Book()
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for sheet in reader.wb.worksheets:
            rows: dict[int, list[str]] = {}
            for cell in _cells(sheet):
                if text := _text(cell, (sheet.title, cell.row, cell.column) in formulas, unworked):
                    if cell.column > MAX_COLUMNS or len(rows) > MAX_ROWS:
                        raise too_large(name)
                    row = rows.setdefault(cell.row, [])
                    row += [*[""] * (cell.column - 1 - len(row)), text]
            book[sheet.title] = Page(sorted(rows.items()), sheet.sheet_state != "visible")
            _read_layout(archive.read(parts[sheet.title]), book[sheet.title])
    return book


def _without_strict_names(archive: zipfile.ZipFile) -> bytes:
    """Excel's "Strict Open XML" holds its cells under namespaces that openpyxl does not know."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as usual:
        for part in archive.namelist():
            renamed = _STRICT.sub(
                rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(part)
            )
            usual.writestr(part, renamed)
    return data.getvalue()


def _open(data: bytes, values: bool) -> Any:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=values)
    reader.read()
    return reader


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()
    return (cell for row in sheet.iter_rows() for cell in row if hasattr(cell, "row"))


def _text(cell: Any, is_formula: bool, unworked: bool) -> str:
    value = cell.value
    if is_formula and ((value is None and cell.data_type != "str") or (unworked and value == 0)):
        return no_value(cell.column - 1, cell.row)
    if cell.data_type == "e":
        return failed(cell.column - 1, cell.row, value or "")
    if value is None:
        return ""
    if cell.data_type == "d":
        return Dated(value)
    if isinstance(value, str):
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value).strip()
    return as_name(float(f"{value:.15g}") if type(value) is float else value)


def _read_layout(xml: bytes, page: Page) -> None:
    """openpyxl tells of these only if it builds every cell of every merged range, at any size."""
    if not _MERGED_OR_HIDDEN.search(xml):
        return
    number = 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            number = int(float(element.get("r", number + 1)))
            if hidden:
                page.hidden_rows.add(number)
        elif tag == "col" and hidden:
            last = min(int(element.get("max", 0)), MAX_COLUMNS)
            page.hidden_columns.update(range(max(0, int(element.get("min", 1)) - 1), last))
        elif tag == "mergeCell":
            left, top, right, bottom = range_boundaries(element.get("ref", ""))
            rows = range(top or 1, (bottom or MAX_ROWS) + 1)
            page.merged.append(Area(rows, range((left or 1) - 1, right or MAX_COLUMNS)))
        element.clear()
