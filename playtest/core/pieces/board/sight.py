"""Straight lines among cells: rows of pieces, rays, and who sees whom."""

from __future__ import annotations

from math import floor
from typing import Any, Final

from .cells import HEXAGONS
from .contents import Contents

NUDGE: Final = 1e-6  # to one side of a line that runs exactly between two cells


def ray(geometry: Any, start: str, direction: int) -> list[str]:
    around: dict[str, tuple[str, ...]] = geometry.around
    places, place = [], around[start][direction]
    while place and place != start:
        places.append(place)
        place = around[place][direction]
    return places


def longest_row(contents: Contents, start: str, seat: int) -> int:
    """Through this place, as if the seat had it."""
    around: dict[str, tuple[str, ...]] = contents.plan.geometry.around
    axes, longest = len(around[start]) // 2, 1
    for axis in range(axes):
        length = 1
        for direction in (axis, axis + axes):
            place = around[start][direction]
            while place != start and contents.owners.get(place, -1) == seat:
                length += 1
                place = around[place][direction]
            if place == start:  # all the way round
                break
        longest = max(longest, length)
    return longest


def between(geometry: Any, a: str, b: str, side: int) -> list[str]:
    """The cells that a line from centre to centre goes through, one for each step."""
    across, down = (
        geometry.steps[b][0] - geometry.steps[a][0],
        geometry.steps[b][1] - geometry.steps[a][1],
    )
    is_hex = geometry.kind == HEXAGONS
    count = max(abs(across), abs(down), abs(across + down) if is_hex else 0)
    cells = []
    for step in range(1, count):
        x, y = across * step / count + side * NUDGE, down * step / count + side * 2 * NUDGE
        cells.append(
            geometry.onward(a, _nearest_hexagon(x, y) if is_hex else (_round(x), _round(y)))
        )
    return [cell for cell in cells if cell]


def _round(number: float) -> int:
    return floor(number + 0.5)


def _nearest_hexagon(x: float, y: float) -> tuple[int, int]:
    """Of three coordinates that sum to nothing, the one that was rounded most gives way."""
    a, b, c = _round(x), _round(y), _round(-x - y)
    off_a, off_b, off_c = abs(a - x), abs(b - y), abs(c + x + y)
    if off_a > off_b and off_a > off_c:
        return -b - c, b
    return (a, -a - c) if off_b > off_c else (a, b)
