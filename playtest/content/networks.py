"""Networks from edge lists, GraphML and networkx, with an optional table of positions."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import cos, radians
from typing import Any

from ..core.errors import ContentError, brief
from ..core.language import tr
from ..core.pieces.board.cells import column_name
from ..core.values import as_name, as_real
from .cells import MAX_NAME, tidy, tidy_id
from .maps.graphs import check_size, read_graphml, read_node_link
from .maps.shapes import read_lines
from .notices import note, some
from .readers.files import File, as_file, is_file
from .readers.headings import find_columns
from .readers.rows import read_rows
from .tables import TITLE_ROWS, Sheet
from .values import Network, Saved

Point = tuple[float, float]


def read_network(source: Any, what: str, places: Any = None) -> Network:
    """A connected network. `places` is a table of ids with x and y, or longitude and latitude."""
    file = as_file(source) if is_file(source) else None
    name = file.name if file else what
    data = file.json() if file and file.kind == "json" else None
    if isinstance(source, Network):
        network = source
    elif isinstance(source, Saved):
        data = source.data
        network = _build(what, data["ids"], data["lines"], data["names"], data["positions"])
    elif file and file.kind == "graphml":
        network = _from_graph(read_graphml(file), name)
    elif isinstance(data, Mapping) and "nodes" in data:
        network = _from_graph(read_node_link(name, data), name)
    elif hasattr(source, "nodes") and hasattr(source, "edges"):
        network = _from_graph(source, what)
    else:
        name, ids, pairs = read_lines(file or source, what)
        network = _build(name, ids, pairs, ids, None)
    _check_connected(name, network)
    network = _turned_up(network, file)
    if places is None:
        return network
    places = as_file(places) if is_file(places) else places
    return _turned_up(_place(network, places), places)


def _points_down(source: Any) -> bool:
    return isinstance(source, File) and source.options.get("y") == "down"


def _turned_up(network: Network, source: Any) -> Network:
    """On a picture y points down, and in a network it points up."""
    if not (_points_down(source) and network.positions):
        return network
    return replace(network, positions=tuple((x, 0.0 - y) for x, y in network.positions))


def _from_graph(graph: Any, name: str) -> Network:
    check_size(name, graph.number_of_nodes(), graph.number_of_edges())
    if graph.is_directed():
        note(tr("{name} is directed, but every line is taken to go both ways.", name=name))
    nodes = list(graph.nodes(data=True))
    points: list[Any] | None = None
    for x, y in (("x", "y"), ("longitude", "latitude"), ("lon", "lat"), ("pos", "pos")):
        if points is None and any(x in data for _, data in nodes):
            points = [d.get(x) if x == y else (d.get(x), d.get(y)) for _, d in nodes]
            points = [
                _point(name, node, point) for (node, _), point in zip(nodes, points, strict=True)
            ]
            points = _flatten(points) if x.startswith("lon") else points
    names = [data.get("name") or data.get("label") or node for node, data in nodes]
    lines = [(a, b, data.get("kind") or data.get("type")) for a, b, data in graph.edges(data=True)]
    return _build(name, list(graph), lines, names, points)


def _flatten(points: list[Point]) -> list[Point]:
    """Longitude and latitude on a plane, with a degree of longitude as long as it is here."""
    squeeze = round(cos(radians(sum(y for _, y in points) / len(points))), 3)
    xs = [x for x, _ in points]
    east = [x % 360 for x in xs]  # a map may lie across the date line
    xs = east if max(east) - min(east) < max(xs) - min(xs) - 1 else xs
    return [(round(x * squeeze, 6), y) for x, (_, y) in zip(xs, points, strict=True)]


def _id(place: object) -> str:
    return tidy_id(tidy(as_name(place)))


def _build(
    what: str, places: Sequence[Any], pairs: Iterable[Any], names: Sequence[Any], points: Any
) -> Network:
    """Each of `pairs` is a line's ends, and perhaps its kind."""
    ends = [(_id(a), _id(b), _id(kind[0] or "") if kind else "") for a, b, *kind in pairs]
    check_size(what, len(places), len(ends))
    ids = tuple(map(_id, places))
    index: dict[str, int] = {}
    for at, place in enumerate(ids):
        if not 0 < len(place) <= MAX_NAME:
            raise ContentError(
                tr(
                    "{what}: the id {place} must have 1 to {limit} letters.",
                    what=what,
                    place=brief(place),
                    limit=MAX_NAME,
                )
            )
        if index.setdefault(place, at) != at:
            raise ContentError(
                tr("{what}: two places have the id {place}.", what=what, place=brief(place))
            )
    if loops := [a for a, b, _ in ends if a == b]:
        raise ContentError(
            tr("{what}: a line joins {loops} to itself.", what=what, loops=some(loops))
        )
    lines = sorted({(min(index[a], index[b]), max(index[a], index[b]), k) for a, b, k in ends})
    if len(lines) < len(ends):
        note(
            tr(
                '{what}: {n:,} repeated lines count once. To keep them apart, give each a "kind".',
                what=what,
                n=len(ends) - len(lines),
            )
        )
    has_kinds = any(kind for _, _, kind in lines)
    kinds = tuple((ids[a], ids[b], kind[:MAX_NAME]) for a, b, kind in lines if has_kinds)
    labels = tuple(_id(name)[:MAX_NAME] for name, _ in zip(names, ids, strict=True))
    placed = points and tuple(_point(what, *each) for each in zip(ids, points, strict=True))
    return Network(ids, labels, tuple(sorted({line[:2] for line in lines})), placed, kinds=kinds)


