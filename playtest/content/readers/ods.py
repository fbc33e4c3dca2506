"""OpenDocument workbooks.

They are read here because a few bytes can repeat a row a million times, which libraries expand.
"""

from typing import Any

from defusedxml.ElementTree import fromstring

from ...core.values import as_name
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, too_large
from .marks import Dated
from .pages import Area, Book, Page, failed, no_value

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(name: str, xml: bytes) -> Book:
    if xml.count(b"<") > 6 * MAX_CELLS:
        raise too_large(name)
    document = fromstring(xml)
    hiding = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    book: Book = {}
    count = 0
    for table in document.iter(f"{_TABLE}table"):
        page = book[table.get(f"{_TABLE}name", "")] = Page(
            hidden=table.get(f"{_TABLE}style-name", "") in hiding,
            hidden_columns=_hidden_columns(table),
        )
        number = 1
        for element in table.iter(f"{_TABLE}table-row"):
            times, row = _times(element, "rows-repeated"), _row(name, element, number, page)
            count += len(row) * times
            if row and (count > MAX_CELLS or len(page.rows) + times > MAX_ROWS):
                raise too_large(name)
            if row:
                page.rows += [(again, row) for again in range(number, number + times)]
                if _is_hidden(element):
                    page.hidden_rows.update(range(number, number + times))
            number += times
    return book


def _times(element: Any, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _is_hidden(element: Any) -> bool:
    return element.get(f"{_TABLE}visibility", "visible") != "visible"


def _hidden_columns(table: Any) -> set[int]:
    hidden, column = set[int](), 0
    for element in table.iter(f"{_TABLE}table-column"):
        end = column + _times(element, "columns-repeated")
        if _is_hidden(element):
            hidden.update(range(column, min(end, MAX_COLUMNS)))
        column = end
    return hidden


def _row(name: str, element: Any, number: int, page: Page) -> list[str]:
    """The row's cells. Its merged ones are added to the page."""
    row, column = list[str](), 0
    for cell in element:
        across = _times(cell, "columns-repeated")
        # A covered cell keeps what it held before the merge, which nobody sees.
        if cell.tag != f"{_TABLE}covered-table-cell" and (text := _value(cell, column, number)):
            if column + across > MAX_COLUMNS:
                raise too_large(name)
            row += [""] * (column - len(row)) + [text] * across
            height, width = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
            if height * width > 1:
                tops = range(number, number + min(_times(element, "rows-repeated"), MAX_ROWS))
                columns = range(column, column + width)
                page.merged += [Area(range(top, top + height), columns) for top in tops]
                if len(page.merged) > MAX_CELLS:
                    raise too_large(name)
        column += across
    return row


def _value(cell: Any, column: int, row: int) -> str:
    kind, lines = cell.get(f"{_OFFICE}value-type"), cell.findall(f"{_TEXT}p")
    for line in lines:
        for tag, text in (("s", " "), ("tab", " "), ("line-break", "\n")):
            for space in line.iter(_TEXT + tag):
                space.text = text
    shown = "\n".join("".join(line.itertext()) for line in lines).strip()
    if cell.get(f"{_CALC}value-type") == "error":
        return failed(column, row, shown)
    if kind in ("float", "percentage", "currency") and cell.get(f"{_OFFICE}value"):
        return as_name(float(cell.get(f"{_OFFICE}value")))
    if cell.get(f"{_TABLE}formula") and not lines and kind not in ("string", "boolean"):
        return no_value(column, row)
    if kind in ("date", "time"):
        return Dated(shown or cell.get(f"{_OFFICE}{kind}-value", ""))
    return cell.get(f"{_OFFICE}boolean-value") or shown or cell.get(f"{_OFFICE}string-value", "")
