"""UchroPolis as a scene: the map here, the clock and the rest in `panels.py`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from ....content.layout import fit, growth
from ....content.values import Network
from ....core.language import Term, capital, tr, trn
from ....core.move import Move
from ....core.scene import (
    FAINT,
    INK,
    PANEL,
    PAPER,
    Circle,
    Line,
    Point,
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
from ..content import COLOURS
from ..moves import CHARACTERS
from ..params import OPENINGS
from ..routes import Trip
from ..rules import UchroPolis
from ..state import LAUNCH, MARK, NO_TILE, NOBODY, OPEN, PLAY, Shuttle, State, Traveller
from . import panels, pieces
from .placing import DISC, NAME, PIECE, Placer
from .words import words_for

WIDTH, HEIGHT = 780, 480
FRAME = Rect(0, 76, panels.SIDE - 3, 394)
RAIL = "#a8946c"


@lru_cache(maxsize=8)
def short_names(ids: Sequence[str]) -> tuple[str, ...]:
    """What is written in each station's disc: its id if short, or else three letters of it."""
    if all(len(id) <= 3 for id in ids):
        return tuple(ids)
    codes: list[str] = []
    for at, id in enumerate(ids):
        words = ["".join(filter(str.isalnum, word)).upper() for word in id.split()]
        letters = "".join(words)
        initials = "".join(word[:1] for word in words)[:3] if len(words) > 1 else letters[:3]
        tries = [initials, *(letters[:2] + letter for letter in letters[2:])]
        codes.append(next((code for code in tries if code and code not in codes), f"#{at + 1}"))
    return tuple(codes)


