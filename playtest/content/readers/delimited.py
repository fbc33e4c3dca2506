"""CSV, TSV, and their neighbours."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from ...core.errors import ContentError
from ...core.language import tr
from ..notices import note
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, File, NumberedRows, too_large
from .headings import heading, meanings
from .marks import Line

SAMPLE_ROWS = 60

_EXCEL_HINT = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)
_POSITION = re.compile(r' *("[^"]*"|[^\s,;|]+)( +[-+\u2212]?\d+([.,]\d+)?){2}( |$)')


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(text: str) -> str:
    """The separator that splits most of the first rows alike. A comma may be a decimal mark."""
    lines = [line for line in io.StringIO(text[:50_000], newline=None) if line.strip()]

    def rows_alike(delimiter: str, lines: list[str] = lines) -> int:
        try:
            widths = Counter(map(len, islice(_reader(lines, delimiter), SAMPLE_ROWS)))
        except csv.Error:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    best, sampled = max("\t;,|", key=rows_alike), lines[:SAMPLE_ROWS]
    if _are_positions(sampled):
        return " "
    # A quote that is left open hides the separators after it.
    alike = max(rows_alike(best), rows_alike(best, [line.replace('"', "") for line in sampled]))
    # Edge lists are often split by spaces alone, with a stray comma in a comment.
    return " " if alike * 4 < len(sampled) < rows_alike(" ") * 2 else best


def _are_positions(lines: list[str]) -> bool:
    """A name and two numbers, parted by spaces. What follows may have any separator in it."""
    return 2 * sum(bool(_POSITION.match(line)) for line in lines) > len(lines)


def _with_names_whole(rows: NumberedRows) -> NumberedRows:
    """Under the headings `id x y name`, the name is the rest of its line."""
    last = len(rows[0][1]) - 1
    if last < 3 or heading(rows[0][1][last]) not in meanings("name"):
        return rows
    return [(n, Line([*row[:last], " ".join(row[last:])], " ")) for n, row in rows]


def read_delimited(file: File, single_column: bool = False) -> NumberedRows:
    """The rows that hold something, numbered as a spreadsheet would number them."""
    text = file.text()
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    elif (delimiter := _delimiter(text)) == " " and single_column:
        delimiter = ","
    if max(text.count("\n"), text.count("\r")) > 10 * MAX_ROWS:
        raise too_large(file.name)
    rows: NumberedRows = []
    cells = 0
    for number, row in _records(file.name, text, delimiter):
        cells += len(row)
        if len(rows) > MAX_ROWS or len(row) > MAX_COLUMNS or cells > MAX_CELLS:
            raise too_large(file.name)
        if row:
            rows.append((number, row))
    return _with_names_whole(rows) if rows and delimiter == " " else rows


def _records(name: str, text: str, delimiter: str) -> Iterator[tuple[int, Line]]:
    lines = list(io.StringIO(text, newline=None))
    # The reader takes in the one line more only if a quote is still open at the end.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    number = start = width = 0
    try:
        for number, row in enumerate(reader, 1):
            if reader.line_num - start > 1:
                written = [line for line in lines[start : reader.line_num] if line.strip()]
                closed = reader.line_num <= len(lines)
                _check_quote(
                    tr("{name}, row {number}", name=name, number=number),
                    written,
                    delimiter,
                    width,
                    closed,
                )
            start, width = reader.line_num, max(width, len(row))
            yield number, Line(row, delimiter)
    except csv.Error as error:
        raise ContentError(
            tr(
                "{name}, row {number}: {error}. Is a quote left open?",
                name=name,
                number=number + 1,
                error=error,
            )
        ) from None


def _check_quote(where: str, lines: list[str], delimiter: str, width: int, closed: bool) -> None:
    """A quoted cell of several lines may be a card's text, or rows that a stray quote swallowed."""
    if len(lines) == 1:
        if not closed:
            note(
                tr(
                    "{where}: a quote is never closed, so the rest of the row is one cell.",
                    where=where,
                )
            )
        return
    more = tr("the next line") if len(lines) == 2 else tr("the next {n:,} lines", n=len(lines) - 1)
    if closed and _is_well_quoted(lines, delimiter):
        if width > 1 and all(line.count(delimiter) == width - 1 for line in lines):
            note(
                tr(
                    "{where}: quotes make {more} part of one cell. If they are rows, remove both.",
                    where=where,
                    more=more,
                )
            )
    elif closed and not any(delimiter in line for line in lines[1:]) and width > 1:
        note(
            tr(
                "{where}: a cell takes in {more}, and its quotes do not pair up. Check them.",
                where=where,
                more=more,
            )
        )
    else:
        raise ContentError(
            tr(
                "{where}: a quote is left open, so one cell would take in {more}. Close "
                'it or remove it. Inside quotes, write a quote twice: "a ""big"" one".',
                where=where,
                more=more,
            )
        )


def _is_well_quoted(lines: list[str], delimiter: str) -> bool:
    padded = re.compile(f'" +(?={re.escape(delimiter)}|$)')
    try:
        list(_reader([padded.sub('"', line) for line in lines], delimiter, strict=True))
    except csv.Error:
        return False
    return True
