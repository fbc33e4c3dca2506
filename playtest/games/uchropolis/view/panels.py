"""What lies around the map: the players, the score track, the clock and the characters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core.language import Term, tr, trn
from ....core.scene import FAINT, INK, PANEL, RULE, Circle, Rect, Spot, Text, seat_colour, shorten
from ....core.scene.parts import track
from ..content import COLOURS
from ..moves import CHARACTERS
from ..state import PLAY, Traveller
from . import pieces

if TYPE_CHECKING:
    from .scene import Painter

SIDE, SIDE_WIDTH = 596, 178
CLOCK_TOP, CLOCK_HEIGHT, CARDS_TOP = 58, 216, 282


def paint(painter: Painter) -> None:
    players(painter)
    track(painter.scene, painter.state.scores, 14, 60, SIDE - 32)
    progress(painter)
    clock(painter)
    characters(painter)


def players(painter: Painter) -> None:
    state, rules, scene = painter.state, painter.rules, painter.scene
    width = min(150, (SIDE - 8) / len(state.scores))
    for seat, score in enumerate(state.scores):
        x, colour = 6 + seat * width, seat_colour(seat)
        active = seat == state.player and state.phase <= PLAY
        ink = "#fff" if active else colour
        card = Rect(x, 6, width - 5, 38, colour if active else PANEL, colour, 1.5, 6)
        name = tr("Seat {seat}", seat=seat)
        if seat == state.first and state.phase <= PLAY:
            name = f"⚑ {name}"
        scene.add(card, Text(x + 7, 17, name, 12, ink, "left", bold=True))
        scene.add(Text(x + width - 11, 24, str(score), 19, ink, "right", bold=True))
        if active and state.phase == PLAY:
            left = rules.actions_left(state)
            said = trn("{n} action left", "{n} actions left", left)
            scene.add(Text(x + 7, 33, said, 11, ink, "left"))
        else:
            done = tr("to play" if active else "{n} delivered", n=len(state.delivered[seat]))
            scene.add(Text(x + 7, 33, done, 11, ink if active else FAINT, "left"))
        tip = tr("Seat {seat}", seat=seat) + tr(", first this round (⚑)") * (seat == state.first)
        tip += "\n" + tr(
            "{score} points, which are also money; {standing:g} with colour bonuses.",
            score=score,
            standing=rules.standing(state)[seat],
        )
        tip += "\n" + tr(
            "Delivered: {tiles}. Markers: {markers}. Shuttles: {shuttles}.",
            tiles=len(state.delivered[seat]),
            markers=f"{state.markers(seat)}/{rules.params.max_markers}",
            shuttles=f"{len(state.fleets[seat])}/{rules.params.max_shuttles}",
        )
        scene.spots.append(Spot(f"seat {seat}", card, tip))


def progress(painter: Painter) -> None:
    state = painter.state
    title = tr("Round {n}" if state.round else "Set-up", n=state.round)
    if state.phase > PLAY:
        title = tr("Game over")
    elif state.last_round:
        title += tr(", the last")
    elif state.phase == PLAY and painter.rules.is_closing(state):
        title += tr(", closing")
    counts = tr("{bag} in the bag, {gone} vanished", bag=state.bag_count, gone=len(state.vanished))
    painter.scene.add(
        Text(SIDE + 2, 18, title, 16, align="left", bold=True),
        Text(SIDE + 2, 38, counts, 11, FAINT, "left"),
    )


def clock(painter: Painter) -> None:
    """A band for each row. A colour's pawn marks the row on which it vanishes."""
    state, rules, scene = painter.state, painter.rules, painter.scene
    depth = max([rules.params.clock_depth, *(traveller.row for traveller in state.clock)])
    frame = Rect(SIDE, CLOCK_TOP - 6, SIDE_WIDTH, CLOCK_HEIGHT + 6, PANEL, RULE, 1, 6)
    scene.backdrop += [frame, Text(SIDE + 7, CLOCK_TOP + 5, tr("The clock"), 11, INK, "left", True)]
    scene.backdrop.append(
        Text(SIDE + SIDE_WIDTH - 6, CLOCK_TOP + 5, tr("vanishes"), 11, FAINT, "right")
    )
    ends = [rules.colour_row(colour) for colour in range(3)]
    fates = ", ".join(
        tr("{colour} on row {row}", colour=Term(name), row=end)
        for name, end in zip(COLOURS, ends, strict=True)
    )
    tip = tr(
        "The clock\nEvery tile goes down a row when a round ends. They vanish: {fates}.",
        fates=fates,
    )
    scene.spots.append(Spot("clock", frame, tip))
    height = (CLOCK_HEIGHT - 16) / depth
    for row in range(1, depth + 1):
        top = CLOCK_TOP + 15 + (row - 1) * height
        middle = top + height / 2
        scene.backdrop += [
            Rect(SIDE, top, SIDE_WIDTH, 0.7, RULE),
            Text(SIDE + 9, middle, str(row), 11, FAINT),
        ]
        for place, colour in enumerate(c for c in range(3) if ends[c] == row):
            scene.backdrop.append(pieces.pawn(colour, SIDE + SIDE_WIDTH - 9 - 10 * place, middle))
        here = [traveller for traveller in state.clock if traveller.row == row]
        _tiles_on_row(painter, here, middle, max(1, int(height // 15)))


def _tiles_on_row(painter: Painter, here: list[Traveller], middle: float, most_lines: int) -> None:
    """Side by side, then on more lines, and overlapping only when the row is full."""
    if not here:
        return
    tiles = [painter.city.tiles[traveller.tile] for traveller in here]
    codes = painter.codes
    texts = [f"{codes[tile.origin]}→{codes[tile.destination]} +{tile.points}" for tile in tiles]
    width, room = max(map(pieces.tag_width, texts)), SIDE_WIDTH - 28
    lines = min(most_lines, -(-len(here) // max(1, int(room // (width + 4)))))
    across = -(-len(here) // lines)
    pitch = min(width + 6, (room - width) / max(1, across - 1))
    for number, (traveller, tile, text) in enumerate(zip(here, tiles, texts, strict=True)):
        x = SIDE + 18 + number % across * pitch
        y = middle + (number // across - (lines - 1) / 2) * 15
        painter.scene.add(*pieces.tag(tile.colour, text, x, y, traveller.reserved_by))
        area = Rect(x, y - 7, pieces.tag_width(text), 14, corner=4)
        painter.scene.spots.append(painter.traveller_spot("clock", traveller, area))


def power(painter: Painter, character: str) -> tuple[str, str]:
    """What a character does under the current rules: in brief, and in full."""
    params = painter.rules.params
    last, other, cost = params.chief_last_bonus, params.chief_bonus, params.extra_action_cost
    return {
        "mackenzie": (tr("go first"), tr("You are the first player from the next round on.")),
        "chief": (
            f"+{painter.rules.chief_bonus(painter.state)}",
            tr("Gain {a} if you are last on the track, and otherwise {b}.", a=last, b=other),
        ),
        "reserve": (
            tr("reserve a tile"),
            trn(
                "Nobody else may board it for {n} round, counting this one.",
                "Nobody else may board it for {n} rounds, counting this one.",
                params.reserve_rounds,
            ),
        ),
        "mechanic": (
            tr("shift marker"),
            tr("Move one of your markers to a free adjacent station."),
        ),
        "professor": (
            tr("push shuttle"),
            tr("Move anyone's shuttle to an adjacent station, with no toll."),
        ),
        "trafficker": (
            tr("action, −{cost}", cost=cost),
            tr("Pay {cost} for one more action this turn.", cost=cost),
        ),
    }[character]


def characters(painter: Painter) -> None:
    state, scene = painter.state, painter.scene
    for number, (kind, name) in enumerate(CHARACTERS.items()):
        y = CARDS_TOP + number * 30.5
        refusal = painter.rules.character_refusal(state, kind) if state.phase == PLAY else ""
        taken = kind in state.used_characters and painter.rules.params.exclusive_characters
        brief, full = power(painter, kind)
        card = Rect(SIDE, y, SIDE_WIDTH, 27, "#e9e1cd" if refusal else PANEL, RULE, 1, 6)
        ink = FAINT if refusal else INK
        initial = name.split()[-1][0] if kind in ("mackenzie", "professor", "chief") else name[0]
        scene.add(
            card,
            Circle(SIDE + 13, y + 13.5, 8.5, RULE if refusal else "#7a5a2b"),
            Text(SIDE + 13, y + 13.5, initial, 11, "#fff", bold=True),
            Text(SIDE + 27, y + 8.5, shorten(name, 11, 145), 11, ink, "left", bold=True),
            Text(SIDE + 27, y + 20, tr("taken this round") if taken else brief, 11, FAINT, "left"),
        )
        scene.spots.append(Spot(f"character {kind}", card, f"{name}\n{full} {tr(refusal)}"))
