"""Missions as a scene: bases, units and calls on the chart, and `panels.py` around it."""

from __future__ import annotations

from ....core.language import tr, trn, word
from ....core.move import Move
from ....core.scene import (
    FAINT,
    INK,
    Circle,
    Line,
    Point,
    Polygon,
    Rect,
    Scene,
    Shape,
    Spot,
    Target,
    Text,
    seat_colour,
    shorten,
    text_width,
    wrap,
)
from ....core.scene.parts import seat_disc
from ..rules import Missions
from ..state import NO_UNIT, NOBODY, PLAY, State
from . import panels, sea_chart

WIDTH, HEIGHT = 780, 480
TOKEN = 14  # a unit's height
GOLD = "#ffd43b"


def token(domain: str, x: float, y: float, width: float, fill: str, edge: str) -> Shape:
    """A vehicle is a box, a boat a hull, an aircraft an oval."""
    half, rise = width / 2, TOKEN / 2
    if domain == "sea":
        top, keel = ((x - half - 2, y - rise), (x + half + 2, y - rise)), half - 2.5
        return Polygon((*top, (x + keel, y + rise), (x - keel, y + rise)), fill, edge)
    return Rect(x - half, y - rise, width, TOKEN, fill, edge, 1, rise if domain == "air" else 1)


