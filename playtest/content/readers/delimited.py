"""CSV, TSV, and their neighbours."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ...core.errors import ContentError
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, File, NumberedRows, too_large

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)


def _reader(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)


def _delimiter(text: str) -> str:
    """The separator that splits most of the first rows alike. A comma may be a decimal mark."""

    def rows_alike(delimiter: str) -> int:
        try:
            widths = Counter(map(len, islice(_reader(text[:50_000], delimiter), 60)))
        except csv.Error:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    best = max("\t;,|", key=rows_alike)
    lines = [line for line in text[:5000].splitlines() if line.strip()]
    # Edge lists are often split by spaces alone, with a stray comma in a comment.
    return " " if rows_alike(best) * 4 < len(lines) and rows_alike(" ") * 2 > len(lines) else best


def read_delimited(file: File, single_column: bool = False) -> NumberedRows:
    """The rows that hold something, numbered as a spreadsheet would number them."""
    text = file.text()
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    elif (delimiter := _delimiter(text)) == " " and single_column:
        delimiter = ","
    if text.count("\n") > 10 * MAX_ROWS:
        raise too_large(file.name)
    rows: NumberedRows = []
    number = cells = 0
    try:
        for number, row in enumerate(_reader(text, delimiter), 1):
            row = [cell.strip() for cell in row]
            while row and not row[-1]:
                row.pop()
            cells += len(row)
            if len(rows) > MAX_ROWS or len(row) > MAX_COLUMNS or cells > MAX_CELLS:
                raise too_large(file.name)
            if row:
                rows.append((number, row))
    except csv.Error as error:
        raise ContentError(
            f"{file.name}, row {number + 1}: {error}. Is a quote left open?"
        ) from None
    return rows
