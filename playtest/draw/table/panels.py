"""A seat's panel, with its score; and counters and dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...core.chance.dice import as_words
from ...core.language import tr, trn
from ...core.scene import FAINT, INK, PANEL, RULE, Rect, Spot, Text, seat_colour
from ...core.scene.parts import die_face
from ...core.scene.text import shorten, text_width, wrap
from .blocks import Block, column, flow, words
from .faces import thing
from .things import Gauge, Pool, Things
from .tokens import pip

PAD, HEAD = 8, 24
NAME = 66  # a screen writes "4 · Brown" where we write "Seat 4"


class Heading(NamedTuple):
    seat: int
    score: str
    note: str  # such as "to play"
    lit: bool
    out: bool


def gauge(each: Gauge, width: float) -> Block:
    name = words(shorten(thing(each.name), 12, width / 2), colour=FAINT if each.text else INK)
    lines = wrap(thing(each.text), 13, width - name.width - 20)[:3] if each.text else []
    inside = flow([name, column([words(line, 20, INK, True) for line in lines], 0)], 1e9, 5)
    pill = Block(inside.width + (12 if lines else 7), inside.height)
    pill.shapes.append(Rect(0, 0, pill.width, pill.height, "#ece2c8", corner=10))
    pill.put(inside, 6, 0)
    return pill


def dice(name: str, faces: Sequence[str], width: float) -> Block:
    return flow([words(thing(name), 28), *_dice(faces[:24])], width, 4)


def _dice(faces: Sequence[str]) -> list[Block]:
    blocks = []
    for face in faces:
        if len(face) <= 3:
            shapes = [
                *die_face(0, 14, 14, 26)[:1],
                Text(14, 14.5, face, 17 - 2 * len(face), bold=True),
            ]
            blocks.append(Block(28, 28, shapes))
        else:
            text = shorten(face, 12, 140)
            wide = text_width(text, 13) + 12
            shapes = [
                Rect(1, 1, wide, 26, "#fff", INK, 2.5, 5),
                Text(wide / 2 + 1, 14, text, 12, bold=True),
            ]
            blocks.append(Block(wide + 2, 28, shapes))
    return blocks


def pool(each: Pool, things: Things, width: float) -> Block:
    """Dice that show the same face lie together, and are one thing to click."""
    blocks = [words(thing(each.name), 28)] if each.faces else []
    for face in sorted(set(each.faces), key=lambda face: (isinstance(face, str), face)):
        die = _dice([thing(as_words(face))])[0]
        for purse in [purse for purse in things.purses if face in purse.kinds.names][:1]:
            die = Block(28, 28, [*die_face(0, 14, 14, 26)[:1], *pip(purse.kinds, face, 14, 14, 7)])
        alike = flow([die] * each.faces.count(face), width, 3)
        area = Rect(0, 0, alike.width, alike.height, corner=5)
        alike.spots.append(Spot(each.spot(face), area, thing(as_words(face))))
        blocks.append(alike)
    if each.rerolls and each.faces:
        blocks.append(words(trn("{n} reroll left", "{n} rerolls left", each.rerolls), 28))
    return flow(blocks, width, 7)


def panel(heading: Heading, inside: Block, width: float, least: float) -> Block:
    height = HEAD + (max(least, inside.height) + 2 * PAD - 2 if inside.height else 0)
    colour = "#9b9488" if heading.out else seat_colour(heading.seat)
    area, ink = Rect(0, 0, width, height, corner=8), "#fff" if heading.lit else colour
    block = Block(width, height, spots=[Spot(f"seat {heading.seat}", area)])
    edge = colour if heading.lit else RULE
    block.shapes.append(area._replace(fill=PANEL, stroke=edge, line=2 if heading.lit else 1))
    if heading.lit:
        block.shapes.append(Rect(0, 0, width, HEAD, colour, corner=8))
    name = tr("Seat {seat}", seat=heading.seat)
    left = PAD + max(text_width(name, 14), NAME) + 8
    room = width - left - text_width(heading.score, 17) - 2 * PAD
    block.shapes += [
        Text(PAD, HEAD / 2 + 1, name, 13, ink, "left", True),
        Text(left, HEAD / 2 + 1, shorten(heading.note, 12, room), 12, ink, "left"),
        Text(width - PAD, HEAD / 2 + 1, heading.score, 16, ink, "right", True),
    ]
    block.put(inside, PAD, HEAD + PAD - 3)
    return block
