"""The whole table: a heading, the other seats, what is shared, and the viewer's own seat."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from ...core.language import figures, tr, word
from ...core.move import Move
from ...core.pieces import Turns
from ...core.pieces.piles import HIDDEN, WATCHER
from ...core.pieces.turns import is_ending
from ...core.play.playout import Playout
from ...core.scene import FAINT, Circle, Rect, Scene, Shape, Spot, Target, Text, shorten
from ...core.scene.screens import screen_width
from . import boards, seats
from .announcing import announcement, banner
from .areas import Areas, key_to_boards
from .blocks import GAP, Block, column, flow
from .cards import Fronts, shown, spot_of
from .clicks import Clicks
from .faces import front_of, label, printed
from .panels import dice, gauge
from .placing import with_previews
from .reading import things_in
from .things import Gauge, Things

WIDTH, LEAST_HEIGHT, MARGIN, TOP = 760, 420, 12, 40
FEW_LIT = 12  # on a large board, so few places to click are brought into sight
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
    width = WIDTH if things.has_a_map else screen_width(WIDTH)  # such a map keeps its shape
    scene, inside = Scene(width, LEAST_HEIGHT), width - 2 * MARGIN
    clicks = Clicks(rules, seen, things, table.seat, table.seats)
    targets = clicks.targets(moves)
    clicked = {spot for target in targets for spot in target.clicks}
    areas = Areas(rules, seen, None if seat == WATCHER else seat, fronts, clicked)

    known = [HIDDEN if score is None else figures(f"{score:g}") for score in scores]
    headings = seats.headings(table, things, known, seat, fronts)
    near, is_large = _near_seats(things, table.seat if seat is None else seat, table.seats)
    after = near[0] + 1 if near else 0  # round the table, so that partners sit opposite
    far = [each for n in range(table.seats) if (each := (after + n) % table.seats) not in near]
    above = seats.panels([headings[each] for each in far], things, areas, inside, False)
    below = seats.panels([headings[each] for each in near], things, areas, inside, is_large)
    shared = _shared(things, areas, table, rolled, inside)

    whole = Block(width, 0)
    whole.put(above, MARGIN, TOP)
    y = TOP + above.height + 10 * bool(above.height)
    if things.has_a_map and (things.markers or not things.squares):
        boards.draw_map(scene, rules, things.markers, Rect(MARGIN, y, inside, boards.HEIGHT))
        y += boards.HEIGHT + GAP
    whole.put(shared, MARGIN, y)
    scene.height = max(LEAST_HEIGHT, round(y + shared.height + 10 + below.height + MARGIN))
    whole.put(below, MARGIN, scene.height - MARGIN - below.height)
    scene.add(*_heading(table, things.turns, title, width), *whole.shapes)
    scene.spots += whole.spots
    if whole.inset:
        _set_in(scene, *whole.inset)
    spots = {
        spot.name: spot for spot in (*scene.spots, *(scene.inset[1].spots if scene.inset else ()))
    }
    scene.spots = _pointing_at_places(scene.spots, things, fronts, spots)
    drawn = {target.move for target in areas.targets}
    targets = [_clickable(target, spots) for target in targets if target.move not in drawn]
    scene.targets = [*areas.targets, *with_previews(targets, clicks.placing, spots)]
    first = {target.clicks[0] for target in scene.targets if target.clicks}
    scene.add(*(_glow(spot.area) for spot in whole.spots if spot.name in first))
    scene.caption = tr("choose what is lit") if first else ""
    if whole.inset and scene.inset:
        lit = [spot.centre for spot in scene.inset[1].spots if spot.name in first]
        scene.focus = lit[len(lit) // 2] if 0 < len(lit) <= FEW_LIT else None
    return scene


def _near_seats(things: Things, own: int, count: int) -> tuple[list[int], bool]:
    """Those at the foot of the table, and whether their cards are drawn whole."""
    in_front = [heap for heap in things.heaps if heap.owner is not None and not heap.face_down]
    have_boards = any(board.owner is not None for board in things.boards)
    if have_boards and not any(heap.private for heap in in_front):
        is_narrow = screen_width(WIDTH) < 2 * seats.NARROWEST_WITH_A_BOARD + 2 * MARGIN
        return sorted(range(count), key=lambda seat: is_narrow and seat != own), False
    return [own] if (in_front or things.purses) and 0 <= own < count else [], True


def _heading(table: Playout, turns: Turns | None, title: str, width: float) -> list[Shape]:
    is_on = turns is not None and table.result is None
    parts = [
        tr("Round {n}", n=table.round),
        tr("last turns") if turns and is_on and is_ending(turns) else "",
        word(label(turns.phase), "move") if turns and is_on else "",
        _order(turns, table.seats),
    ]
    when, inside = " · ".join(filter(None, parts)), width - 2 * MARGIN
    room = min(280, inside / 2)
    return [
        Text(MARGIN, 21, shorten(tr(title), 19, inside - room), 18, align="left", bold=True),
        Text(width - MARGIN, 21, shorten(when, 14, room), 14, FAINT, "right"),
    ]


def _set_in(scene: Scene, frame: Rect, board: Block) -> None:
    placed = Block(0, 0)
    placed.put(board, frame.x, frame.y)
    scene.inset = frame, Scene(board.width, board.height, shapes=placed.shapes, spots=placed.spots)


def _pointing_at_places(
    spots: list[Spot], things: Things, fronts: Fronts, every: dict[str, Spot]
) -> list[Spot]:
    """While the pointer is on a card, the places that its row names are ringed."""
    rings: dict[str, tuple[Shape, ...]] = {}
    for heap in things.heaps if things.boards else ():
        for card, _ in shown(heap):
            named = [
                board.spot(cell) for board in things.boards for cell in front_of(card, fronts).cells
            ]
            centres = [every[name].centre for name in named if name in every]
            rings[spot_of(heap, card)] = tuple(
                Circle(x, y, 19, "", "#00b8d4", 4) for x, y in centres
            )
    return [spot._replace(shows=rings.get(spot.name, spot.shows)) for spot in spots]


def _clickable(target: Target, spots: Collection[str]) -> Target:
    """A move is a button if the game has drawn the area of its spots for itself."""
    if all(spot in spots for spot in target.clicks):
        return target
    return Target(target.move, (), target.words or target.label)


def _order(turns: Turns | None, seats: int) -> str:
    """The order of play, where it is not round the table as usual."""
    playing = turns.playing if turns else []
    usual = sorted(playing, key=lambda seat: (seat - playing[0]) % seats)
    return "" if playing == usual else " → ".join(map(str, playing))


def _glow(area: Rect | Circle) -> Shape:
    return area._replace(fill="#ffd43b1f", stroke="#ffc21a", line=3)


def _shared(
    things: Things, areas: Areas, table: Playout, rolled: Sequence[Rolled], inside: float
) -> Block:
    main, small = areas.shared(things, table.seats, inside)
    said_above = [Gauge(name, None, str(table.seat)) for name in WHOSE_TURN]
    gauges = [each for each in things.gauges if each.owner is None and each not in said_above]
    line = [gauge(each, inside) for each in gauges]
    line += [areas.small(heap, inside) for heap in small]
    last: dict[str, list[str]] = {}
    for die, shown_on_it in () if things.pools else rolled:
        name = tr("last roll, {die}", die=die) if len(die) <= 12 else tr("last roll")
        last.setdefault(name, []).extend(shown_on_it.split())
    line += [dice(name, faces, inside) for name, faces in things.dice or last.items()]
    said = announcement(things.turns, areas.fronts) if table.result is None else ""
    rows = [line, [key_to_boards(things, inside)], [banner(said, inside)]]
    return column([main, *(flow(row, inside, 10, centred=True) for row in rows)], 8)
