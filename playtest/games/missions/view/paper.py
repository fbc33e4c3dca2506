"""Missions on paper, under the current parameters."""

from __future__ import annotations

from math import ceil

from ....core.scene import FAINT, INK, Scene, Text, seat_colour, shorten
from ....core.scene.grids import SquareGrid
from ....core.scene.printing import Face, Pile, Printout
from .. import positions
from ..coast import Card
from ..rules import Missions
from . import panels, sea_chart
from .scene import Painter

DOMAINS = {"land": "#8a2b1e", "sea": "#14507a", "air": "#6a5a00"}


def printout(rules: Missions) -> Printout:
    coast, params, painter = rules.coast, rules.params, Painter(rules, positions.empty_table(rules))
    grid = rules.content["board"]
    for number, cell in enumerate(painter.bases, 1):
        painter.base(number, cell)
    width, height = sea_chart.size(grid)
    backdrop = list(sea_chart.backdrop(grid, params.road_diagonals))
    board = Scene(width, sea_chart.FRAME.y + height, "", backdrop, painter.map.shapes)
    board.add(Text(sea_chart.LEFT, 28, "Missions", 26, INK, "left", True))
    notes = {name: f" ({item.note})" * bool(item.note) for name, item in rules.content.items()}
    cards = [_face(painter, card) for at, card in enumerate(coast.cards) if not rules.obstacles[at]]
    tokens = [
        Face(
            unit.id,
            (coast.types[unit.type], f"base {painter.bases.index(unit.base) + 1}"),
            "",
            DOMAINS[unit.domain],
        )
        for unit in coast.units
    ]
    for seat in range(params.players):
        tokens += [Face(f"Seat {seat}", colour=seat_colour(seat))] * (params.stands + 1)
    return Printout(
        {f"the chart{notes['board']}": board, f"the grade track{notes['grades']}": _track(rules)},
        {
            f"calls{notes['cards']}": Pile(cards),
            f"units{notes['units']} and stands": Pile(tokens, 19, 19),
        },
        _aid(rules),
    )


def _face(painter: Painter, card: Card) -> Face:
    rules, types = painter.rules, painter.coast.types
    facts = ", ".join(filter(None, (painter.cells[card.cell], card.weather, card.urgency)))
    dice = [f"{types[type]} moves {card.dice[type]}" for type in card.types]
    actions = [
        f"{at}. {a.name} {rules.threshold(a)}+ ({panels.needs(painter, card, a.needs)})"
        for at, a in enumerate(card.actions, 1)
    ]
    return Face(
        card.title,
        (f"{card.id}: {facts}", " ", *dice, " ", *actions),
        f"{card.xp} xp",
        DOMAINS["sea"],
    )


def _track(rules: Missions) -> Scene:
    names = {xp: name for name, xp in rules.coast.grades}
    if rules.params.mode == "classic":
        names[rules.goal()] = "Finish"
    rows = ceil((max(names) + 1) / 8) + 1
    scene, grid = Scene(210, 25 * rows + 10), SquareGrid(8, rows, 5, 5, 200, 25 * rows)
    scene.add(*grid.lines(INK))
    for at, cell in enumerate(grid.cells()):
        x, y = grid.centre(*cell)
        scene.add(
            Text(x, y - 3, str(at), 8, FAINT),
            Text(x, y + 7, shorten(names.get(at, ""), 3.6, 24), 3.6),
        )
    return scene


def _aid(rules: Missions) -> dict[str, str]:
    p = rules.params
    bonus = f", {p.move_bonus:+}, and at least 1" * bool(p.move_bonus)
    end = f"The first to {rules.goal()} experience wins."
    return {
        "Set-up": "Put each unit on its base. Everyone starts on 0 and draws a call.",
        "A turn": f"With no call, draw one. Send any free units that it needs, up to {p.stands} at "
        f"once{', taking the nearest' * p.nearest_unit_only}. Then do one of these.\n"
        f"Move a unit up to the roll of the die on the card{bonus}. Land units keep to roads"
        f"{'' if p.road_diagonals else ', without diagonals'}; boats keep to the sea; aircraft go "
        f"anywhere. A cell holds {p.cell_capacity} units away from their base, and a full one "
        f"{'may' if p.pass_through_full else 'may not'} be crossed.\n"
        f"Try the next action, with its units on the cell: roll {p.action_die}, and pass on the "
        "card's number or more.\n"
        f"Abandon the call, for {p.abandon_penalty} experience. Its units must still go home.\n"
        "Wait, if a unit that you need is taken and none can be sent.",
        "Scoring": "When every action is done and every unit is home, gain the call's experience.",
        "The end": end
        if p.mode == "classic"
        else f"The most experience after {p.round_limit} rounds wins.",
    }
