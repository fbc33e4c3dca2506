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
from ...session import Session, overlay
from ...session.move_words import move_words
from ...session.naming import Names, setting_label, value_label
from ...session.selection import Selection
from ...session.view import View

LOGGED = 60  # moves


def board(selection: Selection, session: Session, prompt: str) -> dict[str, Any]:
    scene, names, onward = selection.scene, session.names, selection.onward()
    shapes = [*scene.backdrop, *scene.shapes, *overlay.lights(selection)]
    flat = Scene(scene.width, scene.height, shapes=overlay.named(shapes, names))
    words, told = move_words(scene), names.told
    return {
        "svg": to_svg(flat, prompt),
        "spots": [_spot(each, told(each.tip), each.name in onward) for each in scene.spots],
        "buttons": [[str(each.move), told(each.label)] for each in selection.buttons()],
        "moves": [[move, told(said)] for move, said in reversed(words.items())],
    }


def _spot(spot: Spot, tip: str, is_lit: bool) -> dict[str, Any]:
    area = spot.area
    if isinstance(area, Circle):
        shape: list[Any] = ["circle", {"cx": area.x, "cy": area.y, "r": area.radius}]
    else:
        shape = ["rect", {"x": area.x, "y": area.y, "width": area.width, "height": area.height}]
    return {"name": spot.name, "tip": tip, "lit": is_lit, "shape": shape}


def log(view: View, session: Session) -> list[list[str]]:
    """The latest first, each with its seat's colour."""
    return [
        [session.names.told(" ".join(sentences)), "" if seat is None else seat_colour(seat)]
        for _, seat, sentences, _ in reversed(view.log(LOGGED))
        if sentences
    ]


def scores(view: View, session: Session) -> list[list[str]]:
    """At the end, the winners first."""
    winners, names = session.match.winners, session.names
    teams = session.match.timeline.now.teams
    order = sorted(
        range(len(view.scores)), key=lambda s: (s not in winners, -(view.scores[s] or 0))
    )
    return [
        [
            "★ " * (s in winners) + _name(names, s) + (f" ({teams[s]})" if teams else ""),
            figures(f"{view.scores[s]:g}"),
            seat_colour(s),
        ]
        for s in order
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
