"""Heaps of cards, in three sizes: whole cards, the low ones of a large supply, and name tags."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from ...core.language import tr
from ...core.pieces.piles import HIDDEN
from ...core.pieces.schema import DISCARDS
from ...core.scene import FAINT, INK, PANEL, RULE, Circle, Rect, Shape, Spot, Text
from ...core.scene.text import shorten, text_width, wrap
from .blocks import GAP, SIZE, Block, column, flow, words
from .faces import Front, front_of, thing
from .things import Heap

WIDE, NARROW, TALL, LOW, BAND, TAG = 100, 60, 96, 62, 19, 20
BACK, SPENT = "#7a5a2b", "#9b9488"
MOST_WHOLE, MOST_LOW, MOST_TAGS = 7, 35, 60

Fronts = Mapping[str, Front]


def spot_of(heap: Heap, card: Any) -> str:
    return f"{heap.spot} {card}"


def groups(heap: Heap) -> list[tuple[Any, int]]:
    """Each card with its copies. In an ordered heap only neighbours are taken together."""
    if heap.stock is not None:
        return list(heap.stock.items())
    cards = heap.cards
    if not heap.ordered:
        first = {str(card): at for at, card in reversed(list(enumerate(cards)))}
        cards = sorted(cards, key=lambda card: first[str(card)])
    return [(alike[0], len(alike)) for _, run in groupby(cards, str) if (alike := list(run))]


def shown(heap: Heap) -> list[tuple[Any, int]]:
    """The cards that can be pointed at."""
    every = groups(heap)
    if heap.face_down:
        return [(card, 1) for card, _ in heap.peeked]
    if heap.ordered and DISCARDS.search(heap.name):
        return [(card, 1) for card in heap.cards[-1:]]
    return every[-MOST_TAGS:] if heap.ordered else every[:MOST_TAGS]


def _tip(heap: Heap, fronts: Fronts) -> str:
    unordered = Heap(heap.name, heap.owner, [card for card in heap.cards if card != HIDDEN])
    listed = [f"{n} × {front_of(card, fronts).title}" for card, n in groups(unordered)]
    return f"{thing(heap.name)}: {heap.size}\n" + shorten(", ".join(listed), 12, 2200)


def card_width(front: Front) -> float:
    """A card that is only a number or a few letters needs little room."""
    is_bare = not front.text and not front.corner
    return NARROW if is_bare and len(front.title) <= 3 else WIDE


def whole_card(
    front: Front, spot: str, height: float, note: str = "", spent: bool = False
) -> Block:
    width, colour = card_width(front), SPENT if spent else front.colour
    area = Rect(0, 0, width, height, corner=6)
    shapes: list[Shape] = [area._replace(fill="#eee9de" if spent else "#fff", stroke=colour)]
    if front.text or front.corner:
        shapes += _printed(front, colour, height, text_width(note, SIZE) + 8 if note else 0)
    else:
        size = 26 if len(front.title) <= 2 else 16
        longest = max(text_width(word, size) for word in front.title.split() or [" "]) * 1.08
        size = max(SIZE, min(size, int(size * (width - 8) / longest)))
        lines = wrap(front.title, size * 1.05, width - 6)[: int((height - 24) // size)]
        top = height / 2 - (len(lines) - 1) * size * 0.6
        shapes.append(Rect(0, 0, width, 9, colour, corner=4))
        for at, line in enumerate(lines):
            shapes.append(Text(width / 2, top + at * size * 1.2, line, size, colour, bold=True))
    if note:
        shapes.append(Text(width - 4, height - 8, note, SIZE, colour, "right", True))
    return Block(width, height, shapes, [Spot(spot, area, front.tip)])


def _printed(front: Front, colour: str, height: float, note_width: float) -> list[Shape]:
    """A band with the title and the corner's number, and the text under it."""
    left = BAND + 2 if front.corner else 4
    title = wrap(front.title, SIZE * 1.09, WIDE - left - 2)[: 2 if height > LOW else 1]
    if len(title) == 1:
        title = [shorten(front.title, SIZE * 1.05, WIDE - left - 2)]
    band = BAND + 13 * (len(title) - 1)
    shapes: list[Shape] = [
        Rect(0, 0, WIDE, band, colour, corner=6),
        Rect(0, band - 6, WIDE, 6, colour),
    ]
    for at, line in enumerate(title):
        shapes.append(Text((WIDE + left - 4) / 2, 10 + 13 * at, line, SIZE, "#fff", bold=True))
    if front.corner:
        corner = shorten(front.corner, SIZE, 24)
        shapes += [Circle(11, 9.5, 8, PANEL), Text(11, 10, corner, SIZE, INK, bold=True)]
    return shapes + _text(front.text, band, height, note_width)