def _check_connected(what: str, network: Network) -> None:
    if not network.lines:
        raise ContentError(tr("{what} has no lines.", what=what))
    steps = distances(network.neighbours(), 0)
    if apart := [place for place, far in zip(network.ids, steps, strict=True) if far < 0]:
        raise ContentError(
            tr(
                "{what} is not connected: no route leads from {ids} to {apart}. Add a line.",
                what=what,
                ids=brief(network.ids[0]),
                apart=some(apart),
            )
        )


def _point(what: str, place: object, point: Any) -> Point:
    numbers = [as_real(number) for number in point] if isinstance(point, Iterable) else []
    if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
        raise ContentError(
            tr(
                "{what}: {place} needs an x and a y, as other places have.",
                what=what,
                place=brief(place),
            )
        )
    return numbers[0], numbers[1]


def _position_sheet(source: Any) -> Sheet:
    name, rows = read_rows(source, "positions")
    tops = [cells for _, cells in rows[:TITLE_ROWS]]

    def has(*columns: str) -> bool:
        return any(len(find_columns(cells, columns)) == len(columns) for cells in tops)

    if is_file(source) and rows and not (has("x") or has("longitude") or has("order")):
        number, first = rows[0]
        if number and len(first) >= 3 and None not in map(_number, first[1:3]):
            note(
                tr(
                    '{name} has no headings, so its columns are taken for "id", "x" and "y".',
                    name=name,
                )
            )
            sheet = Sheet(name, rows, {"id": 0, "x": 1, "y": 2})
            sheet.under([(0, ["id", "x", "y", *map(column_name, range(3, len(first)))])])
            return sheet
    key = "id" if has("id") else "place" if has("place") else "name" if has("name") else "id"
    axes: tuple[str, ...] = ("x", "y")
    if not has("x") and has("longitude"):
        axes = ("longitude", "latitude")
    elif not has("x") and not has("y") and has(key, "order"):  # an export of a map with none
        axes = ()
    optional = ["order"] if key == "name" else ["order", "name"]
    return Sheet.read(source, "positions", (key, *axes), optional)


def _number(text: str) -> float | None:
    return as_real(text.replace(",", "."))


def _place(network: Network, source: Any) -> Network:
    """Positions and names are for drawing. Only a column `order` bears on play, as board order."""
    sheet = _position_sheet(source)
    key, *axes = (column for column in sheet.columns if column != "order")
    axes = [axis for axis in axes if axis != "name"]
    index = {place: at for at, place in enumerate(network.ids)}
    names, seen = list(network.names), dict[str, int]()
    points: dict[int, Point] = {}
    order = list(range(len(names)))
    for row in sheet:
        place = row.among(key, index, tr("place on the board called"))
        if place and seen.setdefault(place, row.number) != row.number:
            row.fault(
                key, tr("{place} is already on row {seen}.", place=brief(place), seen=seen[place])
            )
        x, y = [row.real(axis, small="latitude" in axes) for axis in axes] or (0.0, 0.0)
        if "latitude" in axes and (abs(x) > 360 or abs(y) > 90):
            row.fault(
                "latitude", tr("longitude {x:g} and latitude {y:g} are not on Earth.", x=x, y=y)
            )
        if place:
            at = index[place]
            points[at] = x, y
            names[at] = (key != "name" and row.text("name", required=False)) or names[at]
            order[at] = row.whole("order", 0, 10**6) if "order" in sheet.columns else at
    sheet.close()
    if missing := [place for place in network.ids if place not in seen]:
        raise ContentError(
            tr(
                "{name} has no row for {missing}. Add one for each.",
                name=sheet.name,
                missing=some(missing),
            )
        )
    ranked = sorted(range(len(names)), key=order.__getitem__)
    placed = [points[at] for at in ranked]
    return _build(
        sheet.name,
        [network.ids[at] for at in ranked],
        network.lines_by_kind(),
        [names[at] for at in ranked],
        (_flatten(placed) if "latitude" in axes else placed) if axes else None,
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
