"""Pieces of a picture that know their size, and a way to lay them in lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...core.scene import FAINT, Align, Circle, Line, Polygon, Rect, Shape, Spot, Text, text_width

SIZE = 11  # of the smallest text
GAP = 6


@dataclass
class Block:
    """Its shapes are measured from its own top left corner."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)

    def put(self, other: Block, x: float, y: float) -> None:
        self.shapes += [moved(shape, x, y) for shape in other.shapes]
        for spot in other.spots:
            area = moved(spot.area, x, y)
            assert isinstance(area, Rect | Circle)
            self.spots.append(spot._replace(area=area))


def moved(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Line | Polygon):
        return shape._replace(points=tuple((a + x, b + y) for a, b in shape.points))
    return shape._replace(x=shape.x + x, y=shape.y + y)


def flow(blocks: Iterable[Block], width: float, gap: float = GAP, lead: float = GAP) -> Block:
    """From left to right, and on to a new line where `width` is full."""
    whole, x, top = Block(0, 0), 0.0, 0.0
    for block in blocks:
        if x and x + block.width > width + 0.01:
            x, top = 0, whole.height + lead
        whole.put(block, x, top)
        whole.width = max(whole.width, x + block.width)
        whole.height = max(whole.height, top + block.height)
        x += block.width + gap
    return whole


def column(blocks: Iterable[Block], lead: float = GAP) -> Block:
    return flow([block for block in blocks if block.height], 0, lead=lead)


def words(text: str, height: float = 20, colour: str = FAINT, bold: bool = False) -> Block:
    align: Align = "left"
    width = text_width(text, 12) * (1.07 if bold else 1)
    return Block(width, height, [Text(0, height / 2, text, 12, colour, align, bold)])
