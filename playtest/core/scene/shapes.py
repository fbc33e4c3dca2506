"""Shapes and colours. Lengths are pixels at normal size."""

from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]

PAPER = "#f6efdd"
PANEL = "#fffaf0"
INK = "#2b2622"
FAINT = "#6b6153"
RULE = "#cdbf9f"
# These stay apart under the common colour-blindnesses. A seat's number always goes with them.
SEAT_COLOURS = ("#0067b1", "#00835c", "#b23a86", "#3a3a3a", "#8a5a00", "#5b4bc4")


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str = ""
    stroke: str = ""
    line: float = 1


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    line: float = 1
    corner: float = 0


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    line: float = 1


class Line(NamedTuple):
    points: tuple[Point, ...]
    stroke: str = INK
    line: float = 1
    dashed: bool = False


class Text(NamedTuple):
    """One line of text, centred on `y`. A halo of that colour keeps it legible over lines."""

    x: float
    y: float
    text: str
    size: float = 11
    fill: str = INK
    align: Align = "center"
    bold: bool = False
    halo: str = ""


Shape = Circle | Rect | Polygon | Line | Text
