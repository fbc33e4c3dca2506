"""Finding a table's columns and rows. Faults are gathered and reported together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..core.errors import ContentError, brief
from ..core.language import tr
from ..core.pieces.board.cells import column_name
from ..core.values import as_real, as_whole
from .cells import Row, decimal_mark
from .notices import note, some
from .readers.files import MAX_ROWS, NumberedRows, is_file
from .readers.headings import find_columns, heading, meanings
from .readers.marks import MergedAcross, own_cells
from .readers.rows import read_rows
from .readers.slips import note_slips, second_headings, without_asides, without_spare_rows

MAX_FAULTS = 50
TITLE_ROWS = 20
LIKELY_COPIES = range(101)


class Sheet:
    """A table being read. A frame's rows count from 1; a file's, as in a spreadsheet."""

    def __init__(self, name: str, rows: NumberedRows, columns: Mapping[str, int]) -> None:
        self.name = name
        self.columns = columns
        self.labels = {column: column for column in columns}  # as the file spells them
        self.most = MAX_ROWS
        self.copies = False
        self._rows = rows
        self._faults: dict[str, None] = {}
        self._remarked: set[str] = set()
        self._marks: dict[str, set[str]] = {}

    @classmethod
    def read(
        cls,
        source: Any,
        what: str,
        required: Sequence[str],
        optional: Sequence[str] = (),
        *,
        most: int = MAX_ROWS,
        copies: bool = False,
        order: Sequence[str] = (),
    ) -> Sheet:
        """Find the named columns. With `copies`, a column `count` repeats its row.

        `order` is that of the columns in rows that come from Python without headings.
        """
        wanted = [*required, *optional]
        name, rows = read_rows(source, what, single_column=len(wanted) == 1)
        if not rows:
            raise ContentError(tr("{name} is empty.", name=name))
        if copies and "count" not in wanted:
            wanted.append("count")
        tries = [find_columns(cells, wanted) for _, cells in rows[:TITLE_ROWS]]
        top = max(range(len(tries)), key=lambda at: len(tries[at]))
        if not tries[top] and isinstance(source, list | tuple | Mapping) and rows[0][0]:
            width = max(len(cells) for _, cells in rows)
            rows = [(0, list(order or wanted)[:width]), *rows]
            tries = [find_columns(rows[0][1], wanted)]
        found, cells = tries[top], rows[top][1]
        above, below = rows[: top + 1], rows[top + 1 :]
        typed = is_file(source) and rows[top][0] > 0  # by a person, who may have added asides
        if typed and below:
            both = second_headings(cells, below[0][1], wanted, bool(required))
            if both is not None:
                note(
                    tr(
                        "{name}, row {n}: taken for a second row of headings.",
                        name=name,
                        n=below[0][0],
                    )
                )
                above[-1], below = (above[-1][0], both), below[1:]
                found, cells = find_columns(both, wanted), both
        faults = [
            tr(
                '{name} has no column "{column}". Its headings are {cells}.',
                name=name,
                column=column,
                cells=some(filter(None, cells)),
            )
            for column in required
            if column not in found
        ] + [
            tr(
                '{name}: {names} could each be "{column}". Rename one.',
                name=name,
                names=some(cells[at] for at in places),
                column=column,
            )
            for column, places in found.items()
            if len(places) > 1
        ]
        if faults:
            raise ContentError("\n".join(faults))
        columns = {column: at for column, (at,) in found.items()}
        if typed:
            below = without_asides(name, cells, below, columns.values())
            below = without_spare_rows(name, below, columns, required)
            note_slips(name, cells, below)
        if copies and "count" not in columns:
            columns |= _count_by_another_name(name, cells, below, columns)
        if "count" in wanted and "count" not in columns:
            _note_likely_counts(name, cells, below, columns)
        sheet = cls(name, below, columns)
        sheet.most, sheet.copies = most, copies
        sheet.under(above)
        sheet._refuse_a_total()
        return sheet

    def _refuse_a_total(self) -> None:
        """A last row that adds up a column would pass for one more card, or one more grade."""
        if len(self._rows) < 3:
            return
        *above, (number, last) = self._rows
        if heading(next(filter(None, last))) in ("total", "totals", "totaux", "sum", "somme"):
            for at, cell in enumerate(last):
                column = [as_real(cells[at]) or 0 for _, cells in above if at < len(cells)]
                if as_real(cell) == sum(column):
                    self.fault(number, "", tr("it is a total of the rows above. Remove it."))
                    self.close()

    def under(self, above: NumberedRows) -> None:
        """Take the last of these rows as the headings, and say what is passed over."""
        cells = above[-1][1]
        self.labels = {column: cells[at] or column for column, at in self.columns.items()}
        if len(above) > 1:
            note(
                tr(
                    "{name}: the text above the headings on row {n} was passed over.",
                    name=self.name,
                    n=above[-1][0],
                )
            )
        used = set(self.columns.values())
        filled = {at for _, row in self._rows for at, cell in enumerate(own_cells(row)) if cell}
        beyond = {at for at in filled if at >= len(cells)}
        # A stray separator in a name pushes the rest of its row one column to the right.
        for number, row in self._rows if len(cells) - 1 in used else ():
            if len(row) > len(cells) and own_cells(row)[len(cells)]:
                self.fault(
                    number,
                    "",
                    tr("it has more cells than headings. Quote any separator, or add a heading."),
                )
        titles = ["" if isinstance(cell, MergedAcross) else cell for cell in cells]
        extra = [titles[at] or column_name(at) for at in sorted(filled - used - beyond)]
        if extra or beyond:
            names = [*extra, *map(column_name, sorted(beyond))]
            note(
                tr(
                    "{name}: these columns are not used: {names}.",
                    name=self.name,
                    names=some(names),
                )
            )

    def __iter__(self) -> Iterator[Row]:
        given = 0
        for number, cells in self._rows:
            row, count = Row(self, number, cells), 1
            if self.copies and row.text("count", required=False):
                count = row.whole("count", 0, self.most)
                if not count:
                    note(
                        tr(
                            "{name}, row {number}: its count is 0, so it is left out.",
                            name=self.name,
                            number=number,
                        )
                    )
            given += count
            if given > self.most:
                raise ContentError(
                    tr("{name} is past the limit of {most:,} rows.", name=self.name, most=self.most)
                )
            yield from (Row(self, number, cells, copy, count) for copy in range(count))

    def decimal_marks(self, column: str) -> set[str]:
        """The marks that this column plainly uses for decimals."""
        if column not in self._marks:
            at = self.columns[column]
            marks = {decimal_mark(cells[at]) for _, cells in self._rows if at < len(cells)}
            self._marks[column] = marks - {""}
        return self._marks[column]

    def where(self, number: int, column: str) -> str:
        label = (
            tr(", column {labels}", labels=brief(self.labels.get(column, column))) if column else ""
        )
        return tr("{name}, row {number}{label}", name=self.name, number=number, label=label)

    def remark(self, number: int, column: str, text: str) -> None:
        """A notice about a cell, for the first such cell of its column."""
        if column not in self._remarked:
            self._remarked.add(column)
            note(f"{self.where(number, column)}: {text}")

    def fault(self, number: int, column: str, reason: str) -> None:
        self._faults[f"{self.where(number, column)}: {reason}"] = None
        if len(self._faults) >= MAX_FAULTS:
            self._faults[tr("There may be more: reading stopped here.")] = None
            self.close()

    def close(self, *, may_be_empty: bool = False) -> None:
        """Raise every fault found."""
        if self._faults:
            raise ContentError("\n".join(self._faults))
        if not self._rows and not may_be_empty:
            raise ContentError(tr("{name} has headings but no rows.", name=self.name))


def _counts_in(rows: NumberedRows, at: int) -> list[int | None]:
    """The column's numbers, if they could all be numbers of copies."""
    counts = [as_whole(cells[at]) for _, cells in rows if at < len(cells) and cells[at]]
    return counts if all(count in LIKELY_COPIES for count in counts) else []