class Painter:
    def __init__(self, rules: UchroPolis, state: State) -> None:
        self.rules, self.state, self.city = rules, state, rules.city
        self.board: Network = rules.content["board"]
        self.scene = Scene(WIDTH, HEIGHT)
        self.codes = short_names(self.board.ids)
        size = FRAME.width * growth(self.board), FRAME.height * growth(self.board)
        self.map = self.scene.board(FRAME, *size)
        self.right = FRAME.x + size[0]
        width, height = size[0] - 81, size[1] - 54
        self.points = [(38 + x, FRAME.y + 28 + y) for x, y in fit(self.board, width, height)]
        self.room = sqrt(width * height / len(self.points))  # a station's share, across
        self.radius = 13.0
        self.tops = [y - self.radius for _, y in self.points]  # of each station with its shuttles
        self.placer = Placer(Rect(FRAME.x + 1, FRAME.y, size[0] - 1, size[1]))

    def paint(self) -> Scene:
        self.lines()
        for station in range(len(self.points)):
            self.station(station)
        for station in range(len(self.points)):
            self.shuttles(station)
        for station in range(len(self.points)):
            self.travellers(station)
        panels.paint(self)
        if fleet := self.state.fleets[self.state.player]:
            self.scene.focus = self.points[max(fleet, key=lambda shuttle: shuttle.arrival).at]
        if self.state.phase <= PLAY:
            for move in self.rules.moves(self.state):
                words = words_for(self.rules, self.state, move)
                self.scene.targets += [each._replace(words=words) for each in self.targets(move)]
            self.scene.caption = self.caption()
        return self.scene

    def lines(self) -> None:
        backdrop = self.map.backdrop
        for colour, width in ((RAIL, self.radius * 0.4), (PAPER, self.radius * 0.1)):
            backdrop += [
                Line((self.points[a], self.points[b]), colour, width) for a, b in self.board.lines
            ]
        for at, (x, y) in enumerate(self.points):
            if self.city.names[at] != self.codes[at]:
                name, room = tr(self.city.names[at]), self.room * 1.1
                first, *rest = wrap(name, 11, room)
                lines = [first, shorten(" ".join(rest), 11, room)] if rest else [first]
                for row, line in enumerate(lines):
                    top, wide = y + self.radius + 2 + 11 * row, text_width(line, 11)
                    backdrop.append(Text(x, top + 6, line, 11, FAINT, halo=PAPER))
                    self.placer.avoid(Rect(x - wide / 2, top, wide, 12), NAME)
        notes = [
            tr(f"{item.note} {name}") for name, item in self.rules.content.items() if item.note
        ]
        self.scene.backdrop.append(
            Text(WIDTH - 8, HEIGHT - 7, ", ".join(notes), 11, FAINT, "right")
        )

    def station(self, at: int) -> None:
        (x, y), owner, radius = self.points[at], self.state.owner[at], self.radius
        size = 12 if len(self.codes[at]) < 3 else 11
        if owner == NOBODY:
            self.map.add(Circle(x, y, radius, PANEL, INK, 1.4))
            held = tr("No marker: it takes one step to enter, and no toll.")
        else:
            self.map.add(Circle(x, y, radius, PANEL, seat_colour(owner), radius * 0.34))
            self.map.add(*seat_disc(owner, x - radius - 5, y + 2, radius * 0.5))
            toll = self.rules.toll(self.state, at)
            held = tr(
                "Seat {seat}'s: they gain {toll} when others enter it."
                if self.rules.steps_to_enter(self.state, owner, at)
                else "Seat {seat}'s: they enter it without a step, and gain {toll} when others do.",
                seat=owner,
                toll=toll,
            )
        self.map.add(Text(x, y, self.codes[at], size, bold=True))
        badge = 0 if owner == NOBODY else 11
        disc = Rect(x - radius - badge, y - radius, 2 * radius + badge, 2 * radius)
        self.placer.avoid(disc, DISC)
        tip = tr("{place}", place=self.city.label(at)) + f"\n{held}"
        self.map.spots.append(Spot(f"station {self.city.ids[at]}", Circle(x, y, radius + 3), tip))

    def travellers(self, at: int) -> None:
        here = [t for t in self.state.clock if self.city.tiles[t.tile].origin == at]
        for traveller in here:
            tile = self.city.tiles[traveller.tile]
            text = f"→{self.codes[tile.destination]} +{tile.points}"
            area = self.placer.place(self.round_the_station(at, pieces.tag_width(text), len(here)))
            self.map.add(*pieces.tag(tile.colour, text, area.x, area.y + 7, traveller.reserved_by))
            self.map.spots.append(self.traveller_spot("traveller", traveller, area))

    def round_the_station(self, at: int, width: float, count: int) -> list[Rect]:
        """Places for one of its `count` tags: on top of it and its shuttles, or to a side."""
        (x, y), step = self.points[at], pieces.TAG_HEIGHT + 1
        top = self.tops[at] - step
        corners = [(x - width / 2, top - number * step) for number in range(count)]
        for left in (x + self.radius + 1, x - self.radius - 1 - width):
            corners += [(left, y - 6 + number * step) for number in range(count)]
        return [Rect(left, top, width, 14, corner=4) for left, top in corners]

    def traveller_spot(self, noun: str, traveller: Traveller, area: Rect) -> Spot:
        rounds = max(1, self.rules.vanishing_row(traveller.tile) - traveller.row)
        tip = self.tile_tip(traveller.tile)
        tip += "\n" + tr(
            "Vanishes when this round ends." if rounds == 1 else "{n} rounds left.", n=rounds
        )
        if traveller.reserved_by != NOBODY:
            seat, until = traveller.reserved_by, traveller.reserved_until
            tip += " " + tr("Seat {seat}'s until round {round} ends.", seat=seat, round=until)
        tile = self.city.tiles[traveller.tile]
        return Spot(f"{noun} {tile.id}", area, tip, self.journey(tile.origin, tile.destination))

    def tile_tip(self, number: int) -> str:
        tile, label = self.city.tiles[number], self.city.label
        who = tr("{colour} traveller", colour=Term(COLOURS[tile.colour]))
        trip = tr(
            "{origin} to {goal}: {points} points, and {bonus} more at the end.",
            origin=label(tile.origin),
            goal=label(tile.destination),
            points=tile.points,
            bonus=self.rules.colour_bonus(number),
        )
        return f"{capital(who)}\n{trip}"

    def journey(self, start: int, goal: int) -> tuple[Shape, ...]:
        ends = self.points[start], self.points[goal]
        return Line(ends, INK, 2, dashed=True), Circle(*ends[1], self.radius + 5, "", INK, 2.5)

    def shuttles(self, at: int) -> None:
        """Stacked above the station, side by side where that covers no neighbour."""
        rows: list[list[tuple[Shuttle, float]]] = []
        for shuttle in (each for fleet in self.state.fleets for each in fleet if each.at == at):
            width = pieces.shuttle_width(shuttle, self.bound_for(shuttle)) + 1
            if not rows or sum(w for _, w in rows[-1]) + width > self.room * 1.4:
                rows.append([])
            rows[-1].append((shuttle, width))
        x, y = self.points[at]
        for number, row in enumerate(rows):
            across = sum(width for _, width in row)
            left = min(max(2, x - across / 2), self.right - across)
            middle = max(9, y - self.radius - 8 - number * (pieces.SHUTTLE_HEIGHT + 1))
            self.tops[at] = middle - 8
            self.placer.avoid(Rect(left, middle - 8, across, 16), PIECE)
            for shuttle, width in row:
                self.shuttle(shuttle, (left, middle), width - 1)
                left += width

    def bound_for(self, shuttle: Shuttle) -> str:
        if shuttle.tile == NO_TILE:
            return ""
        tile = self.city.tiles[shuttle.tile]
        return f"→{self.codes[tile.destination]} +{tile.points}"

    def shuttle(self, shuttle: Shuttle, corner: Point, width: float) -> None:
        tip = tr("Shuttle {name}, level {level}", name=shuttle.name, level=shuttle.level)
        tip += tr(", halted") * shuttle.halted
        colour, shows = 0, tuple[Shape, ...]()
        if shuttle.tile != NO_TILE:
            tile = self.city.tiles[shuttle.tile]
            colour, shows = tile.colour, self.journey(shuttle.at, tile.destination)
            tip += "\n" + tr("Aboard: {who}", who=self.tile_tip(shuttle.tile))
        else:
            tip += "\n" + tr("Empty. Each level gives it one step in a move.")
        self.map.add(*pieces.shuttle_shapes(shuttle, *corner, colour, self.bound_for(shuttle)))
        area = Rect(corner[0], corner[1] - 8, width, 16, corner=7)
        self.map.spots.append(Spot(f"shuttle {shuttle.name}", area, tip, shows))

    def caption(self) -> str:
        return {
            OPEN: tr("choose an opening"),
            MARK: tr("click a free station to mark it"),
            LAUNCH: tr("click one of your stations to launch"),
        }.get(self.state.phase, tr("click a shuttle, station or character"))

    def targets(self, move: Move) -> list[Target]:
        kind, args = move.kind, [str(arg) for arg in move.args]
        if isinstance(move, Trip):
            return [self.trip(move)]
        if kind in CHARACTERS:
            return self.character(move, args)
        if kind in ("control", "buy", "upgrade"):
            return self.purchase(move, args[0])
        if kind == "open":
            count = int(args[0])
            level = tr("level {n}", n=OPENINGS[count])
            markers = trn("{n} marker", "{n} markers", count)
            return [Target(move, (), f"{markers}, {level}", level)]
        if kind in ("mark", "launch"):
            label = tr("Mark {at}" if kind == "mark" else "Launch {at}", at=args[0])
            return [Target(move, (f"station {args[0]}",), label)]
        if kind == "board":
            tile = self.city.tiles[self.city.tile_index[args[1]]]
            goal = self.codes[tile.destination]
            colour = Term(COLOURS[tile.colour])
            label = tr(
                "Board {colour} →{goal} on {shuttle}", colour=colour, goal=goal, shuttle=args[0]
            )
            shuttle, traveller = f"shuttle {args[0]}", f"traveller {tile.id}"
            return [Target(move, at, label) for at in ((), (traveller,), (shuttle, traveller))]
        if kind == "deliver":
            gain = f"+{self.city.tiles[self.state.shuttle(args[0]).tile].points}"
            label = tr("Deliver from {shuttle} ({gain})", shuttle=args[0], gain=gain)
            return [Target(move, at, label, gain, True) for at in ((), (f"shuttle {args[0]}",))]
        return [Target(move, (), tr("End turn") if kind == "end" else str(move))]

    def purchase(self, move: Move, what: str) -> list[Target]:
        """A button, which a click on the station or on a shuttle there brings up."""
        fleet = self.state.fleets[self.state.player]
        if move.kind == "upgrade":
            station, shuttles = self.city.ids[self.state.shuttle(what).at], [what]
        else:
            station, shuttles = what, [s.name for s in fleet if self.city.ids[s.at] == what]
        cost = f"−{getattr(self.rules.params, f'{move.kind}_cost')}"
        verb = {"buy": tr("Buy a shuttle at"), "control": tr("Control"), "upgrade": tr("Upgrade")}[
            move.kind
        ]
        spots = [f"station {station}", *(f"shuttle {name}" for name in shuttles)]
        return [Target(move, (spot,), f"{verb} {what} ({cost})", cost, True) for spot in spots]

    def trip(self, trip: Trip) -> Target:
        state, rules, route = self.state, self.rules, trip.route
        shuttle, entered = state.shuttle(trip.shuttle), route.stations()
        paid: dict[int, int] = {}
        for at in rules.toll_stations(state, route):
            paid[state.owner[at]] = paid.get(state.owner[at], 0) + rules.toll(state, at)
        tolls = ", ".join(
            tr("seat {seat} gains {toll}", seat=seat, toll=toll)
            for seat, toll in sorted(paid.items())
            if toll
        )
        via = " ".join(self.codes[at] for at in entered[:-1])
        label = tr("Via {stations}", stations=via) if "via" in trip.args[2:3] else tr("Move here")
        path = Line(tuple(self.points[at] for at in (shuttle.at, *entered)), INK, 3, dashed=True)
        return Target(
            trip,
            (f"shuttle {shuttle.name}", f"station {self.city.ids[route.station]}"),
            f"{label}: {tolls or tr('no toll')}",
            tr("toll {n}", n=sum(paid.values())) if tolls else "",
            shows=(path,),
        )

    def character(self, move: Move, args: list[str]) -> list[Target]:
        kind = move.kind
        card, name = f"character {kind}", CHARACTERS[kind]
        if kind == "reserve":
            spots = (f"traveller {args[0]}", f"clock {args[0]}")
            label = tr("{name}: reserve this traveller", name=name)
            return [Target(move, (card, spot), label) for spot in spots]
        if kind in ("mechanic", "professor"):
            piece = f"{'station' if kind == 'mechanic' else 'shuttle'} {args[0]}"
            return [
                Target(
                    move,
                    (card, piece, f"station {args[1]}"),
                    tr("{name}: {piece} to {at}", name=name, piece=args[0], at=args[1]),
                )
            ]
        return [Target(move, (card,), f"{name}: {panels.power(self, kind)[0]}")]


def view(rules: UchroPolis, state: State) -> Scene:
    return Painter(rules, state).paint()
