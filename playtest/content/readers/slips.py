"""Rows of a file that are not rows of its table, and rows that look like a slip of the hand."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import pairwise, zip_longest
from string import punctuation

from ...core.language import tr
from ..notices import note, rows_named
from .files import NumberedRows
from .headings import find_columns, heading
from .marks import Line, Merged, MergedAcross, Unreadable, own_cells

_COMMENT = re.compile(r"#+\s|//")
_NOTHING = re.compile(rf"[{re.escape(punctuation)}–—\s0]*|FALSE|FAUX|#[A-Z/0]+[!?]?")
_SERIAL = re.compile(r"(\D*)(\d{1,9})(?:[.,]0+)?")
_CLOSES_NOTHING = re.compile(r'[^"]*[^"\d]"')  # after a digit, it stands for inches


def second_headings(
    above: list[str], below: list[str], wanted: Iterable[str], needed: bool
) -> list[str] | None:
    """Both rows as one, if the lower only divides up headings that are not wanted themselves.

    Unless some column is `needed`, such a row could also be a card with every default.
    """
    used = {at for places in find_columns(above, wanted).values() for at in places}
    pairs = list(zip_longest(own_cells(above), own_cells(below), fillvalue=""))
    if not used or any(pairs[at][1] for at in used):
        return None
    if not needed and not any(lower and not upper for upper, lower in pairs):
        return None
    return [lower or upper for upper, lower in pairs]


def without_asides(
    name: str, headings: list[str], rows: NumberedRows, used: Collection[int]
) -> NumberedRows:
    """Without comments, banners and repeated headings, each of which gets a notice."""
    words, kept = _words(headings), []
    asides: dict[str, list[int]] = {}
    for number, cells in rows:
        if kind := _aside(cells, words, used):
            asides.setdefault(kind, []).append(number)
        else:
            kept.append((number, cells))
    for kind, numbers in asides.items():
        note(
            tr(
                "{name}, {rows}: passed over as {kind}.",
                name=name,
                rows=rows_named(numbers),
                kind=kind,
            )
        )
    doubtful = [n for n, cells in kept if _COMMENT.match(cells[0]) or _repeats(cells, words)]
    if doubtful:
        note(
            tr(
                "{name}, {rows}: read as a row of the table, though it looks like a "
                "comment or a heading. If it is one, remove it.",
                name=name,
                rows=rows_named(doubtful),
            )
        )
    return kept


def without_spare_rows(
    name: str, rows: NumberedRows, columns: Mapping[str, int], required: Collection[str]
) -> NumberedRows:
    """Without rows that wait for a card: a required cell is empty, and nothing in them was typed.

    Such rows have a serial number, or end the table.
    """
    table = list(zip_longest(*(cells for _, cells in rows), fillvalue=""))
    values = {at for column, at in columns.items() if column != "id"}
    serials = {at for at, cells in enumerate(table) if at not in values and _is_a_series(cells)}
    filled_down = {at for at, cells in enumerate(table) if len(set(cells)) == 1} - values
    spare: set[int] = set()
    for below, (number, cells) in enumerate(reversed(rows)):
        lacks = any(columns[each] >= len(cells) or not cells[columns[each]] for each in required)
        typed = [cell for at, cell in enumerate(cells) if at not in serials | filled_down]
        if lacks and all(map(_is_left_over, typed)) and (serials or len(spare) == below):
            spare.add(number)
    if not spare or len(spare) == len(rows):
        return rows
    note(
        tr(
            "{name}, {rows}: passed over as spare, with only a serial number or what "
            "a formula left.",
            name=name,
            rows=rows_named(sorted(spare)),
        )
    )
    return [(number, cells) for number, cells in rows if number not in spare]


def _is_a_series(cells: Sequence[str]) -> bool:
    """1, 2, 3, or C01, C02, C03."""
    found = [_SERIAL.fullmatch(cell) for cell in cells]
    return all(a and b and a[1] == b[1] and int(b[2]) == int(a[2]) + 1 for a, b in pairwise(found))


def _is_left_over(cell: str) -> bool:
    """What a formula gives for an empty row."""
    return isinstance(cell, Unreadable) or bool(_NOTHING.fullmatch(cell))


def _words(cells: list[str]) -> list[str]:
    return [heading(cell) or cell for cell in cells if cell and not isinstance(cell, MergedAcross)]


def _repeats(cells: list[str], words: list[str]) -> bool:
    return _words(cells[:1]) in ([], words[:1]) and _words(cells) == words


def _aside(cells: list[str], words: list[str], used: Collection[int]) -> str:
    own = [cell for cell in own_cells(cells) if cell]
    read = [cells[at] for at in used if at < len(cells) and cells[at]]
    if len(own) == 1 and _COMMENT.match(own[0]) and own[0] == cells[0]:
        return tr("a comment")
    if (
        isinstance(cells, Line)
        and cells.separator == " "
        and cells[0] == "#"
        and words[:1] != ["#"]
    ):
        return tr("a comment")
    if len(words) > 1 and _repeats(cells, words):
        return tr("the headings again")
    if len(own) == 1 and len(read) > 1 and set(read) == set(own):
        if any(isinstance(cell, MergedAcross) for cell in read):
            return tr("a title across the table")
    elif read and all(isinstance(cell, Merged) for cell in (next(filter(None, cells)), *read)):
        return tr("part of the merged row above")
    return ""


def note_slips(name: str, headings: list[str], rows: NumberedRows) -> None:
    """In a text file, a row with a separator or a quote too many, or a line typed twice."""
    lines = [(number, cells) for number, cells in rows if isinstance(cells, Line)]
    if not isinstance(headings, Line) or not lines:
        return
    longer = [number for number, line in lines if line.width > headings.width]
    shorter = [number for number, line in lines if line.width < headings.width]
    # Where most rows differ from the headings, that is the file's habit.
    for numbers, more in ((longer, tr("more")), (shorter, tr("fewer"))):
        if numbers and 2 * len(numbers) <= len(lines):
            note(
                tr(
                    "{name}, {rows}: {more} cells than there are headings. Check that each "
                    "value is in its column.",
                    name=name,
                    rows=rows_named(numbers),
                    more=more,
                )
            )
    if unopened := [n for n, line in lines if any(map(_CLOSES_NOTHING.fullmatch, line))]:
        note(
            tr(
                "{name}, {rows}: a cell ends in a quote that was never opened.",
                name=name,
                rows=rows_named(unopened),
            )
        )
    counts = Counter(tuple(line) for _, line in lines)
    if len(counts) == len(lines) - 1:
        twice = [number for number, line in lines if counts[tuple(line)] > 1]
        note(
            tr(
                "{name}, {rows}: the same row twice. Both are kept.",
                name=name,
                rows=rows_named(twice),
            )
        )
