"""UchroPolis on paper, under the current parameters."""

from __future__ import annotations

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


def printout(rules: UchroPolis) -> Printout:
    params, city, painter = rules.params, rules.city, Painter(rules, positions.empty_table(rules))
    painter.lines()
    for station in range(len(city.ids)):
        painter.station(station)
    drawn = painter.map
    size = (drawn.width, drawn.height) if painter.scene.inset else (FRAME.width, FRAME.height)
    board = Scene(size[0], FRAME.y + size[1], "", drawn.backdrop, drawn.shapes)
    board.add(Text(20, 40, "UchroPolis", 28, INK, "left", True))
    notes = {name: f" ({item.note})" * bool(item.note) for name, item in rules.content.items()}
    tiles = [
        Face(
            f"{tile.id}, {COLOURS[tile.colour]}",
            (f"From {city.label(tile.origin)}", f"To {city.label(tile.destination)}"),
            f"{tile.points} (+{rules.colour_bonus(at)})",
            INKS[tile.colour],
        )
        for at, tile in enumerate(city.tiles)
    ]
    tokens = [Face("First player")]
    for seat in range(params.players):
        colour = seat_colour(seat)
        tokens += [Face(f"Seat {seat}", colour=colour)] * (params.max_markers + 1)
        tokens += [
            Face(f"Shuttle {seat}{chr(97 + n)}", colour=colour) for n in range(params.max_shuttles)
        ]
    tokens += (
        [Face(f"Level {n}", colour=FAINT) for n in range(2, params.max_level + 1)]
        * 2
        * params.players
    )
    tokens += [
        Face(f"{name} traveller", colour=ink) for name, ink in zip(COLOURS, INKS, strict=True)
    ] * 10
    characters = [
        Face(name, (panels.power(painter, kind)[1],)) for kind, name in CHARACTERS.items()
    ]
    return Printout(
        {
            f"the map{notes['board']}": board,
            "the clock": _clock(rules),
            "the score track": _track(),
        },
        {
            f"tiles{notes['tiles']}": Pile(tiles, 46, 34),
            "characters": Pile(characters),
            "markers, shuttles and travellers": Pile(tokens, 17, 13),
        },
        _aid(rules),
    )


def _clock(rules: UchroPolis) -> Scene:
    depth = rules.params.clock_depth
    scene = Scene(210, 22 + 47 * depth)
    scene.add(Text(5, 11, "The clock", 12, INK, "left", True))
    for row in range(1, depth + 1):
        top = 20 + 47 * (row - 1)
        scene.add(Rect(2, top, 206, 46, "", INK, 0.6, 3), Text(10, top + 23, str(row), 12, FAINT))
        for place, colour in enumerate(c for c in range(3) if rules.colour_row(c) == row):
            y = top + 10 + 13 * place
            scene.add(
                pieces.pawn(colour, 199, y),
                Text(191, y, f"{COLOURS[colour]} vanishes", 6, INK, "right"),
            )
    return scene


def _track() -> Scene:
    scene, grid = Scene(210, 290), SquareGrid(10, 14, 5, 5, 200, 280)
    scene.add(*grid.lines(INK))
    scene.add(
        *(Text(*grid.centre(*cell), str(at), 7, FAINT) for at, cell in enumerate(grid.cells()))
    )
    return scene


def _aid(rules: UchroPolis) -> dict[str, str]:
    p = rules.params
    openings = " or ".join(f"{n} and level {OPENINGS[n]}" for n in p.openings())
    ends = ", ".join(f"{name} on row {rules.colour_row(at)}" for at, name in enumerate(COLOURS))
    house_ruled = overrides(rules, "steps_to_enter")
    steps = "A house rule counts the steps." if house_ruled else "Your own stations take no step."
    entered = "enter" if p.toll_on_arrival else "cross"
    return {
        "Set-up": f"Everyone starts on {p.start_score}. Draw the first player. In turn, "
        f"choose your markers and shuttle ({openings}), then place markers one at a time. Put "
        f"{p.bag_size} tiles in a bag, and lay {p.players + p.extra_opening_tiles} on the "
        "clock, each with a traveller at its origin. In turn, put your shuttle on one of your "
        "stations.",
        "A turn": f"Up to {p.actions_per_turn} actions and one character, in any order.\n"
        f"Move a shuttle up to its level in steps. {steps} The owner of "
        f"each other station that you {entered} gains {p.toll}, paid by the {p.toll_payer}.\n"
        f"Control the free station under your shuttle, for {p.control_cost}.\n"
        f"Buy a level 1 shuttle on your own station, for {p.buy_cost}.\n"
        f"Upgrade a shuttle on your own station, for {p.upgrade_cost}, up to level {p.max_level}.\n"
        "Boarding and delivering are free. They and control halt a shuttle that moved.",
        "The end of a round": f"Every tile goes down a row. They vanish: {ends}. Then "
        f"{p.tiles_per_round} new tiles go on row 1, if the bag still holds that many.",
        "The end of the game": "Once the bag has run short and the clock is empty, the round in "
        "which someone delivers their last traveller is the last. It also ends if "
        f"{'anybody' if p.ending == 'any_empty' else 'everybody'} is then empty. Add "
        f"{p.red_bonus} for each red tile delivered, {p.orange_bonus} for orange and "
        f"{p.yellow_bonus} for yellow. The highest score wins.",
    }
