"""The charts of a simulation and of a match.

They are written as Vega-Lite dictionaries: Altair's classes validate as they build, which is too
slow for curves that follow a slider.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...api.game import Game
from ...api.sides import is_contest
from ...core.language import Term, tr, translatable
from ...core.scene import seat_colour
from ...running.frames import Frames
from ...session.curve import Curve
from ..stats import aggregates
from ..stats.columns import by_seat
from ..stats.teams import fair_share
from . import game_charts
from .play_charts import with_plays
from .spec import GREY, INK, NOW, Spec, data, tip

STANDARD = ("overview", "curves", "wins", "length", "sources")
# Shades of NOW, since other hues are the seats'. Point shapes repeat the distinction.
PLACE_COLOURS = ("#a32c00", "#e8690b", "#f2a900", "#c9a98a", "#e88f7a", "#a8a23a")
MOST_BANDS = 2  # more would only hide the curves
SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down")
GROUPS = {
    "order": translatable("turn order"),
    "rank": translatable("finishing rank"),
    "seat": translatable("seat"),
}
BAR = "#efa672"
WIDE, NARROW, HEIGHT = 370, 235, 118


def names(game: Game) -> list[str]:
    return [*STANDARD, *(chart.name for chart in game.rules.charts())]


def named(
    name: str,
    frames: Frames,
    by: str,
    value: str,
    baseline: Frames | None,
    plays: Frames | None = None,
) -> Spec:
    makers: dict[str, Callable[[], Spec]] = {
        "overview": lambda: _apart(
            "vconcat",
            [curves(frames, baseline, by, value, plays, 760, 220), details(frames, baseline, by)],
        ),
        "curves": lambda: curves(frames, baseline, by, value, plays, 620, 260),
        "wins": lambda: wins(frames, baseline, by),
        "length": lambda: length(frames, baseline),
        "sources": lambda: sources(frames, baseline),
    }
    return makers[name]() if name in makers else game_charts.plot(frames, baseline, name)


def _apart(how: str, specs: list[Spec]) -> Spec:
    own = dict.fromkeys(("color", "shape"), "independent")
    return {how: specs, "resolve": {"scale": own, "legend": own}}


def _number(field: str, title: str | None = None, **more: Any) -> Spec:
    return {"field": field, "type": "quantitative", "title": title, **more}


def _tips(format: str, **fields: str) -> list[Spec]:
    return [tip(field, title=title, format=format) for field, title in fields.items()]


def _series(labels: Sequence[str], by: str) -> tuple[Spec, Spec]:
    """The colour and the shape of each curve, with one legend for both."""
    if by == aggregates.ALL:
        return {"value": NOW}, {"value": SHAPES[0]}
    places = range(len(labels))
    colours = [seat_colour(p) if by == "seat" else PLACE_COLOURS[p % 6] for p in places]
    who = {"field": "who", "type": "nominal", "title": None, "legend": {"symbolOpacity": 1}}
    return (
        {**who, "scale": {"domain": list(labels), "range": colours}},
        {**who, "scale": {"domain": list(labels), "range": [SHAPES[p % 6] for p in places]}},
    )


def _whole_ticks(count: int) -> Spec:
    """Over a span of one, Vega still puts a tick at a half, and would round its label."""
    label = "datum.value % 1 ? '' : datum.label"
    return {"tickMinStep": 1, "format": "d", "labelExpr": label, "grid": False, "tickCount": count}


def _rounds(last: float) -> Spec:
    axis = _whole_ticks(10)
    return _number("round", tr("round"), axis=axis, scale={"domain": [0, last], "nice": False})


def _lines(y: Spec, colour: Spec, shape: Spec, last: float, tips: list[Spec]) -> list[Spec]:
    every = 1 + int(last) // 18  # shapes on every round would bury a long curve
    return [
        {"mark": {"type": "line", "strokeWidth": 2}, "encoding": {"y": y, "color": colour}},
        {
            "transform": [{"filter": f"datum.round % {every} == 0"}],
            "mark": {"type": "point", "filled": True, "size": 30, "opacity": 1},
            "encoding": {"y": y, "color": colour, "shape": shape, "tooltip": tips},
        },
    ]


def curves(
    frames: Frames,
    baseline: Frames | None,
    by: str,
    value: str,
    plays: Frames | None = None,
    width: int = WIDE,
    height: int = HEIGHT,
) -> Spec:
    rows = aggregates.curves(frames, by, value)
    comparable = baseline is not None and value in aggregates.values_of(baseline)
    before = aggregates.curves(baseline, by, value) if baseline and comparable else []
    last = max(row["round"] for row in rows + before)
    series = list(dict.fromkeys(row["who"] for row in rows + before))
    colour, shape = _series(series, by)
    y, (low, high) = _number("mean", tr(value), scale={"zero": False}), aggregates.BAND
    tips = [
        tip("who", title=tr(GROUPS.get(by, "group"))),
        tip("round"),
        *_tips(".1f", mean=tr("mean"), low=f"{low}%", high=f"{high}%"),
        *_tips(".0%", running=tr("games that lasted so long")),
    ]
    band = {"y": {**y, "field": "low"}, "y2": {"field": "high"}, "color": colour}
    dashed = {"type": "line", "strokeDash": [4, 3], "strokeWidth": 1.8}
    layers: list[Spec] = []
    note = tr("Mean")
    if len(series) <= MOST_BANDS:
        note = tr("Mean, with the {low}th to {high}th percentile", low=low, high=high)
        layers.append({"mark": {"type": "area", "opacity": 0.12}, "encoding": band})
    if before:
        note += tr(". Dashed: baseline")
        ink = {"value": GREY} if by == aggregates.ALL else colour
        layers.append({"data": data(before), "mark": dashed, "encoding": {"y": y, "color": ink}})
    title = tr("Simulated {value}", value=Term(value))
    if by in GROUPS:
        title = tr("Simulated {value}, by {group}", value=Term(value), group=Term(GROUPS[by]))
    spec = {
        "title": {"text": title, "subtitle": note},
        "width": width,
        "height": height,
        "data": data(rows),
        "encoding": {"x": _rounds(last)},
        "layer": [*layers, *_lines(y, colour, shape, last, tips)],
    }
    return spec if plays is None else with_plays(spec, plays, value)


def match_curves(curve: Curve) -> Spec:
    """The whole current line, with a cursor where the match stands."""
    value, cursor, last = curve.value, curve.cursor, max(5, *curve.rounds)
    labels = [tr("Seat {seat}", seat=seat) for seat in range(len(curve.rounds[min(curve.rounds)]))]
    rows = [
        {"round": round, "who": who, "value": number}
        for round, numbers in curve.rounds.items()
        for who, number in zip(labels, numbers, strict=True)
        if number is not None
    ]
    colour, shape = _series(labels, "seat")
    tips = [
        tip("who", title=tr("seat")),
        tip("round"),
        tip("value", title=tr(value)),
    ]
    return {
        "title": {
            "text": tr("This match's {value}", value=Term(value)),
            "subtitle": tr("The dotted line is where the table stands"),
        },
        "width": WIDE,
        "height": HEIGHT,
        "data": data(rows),
        "encoding": {"x": _rounds(last)},
        "layer": [
            *_lines(_number("value", tr(value)), colour, shape, last, tips),
            {
                "data": data([{"round": cursor}]),
                "mark": {"type": "rule", "color": GREY, "strokeWidth": 2, "strokeDash": [2, 2]},
            },
        ],
    }


def details(frames: Frames, baseline: Frames | None, by: str) -> Spec:
    charts = [wins(frames, baseline, by if by == "seat" else "order"), length(frames, baseline)]
    if sum(name.startswith("points_") for name in frames.games.columns) > 1:
        charts.append(sources(frames, baseline))
    return _apart("hconcat", charts)


def _frame(title: str, note: str, layers: list[Spec], width: int = NARROW) -> Spec:
    return {
        "title": {"text": title, "subtitle": note},
        "width": width,
        "height": HEIGHT,
        "layer": layers,
    }


def wins(frames: Frames, baseline: Frames | None, by: str) -> Spec:
    title = tr("Wins by {group}", group=Term(GROUPS[by]))
    if frames.undeclared_team or (baseline and baseline.undeclared_team):
        nothing = {"data": data([]), "mark": "point"}
        return _frame(title, tr("Not shown until the rules declare their teams"), [nothing])
    x = {"field": "who", "type": "ordinal", "sort": None, "title": None, "axis": {"labelAngle": 0}}
    y = _number("value", axis={"format": ".0%", "tickCount": 5})
    tips = [*_tips(".1%", value=tr("wins"), low=tr("from"), high=tr("to")), tip("games")]
    layers: list[Spec] = []
    for each, colour, shift in ((baseline, GREY, -7), (frames, NOW, 7 if baseline else 0)):
        if each is not None:
            rows = data(aggregates.wins(each, by))
            mark = {"color": colour, "xOffset": shift}
            dot = {"type": "point", "filled": each is frames, "size": 55, "opacity": 1, **mark}
            span = {"x": x, "y": {**y, "field": "low"}, "y2": {"field": "high"}}
            bar = {"type": "rule", "strokeWidth": 2, "x2Offset": shift, **mark}
            layers += [
                {"data": rows, "mark": bar, "encoding": span},
                {"data": rows, "mark": dot, "encoding": {"x": x, "y": y, "tooltip": tips}},
            ]
    fair = {"type": "rule", "strokeDash": [2, 3], "color": GREY}
    contest, share = is_contest(frames.game), data([{"value": fair_share(frames)}])
    layers += [{"data": share, "mark": fair, "encoding": {"y": y}}] * contest
    note = tr("95% intervals") + tr(". Dotted: fair") * contest
    note += tr(". Hollow: baseline") * bool(baseline)
    if frames.unfinished:
        note = tr("Without {n:,} unfinished games. 95% intervals", n=frames.unfinished)
    return _frame(title, note, layers)


def length(frames: Frames, baseline: Frames | None) -> Spec:
    width = aggregates.bin_width([each for each in (frames, baseline) if each])
    axis = _whole_ticks(7)
    span = {
        "x": _number("left", tr("rounds"), axis=axis, scale={"zero": False, "padding": 14}),
        "x2": {"field": "right"},
        "y": _number("share", axis={"format": ".0%", "tickCount": 5}),
    }
    scale = {"domain": [tr("finished"), tr("unfinished")], "range": [BAR, "#8c2d04"]}
    legend = {"orient": "bottom", "title": None} if frames.unfinished else None
    bars = {
        **span,
        "y2": {"field": "base"},
        "color": {"field": "end", "scale": scale, "legend": legend},
        "tooltip": [tip("rounds"), tip("end"), tip("count")],
    }
    layers = [{"data": data(aggregates.lengths(frames, width)), "mark": "rect", "encoding": bars}]
    if baseline:
        ticks = {"type": "rule", "color": INK, "strokeWidth": 2}
        layers.append(
            {"data": data(aggregates.lengths(baseline, width)), "mark": ticks, "encoding": span}
        )
    mean = by_seat(frames, "rounds").mean()
    return _frame(
        tr("Game length"),
        tr("Mean {n:.1f} rounds", n=mean) + tr(". Black: baseline") * bool(baseline),
        layers,
    )


def sources(frames: Frames, baseline: Frames | None) -> Spec:
    y = {"field": "source", "type": "nominal", "sort": None, "title": None}
    x, rows = _number("value", tr("points a player")), data(aggregates.sources(frames))
    tips = [tip("source"), *_tips(".2f", value=tr("mean"), low=tr("from"), high=tr("to"))]
    span = {"y": y, "x": {**x, "field": "low"}, "x2": {"field": "high"}}
    layers: list[Spec] = [
        {
            "data": rows,
            "mark": {"type": "bar", "color": BAR},
            "encoding": {"x": x, "y": y, "tooltip": tips},
        },
        {
            "data": rows,
            "mark": {"type": "rule", "color": INK, "strokeWidth": 2},
            "encoding": span,
        },
    ]
    if baseline:
        tick = {"type": "tick", "color": INK, "thickness": 2, "opacity": 1}
        layers.append(
            {"data": data(aggregates.sources(baseline)), "mark": tick, "encoding": {"x": x, "y": y}}
        )
    note = tr("Mean, 95% interval") + tr(". Black: baseline") * bool(baseline)
    return _frame(tr("Points by source"), note, layers, NARROW - 20)
