"""Networks from edge lists and networkx graphs."""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..core.errors import ContentError, brief
from ..core.values import as_name, as_real
from .tables import MAX_NAME, NumberedRows, Sheet, heading, raw_rows
from .values import Network, Saved

MAX_PLACES = 1000
MAX_LINES = 10_000

_ENDS = (
    ("from", "to"),
    ("source", "target"),
    ("origin", "destination"),
    ("start", "end"),
    ("de", "a"),
    ("de", "vers"),
    ("depart", "arrivee"),
    ("u", "v"),
)
_NOUNS = ("city", "station", "node", "place", "town", "stop", "ville", "gare")


def read_network(source: Any, what: str, places: Any = None) -> Network:
    """A connected network. `places` is an optional table of `id`, `x`, `y` and `name`."""
    if isinstance(source, Network):
        network = source
    elif isinstance(source, Saved):
        data = source.data
        network = _build(what, data["ids"], data["lines"], data["names"], data["positions"])
    elif hasattr(source, "nodes") and hasattr(source, "edges"):
        network = _from_graph(source, what)
    else:
        network = _from_edge_list(source, what)
    return network if places is None else _place(network, places)


def _from_graph(graph: Any, what: str) -> Network:
    if graph.is_directed():
        raise ContentError(f"{what} is directed, but lines go both ways. Use to_undirected().")
    _check_size(what, graph.number_of_nodes(), graph.number_of_edges())
    nodes = list(graph.nodes(data=True))
    points = [data.get("pos", (data.get("x"), data.get("y"))) for _, data in nodes]
    placed = any("pos" in data or "x" in data for _, data in nodes)
    names = [data.get("name", node) for node, data in nodes]
    return _build(what, list(graph), graph.edges(), names, points if placed else None)


def _from_edge_list(source: Any, what: str) -> Network:
    name, rows = raw_rows(source, what)
    top, ends = _find_ends(rows, has_headings=not isinstance(source, str) and name == what)
    labels = [rows[top][1][end] if top >= 0 else str(end + 1) for end in ends]
    if labels[0] == labels[1]:
        labels = [str(end + 1) for end in ends]
    sheet = Sheet(name, rows[top + 1 :], dict(zip(labels, ends, strict=True)))
    pairs = []
    for row in sheet:
        a, b = row.id(labels[0]), row.id(labels[1])
        if a and a == b:
            row.fault(labels[1], f"the line joins {brief(a)} to itself.")
        pairs.append((a, b))
    sheet.close()
    ids = list(dict.fromkeys(end for pair in pairs for end in pair))
    return _build(name, ids, pairs, ids, None)


def _find_ends(rows: NumberedRows, has_headings: bool) -> tuple[int, tuple[int, int]]:
    """The row of headings, or -1 for none, and the two columns that hold a line's ends."""
    known = [
        *_ENDS,
        *((noun + a, noun + b) for noun in _NOUNS for a, b in ("ab", "12")),
        *((f"from{noun}", f"to{noun}") for noun in _NOUNS),
    ]
    for at, (_, cells) in enumerate(rows[:20]):
        words = [heading(cell) for cell in cells]
        for a, b in known:
            if a in words and b in words and not _seen_elsewhere(rows, at, words.index(a)):
                return at, (words.index(a), words.index(b))
    if not rows or len(rows[0][1]) < 2:
        raise ContentError('A board needs two columns, "from" and "to", with a row for each line.')
    # A line of a connected board shares a place with another line; headings share none.
    lone = not (_seen_elsewhere(rows, 0, 0) or _seen_elsewhere(rows, 0, 1))
    return (0 if has_headings or (lone and len(rows) > 1) else -1), (0, 1)


def _seen_elsewhere(rows: NumberedRows, at: int, column: int) -> bool:
    cell = rows[at][1][column]
    return any(cell in cells[:2] for other, (_, cells) in enumerate(rows) if other != at)


def _check_size(what: str, places: int, lines: int) -> None:
    if places > MAX_PLACES or lines > MAX_LINES:
        raise ContentError(
            f"{what} has {places:,} places and {lines:,} lines. "
            f"The limits are {MAX_PLACES:,} and {MAX_LINES:,}."
        )


def _build(
    what: str, places: Sequence[Any], pairs: Iterable[Any], names: Sequence[Any], points: Any
) -> Network:
    ids = tuple(as_name(place) for place in places)
    index: dict[str, int] = {}
    for at, place in enumerate(ids):
        if not 0 < len(place) <= MAX_NAME:
            raise ContentError(f"{what}: the id {brief(place)} must have 1 to {MAX_NAME} letters.")
        if index.setdefault(place, at) != at:
            raise ContentError(f"{what}: two places have the id {brief(place)}.")
    lines = set()
    for a, b in pairs:
        ends = index[as_name(a)], index[as_name(b)]
        if ends[0] == ends[1]:
            raise ContentError(f"{what}: a line joins {brief(as_name(a))} to itself.")
        lines.add((min(ends), max(ends)))
    _check_size(what, len(ids), len(lines))
    if not lines:
        raise ContentError(f"{what} has no lines.")
    labels = tuple(as_name(name)[:MAX_NAME] for name, _ in zip(names, ids, strict=True))
    placed = points and tuple(_point(what, *each) for each in zip(ids, points, strict=True))
    network = Network(ids, labels, tuple(sorted(lines)), placed)
    steps = distances(network.neighbours(), 0)
    apart = [place for place, far in zip(ids, steps, strict=True) if far < 0]
    if apart:
        raise ContentError(
            f"{what} is not connected: no route leads from {brief(ids[0])} to "
            f"{', '.join(brief(place) for place in apart[:5])}"
            f"{f' and {len(apart) - 5} more' if len(apart) > 5 else ''}. Add a line."
        )
    return network


def _point(what: str, place: str, point: Any) -> tuple[float, float]:
    numbers = [as_real(number) for number in point] if isinstance(point, Iterable) else []
    if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
        raise ContentError(f"{what}: {brief(place)} needs an x and a y, as other places have.")
    return numbers[0], numbers[1]


def _place(network: Network, source: Any) -> Network:
    if isinstance(source, Mapping):
        source = [{"id": place, "x": x, "y": y} for place, (x, y) in source.items()]
    sheet = Sheet.read(source, "positions", ("id", "x", "y"), ("name",))
    points, names, seen = {}, {}, dict[str, int]()
    for row in sheet:
        row.unique("id", seen)
        place = row.among("id", network.ids, "place on the board called")
        points[place] = row.real("x"), row.real("y")
        names[place] = row.text("name", required=False)
    sheet.close()
    for place in network.ids:
        if place not in points:
            raise ContentError(f"{sheet.name} has no row for {brief(place)}. Add one.")
    return dataclasses.replace(
        network,
        names=tuple(names[p] or name for p, name in zip(network.ids, network.names, strict=True)),
        positions=tuple(points[place] for place in network.ids),
    )


def distances(neighbours: Sequence[Sequence[int]], start: int) -> list[int]:
    """Steps from `start` to every place, or -1. Workers use this, and they load no networkx."""
    steps = [-1] * len(neighbours)
    steps[start] = 0
    waiting = deque([start])
    while waiting:
        here = waiting.popleft()
        for there in neighbours[here]:
            if steps[there] < 0:
                steps[there] = steps[here] + 1
                waiting.append(there)
    return steps
