"""Where to draw the places of a network. Nothing here bears on play."""

from functools import lru_cache

from .values import Network


@lru_cache(maxsize=8)
def fit(network: Network, width: float, height: float) -> tuple[tuple[float, float], ...]:
    """A point for each place within the box, y downwards. Given positions are only scaled."""
    points = network.positions or _arrange(network, width, height)
    xs, ys = zip(*points, strict=True)

    def share(value: float, among: tuple[float, ...]) -> float:
        span = max(among) - min(among)
        return (value - min(among)) / span if span else 0.5

    return tuple(
        (round(share(x, xs) * width, 1), round((1 - share(y, ys)) * height, 1)) for x, y in points
    )


def _arrange(network: Network, width: float, height: float) -> list[tuple[float, float]]:
    """Kamada–Kawai with the long axis across, then crowded places pushed apart."""
    import networkx as nx
    import numpy as np

    graph = network.hand_out()
    count = len(graph)
    steps = np.asarray(nx.floyd_warshall_numpy(graph))
    # Classical scaling gives a start with no random part and few crossings.
    centre = np.eye(count) - 1 / count
    values, vectors = np.linalg.eigh(-0.5 * centre @ steps**2 @ centre)
    points = vectors[:, [-1, -2]] * np.sqrt(np.abs(values[[-1, -2]]))
    turn = np.arange(count) * 2.4
    points += 0.05 * np.column_stack([np.cos(turn), np.sin(turn)])  # parts twins
    if count <= 150:
        layout = nx.kamada_kawai_layout(graph, pos=dict(zip(graph, points, strict=True)))
        points = np.array([layout[place] for place in graph])
    points -= points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    points *= np.where(points[0] > 0, -1, 1) * [1, -1]  # the first place goes top left
    box = np.array([width, height])
    points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9) * box
    room = 0.92 * np.sqrt(width * height / count)
    for _ in range(60 if count <= 300 else 10):
        gaps = points[:, None] - points[None]
        apart = np.maximum(np.hypot(gaps[..., 0] / 1.15, gaps[..., 1]), 1e-6)
        push = np.maximum(room - apart, 0) / apart
        np.fill_diagonal(push, 0)
        points = np.clip(points + 0.2 * (gaps * push[..., None]).sum(axis=1), 0, box)
    return [(float(x), float(y)) for x, y in points]
