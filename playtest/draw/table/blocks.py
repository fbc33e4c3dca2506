"""Pieces of a picture that know their size, and a way to lay them in lines."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...core.scene import FAINT, Circle, Line, Polygon, Rect, Shape, Spot, Text, text_width

SIZE = 11  # of the smallest text
GAP = 6


@dataclass
class Block:
    """Its shapes are measured from its own top left corner."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    spots: list[Spot] = field(default_factory=list)
    inset: tuple[Rect, Block] | None = None  # a board that is larger than its frame

    def put(self, other: Block, x: float, y: float) -> None:
        if other.inset:
            frame, board = other.inset
            self.inset = frame._replace(x=frame.x + x, y=frame.y + y), board
        self.shapes += [moved(shape, x, y) for shape in other.shapes]
        for spot in other.spots:
            area = moved(spot.area, x, y)
            assert isinstance(area, Rect | Circle)
            self.spots.append(spot._replace(area=area))


def moved(shape: Shape, x: float, y: float) -> Shape:
    if isinstance(shape, Line | Polygon):
        return shape._replace(points=tuple((a + x, b + y) for a, b in shape.points))
    return shape._replace(x=shape.x + x, y=shape.y + y)


def flow(
    blocks: Iterable[Block],
    width: float,
    gap: float = GAP,
    lead: float = GAP,
    centred: bool = False,
) -> Block:
    """From left to right, and on to a new line where `width` is full."""
    lines: list[list[Block]] = []
    used = width
    for block in blocks:
        if not lines or used + block.width > width + 0.01:
            lines.append([])
            used = 0
        lines[-1].append(block)
        used += block.width + gap
    whole = Block(0, 0)
    for line in lines:
        top, tallest = whole.height and whole.height + lead, max(block.height for block in line)
        length = sum(block.width + gap for block in line) - gap
        x = max(0, width - length) / 2 if centred else 0
        for block in line:
            whole.put(block, x, top + ((tallest - block.height) / 2 if centred else 0))
            x += block.width + gap
        whole.width, whole.height = max(whole.width, x - gap), top + tallest
    return whole


def column(blocks: Iterable[Block], lead: float = GAP) -> Block:
    return flow([block for block in blocks if block.height], 0, lead=lead)


def words(text: str, height: float = 20, colour: str = FAINT, bold: bool = False) -> Block:
    width = text_width(text, 12) * (1.07 if bold else 1)
    return Block(width, height, [Text(0, height / 2, text, 12, colour, "left", bold)])
