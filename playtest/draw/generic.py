"""The table of a game that has no view of its own: scores, and the state as a list."""

import json
from collections.abc import Iterator
from typing import Any

from ..core.language import tr
from ..core.playout import Playout
from ..core.scene import FAINT, PANEL, RULE, Rect, Scene, Text, seat_colour, shorten

WIDTH, HEIGHT, TOP = 760, 420, 140


def _rows(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """A row for each field. A piece gets a row for each part that a player would look at."""
    if isinstance(value, dict) and "shuffles" in value and "items" in value:
        yield name, tr("{n} to draw", n=len(value["items"]))
        for seat, hand in enumerate(value.get("hands", ())):
            yield from _rows(f"{name}: hand {seat}", hand)
        if value.get("discards"):
            yield from _rows(f"{name}: discards", value["discards"][::-1])
    elif isinstance(value, dict) and value.keys() == {"choices", "options"}:
        yield from _rows(name, value["choices"])
    elif isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        yield name, ",  ".join("–" if item is None else str(item) for item in value) or "none"
    else:
        yield name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def generic_scene(table: Playout, title: str, seat: int | None) -> Scene:
    rules = table.rules
    scene = Scene(WIDTH, HEIGHT)
    scene.add(Text(20, 26, shorten(title, 20, 560), 20, align="left", bold=True))
    scene.add(Text(WIDTH - 20, 26, tr("Round {n}", n=table.round), 14, FAINT, "right"))
    width = min(170, (WIDTH - 30) / table.seats)
    for at, score in enumerate(rules.scores(table.state)):
        x, colour = 20 + at * width, seat_colour(at)
        active = table.result is None and at == table.seat
        ink = "#fff" if active else colour
        scene.add(
            Rect(x, 52, width - 10, 62, colour if active else PANEL, colour, 2, 8),
            Text(
                x + 10,
                68,
                tr("Seat {seat} to play" if active else "Seat {seat}", seat=at),
                12,
                ink,
                "left",
            ),
            Text(x + 10, 94, f"{score:g}", 24, ink, "left", bold=True),
        )
    seen = table.state if seat is None else rules.observe(table.state, seat)
    rows = [row for name, value in rules.position(seen).items() for row in _rows(name, value)]
    if len(rows) > 18:
        rows[17:] = [("…", f"and {len(rows) - 17} more: see match.position()")]
    height = min(24, (HEIGHT - TOP) / max(1, len(rows)))
    for number, (name, text) in enumerate(rows):
        y, size = TOP + height * number, min(14, height * 0.72)
        scene.add(
            Rect(20, y + height / 2, WIDTH - 40, 0.6, RULE),
            Text(22, y, shorten(name, size, 150), size, FAINT, "left"),
            Text(180, y, shorten(text, size, WIDTH - 200), size, align="left"),
        )
    return scene
