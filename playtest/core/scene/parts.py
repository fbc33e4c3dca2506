"""Parts of a scene that many games share."""

from collections.abc import Sequence

from . import (
    FAINT,
    INK,
    PANEL,
    RULE,
    Circle,
    Rect,
    Scene,
    Shape,
    Spot,
    Text,
    seat_colour,
    shorten,
    wrap,
)
from .printing import Face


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
            Text(at, y + 13, str(mark), 11, FAINT),
        ]
    free = -1e9  # pawns that would hide each other stand side by side
    for seat in sorted(range(len(scores)), key=lambda seat: scores[seat]):
        at = max(x + width * max(0, scores[seat]) / end, free)
        free = at + 12
        scene.add(*seat_disc(seat, at, y - 1, 6.5))
    return end


def seat_disc(seat: int, x: float, y: float, radius: float) -> list[Shape]:
    """A pawn in the seat's colour, with its number. It is never too small for that to be read."""
    radius = max(radius, 7)
    return [
        Circle(x, y, radius, seat_colour(seat), "#fff"),
        Text(x, y, str(seat), max(11, radius * 1.45), "#fff", bold=True),
    ]


def die_face(total: int, x: float, y: float, size: float = 44, colour: str = INK) -> list[Shape]:
    text = str(total)
    return [
        Rect(x - size / 2, y - size / 2, size, size, "#fff", colour, 2.5, size / 5),
        Text(x, y, text, size * min(0.58, 1.4 / len(text)), colour, bold=True),
    ]


def card(
    scene: Scene,
    name: str,
    face: Face | None,
    x: float,
    y: float,
    width: float = 100,
    height: float = 130,
) -> None:
    """A card, and a spot of that name on it. With no face it lies face down."""
    area = Rect(x, y, width, height, corner=7)
    if face is None:
        back = Rect(x + 7, y + 7, width - 14, height - 14, "", PANEL, 1.5, 4)
        scene.add(area._replace(fill="#7a5a2b", stroke=INK), back)
    else:
        scene.add(*face_shapes(face, area, 11))
    scene.spots.append(
        Spot(name, area, "\n".join([face.title, *face.lines, face.corner]) if face else "")
    )


def face_shapes(face: Face, area: Rect, size: float) -> list[Shape]:
    """A title on a band of the face's colour, its lines, and its corner. Long text gets smaller."""
    x, y, width, height = area[:4]
    while True:
        room = width - size
        title = wrap(face.title, size * 1.15, room)[:3]
        lines = [part for line in face.lines if line for part in wrap(line, size, room)]
        band = size * (1.3 * len(title) + 0.6)
        fit = int((height - band - size * (0.5 + 2 * bool(face.corner))) / (1.25 * size))
        cut = any(line.endswith("…") for line in title) and face.title[-1:] != "…"
        if (len(lines) <= fit and not cut) or size < 6:
            break
        size *= 0.92
    if not lines and not face.corner:
        band = height
    top = y + band / 2 - size * 0.65 * (len(title) - 1)
    shapes: list[Shape] = [
        area._replace(fill="#fff", stroke=face.colour, line=1.2),
        Rect(x, y, width, band, face.colour, corner=area.corner),
        *(
            Text(x + width / 2, top + size * 1.3 * at, line, size * 1.05, "#fff", bold=True)
            for at, line in enumerate(title)
        ),
    ]
    if len(lines) > fit > 0:
        lines[fit - 1 :] = ["…"]
    for at, line in enumerate(lines[: max(0, fit)]):
        shapes.append(
            Text(x + size / 2, y + band + size * (1 + 1.25 * at), line, size, INK, "left")
        )
    corner = shorten(face.corner, size * 1.4, room)
    return [
        *shapes,
        Text(
            x + width - size / 2,
            y + height - size * 1.1,
            corner,
            size * 1.3,
            face.colour,
            "right",
            True,
        ),
    ]
