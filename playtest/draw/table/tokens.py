"""Resources as coloured tokens: in a bank, in front of a seat, and on cards."""

from __future__ import annotations

import re
from math import cos, pi, sin

from ...core.language import tr, word
from ...core.pieces import Resources
from ...core.pieces.piles import HIDDEN
from ...core.scene import FAINT, INK, PANEL, RULE, Circle, Polygon, Rect, Shape, Spot, Text
from ...core.scene.colours import NAMED, ink_on, mixed
from ...core.scene.text import shorten, text_width
from .blocks import SIZE, Block, flow, words
from .things import Purse

# Each kind has a shape as well as a colour, for those who cannot tell the colours apart: its
# corners, how far they reach, and where the first one points. With no corners it is round.
OUTLINES = (
    (0, 1.0, 0.0),
    (4, 1.25, 0.125),
    (6, 1.12, 0.0),
    (4, 1.28, 0.0),
    (5, 1.16, 0.0),
    (8, 1.08, 1 / 16),
    (6, 1.12, 0.25),
    (5, 1.16, 0.5),
)
CUBE = 1
ICON = "\ufffc"  # it keeps an icon's place in a line of text
_NAMED = re.compile(r"\{([^{}]+)\}")


def outline(number: int, x: float, y: float, radius: float, fill: str, stroke: str = "") -> Shape:
    corners, reach, first = OUTLINES[number % len(OUTLINES)]
    stroke = stroke or mixed(fill, INK, 0.55)
    if not corners:
        return Circle(x, y, radius, fill, stroke)
    angles = [2 * pi * (first + at / corners) for at in range(corners)]
    points = [(x + radius * reach * sin(a), y - radius * reach * cos(a)) for a in angles]
    return Polygon(tuple(points), fill, stroke)


def pip(
    kinds: Resources, kind: str, x: float, y: float, radius: float, text: str | None = None
) -> list[Shape]:
    """With no text it bears the kind's icon. What may be of any kind, or is unknown, is grey."""
    colour = kinds.colours.get(kind, NAMED["silver"])
    text = kinds.icons.get(kind, "") if text is None else text
    size = max(SIZE, radius * (1.2 if len(text) < 3 else 0.8))
    shapes = [outline(kinds.numbers.get(kind, 0), x, y, radius, colour)]
    return [*shapes, Text(x, y + 0.5, text, size, ink_on(colour), bold=True)] if text else shapes


def bank(purse: Purse, width: float) -> Block:
    """Each kind with its name, so that it is also the key to the others."""
    blocks = []
    for kind in purse.kinds:
        name, count = word(kind, "thing"), purse.counts.get(kind)
        name = shorten(
            f"{purse.kinds.icons.get(kind, '') if count is not None else ''} {name}".strip(),
            SIZE,
            80,
        )
        block = Block(max(40, text_width(name, SIZE)), 53)
        middle = block.width / 2
        block.shapes += pip(
            purse.kinds, kind, middle, 19, 15, None if count is None else str(count)
        )
        block.shapes.append(Text(middle, 47, name, SIZE, FAINT))
        said = tr("no limit") if count is None else str(count)
        tip = f"{tr('Bank')}: {word(kind, 'thing')}, {said}"
        block.spots.append(Spot(purse.spot(kind), Circle(middle, 19, 20), tip))
        blocks.append(block)
    return flow(blocks, width, 6)


def held(purse: Purse, width: float, radius: float) -> Block:
    """A seat's tokens, each with its discount beside it."""
    kinds = [
        *purse.kinds,
        *(each for each in (*purse.discounts, HIDDEN) if each not in purse.kinds.numbers),
    ]
    is_secret = HIDDEN in purse.counts
    blocks = [
        _held(purse, kind, radius)
        for kind in kinds
        if purse.counts.get(kind) or kind in purse.discounts or not (is_secret or kind == HIDDEN)
    ]
    if purse.limit >= 0:
        blocks.append(words(f"{sum(purse.counts.values())}/{purse.limit}", 2 * radius + 6))
    return flow(blocks, width, 3, 2)


def _held(purse: Purse, kind: str, radius: float) -> Block:
    count, less, middle = purse.counts.get(kind, 0), purse.discounts.get(kind), radius * 1.25 + 1
    block, name = Block(2 * middle, 2 * middle), word(kind, "thing")
    icon = HIDDEN if kind == HIDDEN else purse.kinds.icons.get(kind, "")
    colour = purse.kinds.colours.get(kind, NAMED["silver"])
    if count or icon:
        block.shapes += pip(purse.kinds, kind, middle, middle, radius, icon or str(count))
    else:
        number, pale = purse.kinds.numbers.get(kind, 0), mixed(colour, PANEL, 0.8)
        block.shapes += [
            outline(number, middle, middle, radius, pale, RULE),
            Text(middle, middle + 0.5, "0", SIZE, FAINT),
        ]
    if icon:
        block.shapes.append(Text(block.width, middle, str(count), 13, INK, "left", True))
        block.width += text_width(str(count), 14) + 3
    tip = f"{count} {name}"
    if less:
        chip = Rect(
            block.width - 2,
            middle - 8,
            text_width(f"−{less}", SIZE) + 7,
            16,
            colour,
            mixed(colour, INK, 0.55),
            1,
            3,
        )
        block.shapes += [
            chip,
            Text(chip.x + chip.width / 2, middle, f"−{less}", SIZE, ink_on(colour), bold=True),
        ]
        block.width += chip.width + 3
        tip += ". " + tr("Each card costs {amount} less.", amount=f"{less} {name}")
    block.spots.append(Spot(purse.spot(kind), Circle(middle, middle, middle), tip))
    return block


def with_places_kept(text: str, kinds: Resources | None) -> tuple[str, list[str]]:
    """The text with room for each `{wood}`, which can then be wrapped; and those kinds."""
    named = [name for name in _NAMED.findall(text) if kinds and name in kinds.numbers]
    for name in named:
        text = text.replace(f"{{{name}}}", ICON)
    return text, named


def line_with_icons(
    line: str, x: float, y: float, kinds: Resources | None, icons: list[str]
) -> list[Shape]:
    """It takes the icons that it draws off the list."""
    first, *others = line.split(ICON) if kinds and icons else [line]
    shapes: list[Shape] = [Text(x, y, first.rstrip(), SIZE, INK, "left")] if first.strip() else []
    x += text_width(first, SIZE * 0.95) + 2
    for run in others:
        assert kinds is not None
        shapes += pip(kinds, icons.pop(0), x + 6, y, 5)
        x += 13
        if run.strip():
            shapes.append(Text(x + 2 * run.startswith(" "), y, run.strip(), SIZE, INK, "left"))
        x += text_width(run, SIZE * 0.95) + 2
    return shapes