def _count_by_another_name(
    name: str, headings: list[str], rows: NumberedRows, columns: Mapping[str, int]
) -> dict[str, int]:
    """`Amount` may be a number of copies or of coins, so it must look like copies, and is named."""
    for at in find_columns(headings, ["perhaps count"]).get("perhaps count", ()):
        if at not in columns.values() and _counts_in(rows, at):
            note(
                tr(
                    "{name}: {headings} is taken for the number of copies of each row. If it "
                    'is, call it "count". If it is not, give it another heading.',
                    name=name,
                    headings=brief(headings[at]),
                )
            )
            return {"count": at}
    return {}


def _note_likely_counts(
    name: str, headings: list[str], rows: NumberedRows, columns: Mapping[str, int]
) -> None:
    """`Number` may be that of the copies, the card's own, or one that is printed on it."""
    declared = {at for column, at in columns.items() if column != "id"}
    for at, title in enumerate(headings):
        if at not in declared and (title == "#" or heading(title) in meanings("number of")):
            counts = _counts_in(rows, at)
            if counts and any(b != (a or 0) + 1 for a, b in pairwise(counts)):
                note(
                    tr(
                        "{name}: {title} may mean the number of copies, but each row is read as "
                        'one. If it does, call it "count".',
                        name=name,
                        title=brief(title),
                    )
                )
