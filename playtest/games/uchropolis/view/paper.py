"""UchroPolis on paper, under the current parameters."""

from __future__ import annotations

from ....core.language import Term, tr
from ....core.overrides import overrides
from ....core.scene import FAINT, INK, Rect, Scene, Text, seat_colour
from ....core.scene.grids import SquareGrid
from ....core.scene.printing import Face, Pile, Printout
from .. import positions
from ..content import COLOURS
from ..moves import CHARACTERS
from ..params import OPENINGS
from ..rules import UchroPolis
from . import panels, pieces
from .scene import FRAME, Painter

INKS = ("#b3261e", "#b85c00", "#7a6a00")

LAPS = 6  # of the score track, for each seat


def printout(rules: UchroPolis) -> Printout:
    city, painter = rules.city, Painter(rules, positions.empty_table(rules))
    painter.lines()
    for station in range(len(city.ids)):
        painter.station(station)
    drawn = painter.map
    size = (drawn.width, drawn.height) if painter.scene.inset else (FRAME.width, FRAME.height)
    board = Scene(size[0], FRAME.y + size[1], "", drawn.backdrop, drawn.shapes)
    board.add(Text(20, 40, "UchroPolis", 28, INK, "left", True))
    notes = {name: f" ({tr(item.note)})" * bool(item.note) for name, item in rules.content.items()}
    characters = [
        Face(name, (panels.power(painter, kind)[1],)) for kind, name in CHARACTERS.items()
    ]
    clock = tr("the clock")
    return Printout(
        {
            tr("the map") + notes["board"]: board,
            clock: _clock(rules),
            tr("the score track"): _track(),
        },
        {
            tr("tiles") + notes["tiles"]: Pile(_tiles(rules), 46, 34),
            tr("characters"): Pile(characters),
            tr("markers, shuttles and travellers"): Pile(_tokens(rules), 17, 13),
        },
        _aid(rules, painter),
        {clock: 0.9},  # at which a row holds four tiles
    )


def _tiles(rules: UchroPolis) -> list[Face]:
    city = rules.city
    return [
        Face(
            f"{tile.id}, {tr(COLOURS[tile.colour])}",
            (
                tr("From {place}", place=city.label(tile.origin)),
                tr("To {place}", place=city.label(tile.destination)),
            ),
            f"{tile.points} (+{rules.colour_bonus(at)})",
            INKS[tile.colour],
        )
        for at, tile in enumerate(city.tiles)
    ]


def _tokens(rules: UchroPolis) -> list[Face]:
    params, tokens = rules.params, [Face(tr("First player"))]
    for seat in range(params.players):
        colour, names = (
            seat_colour(seat),
            [f"{seat}{chr(97 + n)}" for n in range(params.max_shuttles)],
        )
        tokens += [Face(tr("Seat {seat}", seat=seat), colour=colour)] * (params.max_markers + 2)
        tokens += [Face(tr("Shuttle {name}", name=name), colour=colour) for name in names]
        tokens += [Face("+100", colour=colour)] * LAPS
    levels = [Face(tr("Level {n}", n=n), colour=FAINT) for n in range(2, params.max_level + 1)]
    travellers = [
        Face(tr("{colour} traveller", colour=Term(name)), colour=ink)
        for name, ink in zip(COLOURS, INKS, strict=True)
    ]
    return tokens + levels * 3 * params.players + travellers * 10


def _clock(rules: UchroPolis) -> Scene:
    depth = rules.params.clock_depth
    scene = Scene(210, 22 + 47 * depth)
    scene.add(Text(5, 11, tr("The clock"), 12, INK, "left", True))
    for row in range(1, depth + 1):
        top = 20 + 47 * (row - 1)
        scene.add(Rect(2, top, 206, 46, "", INK, 0.6, 3), Text(10, top + 23, str(row), 12, FAINT))
        for place, colour in enumerate(c for c in range(3) if rules.colour_row(c) == row):
            y = top + 10 + 13 * place
            scene.add(
                pieces.pawn(colour, 199, y),
                Text(
                    191, y, tr("{colour} vanishes", colour=Term(COLOURS[colour])), 6, INK, "right"
                ),
            )
    return scene


