"""A match as HTML that plays without a kernel or a network."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files
from typing import Any

from ...core.errors import PlaytestError
from ...core.language import capital, language, tr
from ...core.scene import PAPER
from ...draw import camera
from ...draw.svg import FONT, elements
from .secrets import events_for, scene_for
from .timeline import Timeline

MAX_FRAMES = 5000


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def document(title: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>'
        f"<style>{_asset('page.css')}</style></head>\n"
        f"<body>{body}\n<script>{_asset('html_replay.js')}</script></body></html>\n"
    )


def page(timeline: Timeline, seat: int | None) -> str:
    if len(timeline.line()) > MAX_FRAMES:
        raise PlaytestError(f"A page holds at most {MAX_FRAMES:,} moves, and this match has more.")
    title = timeline.now.game.title
    return document(title, f"<h1>{escape(title)}</h1>{figure(timeline, seat)}")


def _runs(numbers: list[int]) -> list[int]:
    """As pairs of a first number and a length. From one frame to the next, little is new."""
    runs: list[int] = []
    for number in numbers:
        if runs and runs[-2] + runs[-1] == number:
            runs[-1] += 1
        else:
            runs += [number, 1]
    return runs


def figure(timeline: Timeline, seat: int | None, most: int = MAX_FRAMES) -> str:
    """The current line, with its timeline. Of a longer line, every so many moves."""
    line, shapes = timeline.line(), dict[str, int]()
    frames: list[dict[str, Any]] = []
    every, said = -(-len(line) // most), list[str]()
    for number, step in enumerate(line):
        said += map(str, events_for(step, seat))
        if number % every and step is not line[-1]:
            continue
        scene = camera.whole(scene_for(step, seat))
        drawn = [shapes.setdefault(element, len(shapes)) for element in elements(scene)]
        status = step.status
        frames.append(
            {"box": f"0 0 {scene.width:g} {scene.height:g}", "runs": _runs(drawn)}
            | {"move": step.table.played, "status": capital(status)}
            | {"said": " ".join(said)}
        )
        said = []
    data = json.dumps({"shapes": list(shapes), "frames": frames}, separators=(",", ":"))
    inert = data.replace("<", "\\u003c")  # so that no text can close the script
    play, pause = escape(tr("Play on")), escape(tr("Pause"))
    return (
        f'<figure class="film" tabindex="0"><svg role="img" font-family="{FONT}" '
        f'stroke-linejoin="round" style="background:{PAPER}"></svg><div class="bar">'
        f'<button class="back">‹ {escape(tr("Back"))}</button>'
        f'<button class="play" data-play="{play}" data-pause="{pause}">{play}</button>'
        f'<button class="next">{escape(tr("Next"))} ›</button>'
        f'<input type="range" min="0" max="{len(frames) - 1}" value="0" '
        f'aria-label="{escape(tr("Timeline"))}"><output></output></div>'
        '<figcaption aria-live="polite"><b></b> <span></span></figcaption>'
        f'<script type="application/json">{inert}</script></figure>'
    )
