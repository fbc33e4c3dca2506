"""Heaps of cards, in three sizes: whole cards, the low ones of a large supply, and name tags."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from ...core.language import tr
from ...core.pieces.piles import HIDDEN
from ...core.pieces.schema import DISCARDS
from ...core.pieces.stock.resources import ANY
from ...core.scene import FAINT, INK, PANEL, RULE, Circle, Rect, Shape, Spot, Text
from ...core.scene.text import shorten, text_width, wrap
from .blocks import GAP, SIZE, Block, column, flow, words
from .faces import Front, front_of, thing
from .things import Heap
from .tiles import tile_block
from .tokens import line_with_icons, pip, with_places_kept

WIDE, NARROW, TALL, LOW, BAND, TAG = 100, 48, 96, 62, 19, 20
TIGHT, WIDEST, PIPS = 82, 164, 21  # a card on a phone and in a market; the row of its cost
TILE, SMALL_TILE = 50, 30  # a cell of one
PLAIN = 44  # the height of a card with one word on it
DECK = 40  # beside its row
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


def card_width(front: Front, wide: float = WIDE) -> float:
    """A card that is only a number or a few letters needs little room."""
    return NARROW if front.is_bare else wide


def whole_card(
    front: Front,
    spot: str,
    height: float,
    note: str = "",
    spent: bool = False,
    wide: float = WIDE,
    foot: float = 0,
) -> Block:
    """`foot` is further height that is left empty."""
    if front.tile:
        return _tile(front, spot, TILE, note)
    width, colour = card_width(front, wide), SPENT if spent else front.colour
    height = min(height, LOW + 6) if front.is_bare else height
    area = Rect(0, 0, width, height + foot, corner=6)
    shapes: list[Shape] = [area._replace(fill="#eee9de" if spent else "#fff", stroke=colour)]
    if (front.text or front.corner or front.cost or front.yields) and not front.is_bare:
        shapes += _printed(front, colour, width, height, text_width(note, SIZE) + 8 if note else 0)
    else:
        size = 24 if len(front.title) <= 2 else 16
        longest = max(text_width(word, size) for word in front.title.split() or [" "]) * 1.08
        size = max(SIZE, min(size, int(size * (width - 8) / longest)))
        lines = wrap(front.title, size * 1.05, width - 6)[: int((height - 24) // size)]
        top = height / 2 - (len(lines) - 1) * size * 0.6
        shapes.append(Rect(0, 0, width, 9, colour, corner=4))
        for at, line in enumerate(lines):
            shapes.append(Text(width / 2, top + at * size * 1.2, line, size, colour, bold=True))
    if note:
        shapes.append(Text(width - 4, height - 8, note, SIZE, colour, "right", True))
    return Block(width, area.height, shapes, [Spot(spot, area, front.tip)])


def _tile(front: Front, spot: str, size: float, note: str) -> Block:
    assert front.tile is not None
    picture = tile_block(front.tile, size if len(front.tile.tile.turns[0]) < 3 else size * 0.6)
    picture.spots.append(Spot(spot, Rect(0, 0, picture.width, picture.height, corner=6), front.tip))
    said = [words(text, 16) for text in (note, front.corner) if text]
    return flow([picture, column(said, 0)], 1e9, 3) if said else picture


def _printed(
    front: Front, colour: str, width: float, height: float, note_width: float
) -> list[Shape]:
    """A band with the title and the corner's number, then the text, and last the cost."""
    left = BAND + 2 if front.corner else 4
    room = height - PIPS * bool(front.cost)
    right = width - (BAND - 2 if front.yields else 2)
    title = wrap(front.title, SIZE * 1.09, right - left)[: 2 if room > LOW else 1]
    if len(title) == 1:
        title = [shorten(front.title, SIZE * 1.05, right - left)]
    band = BAND + 13 * (len(title) - 1)
    shapes: list[Shape] = [
        Rect(0, 0, width, band, colour, corner=6),
        Rect(0, band - 6, width, 6, colour),
    ]
    for at, line in enumerate(title):
        shapes.append(Text((right + left - 2) / 2, 10 + 13 * at, line, SIZE, "#fff", bold=True))
    if front.corner:
        corner = shorten(front.corner, SIZE, 24)
        shapes += [Circle(11, 9.5, 8, PANEL), Text(11, 10, corner, SIZE, INK, bold=True)]
    if front.resources and front.yields:
        shapes += [
            Circle(width - 11, 9.5, 8, PANEL),
            *pip(front.resources, front.yields, width - 11, 9.5, 5),
        ]
    if front.resources and front.cost:
        pitch = min(22, (width - 6 - note_width) / len(front.cost))
        for at, (kind, count) in enumerate(front.cost):
            shapes += pip(
                front.resources,
                kind,
                13 + pitch * at,
                height - 12.5,
                8,
                f"{count}{'*' * (kind == ANY)}",
            )
        if text_width(front.kind, SIZE) < width - 10 - note_width - pitch * len(front.cost):
            shapes.append(
                Text(width - 4 - note_width, height - 11, front.kind, SIZE, colour, "right")
            )
    return shapes + _text(front, band, width, room, 0 if front.cost else note_width)


