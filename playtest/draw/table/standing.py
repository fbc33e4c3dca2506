"""The pawns, tokens and owners on the sites of a `pt.Board`."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...core.language import tr, word
from ...core.pieces.board.contents import NOBODY, Contents
from ...core.scene import INK, Circle, Polygon, Text, seat_colour
from ...core.scene.colours import ink_on
from ...core.scene.parts import seat_disc
from ...core.scene.text import text_width
from .blocks import SIZE, Block, flow
from .tokens import CUBE, outline

MOST_APART = 3  # more tokens of one kind are drawn as one, with their number
# A seat's first kind of token is a figure: this body, under a head.
RIGHT_HALF = ((0.45, -0.6), (1.05, -0.1), (0.65, 0.15), (0.95, 1.05))
FIGURE = (*RIGHT_HALF, *((-x, y) for x, y in reversed(RIGHT_HALF)))


class Standing(NamedTuple):
    """On one site."""

    pawns: list[Any]
    stacks: list[tuple[str, int, int]]  # kind, seat and count


NOTHING = Standing([], [])


def standing_on(contents: Contents) -> dict[str, Standing]:
    found: dict[str, Standing] = {}
    for pawn in sorted(contents.pawns, key=str):
        found.setdefault(contents.pawns[pawn], Standing([], [])).pawns.append(pawn)
    for (kind, seat), stacks in sorted(contents.stacks.items()):
        for site, count in stacks.items():
            found.setdefault(site, Standing([], [])).stacks.append((kind, seat, count))
    return found


def pawn_block(pawn: Any, radius: float) -> Block:
    if isinstance(pawn, int):
        return Block(2 * radius, 2 * radius, seat_disc(pawn, radius, radius, radius))
    letter = Text(
        radius, radius, word(pawn, "thing")[:1].upper(), max(SIZE, radius * 1.3), "#fff", bold=True
    )
    return Block(2 * radius, 2 * radius, [Circle(radius, radius, radius, INK, "#fff"), letter])


def token_block(contents: Contents, kind: str, seat: int, radius: float, count: int = 1) -> Block:
    """A seat's is in its colour, with its number. Each kind has a shape of its own."""
    kinds = contents.plan.tokens
    colour = kinds.colours[kind] if seat == NOBODY else seat_colour(seat)
    text = kinds.icons.get(kind, "" if seat == NOBODY else str(seat))
    radius = max(radius, 6.5) if text else radius
    middle = radius * 1.1
    block = Block(
        2 * middle,
        2 * middle,
        [outline(CUBE + kinds.numbers[kind], middle, middle, radius, colour)],
    )
    if seat != NOBODY and not kinds.numbers[kind]:
        figure = tuple((middle + x * radius, middle + y * radius) for x, y in FIGURE)
        block.shapes = [
            Polygon(figure, colour, "#fff"),
            Circle(middle, middle - radius * 0.85, radius * 0.42, colour),
        ]
    if text:
        block.shapes.append(
            Text(
                middle,
                middle + 0.5 + (seat != NOBODY),
                text,
                max(SIZE, radius * 1.3),
                ink_on(colour),
                bold=True,
            )
        )
    if count > 1:
        block.shapes.append(Text(block.width, middle, f"×{count}", SIZE, INK, "left", True, "#fff"))
        block.width += text_width(f"×{count}", SIZE) + 2
    return block


def pawns(here: Standing, radius: float, width: float = 1e9) -> Block:
    return flow([pawn_block(pawn, radius) for pawn in here.pawns], width, -2, -2)


def tokens(contents: Contents, here: Standing, radius: float, width: float = 1e9) -> Block:
    is_crowded = sum(count for *_, count in here.stacks) > 2 * MOST_APART
    blocks = []
    for kind, seat, count in here.stacks:
        if count > MOST_APART or is_crowded:
            blocks.append(token_block(contents, kind, seat, radius, count))
        else:
            blocks += [token_block(contents, kind, seat, radius)] * count
    return flow(blocks, width, 0, 0)


def tip_of(contents: Contents, site: str, here: Standing) -> str:
    """On one line, or a first tap would only show it."""
    geometry = contents.plan.geometry
    said = [geometry.name_of(site)]
    if site in geometry.order:
        patch = contents.patches.get(site)
        terrains = [patch.terrain, *patch.sides] if patch else [contents.terrain_at(site)]
        said += [word(terrain, "thing") for terrain in dict.fromkeys(terrains)]
    else:
        said += [word(geometry.lines[site].kind, "thing"), str(contents.plan.lengths.get(site, ""))]
    if site in contents.owners:
        said.append(tr("claimed by seat {seat}", seat=contents.owners[site]))
    said += [
        tr("seat {seat}", seat=pawn) if isinstance(pawn, int) else word(pawn, "thing")
        for pawn in here.pawns
    ]
    for kind, seat, count in here.stacks:
        amount = f"{count} {word(kind, 'thing')}"
        said.append(
            amount if seat == NOBODY else tr("{zone} of seat {seat}", zone=amount, seat=seat)
        )
    return " · ".join(filter(None, said))
