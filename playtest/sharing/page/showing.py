"""What the page shows, as JSON data. Only the board is markup, and `to_svg` escapes its text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...api.game import Game
from ...api.settings import is_cell
from ...core.language import figures, tr
from ...core.params import plain
from ...core.scene import Circle, Scene, Spot, seat_colour
from ...draw.svg import to_svg
from ...session import overlay
from ...session.frame import Frame
from ...session.naming import Names, setting_label, value_label
from ...session.selection import Selection

LOGGED = 60  # moves


def board(frame: Frame, selection: Selection, prompt: str) -> dict[str, Any]:
    scene, onward = selection.scene, selection.onward()
    if selection.preview:
        onward = {**selection.before_the_place().onward(), selection.clicks[-1]: []}
    shapes = [*scene.backdrop, *scene.shapes, *overlay.lights(selection)]
    return {
        "svg": to_svg(Scene(scene.width, scene.height, shapes=shapes), prompt),
        "spots": [_spot(each, each.name in onward) for each in scene.spots],
        "turning": selection.is_turning,
        "buttons": [[str(each.move), each.label] for each in selection.buttons()],
        "moves": list(frame.moves(scene).items()),
    }


def _spot(spot: Spot, is_lit: bool) -> dict[str, Any]:
    area = spot.area
    if isinstance(area, Circle):
        shape: list[Any] = ["circle", {"cx": area.x, "cy": area.y, "r": area.radius}]
    else:
        shape = ["rect", {"x": area.x, "y": area.y, "width": area.width, "height": area.height}]
    return {"name": spot.name, "tip": spot.tip, "lit": is_lit, "shape": shape}


def log(frame: Frame) -> list[list[str]]:
    """The latest first, each with its seat's colour."""
    return [
        [" ".join(sentences), "" if seat is None else seat_colour(seat)]
        for _, seat, sentences, _ in reversed(frame.log(LOGGED))
        if sentences
    ]


def scores(frame: Frame) -> list[list[str]]:
    return [
        [
            "★ " * has_won + _name(frame.names, seat) + f" ({team})" * bool(team),
            figures(f"{score:g}"),
            seat_colour(seat),
        ]
        for seat, has_won, team, score in frame.standings()
    ]


def _name(names: Names, seat: int) -> str:
    return f"{names.of(seat)} ({tr('You').lower()})" if seat == names.you else names.of(seat)


def controls(game: Game, usual: Game, names: Sequence[str]) -> list[dict[str, Any]]:
    shown = []
    for name in names:
        param, value = game.declared(name), plain(game.value(name))
        choices = (False, True) if isinstance(value, bool) else param.choices
        control = {"name": name, "label": setting_label(game, name), "value": value}
        control |= {"shown": value_label(value), "changed": value != plain(usual.value(name))}
        about = "" if is_cell(name) else tr(param.help)
        control["help"] = f"{about}\n{tr('It takes a new match.') * (not param.live)}".strip()
        if choices:
            control["choices"] = [[each, value_label(each)] for each in choices]
        elif isinstance(value, int | float):
            low, high = param.range or (min(0, 2 * value), max(10, 2 * value))
            high = min(high, max(low + 200, 3 * value))
            control["range"] = [low, high, 1 if isinstance(value, int) else (high - low) / 100]
        shown.append(control)
    return shown