def _text(front: Front, top: float, width: float, height: float, corner: float) -> list[Shape]:
    """What does not fit is cut; the tip has it all."""
    (text, icons), fit = with_places_kept(front.text, front.resources), int((height - top - 3) / 13)
    lines = list(wrap(text.replace(". ", ".\n"), SIZE * 0.94, width - 8))  # a sentence a line
    if len(lines) > fit:
        lines = list(wrap(text, SIZE * 0.94, width - 8))
    if len(lines) >= fit:
        lines[fit - 1 :] = [shorten(" ".join(lines[fit - 1 :]), SIZE * 0.94, width - 8 - corner)]
    rows = [
        line_with_icons(line, 4, top + 9 + 13 * at, front.resources, icons)
        for at, line in enumerate(lines)
    ]
    return [shape for row in rows for shape in row]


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


def _is_plain(front: Front) -> bool:
    """It has a name, perhaps a kind, and no more."""
    is_short = (
        len(front.lines) == 1 and front.text in ("", front.lines[0]) and len(front.text) <= 12
    )
    return is_short and len(front.title) <= 10 and not (front.is_bare or front.corner or front.cost)


def as_cards(heap: Heap, fronts: Fronts, width: float) -> Block:
    """A caption, and under it the cards as large as their number allows."""
    cards = shown(heap)
    if len(cards) > MOST_LOW:
        return as_tags(heap, fronts, width)
    faces = [front_of(card, fronts) for card, _ in cards]
    has_room = row_width(heap, fronts) <= width or any(face.cost for face in faces)
    are_plain = bool(faces) and all(_is_plain(face) for face in faces)
    height = PLAIN if are_plain else TALL if has_room else LOW
    across = len(cards) if are_plain and width > 4 * WIDE else min(3, len(cards))
    share = (width - GAP * (across - 1)) / max(1, across)
    wide = share if TIGHT <= share < WIDE else WIDE
    is_small = all(face.is_bare for face in fronts.values()) and bool(fronts)
    back = (NARROW, LOW + 6) if is_small else (68, height)
    blocks = []
    if heap.face_down or not cards:
        blocks.append(stack(heap, heap.size, *back, fronts))
    for (card, copies), face, note in zip(cards, faces, _notes(heap), strict=True):
        if card == HIDDEN:
            blocks.append(stack(heap, copies, *back, fronts))
        else:
            blocks.append(whole_card(face, spot_of(heap, card), height, note, not copies, wide))
    partly = not heap.face_down and sum(copies for _, copies in cards) < heap.size
    caption = words(
        shorten(f"{thing(heap.name)}: {heap.size}" if partly else thing(heap.name), 12, width), 15
    )
    whole = column([caption, flow(blocks, width, GAP - 2 * is_small)], 2)
    area = Rect(0, 0, whole.width, whole.height, corner=6)
    if not heap.face_down and cards:
        whole.spots.insert(0, Spot(heap.spot, area, _tip(heap, fronts)))
    return whole


def lines_of(front: Front, width: float) -> int:
    """How many its text takes on a card of this width."""
    return len(wrap(with_places_kept(front.text, front.resources)[0], SIZE * 0.94, width - 8))


def as_row(heap: Heap, deck: Heap | None, fronts: Fronts, width: float) -> Block:
    """A market: its deck, and beside it the cards, as wide as there is room for."""
    room, slots = width - (DECK + GAP) * (deck is not None), max(1, heap.slots, len(shown(heap)))
    across = min(slots, max(1, int((room + GAP) // (WIDE + GAP))))
    wide = min(WIDEST, (room - GAP * (across - 1)) / across)
    faces = [front_of(card, fronts) for card, _ in shown(heap)]
    kin = [face for face in fronts.values() if faces and bool(face.cost) == bool(faces[0].cost)]
    lines = max((lines_of(face, wide) for face in kin[:200]), default=1)
    height = max(LOW, BAND + 4 + 13 * min(lines, 5) + PIPS * any(face.cost for face in faces))
    blocks = [
        stack(heap, copies, 68, height, fronts)
        if card == HIDDEN
        else whole_card(face, spot_of(heap, card), height, note, not copies, wide)
        for (card, copies), face, said in zip(shown(heap), faces, _notes(heap), strict=True)
        for note in ([""] * copies if heap.stock is None and card != HIDDEN else [said])
    ]
    cards = flow(blocks, room)
    if not any(face.tile or face.is_bare for face in faces):
        cards.width = across * (wide + GAP) - GAP  # a card that is gone leaves a gap
    parts = (
        [cards]
        if deck is None
        else [stack(deck, deck.size, DECK, min(height, cards.height or height), fronts), cards]
    )
    return column([words(shorten(thing(heap.name), 12, width), 14), flow(parts, width + 1)], 1)


def tag(front: Front, spot: str, note: str, most: float, spent: bool) -> Block:
    if front.tile:
        return _tile(front, spot, SMALL_TILE, note)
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
