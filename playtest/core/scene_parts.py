"""Parts of a scene that many games share."""

from collections.abc import Callable, Sequence
from itertools import groupby

from .scene import FAINT, INK, RULE, Circle, Line, Point, Rect, Scene, Shape, Text, seat_colour


def track(
    scene: Scene, scores: Sequence[float], x: float, y: float, width: float, end: float = 100
) -> float:
    """A score track with a numbered pawn a seat. It grows to hold them; returns its last square."""
    while max(scores) > end:
        end *= 2
    step = next(s * 10**n for n in range(12) for s in (1, 2, 5) if s * 10**n * 12 >= end)
    scene.backdrop.append(Rect(x - 3, y - 3, width + 6, 6, RULE, corner=3))
    for mark in range(0, int(end) + 1, step):
        at = x + width * mark / end
        scene.backdrop += [
            Rect(at - 0.5, y - 3, 1, 6, FAINT),
            Text(at, y + 11, str(mark), 8.5, FAINT),
        ]
    free = -1e9  # pawns that would hide each other stand side by side
    for seat in sorted(range(len(scores)), key=lambda seat: scores[seat]):
        at = max(x + width * max(0, scores[seat]) / end, free)
        free = at + 9
        scene.add(*seat_disc(seat, at, y - 1, 6.5))
    return end


def seat_disc(seat: int, x: float, y: float, radius: float) -> list[Shape]:
    """A pawn in the seat's colour, with its number."""
    return [
        Circle(x, y, radius, seat_colour(seat), "#fff"),
        Text(x, y, str(seat), radius * 1.45, "#fff", bold=True),
    ]


def die_face(total: int, x: float, y: float, size: float = 44, colour: str = INK) -> list[Shape]:
    text = str(total)
    return [
        Rect(x - size / 2, y - size / 2, size, size, "#fff", colour, 2.5, size / 5),
        Text(x, y, text, size * min(0.58, 1.4 / len(text)), colour, bold=True),
    ]


class SquareGrid:
    """Square cells, as large as fit in a box. Columns and rows count from 0."""

    def __init__(
        self,
        columns: int,
        rows: int,
        left: float,
        top: float,
        width: float,
        height: float,
        largest: float = 200,
    ) -> None:
        self.columns, self.rows = columns, rows
        self.size = min(width / columns, height / rows, largest)
        self.left = left + (width - self.size * columns) / 2
        self.top = top + (height - self.size * rows) / 2

    def has(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def cells(self) -> list[tuple[int, int]]:
        return [(column, row) for row in range(self.rows) for column in range(self.columns)]

    def centre(self, column: int, row: int) -> Point:
        return self.left + (column + 0.5) * self.size, self.top + (row + 0.5) * self.size

    def area(self, column: int, row: int) -> Rect:
        return Rect(
            self.left + column * self.size, self.top + row * self.size, self.size, self.size
        )

    def ground(self, colour: Callable[[int, int], str]) -> list[Shape]:
        """Every cell filled. A run of one colour is one shape, which keeps a large grid light."""
        shapes: list[Shape] = []
        for row in range(self.rows):
            first = 0
            for fill, run in groupby(colour(column, row) for column in range(self.columns)):
                count, (x, y, *_) = len(list(run)), self.area(first, row)
                # A hair over, so that no seam shows between cells.
                shapes.append(Rect(x, y, self.size * count + 0.3, self.size + 0.3, fill))
                first += count
        return shapes

    def lines(self, stroke: str = RULE) -> list[Shape]:
        right, bottom = self.left + self.columns * self.size, self.top + self.rows * self.size
        xs = (self.left + column * self.size for column in range(self.columns + 1))
        ys = (self.top + row * self.size for row in range(self.rows + 1))
        line = min(1, self.size / 20)
        return [
            *(Line(((x, self.top), (x, bottom)), stroke, line) for x in xs),
            *(Line(((self.left, y), (right, y)), stroke, line) for y in ys),
        ]