def _text(text: str, top: float, height: float, corner: float) -> list[Shape]:
    """What does not fit is cut; the tip has it all."""
    fit = int((height - top - 3) / 13)
    lines = list(wrap(text.replace(". ", ".\n"), SIZE * 0.94, WIDE - 8))  # a sentence a line
    if len(lines) > fit:
        lines = list(wrap(text, SIZE * 0.94, WIDE - 8))
    if len(lines) >= fit:
        lines[fit - 1 :] = [shorten(" ".join(lines[fit - 1 :]), SIZE * 0.94, WIDE - 8 - corner)]
    return [Text(4, top + 9 + 13 * at, line, SIZE, INK, "left") for at, line in enumerate(lines)]


def stack(heap: Heap, count: int, width: float, height: float, fronts: Fronts) -> Block:
    """Cards face down, with their number; or the place where they would be."""
    area = Rect(0, 0, width, height, corner=6 if height > TAG else 3)
    shapes: list[Shape] = [area._replace(fill=BACK if count else "", stroke=INK if count else RULE)]
    if count and height > TAG:
        shapes.append(Rect(5, 5, width - 10, height - 10, "", PANEL, 1, 3))
    size, ink = 20 if height > TAG else SIZE, "#fff" if count else FAINT
    shapes.append(Text(width / 2, height / 2, str(count or "–"), size, ink, bold=bool(count)))
    return Block(width, height, shapes, [Spot(heap.spot, area, _tip(heap, fronts))])


def row_width(heap: Heap, fronts: Fronts) -> float:
    """Of the heap's cards, side by side."""
    return sum(card_width(front_of(card, fronts)) + GAP for card, _ in shown(heap)) - GAP


def _notes(heap: Heap) -> list[str]:
    """For each card shown: its copies, or where it lies in a stack."""
    if heap.face_down:
        return [where for _, where in heap.peeked]
    return [f"×{n}" if n != 1 or heap.stock is not None else "" for _, n in shown(heap)]


def as_cards(heap: Heap, fronts: Fronts, width: float) -> Block:
    """A caption, and under it the cards as large as their number allows."""
    cards = shown(heap)
    if len(cards) > MOST_LOW:
        return as_tags(heap, fronts, width)
    height = TALL if row_width(heap, fronts) <= width else LOW
    blocks = []
    if heap.face_down or not cards:
        blocks.append(stack(heap, heap.size, 68, height, fronts))
    for (card, copies), note in zip(cards, _notes(heap), strict=True):
        if card == HIDDEN:
            blocks.append(stack(heap, copies, 68, height, fronts))
        else:
            front = front_of(card, fronts)
            blocks.append(whole_card(front, spot_of(heap, card), height, note, not copies))
    partly = not heap.face_down and sum(copies for _, copies in cards) < heap.size
    caption = words(
        shorten(f"{thing(heap.name)}: {heap.size}" if partly else thing(heap.name), 12, width), 15
    )
    whole = column([caption, flow(blocks, width)], 2)
    area = Rect(0, 0, whole.width, whole.height, corner=6)
    if not heap.face_down and cards:
        whole.spots.insert(0, Spot(heap.spot, area, _tip(heap, fronts)))
    return whole


def tag(front: Front, spot: str, note: str, most: float, spent: bool) -> Block:
    text = f"{shorten(front.title, SIZE, most - 60)} {note}".strip()
    area = Rect(0, 0, text_width(text, SIZE) * 1.07 + 10, TAG, corner=3)
    fill = SPENT if spent else front.colour
    shapes: list[Shape] = [
        area._replace(fill=fill),
        Text(area.width / 2, TAG / 2, text, SIZE, "#fff", bold=True),
    ]
    return Block(area.width, TAG, shapes, [Spot(spot, area, front.tip)])


def _backs(heap: Heap, count: int, fronts: Fronts) -> Block:
    if count > 8:
        return stack(heap, count, 30, TAG, fronts)
    backs = [Rect(12 * at, 0, 15, TAG, BACK, PANEL, 1, 3) for at in range(count)]
    return Block(12 * count + 3, TAG, list(backs))


def as_tags(heap: Heap, fronts: Fronts, width: float) -> Block:
    """The heap's name, and its cards on the same line, by name only."""
    cards = shown(heap)
    blocks = [words(shorten(thing(heap.name), 12, width / 2))]
    rest = heap.size - sum(copies for _, copies in cards)
    if heap.face_down or not cards:
        blocks.append(stack(heap, heap.size, 30, TAG, fronts))
    for (card, copies), note in zip(cards, _notes(heap), strict=True):
        if card == HIDDEN:
            blocks.append(_backs(heap, copies, fronts))
        else:
            note = f"({note})" if heap.face_down else note
            blocks.append(tag(front_of(card, fronts), spot_of(heap, card), note, width, not copies))
    if rest and not heap.face_down:
        blocks.append(words(tr("and {n} more", n=rest)))
    line = flow(blocks, width, 4, 3)
    line.spots = [spot for spot in line.spots if spot.name != heap.spot]
    area = Rect(0, 0, line.width, line.height, corner=3)
    line.spots.insert(0, Spot(heap.spot, area, _tip(heap, fronts)))
    return line
