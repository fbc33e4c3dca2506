"""Where a tag goes, so that it hides as little of the map as it can."""

from __future__ import annotations

from collections.abc import Sequence

from ....core.scene import Rect

DISC, PIECE, NAME = 4, 6, 1  # how bad it is to hide each


def overlap(a: Rect, b: Rect) -> float:
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return max(0, across) * max(0, down)


class Placer:
    def __init__(self, bounds: Rect) -> None:
        self._bounds = bounds
        self._taken: list[tuple[Rect, int]] = []

    def avoid(self, area: Rect, weight: int) -> None:
        self._taken.append((area, weight))

    def place(self, choices: Sequence[Rect]) -> Rect:
        """The first of the best, moved within the bounds. Later tags keep off it."""
        areas = [self._within(each) for each in choices]
        top, bottom = min(a.y for a in areas), max(a.y + a.height for a in areas)
        near = [(t, weight) for t, weight in self._taken if t.y < bottom and t.y + t.height > top]
        best = min(areas, key=lambda a: sum(weight * overlap(a, other) for other, weight in near))
        self.avoid(best, PIECE)
        return best

    def _within(self, area: Rect) -> Rect:
        bounds = self._bounds
        return area._replace(
            x=min(max(area.x, bounds.x), bounds.x + bounds.width - area.width),
            y=min(max(area.y, bounds.y), bounds.y + bounds.height - area.height),
        )