def _track() -> Scene:
    scene, grid = Scene(210, 225), SquareGrid(10, 10, 5, 5, 200, 200)
    scene.add(Text(105, 215, tr("Past 99, take a +100 and go round again."), 8, INK))
    scene.add(*grid.lines(INK))
    scene.add(
        *(Text(*grid.centre(*cell), str(at), 7, FAINT) for at, cell in enumerate(grid.cells()))
    )
    return scene


def _aid(rules: UchroPolis, painter: Painter) -> dict[str, str]:
    p, values = rules.params, vars(rules.params)
    openings = [tr("{n} and level {level}", n=n, level=OPENINGS[n]) for n in p.openings()]
    ends = [
        tr("{colour} on row {row}", colour=Term(name), row=rules.colour_row(at))
        for at, name in enumerate(COLOURS)
    ]
    house_ruled = overrides(rules, "steps_to_enter")
    return {
        tr("The aim"): tr(
            "Carry travellers across the city before the clock takes them. Your score is also "
            "your money: costs come off it, and you cannot spend what you lack."
        ),
        tr("Set-up"): tr(
            "Everyone starts on {start_score}. Draw the first player. In turn, choose your markers "
            "and shuttle ({openings}), then place markers one at a time on free stations. Put "
            "{bag_size} tiles in a bag, and lay {first} on the clock, {rows}, each with a "
            "traveller at its origin. In turn, put your shuttle on one of your stations.",
            openings=", ".join(openings),
            first=p.players + p.extra_opening_tiles,
            rows=tr(
                "all on row 1" if p.opening_rows == "top" else "{n} to a row from row 1",
                n=p.tiles_per_round if p.opening_rows == "spread" else 1,
            ),
            **values,
        ),
        tr("A turn"): "\n".join(
            [
                tr("Up to {actions_per_turn} actions and one character, in any order.", **values),
                tr(
                    "Move a shuttle up to its level in steps. {steps} The owner of each other "
                    "station that you {enter} gains {toll}, paid by the {payer}.",
                    steps=tr(
                        "A house rule counts the steps."
                        if house_ruled
                        else "Your own stations take no step."
                    ),
                    enter=tr("enter" if p.toll_on_arrival else "cross"),
                    toll=p.toll,
                    payer=Term(p.toll_payer),
                ),
                tr("Control the free station under your shuttle, for {control_cost}.", **values),
                tr("Buy a level 1 shuttle on your own station, for {buy_cost}.", **values),
                tr(
                    "Upgrade a shuttle on your own station, for {upgrade_cost}, up to level "
                    "{max_level}.",
                    **values,
                ),
            ]
        ),
        tr("Travellers"): tr(
            "Boarding and delivering take no action. An empty shuttle boards a traveller at its "
            "station: take the tile off the clock. At the destination, deliver them, score the "
            "tile's points at once, and keep it. A shuttle that has moved stops for the turn once "
            "it boards, delivers or takes control."
        ),
        tr("Characters"): "\n".join(
            [
                *[tr("Each serves one player a round.")] * p.exclusive_characters,
                *(
                    tr("{who}: {what}", who=name, what=panels.power(painter, kind)[1])
                    for kind, name in CHARACTERS.items()
                ),
            ]
        ),
        tr("The end of a round"): tr(
            "Every tile goes down a row. They vanish: {ends}. Then {tiles_per_round} new tiles go "
            "on row 1, if the bag still holds that many.",
            ends=", ".join(ends),
            **values,
        ),
        tr("The end of the game"): tr(
            "Once the bag has run short and the clock is empty, the round in which someone "
            "delivers their last traveller is the last. It also ends if {who} is then empty. Add "
            "{red_bonus} for each red tile delivered, {orange_bonus} for orange and {yellow_bonus} "
            "for yellow. The highest score wins.",
            who=tr("anybody" if p.ending == "any_empty" else "everybody"),
            **values,
        ),
    }
