"""A picture of the table, described and not painted. Lengths are pixels at normal size."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .move import Move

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


class Spot(NamedTuple):
    """Somewhere to point at. While the pointer is on it, `tip` and `shows` appear."""

    name: str
    area: Circle | Rect
    tip: str = ""
    shows: tuple[Shape, ...] = ()
    quiet: bool = False  # the scene lights it already, so it needs no ring

    @property
    def centre(self) -> Point:
        area = self.area
        if isinstance(area, Circle):
            return area.x, area.y
        return area.x + area.width / 2, area.y + area.height / 2

    def covers(self, x: float, y: float) -> bool:
        area = self.area
        if isinstance(area, Circle):
            return (x - area.x) ** 2 + (y - area.y) ** 2 <= area.radius**2
        return 0 <= x - area.x <= area.width and 0 <= y - area.y <= area.height


class Target(NamedTuple):
    """A move, and the spots that a person clicks, in order, to play it.

    With `button`, or where several moves share the same clicks, a button with the label follows.
    `cost` is written beside the last spot, and `shows` appears while the pointer is on it.
    """

    move: Move
    clicks: tuple[str, ...]
    label: str
    cost: str = ""
    button: bool = False
    shows: tuple[Shape, ...] = ()


@dataclass
class Scene:
    """`backdrop` is what seldom changes; it is painted again only when it does."""

    width: float
    height: float
    caption: str = ""
    backdrop: list[Shape] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    inset: tuple[Rect, Scene] | None = None
    focus: Point | None = None  # on the inset: what should be kept in sight

    def board(self, frame: Rect, width: float, height: float) -> Scene:
        """Where to draw a board of this size, with its corner at the frame's.

        That is this scene if the board fits. If not, it is an inset, which people pan and zoom.
        """
        if width <= frame.width and height <= frame.height:
            return self
        self.inset = frame, Scene(width, height)
        return self.inset[1]

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)


_NARROW, _WIDE = frozenset(" .,:;'|!()[]fijlrtI·"), frozenset("mwMW→—@%")


def text_width(text: str, size: float) -> float:
    """An estimate for the sans-serif face that both renderers use."""
    return size * sum(
        0.31
        if c in _NARROW
        else 0.92
        if c in _WIDE or c > "\u2e7f"
        else 0.7
        if c.isupper()
        else 0.57
        for c in text
    )


def shorten(text: str, size: float, width: float) -> str:
    """The text, cut with an ellipsis if it would be wider than `width`."""
    if text_width(text, size) <= width:
        return text
    text = text[: int(width / size / 0.3) + 1]
    while text and text_width(text + "…", size) > width:
        text = text[:-1]
    return text.rstrip() + "…"


def wrap(text: str, size: float, width: float) -> Sequence[str]:
    """The text as lines no wider than `width`."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".strip()
        lines.append(line)
    return [shorten(line, size, width) for line in lines]
