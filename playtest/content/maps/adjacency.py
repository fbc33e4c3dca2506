"""Maps with a row for each place: a list of its neighbours, or a row of a matrix."""

import re
from collections.abc import Mapping, Sequence

from ...core.errors import ContentError, brief, suggest
from ...core.language import tr
from ...core.values import as_flag, as_real
from ..cells import DASHES, TICKS, tidy, tidy_id
from ..notices import note, some
from ..readers.files import NumberedRows
from ..readers.headings import find_columns
from ..readers.marks import Dated, Unreadable
from ..tables import TITLE_ROWS, Sheet

Neighbours = dict[str, list[str]]

_BETWEEN = re.compile(r"[,;|/+\n]")


def place_id(text: str) -> str:
    return tidy_id(tidy(text))


def lines_between(
    name: str, neighbours: Mapping[str, Sequence[str]]
) -> tuple[list[str], list[tuple[str, str]]]:
    """The places, and each line once, whether it is given from one end or from both."""
    spelt = {place.casefold(): place for place in neighbours}
    ways = dict.fromkeys(
        (place, end if end in neighbours else spelt.setdefault(end.casefold(), end))
        for place, ends in neighbours.items()
        for end in ends
    )
    if unlisted := list(dict.fromkeys(end for _, end in ways if end not in neighbours)):
        hint = suggest(unlisted[0], neighbours)
        note(
            tr(
                "{name}: these are places only as another's neighbour: {unlisted}.{hint}",
                name=name,
                unlisted=some(unlisted),
                hint=hint if hint.endswith("?") else "",
            )
        )
    one_way = [tr("{a} to {b}", a=a, b=b) for a, b in ways if (b, a) not in ways]
    if 0 < len(one_way) < len(ways):
        note(
            tr(
                "{name}: these lines are given from one end only, and go both ways: {one_way}.",
                name=name,
                one_way=some(one_way),
            )
        )
    return [*neighbours, *unlisted], [(a, b) for a, b in ways if a <= b or (b, a) not in ways]


def _heading_rows(rows: NumberedRows) -> range:
    return range(min(TITLE_ROWS, len(rows)))


def _places(sheet: Sheet) -> list[str]:
    seen: dict[str, int] = {}
    places = [row.unique("place", seen) for row in sheet]
    sheet.close()
    return places


def read_matrix(name: str, rows: NumberedRows) -> Neighbours | None:
    """If the same places head the rows and the columns."""
    margin = min(next(at for at, cell in enumerate(cells) if cell) for _, cells in rows)
    rows = [(number, cells[margin:]) for number, cells in rows]
    for top in _heading_rows(rows):
        headings, body = rows[top][1], rows[top + 1 :]
        if len(headings) < 3 or len(body) > 2 * len(headings) or as_real(headings[0]) is not None:
            continue
        across = [place_id(cell).casefold() for cell in headings[1:]]
        down = [place_id(cells[0]).casefold() for _, cells in body]
        if 2 * len(set(across) & set(down)) <= max(len(across), len(down)):
            continue
        marks = [_weight(cell) for _, cells in body for cell in cells[1:]]
        if 2 * marks.count(None) < len(marks):
            if top:
                note(
                    tr(
                        "{name}: the text above the headings on row {n} was passed over.",
                        name=name,
                        n=rows[top][0],
                    )
                )
            return _matrix(Sheet(name, body, {"place": 0}), headings, body)
    if len(rows) > 2 and all(len(c) == len(rows) and set(c) <= {"0", "1"} for _, c in rows):
        raise ContentError(
            tr("{name} looks like a matrix. Name the places along its top and side.", name=name)
        )
    return None


def _weight(cell: str) -> float | None:
    if not cell or cell in DASHES:
        return 0
    if cell.lower() in TICKS:
        return 1
    flag = as_flag(cell)
    return as_real(cell.replace(",", ".")) if flag is None else flag


def _matrix(sheet: Sheet, headings: list[str], body: NumberedRows) -> Neighbours:
    places = _places(sheet)
    spelt = {place.casefold(): place for place in places}
    across = [spelt.get(place_id(cell).casefold(), place_id(cell)) for cell in headings[1:]]
    if sorted(across) != sorted(places):
        odd = sorted(set(across) ^ set(places)) or [p for p in places if across.count(p) > 1]
        raise ContentError(
            tr(
                "{name}: a matrix needs one row and one column for each place. Mend {odd}.",
                name=sheet.name,
                odd=some(odd),
            )
        )
    neighbours: Neighbours = {place: [] for place in places}
    for place, (number, cells) in zip(places, body, strict=True):
        if any(cells[len(headings) :]):
            sheet.fault(number, "", tr("it has more cells than headings."))
        for other, cell in zip(across, cells[1:], strict=False):
            weight = _weight(cell)
            if weight is None:
                sheet.fault(
                    number, other, tr("expected 1 for a line or 0, not {cell}.", cell=brief(cell))
                )
            elif weight and other != place:
                neighbours[place].append(other)
                if weight != 1:
                    note(
                        tr(
                            "{name}: any number but 0 is a line, and every line is one step.",
                            name=sheet.name,
                        )
                    )
    sheet.close()
    return neighbours


def read_neighbours(name: str, rows: NumberedRows) -> Neighbours | None:
    """If a column lists each place's neighbours. With one to a row, it is a list of lines."""
    for top in _heading_rows(rows):
        headings, body = rows[top][1], rows[top + 1 :]
        found = find_columns(headings, ("neighbours", "place", "name", "from", "to"))
        if "neighbours" not in found or {"from", "to"} <= found.keys() or len(headings) < 2:
            continue
        at = found["neighbours"][0]
        key = (found.get("place") or found.get("name") or [0 if at else 1])[0]
        # Unquoted, a list runs on into cells that have no heading.
        end = None if at == len(headings) - 1 else at + 1
        known = {place_id(cells[key]).casefold() for _, cells in body if key < len(cells)}
        lists = [_names(cells[at:end], known) for _, cells in body]
        if len(rows) == 1:
            raise ContentError(tr("{name} has headings but no rows.", name=name))
        are_places = any(each.casefold() in known for names in lists for each in names)
        if not are_places or all(len(names) == 1 for names in lists):
            return None
        headed = [(number, cells[: len(headings)]) for number, cells in body]
        sheet = Sheet(name, headed, {"place": key, "neighbours": at})
        sheet.under(rows[: top + 1])
        for number, cells in body:
            if any(isinstance(cell, Dated | Unreadable) for cell in cells[at:end]):
                sheet.fault(number, "neighbours", tr("expected names, not a date or an error."))
        return dict(zip(_places(sheet), lists, strict=True))
    return None


def _names(cells: list[str], known: set[str]) -> list[str]:
    """A cell is split only into places, since `Washington, DC` may be one."""
    names = []
    for cell in filter(None, cells):
        parts = [cell]
        if place_id(cell).casefold() not in known:
            for split in (_BETWEEN.split(cell), cell.split()):
                found = [place_id(part).casefold() in known for part in split]
                if len(parts) == 1 and (any(found) if _BETWEEN.search(cell) else all(found)):
                    parts = split
        names += [place_id(part) for part in parts]
    return [each for each in names if each and each not in DASHES]