class Painter:
    def __init__(self, rules: Missions, state: State) -> None:
        self.rules, self.state, self.coast = rules, state, rules.coast
        self.cells = rules.coast.terrain.names
        self.grid = sea_chart.squares(rules.content["board"])
        self.scene = Scene(WIDTH, HEIGHT)
        self.map = self.scene.board(sea_chart.FRAME, *sea_chart.size(rules.content["board"]))
        self.bases = list(dict.fromkeys(unit.base for unit in self.coast.units))
        self.mission = rules.under_way(state, state.player) if state.phase == PLAY else None
        self.suggested: list[int] = []
        if self.mission and state.rolling == NO_UNIT:
            cell = rules.card(self.mission).cell
            self.suggested = [
                unit
                for unit in rules.sendable(state)
                if unit in rules.nearest(state, self.coast.units[unit].type, cell)
            ]

    def at(self, cell: int) -> Point:
        return self.grid.centre(cell % self.grid.columns, cell // self.grid.columns)

    def area(self, cell: int) -> Rect:
        return self.grid.area(cell % self.grid.columns, cell // self.grid.columns)

    def paint(self) -> Scene:
        rules, scene = self.rules, self.scene
        self.map.backdrop += sea_chart.backdrop(rules.content["board"], rules.params.road_diagonals)
        self.legend()
        moves = rules.moves(self.state) if self.state.phase == PLAY else []
        self.reach(moves)
        self.calls()
        for number, cell in enumerate(self.bases, 1):
            self.base(number, cell)
        for cell in dict.fromkeys(self.state.at):
            self.units(cell)
        panels.paint(self)
        active = [*self.suggested, *self.state.units_of(self.state.player)]
        if active:
            rolling = self.state.rolling
            scene.focus = self.at(self.state.at[active[0] if rolling == NO_UNIT else rolling])
        scene.targets = [target for move in moves for target in self.targets(move)]
        scene.caption = self.caption(moves)
        return scene

    def legend(self) -> None:
        ids = [[self.coast.units[unit].id for unit in units] for units in self.coast.of_type]
        kinds = [
            f"{own[0][0] if len({id[0] for id in own}) == 1 else ' '.join(own)}\u00a0{tr(type)}"
            for own, type in zip(ids, self.coast.types, strict=True)
        ]
        ours = [name for name, item in self.rules.content.items() if item.note]
        if ours:
            kinds.append(tr("stand-in: {names}", names=", ".join(map(tr, ours))))
        lines = wrap(" · ".join(kinds), 11, 540)[:2]
        self.scene.backdrop += [
            Text(sea_chart.LEFT, 461 + 12 * row, line, 11, FAINT, "left")
            for row, line in enumerate(lines)
        ]

    def reach(self, moves: list[Move]) -> None:
        for move in moves:
            if move.kind == "go":
                area = self.area(self.coast.terrain.index[move.args[0]])
                x, y, size = area.x + 1, area.y + 1, area.width - 2
                self.map.add(Rect(x, y, size, size, "#fff9c4b8", "#e6b000", size / 14, size / 6))
                self.map.spots.append(Spot(f"cell {move.args[0]}", area, move.args[0], quiet=True))

    def base(self, number: int, cell: int) -> None:
        x, y = self.at(cell)
        badge = Rect(x - 7.5, y - 7.5, 15, 15, "#5a4630", "#fff", 1, 2)
        self.map.add(badge, Text(x, y, str(number), 11, "#fff", bold=True))
        own = [unit for unit in self.coast.units if unit.base == cell]
        listed = "\n".join(f"{u.id}: {tr(self.coast.types[u.type])}, {tr(u.service)}" for u in own)
        self.map.spots.append(
            Spot(
                f"base {number}",
                badge,
                tr("Base {n}, at {cell}", n=number, cell=self.cells[cell]) + f"\n{listed}",
            )
        )

    def calls(self) -> None:
        """A ring in the seat's colour on each call that is still open."""
        rings: dict[int, int] = {}
        for seat in range(len(self.state.scores)):
            if mission := self.rules.under_way(self.state, seat):
                cell = self.rules.card(mission).cell
                rings[cell] = rings.get(cell, 0) + 1
                (x, y), radius = self.at(cell), 9 + 3.5 * rings[cell]
                self.map.add(Circle(x, y, radius, "#ffffff88", seat_colour(seat), 3))
                self.map.add(Text(x, y, "!", 15, seat_colour(seat), bold=True))
                self.map.add(*seat_disc(seat, x + radius, y + radius * 0.7, 6.5))
                tip = panels.card_tip(self, seat, mission)
                self.map.spots.append(Spot(f"call {seat}", Circle(x, y, radius), tip))

    def units(self, cell: int) -> None:
        """Units at home stand in a row above their base's number; the others, on the cell."""
        here = [unit for unit, at in enumerate(self.state.at) if at == cell]
        home = [unit for unit in here if self.coast.units[unit].base == cell]
        away = [unit for unit in here if unit not in home]
        x, y = self.at(cell)
        for start in range(0, len(home), 4):
            row = home[start : start + 4]
            widths = [self.token_width(unit) + 5 for unit in row]
            left = max(2, x - sum(widths) / 2)
            for unit, width in zip(row, widths, strict=True):
                self.unit(unit, left + width / 2, y - 16 - start / 4 * (TOKEN + 1))
                left += width
        for number, unit in enumerate(away):
            self.unit(unit, x, y + (number - (0 if home else (len(away) - 1) / 2)) * TOKEN)

    def token_width(self, unit: int) -> float:
        return max(21, min(50, text_width(self.coast.units[unit].id, 11) + 7))

    def unit(self, number: int, x: float, y: float) -> None:
        unit, seat, width = (
            self.coast.units[number],
            self.state.holder[number],
            self.token_width(number),
        )
        tip = f"{unit.id}: {tr(self.coast.types[unit.type])}, {tr(unit.service)}\n"
        base = self.bases.index(unit.base) + 1
        tip += tr("Base {n}, at {cell}", n=base, cell=self.cells[unit.base]) + ". "
        if seat == NOBODY:
            fill, edge, ink = GOLD if number in self.suggested else "#fff", INK, INK
            tip += tr("The nearest free one." if number in self.suggested else "Free.")
        else:
            fill, edge, ink = seat_colour(seat), "#fff", "#fff"
            tip += tr("Sent by seat {seat}.", seat=seat)
        self.map.add(token(unit.domain, x, y, width, fill, edge))
        self.map.add(Text(x, y, shorten(unit.id, 11, width), 11, ink, bold=True))
        if seat != NOBODY:
            self.map.add(*seat_disc(seat, x - width / 2 - 2, y - 6, 5))
        elif number in self.suggested:
            self.map.add(Text(x, y - 12, "★", 11, "#7a5a00", halo="#fff"))
        shows = (Line(((x, y), self.at(unit.base)), INK, 1.5, dashed=True),)
        area = Rect(x - width / 2, y - TOKEN / 2, width, TOKEN, corner=4)
        self.map.spots.append(Spot(f"unit {unit.id}", area, tip, shows))

    def caption(self, moves: list[Move]) -> str:
        kinds = {move.kind for move in moves}
        if "go" in kinds:
            return tr(
                "click a lit cell to move {unit}", unit=self.coast.units[self.state.rolling].id
            )
        if self.mission is None:
            return tr("drive the units home" if "roll" in kinds else "no call to draw")
        if "send" in kinds:
            return tr("send a unit (★ nearest)")
        if "try" in kinds:
            return tr("try, or move")
        return tr("roll to move" if "roll" in kinds else "no unit is free")

    def targets(self, move: Move) -> list[Target]:
        rules, state, kind = self.rules, self.state, move.kind
        if kind == "go":
            stays = self.coast.terrain.index[move.args[0]] == state.at[state.rolling]
            words = tr(
                "Leave {unit} on {cell}" if stays else "Move {unit} to {cell}",
                unit=self.coast.units[state.rolling].id,
                cell=move.args[0],
            )
            label = tr("Stay" if stays else "Go here")
            on_cell = Target(move, (f"cell {move.args[0]}",), label, words=words)
            return [on_cell, *[Target(move, (), tr("Stay"))] * stays]
        mission = state.missions[state.player]
        if kind == "wait" or mission is None:
            return [Target(move, (), tr("Wait"))]
        card = rules.card(mission)
        if kind == "abandon":
            penalty = rules.penalty(state, state.player)
            cost = f"−{penalty}" if penalty else tr("no cost")
            return [Target(move, (), tr("Abandon ({cost})", cost=cost), cost)]
        if kind == "try":
            action = rules.next_action(mission)
            chance = f"{float(rules.params.action_die.at_least(rules.threshold(action))):.0%}"
            return [
                Target(
                    move,
                    (),
                    tr(
                        "Try {action}: {needs}+, {chance}",
                        action=word(action.name, "action"),
                        needs=rules.threshold(action),
                        chance=chance,
                    ),
                    chance,
                )
            ]
        if kind not in ("send", "roll"):
            return [Target(move, (), str(move))]
        name = move.args[0]
        unit = self.coast.unit_index[name]
        cost = shorten(str(rules.movement_die(card, unit)), 12, 90)
        if kind == "send":
            cost = trn("{n} step", "{n} steps", self.coast.from_base(unit, card.cell))
        label = tr(
            "Send {unit} ({cost})" if kind == "send" else "Roll {unit} ({cost})",
            unit=name,
            cost=cost,
        )
        in_bar = kind == "roll" or unit in self.suggested
        return [
            Target(move, (f"unit {name}",), label, cost),
            *[Target(move, (), label, cost)] * in_bar,
        ]


def view(rules: Missions, state: State) -> Scene:
    return Painter(rules, state).paint()
