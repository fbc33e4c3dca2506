"""A table of lines, with or without headings."""

from ...core.errors import ContentError, brief
from ...core.language import tr
from ..cells import tidy, tidy_id
from ..notices import note, some
from ..readers.files import NumberedRows
from ..readers.headings import find_columns
from ..readers.marks import own_cells
from ..readers.slips import without_asides
from ..tables import TITLE_ROWS, Sheet

KIND = "kind of line"


def read_edge_list(name: str, rows: NumberedRows, typed: bool) -> list[tuple[str, ...]]:
    """Each line's ends, and its kind. Letter case does not part two places, or two kinds.

    A file that was `typed` may have comments among its rows.
    """
    sheet = _sheet(name, rows, typed)
    spelt: dict[str, str] = {}
    respelt: dict[str, None] = {}
    kinds: dict[str, str] = {}
    pairs: list[tuple[str, ...]] = []
    for row in sheet:
        written = row.id("from"), row.id("to")
        a, b = (spelt.setdefault(end.casefold(), end) for end in written)
        respelt.update(dict.fromkeys(end for end in written if end not in (a, b)))
        if a and a == b:
            row.fault("to", tr("the line joins {a} to itself.", a=brief(a)))
        kind = row.text(KIND, required=False)
        pairs.append((a, b, kinds.setdefault(kind.casefold(), kind)))
    sheet.close()
    if len(spelt) == 2 and len(pairs) > 3:
        raise ContentError(
            tr(
                "{name}: all {n:,} rows would join {spelt}. Call the columns with the "
                'ends of each line "from" and "to".',
                name=name,
                n=len(pairs),
                spelt=some(spelt.values()),
            )
        )
    if respelt:
        note(
            tr(
                "{name}: these differ from another name only in case, and join it: {respelt}.",
                name=name,
                respelt=some(respelt),
            )
        )
    odd = [place for place in spelt.values() if not place.isdecimal()]
    if odd and len(odd) * 10 < len(spelt):
        note(
            tr(
                "{name}: the places are numbers, except for {odd}. Is that a slip?",
                name=name,
                odd=some(odd),
            )
        )
    return pairs


def _sheet(name: str, rows: NumberedRows, typed: bool) -> Sheet:
    for top, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        found = find_columns(cells, ("from", "to"))
        ends = [places[0] for places in found.values()]
        if len(ends) == 2 and not _is_a_line(rows, top, ends):
            if any(len(places) > 1 for places in found.values()):
                doubled = some(cells[at] for places in found.values() for at in places)
                raise ContentError(
                    tr(
                        "{name}: which two of {doubled} are a line's ends? Rename the rest.",
                        name=name,
                        doubled=doubled,
                    )
                )
            return _under(name, rows, top, ends, typed)
    titles = 0
    while titles < len(rows) and _is_a_title(rows[titles][1]):
        titles += 1
    if titles == len(rows):
        raise ContentError(
            tr('{name} needs two columns, "from" and "to", with a row for each line.', name=name)
        )
    ends = [at for at, cell in enumerate(own_cells(rows[titles][1])) if cell][:2]
    if rows[titles][0] == 0 or (len(rows) > titles + 1 and not _is_a_line(rows, titles, ends)):
        headings = some(rows[titles][1][at] for at in ends)
        if rows[titles][0]:
            note(
                tr(
                    "{name}: {headings} on row {n} were taken for headings.",
                    name=name,
                    headings=headings,
                    n=rows[titles][0],
                )
            )
        return _under(name, rows, titles, ends, typed)
    if titles:
        note(tr("{name}: the text above row {n} was passed over.", name=name, n=rows[titles][0]))
    lines = without_asides(name, [], rows[titles:], ends) if typed else rows[titles:]
    columns = _columns([], lines, ends)
    further = (cell for _, cells in lines for cell in cells[ends[1] + 1 :])
    if KIND not in columns and any(cell not in ("", "{}") for cell in further):
        note(tr("{name}: only the first two columns are used.", name=name))
    return Sheet(name, lines, columns)


def _columns(headings: list[str], lines: NumberedRows, ends: list[int]) -> dict[str, int]:
    """Kinds have a usual heading, or are the only other column, with words that part two lines."""
    columns = dict(zip(("from", "to"), ends, strict=True))
    if headed := [at for at in find_columns(headings, [KIND]).get(KIND, ()) if at not in ends]:
        return columns | {KIND: headed[0]}
    others = {at for _, cells in lines for at, cell in enumerate(cells) if cell} - set(ends)
    if len(others) == 1:
        (at,), last = others, max(*others, *ends)
        whole = [cells for _, cells in lines if len(cells) > last]
        kinds = {(frozenset(cells[end] for end in ends), cells[at].casefold()) for cells in whole}
        are_words = all(kind[:1].isalpha() for _, kind in kinds)
        if are_words and len({pair for pair, _ in kinds}) < len(kinds):
            columns[KIND] = at
    return columns


def _under(name: str, rows: NumberedRows, top: int, ends: list[int], typed: bool) -> Sheet:
    lines = rows[top + 1 :]
    if typed:
        lines = without_asides(name, rows[top][1], lines, ends)
    sheet = Sheet(name, lines, _columns(rows[top][1], lines, ends))
    sheet.under(rows[: top + 1])
    return sheet


def _is_a_title(cells: list[str]) -> bool:
    filled = [cell for cell in own_cells(cells) if cell]
    return len(filled) < 2 or cells[0] == "#" or cells[0].startswith("# ")


def _is_a_line(rows: NumberedRows, at: int, ends: list[int]) -> bool:
    """A line of a connected board shares a place with another line. Headings share none."""

    def places(cells: list[str]) -> set[str]:
        return {tidy_id(tidy(cells[end])).casefold() for end in ends if end < len(cells)}

    number, first = rows[at]
    others = [cells for _, cells in rows[at + 1 :]]
    if len(find_columns(first, ("from", "to"))) == 2:  # headings may be repeated lower down
        others = [cells for cells in others if cells != first]
    own = places(first)
    return number > 0 and any(own & places(cells) for cells in others)
