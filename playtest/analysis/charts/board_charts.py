"""A board, with a figure on each place or line. A row has `name`, `worth`, `low` and `high`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from math import hypot, sqrt
from typing import Any

from ...content.layout import fit
from ...core.language import tr
from ...core.pieces.board.cells import HEXAGONS
from ...core.pieces.board.geometry import NETWORK, Geometry
from .spec import INK, Spec, data, tip

Rows = Mapping[str, Mapping[str, Any]]
Points = dict[str, tuple[float, float]]

WIDTH, HEIGHT, MARGIN = 640, 420, 36
LARGEST_CELL, SMALLEST_WITH_TEXT, DISC = 52, 24, 27
COLOURS = ["#2166ac", "#f7f7f7", "#d95f02"]
BLANK = "#c9c9c9"
HEXAGON = "M0,-1.1547L1,-0.5774L1,0.5774L0,1.1547L-1,0.5774L-1,-0.5774Z"
_AT = {axis: {"field": axis, "type": "quantitative", "scale": None} for axis in ("x", "y")}
_TO = {"x2": {"field": "x2"}, "y2": {"field": "y2"}}


def heat(geometry: Geometry, rows: Rows, title: str) -> Spec:
    """The colours reach at least as far as luck does, so that noise alone stays pale."""
    points, size = _points(geometry)
    doubts = sorted(row["high"] - row["low"] for row in rows.values())
    reach = max(0.02, doubts[len(doubts) // 2], *(abs(row["worth"]) for row in rows.values()))
    colour = {
        "field": "worth",
        "type": "quantitative",
        "title": tr("wins"),
        "scale": {"domain": [-reach, 0, reach], "range": COLOURS, "interpolate": "lab"},
        "legend": {"format": "+.0%", "tickCount": 5},
    }
    tips = [tip("name"), *(tip(name, format="+.1%") for name in ("worth", "low", "high"))]
    shape = (
        "circle" if geometry.kind == NETWORK else HEXAGON if geometry.kind == HEXAGONS else "square"
    )
    mark = {"type": "point", "filled": True, "opacity": 1, "shape": shape, "strokeWidth": 1}
    is_of_places = any(site in points for site in rows)
    mark |= {"size": size**2 if is_of_places or geometry.steps else 70, "stroke": BLANK}
    places: list[dict[str, Any]] = [{"id": id, "x": x, "y": y} for id, (x, y) in points.items()]
    lines = _lines(geometry, points) if geometry.kind == NETWORK or not is_of_places else []
    blanks = [
        _layer(lines, {"type": "rule", "color": BLANK}, _TO),
        _layer(places, {**mark, "fill": "white"}),
    ]
    shown = _with_figures(places if is_of_places else lines, rows)
    heated = {"fill" if is_of_places else "color": colour, "tooltip": tips}
    if is_of_places:
        layers = [*blanks, _layer(shown, mark, heated)]
    else:
        rule = {"type": "rule", "strokeCap": "round"}
        outline = _layer(shown, {**rule, "strokeWidth": 8, "color": BLANK}, _TO)
        ways = [outline, _layer(shown, {**rule, "strokeWidth": 6}, _TO | heated)]
        layers = [*blanks, *ways] if geometry.steps else [blanks[0], *ways, blanks[1]]
        shown = [{**e, "x": (e["x"] + e["x2"]) / 2, "y": (e["y"] + e["y2"]) / 2} for e in shown]
    if size >= SMALLEST_WITH_TEXT:
        layers += _texts(shown)
    if not geometry.steps:
        below = size / 2 + 7 if is_of_places else 12
        layers += _texts(
            [{**e, "y": e["y"] + below, "text": geometry.names[e["id"]]} for e in places]
        )
    xs, ys = zip(*points.values(), strict=True)
    return {
        "title": {"text": title, "subtitle": tr("In wins of 100, against the average")},
        "width": max(xs) + MARGIN,
        "height": max(ys) + MARGIN,
        "layer": layers,
    }


def _layer(rows: list[dict[str, Any]], mark: Spec, more: Spec | None = None) -> Spec:
    return {"data": data(rows), "mark": mark, "encoding": {**_AT, **(more or {})}}


def _texts(rows: list[dict[str, Any]]) -> list[Spec]:
    inks = {"stroke": "white", "strokeWidth": 2.5, "opacity": 0.8}, {"color": INK}
    text = {"text": {"field": "text"}}
    return [_layer(rows, {"type": "text", "fontSize": 11, **ink}, text) for ink in inks]


def _with_figures(sites: list[dict[str, Any]], rows: Rows) -> list[dict[str, Any]]:
    found = []
    for site in (each for each in sites if each["id"] in rows):
        row, wins = rows[site["id"]], round(100 * rows[site["id"]]["worth"])
        figures = {name: row[name] for name in ("name", "worth", "low", "high")}
        found.append({**site, **figures, "text": f"{wins:+}" if wins else "0"})
    return found


def _points(geometry: Geometry) -> tuple[Points, float]:
    """In pixels, and the width of a place."""
    if geometry.kind == NETWORK:
        fitted = zip(geometry.places, fit(geometry.source, WIDTH, HEIGHT), strict=True)
        return {place: (x + MARGIN, y + MARGIN) for place, (x, y) in fitted}, DISC
    if not geometry.steps:
        spaces = enumerate(geometry.places)
        return {
            id: (MARGIN + at % 6 * 110, MARGIN + at // 6 * 80) for at, id in spaces
        }, LARGEST_CELL
    lean, down = (0.5, sqrt(3) / 2) if geometry.kind == HEXAGONS else (0.0, 1.0)
    steps = {place: (a + lean * b, down * b) for place, (a, b) in geometry.steps.items()}
    xs, ys = zip(*steps.values(), strict=True)
    size = min(LARGEST_CELL, WIDTH / (max(xs) - min(xs) + 1), HEIGHT / (max(ys) + 1))
    return {
        p: (MARGIN + size * (x - min(xs)), MARGIN + size * y) for p, (x, y) in steps.items()
    }, size


def _lines(geometry: Geometry, points: Points) -> list[dict[str, Any]]:
    """Those that join the same two places lie side by side."""
    twins, found = defaultdict(list), []
    for name, line in geometry.lines.items():
        twins[line.a, line.b].append(name)
    for (a, b), names in twins.items():
        (x, y), (x2, y2) = points[a], points[b]
        length = hypot(x2 - x, y2 - y) or 1
        for at, name in enumerate(names):
            aside = 16 * (at - (len(names) - 1) / 2) / length
            dx, dy = aside * (y - y2), aside * (x2 - x)
            found.append({"id": name, "x": x + dx, "y": y + dy, "x2": x2 + dx, "y2": y2 + dy})
    return found
