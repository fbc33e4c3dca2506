"""Opening a workbook, and choosing its sheet."""

from __future__ import annotations

import io
import re
import zipfile
from functools import lru_cache

from ...core.errors import ContentError, brief, suggest
from ...core.language import tr
from ...core.pieces.board.cells import column_name
from ..notices import OfHidden, note, rows_named, some
from ..values import column_number
from .files import File, NumberedRows
from .headings import heading, meanings
from .pages import Book, Page

MAX_UNPACKED = 40_000_000
MAX_SHEETS = 100

_RANGE = re.compile(r"(?:(.*)!)?\$?([A-Za-z]{1,2})\$?(\d{1,6}):\$?([A-Za-z]{1,2})\$?(\d{1,6})")


def sheets(file: File) -> Book:
    return _open(file.name, file.data)


def _named(titles: list[str], what: str) -> str | None:
    for names in ({heading(what)}, meanings(what)):
        for title in titles:
            if heading(title) in names:
                return title
    return None


def _visible(book: Book) -> list[str]:
    return [title for title, page in book.items() if page.rows and not page.hidden]


def sheet_for(file: File, what: str, *, alone: bool = False) -> str | None:
    """The sheet with this name or a usual other one. A hidden sheet gives way to its successor.

    `alone` says that the workbook was given for this one table, so any name may do.
    """
    book = sheets(file)
    title, visible = _named(list(book), what), _visible(book)
    if title is None and alone:
        filled = [each for each, page in book.items() if page.rows]
        if len(visible or filled) != 1:
            return None
        (title,) = visible or filled
        if len(filled) > 1:
            _note_passed_over(file, title, [each for each in filled if each != title])
    if title is None or not book[title].hidden:
        return title
    same_name = _named(visible, what)
    newer = [same_name] if same_name else [t for t in visible if heading(title) in heading(t)]
    if alone and len(visible) == 1 and _start_alike(book[title], book[visible[0]]):
        newer = visible
    if len(newer) > 1:
        raise ContentError(
            tr(
                "{name}: the sheet {title} is hidden, and {newer} could each take its "
                'place. Name one "{what}", or say which: "{name}#SHEET".',
                name=file.name,
                title=brief(title),
                newer=some(newer),
                what=what,
            )
        )
    if newer:
        _note_passed_over(file, newer[0], [title])
        return newer[0]
    note(
        OfHidden(
            tr(
                "{name}: the sheet {title} is hidden, but is read all the same.",
                name=file.name,
                title=brief(title),
            )
        )
    )
    return title


def _start_alike(one: Page, other: Page) -> bool:
    """Whether most of the first row of one is in the first row of the other."""
    mine, theirs = ({heading(c) for _, row in page.rows[:1] for c in row} for page in (one, other))
    return 2 * len(mine & theirs) > len(mine)


def _note_passed_over(file: File, read: str, hidden: list[str]) -> None:
    note(
        tr(
            "{name}: the sheet {read} is read, and not the hidden {hidden}. To read "
            'that, write "{name}#{other_hidden}".',
            name=file.name,
            read=brief(read),
            hidden=some(hidden),
            other_hidden=hidden[0],
        )
    )


def read_sheet(file: File, what: str) -> tuple[str, NumberedRows]:
    """The sheet that the file names, or that is named like the content, or the only one."""
    book, area = sheets(file), _RANGE.fullmatch(file.sheet)
    if asked := (area[1] or "") if area else file.sheet:
        title = asked if asked in book else _named(list(book), asked.strip("'"))
        if title is None:
            raise ContentError(
                tr(
                    "{name} has no sheet {asked}.{hint}",
                    name=file.name,
                    asked=brief(asked),
                    hint=suggest(asked, book),
                )
            )
    elif (title := sheet_for(file, what, alone=True)) is None:
        raise ContentError(
            tr(
                '{name} has no sheet "{what}". Name one so, or say which: "{name}#SHEET".{hint}',
                name=file.name,
                what=what,
                hint=suggest(what, _visible(book)),
            )
        )
    name, left = tr("{name}, sheet {title}", name=file.name, title=brief(title)), 0
    rows = book[title].as_shown(name)
    if area:
        left, right = column_number(area[2]), column_number(area[4]) + 1
        rows = [(n, row[left:right]) for n, row in rows if int(area[3]) <= n <= int(area[5])]
    rows = [(n, row) for n, row in rows if any(row)]
    _note_hidden(name, book[title], rows, left)
    return name, rows


def _note_hidden(name: str, page: Page, rows: NumberedRows, left: int) -> None:
    if numbers := [number for number, _ in rows if number in page.hidden_rows]:
        note(
            OfHidden(
                tr(
                    "{name}, {rows}: hidden, but read all the same.",
                    name=name,
                    rows=rows_named(numbers),
                )
            )
        )
    if page.hidden_columns:
        filled = {left + at for _, row in rows for at, cell in enumerate(row) if cell}
        if columns := sorted(filled & page.hidden_columns):
            letters = some(map(column_name, columns))
            note(
                OfHidden(
                    tr(
                        "{name}: these columns are hidden, but read all the same: {letters}.",
                        name=name,
                        letters=letters,
                    )
                )
            )


@lru_cache(maxsize=2)
def _open(name: str, data: bytes) -> Book:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            if len(parts) > 5000 or sum(part.file_size for part in parts) > MAX_UNPACKED:
                raise ContentError(
                    tr(
                        "{name} unpacks past the limit of {limit} MB.",
                        name=name,
                        limit=MAX_UNPACKED // 10**6,
                    )
                )
            if "content.xml" in archive.namelist():
                from .ods import read_ods

                book = read_ods(name, archive.read("content.xml"))
            else:
                from .xlsx import read_xlsx

                book = read_xlsx(name, data, archive)
    except ContentError:
        raise
    except Exception as error:  # zip, XML and openpyxl each fail in many ways on a damaged file
        raise ContentError(
            tr(
                "{name} is not a whole workbook ({kind}: {error}). If it is still being "
                "saved, try again.",
                name=name,
                kind=type(error).__name__,
                error=str(error)[:100],
            )
        ) from None
    if len(book) > MAX_SHEETS:
        raise ContentError(
            tr("{name} is past the limit of {limit} sheets.", name=name, limit=MAX_SHEETS)
        )
    return book
