"""A table of lines, with or without headings."""

from typing import Any

from ...core.errors import ContentError, brief
from ..notices import note, some
from ..tables import TITLE_ROWS, Sheet, tidy, tidy_id
from .files import NumberedRows
from .headings import find_columns
from .rows import read_rows


def read_edge_list(source: Any, what: str) -> tuple[str, list[tuple[str, str]]]:
    """The source's name, and each line's ends. Letter case does not part two places."""
    name, rows = read_rows(source, what)
    if not rows:
        raise ContentError(f"{name} is empty.")
    sheet = _sheet(name, rows)
    spelt: dict[str, str] = {}
    respelt: dict[str, None] = {}
    pairs = []
    for row in sheet:
        written = row.id("from"), row.id("to")
        a, b = (spelt.setdefault(end.casefold(), end) for end in written)
        respelt.update(dict.fromkeys(end for end in written if end not in (a, b)))
        if a and a == b:
            row.fault("to", f"the line joins {brief(a)} to itself.")
        pairs.append((a, b))
    sheet.close()
    if respelt:
        note(f"{name}: these differ from another name only in case, and join it: {some(respelt)}.")
    odd = [place for place in spelt.values() if not place.isdecimal()]
    if odd and len(odd) * 10 < len(spelt):
        note(f"{name}: the places are numbers, except for {some(odd)}. Is that a slip?")
    return name, pairs


def _sheet(name: str, rows: NumberedRows) -> Sheet:
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        found = find_columns(cells, ("from", "to"))
        ends = [places[0] for places in found.values()]
        if len(ends) == 2 and not _is_a_line(rows, top, ends):
            if any(len(places) > 1 for places in found.values()):
                doubled = some(cells[at] for places in found.values() for at in places)
                raise ContentError(
                    f"{name}: which two of {doubled} are a line's ends? Rename the rest."
                )
            return _under(name, rows, top, ends)
    titles = 0
    while titles < len(rows) and _is_a_title(rows[titles][1]):
        titles += 1
    if titles == len(rows):
        raise ContentError(f'{name} needs two columns, "from" and "to", with a row for each line.')
    ends = [at for at, cell in enumerate(rows[titles][1]) if cell][:2]
    if rows[titles][0] == 0 or (len(rows) > titles + 1 and not _is_a_line(rows, titles, ends)):
        headings = some(rows[titles][1][at] for at in ends)
        if rows[titles][0]:
            note(f"{name}: {headings} on row {rows[titles][0]} were taken for headings.")
        return _under(name, rows, titles, ends)
    if titles:
        note(f"{name}: the text above row {rows[titles][0]} was passed over.")
    if any(
        any(cell not in ("", "{}") for cell in cells[ends[1] + 1 :]) for _, cells in rows[titles:]
    ):
        note(f"{name}: only the first two columns are used.")
    return Sheet(name, rows[titles:], dict(zip(("from", "to"), ends, strict=True)))


def _under(name: str, rows: NumberedRows, top: int, ends: list[int]) -> Sheet:
    sheet = Sheet(name, rows[top + 1 :], dict(zip(("from", "to"), ends, strict=True)))
    sheet.under(rows[: top + 1])
    return sheet


def _is_a_title(cells: list[str]) -> bool:
    return sum(map(bool, cells)) < 2 or cells[0] == "#" or cells[0].startswith("# ")


def _is_a_line(rows: NumberedRows, at: int, ends: list[int]) -> bool:
    """A line of a connected board shares a place with another line. Headings share none."""

    def places(cells: list[str]) -> set[str]:
        return {tidy_id(tidy(cells[end])).casefold() for end in ends if end < len(cells)}

    own = places(rows[at][1])
    return rows[at][0] > 0 and any(own & places(cells) for _, cells in rows[at + 1 :])
