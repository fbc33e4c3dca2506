"""What a reader knows about a cell or a row, beyond its text."""


class Unreadable(str):
    """A cell with no usable value. Its text is the reason, given only if the cell is needed."""


class Dated(str):
    """A date or a time in a workbook, which is what a spreadsheet makes of `1-2` or `1:30`."""


class Merged(str):
    """A cell that shows the value of the merged cell that covers it."""


class MergedAcross(Merged):
    """The same, to the right of the merged cell's first column."""


class Line(list[str]):
    """A row of a text file. `width` also counts the empty cells at its end."""

    def __init__(self, cells: list[str], separator: str) -> None:
        super().__init__(cell.strip() for cell in cells)
        self.width, self.separator = len(cells), separator
        while self and not self[-1]:
            self.pop()


def own_cells(cells: list[str]) -> list[str]:
    """The row with each merged value only where it was typed."""
    return ["" if isinstance(cell, Merged) else cell for cell in cells]
