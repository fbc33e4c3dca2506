"""Where to draw the places of a network. Nothing here bears on play."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from typing import Any

from ..core.scene import (
    FAINT,
    INK,
    PANEL,
    PAPER,
    Circle,
    Line,
    Point,
    Rect,
    Scene,
    Spot,
    Text,
    shorten,
)
from .networks import distances
from .values import Network

PLACES_IN_A_FRAME = 45  # more than this, and the board grows beyond its frame
MOST_STRETCH = 1.6
# A shared page has no NumPy, so it is given each network's points, for each size of box.
PREPARED: dict[str, dict[tuple[float, float], tuple[Point, ...]]] = {}
_recordings: list[list[Any]] = []


def growth(network: Network) -> float:
    """How many times wider and taller than its frame the board must be, to stay legible."""
    return max(1.0, sqrt(len(network.ids) / PLACES_IN_A_FRAME))


def network(scene: Scene, board: Network, frame: Rect) -> tuple[Scene, dict[str, Point]]:
    """Draw a network, with a spot `place ID` on each place.

    Returns the scene to put pieces on, which is an inset if the network is large, and each centre.
    """
    width, height = frame.width * growth(board), frame.height * growth(board)
    onto = scene.board(frame, width, height)
    points = [(frame.x + 35 + x, frame.y + 25 + y) for x, y in fit(board, width - 70, height - 60)]
    onto.backdrop += [Line((points[a], points[b]), "#a8946c", 3) for a, b in board.lines]
    for id, name, (x, y) in zip(board.ids, board.names, points, strict=True):
        onto.backdrop += [Circle(x, y, 12, PANEL, INK, 1.4), Text(x, y, id[:3], 11, bold=True)]
        if name != id[:3]:
            onto.backdrop.append(Text(x, y + 21, shorten(name, 11, 80), 11, FAINT, halo=PAPER))
        onto.spots.append(Spot(f"place {id}", Circle(x, y, 15), name))
    return onto, dict(zip(board.ids, points, strict=True))


@contextmanager
def recorded() -> Iterator[list[Any]]:
    """The layouts that are asked for meanwhile, as JSON data for `PREPARED`."""
    _recordings.append(layouts := list[Any]())
    try:
        yield layouts
    finally:
        _recordings.pop()


def _key(network: Network) -> str:
    return repr((network.ids, network.lines))


def fit(network: Network, width: float, height: float) -> tuple[Point, ...]:
    """A point for each place within the box, y downwards.

    Given positions are scaled, and moved only as far as keeps two places from covering each other.
    """
    if sizes := PREPARED and PREPARED.get(_key(network)):
        wide, high = min(sizes, key=lambda size: abs(size[0] - width) + abs(size[1] - height))
        return tuple((x * width / wide, y * height / high) for x, y in sizes[wide, high])
    points = _fitted(network, width, height)
    for layouts in _recordings:
        if (layout := [_key(network), width, height, points]) not in layouts:
            layouts.append(layout)
    return points


@lru_cache(maxsize=8)
def _fitted(network: Network, width: float, height: float) -> tuple[Point, ...]:
    import numpy as np

    points = np.array(network.positions or _arrange(network, width, height), dtype=float)
    points -= points.min(axis=0)
    box, span = np.array([width, height]), np.maximum(np.ptp(points, axis=0), 1e-9)
    scales = np.minimum(box / span, (box / span).min() * MOST_STRETCH)
    points = points * scales + (box - span * scales) / 2
    points = _spread(points, box, min(52, 0.75 * sqrt(width * height / len(points))))
    return tuple((round(x, 1), round(height - y, 1)) for x, y in points.tolist())


def _spread(points: Any, box: Any, room: float) -> Any:
    """Push apart the places that are closer than `room`."""
    import numpy as np
    from scipy.spatial import KDTree

    for _ in range(60):
        near = KDTree(points).query_pairs(room * 0.98, output_type="ndarray")
        if not len(near):
            break
        a, b = near[np.lexsort(near.T)].T
        gaps = (
            points[a] - points[b] + 0.01 * np.column_stack([np.cos(a + 2 * b), np.sin(a + 2 * b)])
        )
        apart = np.hypot(*gaps.T)[:, None]
        push = 0.25 * gaps * (room - apart) / apart
        np.add.at(points, a, push)
        np.add.at(points, b, -push)
        points = np.clip(points, 0, box)
    return points


def _arrange(network: Network, width: float, height: float) -> list[tuple[float, float]]:
    """Kamada–Kawai with the long axis across, then crowded places pushed apart."""
    import networkx as nx
    import numpy as np

    graph = replace(network, kinds=()).hand_out()
    count = len(graph)
    beside = network.neighbours()
    # Scaling from up to 40 landmarks gives a start with no random part and few crossings.
    steps = np.array(
        [distances(beside, at) for at in range(0, count, -(-count // 40))], dtype=float
    )
    squares = np.where(steps < 0, steps.max() + 1, steps).T ** 2
    squares -= squares.mean(axis=0)
    vectors, values, _ = np.linalg.svd(squares - squares.mean(axis=1)[:, None], full_matrices=False)
    points = vectors[:, :2] * np.sqrt(values[:2])
    points *= steps.max() / max(float(np.ptp(points)), 1e-9)
    turn = np.arange(count) * 2.4
    points += 0.05 * np.column_stack([np.cos(turn), np.sin(turn)])  # parts twins
    if count <= 150 and steps.min() >= 0:
        layout = nx.kamada_kawai_layout(graph, pos=dict(zip(graph, points, strict=True)))
        points = np.array([layout[place] for place in graph])
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    points *= np.where(points[0] > 0, -1, 1) * [1, -1]  # the first place goes top left
    box = np.array([width, height])
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * box
    return [(x, y) for x, y in _spread(points, box, 0.92 * sqrt(width * height / count)).tolist()]
