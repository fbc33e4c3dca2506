"""How UchroPolis's pieces look. A colour always comes with a number or a shape."""

from ....core.scene import INK, Circle, Polygon, Rect, Shape, Text, seat_colour, text_width
from ....core.scene.parts import seat_disc
from ..state import Shuttle

# By colour: red is a triangle, orange a diamond, yellow a disc.
FILLS = ("#c8281e", "#f08c00", "#f7dc3c")
TINTS = ("#fbdcd8", "#ffe6c4", "#fdf6c3")
TAG_HEIGHT, SHUTTLE_HEIGHT = 14, 16


def pawn(colour: int, x: float, y: float, size: float = 4.6) -> Shape:
    fill = FILLS[colour]
    if colour == 0:
        corners = ((x, y - size), (x + size, y + size * 0.85), (x - size, y + size * 0.85))
        return Polygon(corners, fill, INK, 0.7)
    if colour == 1:
        return Polygon(((x, y - size), (x + size, y), (x, y + size), (x - size, y)), fill, INK, 0.7)
    return Circle(x, y, size * 0.9, fill, INK, 0.7)


def tag_width(text: str) -> float:
    return 17 + text_width(text, 11)


def tag(colour: int, text: str, x: float, y: float, reserved_by: int = -1) -> list[Shape]:
    """A traveller, with its left edge at `x`. A reserved one bears the seat that holds it."""
    width, held = tag_width(text), reserved_by >= 0
    edge = seat_colour(reserved_by) if held else FILLS[min(colour, 1)] if colour < 2 else "#a08a00"
    shapes: list[Shape] = [
        Rect(x, y - TAG_HEIGHT / 2, width, TAG_HEIGHT, TINTS[colour], edge, 2 if held else 1, 4),
        pawn(colour, x + 7, y),
        Text(x + 13, y, text, 11, INK, "left", bold=True),
    ]
    if held:
        shapes += seat_disc(reserved_by, x + width + 1, y - 5, 5.5)
    return shapes


def shuttle_width(shuttle: Shuttle, bound_for: str) -> float:
    return 23 + 3.5 * shuttle.level + (tag_width(bound_for) if bound_for else 0)


def shuttle_shapes(
    shuttle: Shuttle, x: float, y: float, colour: int, bound_for: str
) -> list[Shape]:
    """A capsule with its name, a bar for each level, and its passenger's tag."""
    width, top = shuttle_width(shuttle, bound_for), y - SHUTTLE_HEIGHT / 2
    shapes: list[Shape] = [
        Rect(x, top, width, SHUTTLE_HEIGHT, seat_colour(shuttle.seat), "#fff", 1, 7),
        Text(x + 10.5, y, shuttle.name, 11, "#fff", bold=True),
        *(Rect(x + 19 + 3.5 * bar, y - 4.5, 2, 9, "#fff") for bar in range(shuttle.level)),
    ]
    if bound_for:
        shapes += tag(colour, bound_for, x + 21 + 3.5 * shuttle.level, y)
    return shapes
