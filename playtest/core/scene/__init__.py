"""What a game says its picture is. The picture is described here, and painted in `draw/`."""

from .scene import Scene, Spot, Target
from .shapes import (
    FAINT,
    INK,
    PANEL,
    PAPER,
    RULE,
    SEAT_COLOURS,
    Align,
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
    seat_colour,
)
from .text import shorten, text_width, wrap

__all__ = [
    "FAINT", "INK", "PANEL", "PAPER", "RULE", "SEAT_COLOURS", "Align", "Circle", "Line", "Point",
    "Polygon", "Rect", "Scene", "Shape", "Spot", "Target", "Text", "seat_colour", "shorten",
    "text_width", "wrap",
]  # fmt: skip
