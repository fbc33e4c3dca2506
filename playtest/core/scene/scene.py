"""A scene: shapes, somewhere to point, and the moves that pointing plays."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..move import Move
from .shapes import Circle, Point, Rect, Shape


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
    `words` is the whole move as a sentence, for the list of moves, where the label would not do.
    """

    move: Move
    clicks: tuple[str, ...]
    label: str
    cost: str = ""
    button: bool = False
    shows: tuple[Shape, ...] = ()
    words: str = ""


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
