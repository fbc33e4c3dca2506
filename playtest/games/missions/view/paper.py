"""Missions on paper, under the current parameters."""

from __future__ import annotations

import re
from math import ceil

from ....core.language import Term, tr
from ....core.scene import FAINT, INK, Scene, Text, seat_colour, wrap
from ....core.scene.grids import SquareGrid
from ....core.scene.printing import Face, Pile, Printout
from .. import positions
from ..coast import Card
from ..rules import Missions
from . import panels, sea_chart
from .scene import Painter

DOMAINS = {"land": "#8a2b1e", "sea": "#14507a", "air": "#6a5a00"}
CELL = 22  # mm, which holds two units side by side
LONGEST_TRACK = 400


def printout(rules: Missions) -> Printout:
    coast, params, painter = rules.coast, rules.params, Painter(rules, positions.empty_table(rules))
    grid = rules.content["board"]
    for number, cell in enumerate(painter.bases, 1):
        painter.base(number, cell)
    width, height = sea_chart.size(grid)
    backdrop = list(sea_chart.backdrop(grid, params.road_diagonals))
    board = Scene(width, sea_chart.FRAME.y + height, "", backdrop, painter.map.shapes)
    board.add(Text(sea_chart.LEFT, 28, "Missions", 26, INK, "left", True))
    notes = {name: f" ({tr(item.note)})" * bool(item.note) for name, item in rules.content.items()}
    cards = [_face(painter, card) for at, card in enumerate(coast.cards) if not rules.obstacles[at]]
    units = [
        Face(
            tr(
                "{id} {type}, base {n}",
                id=unit.id,
                type=Term(coast.types[unit.type]),
                n=painter.bases.index(unit.base) + 1,
            ),
            colour=DOMAINS[unit.domain],
        )
        for unit in coast.units
    ]
    for seat in range(params.players):
        units += [Face(tr("Seat {seat}", seat=seat), colour=seat_colour(seat))] * (
            params.stands + 1
        )
    chart, token = tr("the chart") + notes["board"], (CELL - 2) / min(2, params.cell_capacity)
    return Printout(
        {chart: board, tr("the grade track") + notes["grades"]: _track(rules)},
        {
            tr("calls") + notes["cards"]: Pile(cards),
            tr("units and stands") + notes["units"]: Pile(units, CELL - 1, token),
        },
        _aid(rules),
        {chart: CELL / sea_chart.squares(grid).size},
    )


def _face(painter: Painter, card: Card) -> Face:
    rules, types = painter.rules, painter.coast.types
    facts = ", ".join(filter(None, (painter.cells[card.cell], tr(card.weather), tr(card.urgency))))
    dice = [tr("{type} moves {die}", type=Term(types[n]), die=card.dice[n]) for n in card.types]
    actions = [
        f"{at}. {tr(a.name)} {rules.threshold(a)}+ ({panels.needs(painter, card, a.needs)})"
        for at, a in enumerate(card.actions, 1)
    ]
    lines = (f"{card.id}: {facts}", " ", *dice, " ", *actions)
    return Face(tr(card.title), lines, tr("{n} xp", n=card.xp), DOMAINS["sea"])


def _highest(rules: Missions) -> int:
    """A call takes a turn to go, one for each action, and one to come home, at the very least."""
    if rules.params.mode == "classic":
        return max(rules.goal(), *(xp for _, xp in rules.coast.grades)) + 8
    best = max(card.xp / (len(card.actions) + 2) for card in rules.coast.cards)
    return min(LONGEST_TRACK, ceil(best * rules.params.round_limit))


def _track(rules: Missions) -> Scene:
    names = {xp: tr(name) for name, xp in rules.coast.grades}
    if rules.params.mode == "classic":
        names[rules.goal()] = tr("Finish")
    rows = ceil((_highest(rules) + 1) / 8)
    scene, grid = Scene(210, 25 * rows + 10), SquareGrid(8, rows, 5, 5, 200, 25 * rows)
    scene.add(*grid.lines(INK))
    for at, cell in enumerate(grid.cells()):
        x, y = grid.centre(*cell)
        scene.add(Text(x, y - 4, str(at), 8, FAINT))
        lines = wrap(names.get(at, ""), 3.2, 24)
        scene.add(*(Text(x, y + 4 + 3.6 * row, line, 3.2) for row, line in enumerate(lines)))
    return scene


def _aid(rules: Missions) -> dict[str, str]:
    p, values = rules.params, vars(rules.params)
    turn = [
        tr(
            "With no call, draw one. Send any free units that it needs, up to {stands} at once"
            "{nearest}, and mark them as yours. Then do one of these.",
            nearest=tr(", taking the nearest") * p.nearest_unit_only,
            **values,
        ),
        tr(
            "Move a unit up to the roll of the die on the card{bonus}. Land units keep to roads"
            "{diagonals}; boats keep to the sea; aircraft go anywhere. Boats and aircraft may go "
            "diagonally. A cell holds {cell_capacity} units away from their base, and a full one "
            "{may} be crossed.",
            bonus=tr(", {n:+}, and at least 1", n=p.move_bonus) * bool(p.move_bonus),
            diagonals=tr(", without diagonals") * (not p.road_diagonals),
            may=tr("may" if p.pass_through_full else "may not"),
            **values,
        ),
        tr(
            "Try the next action, with its units on the cell: roll {action_die}, and pass on the "
            "card's number or more. Add nothing: the cards already include the difficulty.",
            **values,
        ),
        tr(
            "Abandon the call, and lose {abandon_penalty} experience. Its units must still "
            "go home.",
            **values,
        ),
        tr("Wait, if a unit that you need is taken and none can be sent."),
    ]
    end = tr(
        "The first to {goal} experience wins."
        if p.mode == "classic"
        else "The most experience after {round_limit} rounds wins.",
        goal=rules.goal(),
        **values,
    )
    dice = {str(card.dice[type]) for card in rules.coast.cards for type in card.types}
    kinds = {found for die in (*dice, str(p.action_die)) for found in re.findall(r"d\d+", die)}
    return {
        tr("The aim"): tr("Answer rescue calls with a fleet that everyone shares, for experience."),
        tr("Set-up"): tr(
            "Put each unit on its base. Everyone starts on 0 and draws a call. The dice: {dice}.",
            dice=", ".join(sorted(kinds, key=lambda die: int(die[1:]))),
        ),
        tr("A turn"): "\n".join(turn),
        tr("Scoring"): tr(
            "When every action is done and every unit is home, gain the call's experience."
        ),
        tr("The end"): end,
    }
