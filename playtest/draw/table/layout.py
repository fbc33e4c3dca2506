"""The whole table: a heading, the other seats, what is shared, and the viewer's own seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...core.language import figures, tr, word
from ...core.move import Move
from ...core.pieces import Turns
from ...core.pieces.piles import HIDDEN
from ...core.pieces.turns import skipped_seats
from ...core.play.playout import Playout
from ...core.result import Unfinished
from ...core.scene import FAINT, Circle, Rect, Scene, Shape, Text, shorten
from ...core.scene.screens import screen_width
from . import boards
from .blocks import GAP, Block, column, flow
from .cards import MOST_WHOLE, Fronts, as_cards, as_tags, shown
from .clicks import Clicks, move_label
from .faces import label, printed
from .panels import Heading, contents, dice, gauge, panel
from .reading import things_in
from .things import Gauge, Heap, Things

WIDTH, LEAST_HEIGHT, MARGIN, TOP = 760, 420, 12, 40
NARROWEST_SEAT = 160
WHOSE_TURN = ("turn", "seat", "player", "current", "active", "to move", "current player")
Rolled = tuple[str, str]  # a die, and what it showed


def table_scene(
    table: Playout,
    seen: Any,
    title: str,
    seat: int | None,
    moves: list[Move],
    scores: Sequence[float | None],
    rolled: Sequence[Rolled] = (),
) -> Scene:
    """`seen` is the seat's observation, and the moves, scores and last roll are those that it may
    know. Of the `table` it reads only who is to play, the round and the result."""
    rules, fronts = table.rules, printed(table.rules)
    things = things_in(rules, seen, seat)
    width = WIDTH if boards.map_of(rules) else screen_width(WIDTH)  # a map keeps its shape
    scene, inside = Scene(width, LEAST_HEIGHT), width - 2 * MARGIN
    clicks = Clicks(rules, seen, things, table.seat, table.seats)
    scene.targets = clicks.targets(moves)

    own = table.seat if seat is None else seat
    holds_cards = any(heap.owner is not None and not heap.face_down for heap in things.heaps)
    near = [own] if holds_cards and 0 <= own < table.seats else []
    known = [HIDDEN if score is None else figures(f"{score:g}") for score in scores]
    headings = _headings(table, things, known, seat, fronts)
    above = _seats([h for h in headings if h.seat not in near], things, fronts, inside, False)
    below = _seats([h for h in headings if h.seat in near], things, fronts, inside, True)
    shared = _shared(things, clicks.choices, fronts, table, rolled, inside)

    whole = Block(width, 0)
    whole.put(above, MARGIN, TOP)
    y = TOP + above.height + 10
    if boards.map_of(rules) and (things.markers or not things.squares):
        boards.draw_map(scene, rules, things.markers, Rect(MARGIN, y, inside, boards.HEIGHT))
        y += boards.HEIGHT + GAP
    whole.put(shared, MARGIN, y)
    scene.height = max(LEAST_HEIGHT, round(y + shared.height + 10 + below.height + MARGIN))
    whole.put(below, MARGIN, scene.height - MARGIN - below.height)
    phase = things.turns.phase if things.turns and table.result is None else ""
    parts = [
        tr("Round {n}", n=table.round),
        word(label(phase), "move"),
        _order(things.turns, table.seats),
    ]
    when = " · ".join(filter(None, parts))
    room = min(280, inside / 2)
    scene.add(
        Text(MARGIN, 21, shorten(tr(title), 19, inside - room), 18, align="left", bold=True),
        Text(width - MARGIN, 21, shorten(when, 14, room), 14, FAINT, "right"),
        *whole.shapes,
    )
    scene.spots += whole.spots
    first = {target.clicks[0] for target in scene.targets if target.clicks}
    scene.add(*(_glow(spot.area) for spot in whole.spots if spot.name in first))
    scene.caption = tr("click what is lit") if first else ""
    return scene


def _order(turns: Turns | None, seats: int) -> str:
    """The order of play, where it is not round the table as usual."""
    playing = turns.playing if turns else []
    usual = sorted(playing, key=lambda seat: (seat - playing[0]) % seats)
    return "" if playing == usual else " → ".join(map(str, playing))


def _glow(area: Rect | Circle) -> Shape:
    return area._replace(fill="#ffd43b1f", stroke="#ffc21a", line=3)


def _headings(
    table: Playout, things: Things, scores: list[str], viewer: int | None, fronts: Fronts
) -> list[Heading]:
    turns, result, headings = things.turns, table.result, []
    for seat, score in enumerate(scores):
        out = turns is not None and seat not in turns.playing
        notes = [tr("you")] if seat == viewer else []
        lit = result is None and seat == table.seat
        if result is not None and not isinstance(result, Unfinished) and result[seat] > 0:
            lit, out = True, False
            notes.append(tr("wins"))
        elif lit and turns is not None and turns.question is not None:
            kind = word(label(turns.asked), "move")
            details = move_label(turns.question, fronts).removeprefix(kind).strip()
            question = f"{kind} ({details})" if details else kind
            notes.append(tr("to decide: {question}", question=question))
        elif lit:
            notes.append(tr("to play"))
        elif out:
            notes.append(tr("out"))
        if turns is not None and result is None and seat in skipped_seats(turns):
            notes.append(tr("misses a turn"))
        headings.append(Heading(seat, score, " · ".join(notes), lit, out))
    return headings


def _seats(
    headings: list[Heading], things: Things, fronts: Fronts, room: float, large: bool
) -> Block:
    if not headings:
        return Block(0, 0)
    across = min(len(headings) if len(headings) <= 4 else 3, int(room // NARROWEST_SEAT))
    width = (room - GAP * (across - 1)) / across
    insides = [contents(things, each.seat, fronts, width, large) for each in headings]
    tallest = max(inside.height for inside in insides)
    for inside in insides:
        inside.height = tallest
    least = 44 if any(heap.owner is not None for heap in things.heaps) else 0
    panels = [panel(*each, width, least) for each in zip(headings, insides, strict=True)]
    return flow(panels, room)


def _shared(
    things: Things,
    choices: Heap,
    fronts: Fronts,
    table: Playout,
    rolled: Sequence[Rolled],
    inside: float,
) -> Block:
    heaps = [heap for heap in things.heaps if heap.owner is None]
    large = [heap for heap in heaps if len(shown(heap)) > MOST_WHOLE and heap.stock is not None]
    crowded = bool(large or boards.map_of(table.rules) or choices.cards)
    small = [
        heap for heap in heaps
        if crowded and heap not in large and (large or heap.face_down or not heap.size)
    ]  # fmt: skip
    cards = [boards.as_block(each, fronts, table.seats, inside) for each in things.squares]
    cards += [as_cards(heap, fronts, inside) for heap in heaps if not any(heap is h for h in small)]
    cards += [as_cards(choices, fronts, inside)] if choices.cards else []
    said_above = [Gauge(name, None, str(table.seat)) for name in WHOSE_TURN]
    gauges = [each for each in things.gauges if each.owner is None and each not in said_above]
    line = [gauge(each, inside) for each in gauges]
    line += [as_tags(heap, fronts, inside) for heap in small]
    last: dict[str, list[str]] = {}
    for die, shown_on_it in rolled:
        name = tr("last roll, {die}", die=die) if len(die) <= 12 else tr("last roll")
        last.setdefault(name, []).extend(shown_on_it.split())
    rolls = things.dice or list(last.items())
    line += [dice(name, faces, inside) for name, faces in rolls]
    return column([flow(cards, inside, 16, centred=True), flow(line, inside, 10, centred=True)], 8)
