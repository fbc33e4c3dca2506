"""Parts of a scene that many games share."""

from collections.abc import Sequence

from .scene import FAINT, RULE, Circle, Rect, Scene, Text, seat_colour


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
        scene.add(
            Circle(at, y - 1, 6.5, seat_colour(seat), "#fff"),
            Text(at, y - 1, str(seat), 9, "#fff", bold=True),
        )
    return end
