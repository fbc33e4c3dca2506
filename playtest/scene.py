"""`pt.scene`: everything that a game's `view` and `printout` are made of."""

from .content.layout import network
from .core.language import tr
from .core.scene import (
    FAINT,
    INK,
    PANEL,
    RULE,
    Circle,
    Line,
    Polygon,
    Rect,
    Scene,
    Spot,
    Target,
    Text,
    seat_colour,
)
from .core.scene.grids import HexGrid, SquareGrid
from .core.scene.parts import card, die_face, seat_disc, track
from .core.scene.printing import Face, Pile, Printout
from .core.scene.screens import screen_width

__all__ = [
    "FAINT", "INK", "PANEL", "RULE", "Circle", "Face", "HexGrid", "Line", "Pile", "Polygon",
    "Printout", "Rect", "Scene", "Spot", "SquareGrid", "Target", "Text", "card", "die_face",
    "network", "screen_width", "seat_colour", "seat_disc", "tr", "track",
]  # fmt: skip
