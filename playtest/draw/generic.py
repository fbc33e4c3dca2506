"""The table of a game that has no view of its own: scores, and the state as a list."""

import json

from ..core.playout import Playout
from ..core.scene import FAINT, PANEL, RULE, Rect, Scene, Target, Text, seat_colour, shorten

WIDTH, HEIGHT, ROWS = 760, 420, 12


def generic_scene(table: Playout, title: str, seat: int | None) -> Scene:
    rules = table.rules
    scene = Scene(WIDTH, HEIGHT)
    scene.add(Text(20, 26, shorten(title, 20, 560), 20, align="left", bold=True))
    scene.add(Text(WIDTH - 20, 26, f"Round {table.round}", 14, FAINT, "right"))
    width = min(170, (WIDTH - 30) / table.seats)
    for at, score in enumerate(rules.scores(table.state)):
        x, colour = 20 + at * width, seat_colour(at)
        active = table.result is None and at == table.seat
        ink = "#fff" if active else colour
        scene.add(
            Rect(x, 52, width - 10, 62, colour if active else PANEL, colour, 2, 8),
            Text(x + 10, 68, f"Seat {at}{' to play' if active else ''}", 12, ink, "left"),
            Text(x + 10, 94, f"{score:g}", 24, ink, "left", bold=True),
        )
    seen = table.state if seat is None else rules.observe(table.state, seat)
    fields = list(rules.position(seen).items())
    if len(fields) > ROWS:
        fields[ROWS - 1 :] = [("…", f"and {len(fields) - ROWS + 1} more")]
    for row, (name, value) in enumerate(fields):
        y = 142 + 23 * row
        text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        scene.add(
            Rect(20, y + 11, WIDTH - 40, 0.6, RULE),
            Text(22, y, shorten(name, 14, 150), 14, FAINT, "left"),
            Text(180, y, shorten(text, 14, WIDTH - 200), 14, align="left"),
        )
    scene.targets = [Target(move, (), str(move)) for move in table.legal()]
    return scene
