"""`pt.Board`: places and lines, with tiles, pawns, tokens and owners on them."""

from __future__ import annotations

from typing import Any

from ...chance.chance import Chance
from ...errors import RulesError, brief, suggest
from ...log import Event
from ...move import Move
from ..declaring import as_count, as_seat, as_seats
from ..piece import Piece
from ..stock.resources import InWords, as_resources
from . import laying, regions, routes, sight
from .cells import DIRECTIONS
from .contents import NOBODY, Contents
from .geometry import geometry_of
from .plan import MATCHES, Called, Plan, lengths_of, supply_of, terrain_of
from .routes import FAR, Travel


class Board(Piece):
    """A board made of `pt.squares`, `pt.hexagons`, a network or a grid, or of spaces with no lines:
    the rows of a table, or a list of names. Every seat sees all of it.

    `terrain` has one for each place, and `colours` one for each terrain or kind of line. `tokens`
    are the kinds that may stand on it, and `supply` how many there are of each, for each owner.
    `lengths` are those of its lines. With `wrap`, its edges meet. A seat's own has an `owner`.

    `tiles` is a table of them. `match` asks that `"all"` sides that touch agree, or at least
    `"one"`. On a board that `grows`, each touches another, and all stay `within` columns and rows.
    """

    def __init__(
        self,
        seats: Any,
        places: Any = None,
        *,
        terrain: Any = None,
        colours: Any = None,
        tokens: Any = (),
        supply: Any = None,
        lengths: Any = None,
        wrap: Any = False,
        owner: Any = None,
        tiles: Any = None,
        match: Any = "",
        grows: Any = False,
        within: Any = None,
    ) -> None:
        super().__init__()
        if isinstance(seats, Contents):  # a copy
            self._contents: Contents = seats
        else:
            count, geometry, kinds = (
                as_seats(seats),
                geometry_of(places, wrap),
                as_resources(tokens),
            )
            plan = Plan(
                count,
                geometry,
                None if owner is None else as_seat(owner, count),
                kinds,
                supply_of(kinds, supply),
                tiles,
                match,
                bool(grows),
                None
                if within is None
                else (as_count(within[0], "columns"), as_count(within[1], "rows")),
                dict(colours or {}),
                {} if lengths is None else lengths_of(geometry, lengths),
            )
            given = {} if terrain is None else terrain_of(geometry, terrain)
            self._contents = Contents(
                plan, {**geometry.terrain, **given} if given else geometry.terrain
            )
        self._plan: Any = self._contents.plan
        self._geometry: Any = self._plan.geometry
        self._beside: dict[str, tuple[str, ...]] = self._geometry.beside
        self._seats: int = self._plan.seats

    # Places and lines

    @property
    def places(self) -> tuple[str, ...]:
        """Their ids, in board order. A cell's is its column and row, such as `"C7"`."""
        return self._geometry.places

    @property
    def centre(self) -> str:
        """The cell in the middle."""
        self._geometry.need_cells("centre")
        return laying.middle(self._geometry)

    def cell(self, column: Any, row: Any) -> str:
        """The cell in this column and row, both counted from 0. Off the board it is `""`."""
        self._geometry.need_cells("cell")
        return self._geometry.cell(column, row)

    def edge(self, side: Any) -> list[str]:
        """The cells along the `"top"`, the `"bottom"`, the `"left"` or the `"right"`."""
        edges = self._geometry.edges
        if side not in edges:
            self._geometry.need_cells("edge")
            raise RulesError(f"A board has no edge {brief(side)}.{suggest(side, edges)}")
        return self._contents.in_order(edges[side])

    def neighbours(self, place: Any, kind: Any = None) -> list[str]:
        """The places one step away: by any line, or by one of this kind."""
        if kind is None:
            return list(self._beside[self._place(place)])
        steps = self._travel((), kind, None, None).steps_from(self._place(place))
        return self._contents.in_order({end for end, _ in steps})

    def lines(self, place: Any = None) -> list[str]:
        """The ids of all the lines, or of those that meet at a place."""
        if place is None:
            return list(self._geometry.lines)
        return [line for _, line in self._geometry.exits[self._place(place)]]

    def line(self, a: Any, b: Any, kind: Any = None) -> str:
        """The id of the line between two places."""
        return self._geometry.line(self._place(a), self._place(b), kind)

    def ends(self, line: Any) -> tuple[str, str]:
        """The two places that a line joins."""
        found = self._geometry.lines[self._line(line)]
        return found.a, found.b

    def kind(self, line: Any) -> str:
        """A line's kind, or `""`."""
        return self._geometry.lines[self._line(line)].kind

    def length(self, line: Any) -> int:
        """A line's length. It is 1 unless the board has `lengths`."""
        return self._plan.lengths.get(self._line(line), 1)

    def terrain(self, place: Any) -> str:
        """That of the tile on a place, or else the place's own; or `""`."""
        return self._contents.terrain_at(self._place(place))

    def set_terrain(self, place: Any, terrain: Any) -> None:
        """Change the terrain of a place."""
        others = {at: kind for at, kind in self._contents.terrain.items() if at != place}
        self._contents.terrain = {**others, **terrain_of(self._geometry, {place: terrain})}
        self._say(Event("{place} is now {amount}.", {"amount": Called(str(terrain or "–"))}), place)

    # Owners

    def claim(self, site: Any, seat: Any) -> None:
        """The place or line becomes this seat's, whoever had it."""
        at, owner = self._site(site), as_seat(seat, self._seats)
        self._contents.claim(at, owner)
        if self._notes is not None:
            self._say(Event("Seat {seat} claims {place}.", {"seat": owner}), at)

    def release(self, site: Any) -> None:
        """The place or line is nobody's again."""
        if self._contents.owners.pop(self._site(site), NOBODY) != NOBODY:
            self._contents.forget()
            self._say(Event("{place} is free again.", {}), site)

    def owner(self, site: Any) -> int | None:
        """The seat that has claimed a place or a line, or `None`."""
        return self._contents.owners.get(self._site(site))

    def owned(self, seat: Any) -> list[str]:
        """The places and lines that a seat has claimed."""
        owner, contents = as_seat(seat, self._seats), self._contents
        return contents.in_order([site for site, each in contents.owners.items() if each == owner])

    def free(self) -> list[str]:
        """The places that have no owner and no tile."""
        return self._contents.free_places().copy()

    def free_moves(self, kind: Any) -> list[Move]:
        """A move of this kind for each free place."""
        return self._contents.moves_to_free(kind).copy()

    def free_lines(self) -> list[str]:
        """The lines that have no owner."""
        return [line for line in self._geometry.lines if line not in self._contents.owners]

    def lowest_free(self) -> list[str]:
        """For each column that is not full, the cell where a dropped piece would land."""
        self._geometry.need_cells("lowest_free")
        found = []
        for column in self._geometry.columns:
            for place in column:
                if place not in self._contents.owners and place not in self._contents.patches:
                    found.append(place)
                    break
        return found

    # Pawns

    def put(self, pawn: Any, site: Any) -> None:
        """Move a seat's pawn, or one with a name such as `"robber"`. `None` takes it off."""
        pawns, is_named = self._contents.pawns, type(pawn) is str
        which = pawn if is_named else as_seat(pawn, self._seats)
        if site is None:
            pawns.pop(which, None)
            return
        pawns[which] = self._site(site)
        if self._notes is not None and is_named:
            self._say(Event("The {pawn} goes to {place}.", {"pawn": Called(pawn)}), site)
        elif self._notes is not None:
            self._say(Event("Seat {seat} goes to {place}.", {"seat": which}), site)

    def at(self, pawn: Any) -> str:
        """Where a pawn stands, or `""`."""
        return self._contents.pawns.get(
            pawn if type(pawn) is str else as_seat(pawn, self._seats), ""
        )

    def pawns(self, site: Any) -> list[Any]:
        """Those that stand there."""
        at = self._site(site)
        return sorted(
            [pawn for pawn, where in self._contents.pawns.items() if where == at], key=str
        )

    # Tokens

    def add(self, site: Any, kind: Any, count: Any = 1, *, seat: Any = None) -> None:
        """Put tokens there from the supply. With a `seat`, they are that seat's."""
        at, token, more = self._site(site), self._token(kind, seat), as_count(count, "tokens")
        left = self.left(kind, seat)
        if more > left:
            whose = "The supply" if seat is None else f"Seat {seat}"
            raise RulesError(f"{whose} has {left} {kind} left, and cannot put {more} on {at}.")
        self._stack(at, token, more)

    def remove(self, site: Any, kind: Any, count: Any = 1, *, seat: Any = None) -> None:
        """Return tokens from there to the supply."""
        at, token, fewer = self._site(site), self._token(kind, seat), as_count(count, "tokens")
        there = self._contents.stacks.get(token, {}).get(at, 0)
        if fewer > there:
            whose = "" if seat is None else f" of seat {seat}"
            raise RulesError(f"{at} has {there} {kind}{whose}, so {fewer} cannot be taken from it.")
        self._stack(at, token, -fewer)

    def shift(
        self, source: Any, target: Any, kind: Any, count: Any = 1, *, seat: Any = None
    ) -> None:
        """Move tokens from one place to another."""
        self._site(target)
        self.remove(source, kind, count, seat=seat)
        self.add(target, kind, count, seat=seat)

    def clear(self, kind: Any) -> None:
        """Return every token of a kind to its supply, whoever's it is."""
        self._token(kind, None)
        for token in [token for token in self._contents.stacks if token[0] == kind]:
            del self._contents.stacks[token]
        self._tell(Event("Every {pawn} comes off the board.", {"pawn": Called(kind)}))

    def count(self, site: Any, kind: Any = None, *, seat: Any = None) -> int:
        """How many tokens are there: of all kinds or of one, anyone's or one seat's."""
        at, count = self._site(site), 0
        for stacks in self._stacks_of(kind, seat):
            count += stacks.get(at, 0)
        return count

    def where(self, kind: Any = None, *, seat: Any = None) -> dict[str, int]:
        """Each place or line that has such tokens, with their number."""
        found: dict[str, int] = {}
        for stacks in self._stacks_of(kind, seat):
            for site, count in stacks.items():
                found[site] = found.get(site, 0) + count
        return {site: found[site] for site in self._contents.in_order(found)}

    def left(self, kind: Any, seat: Any = None) -> int:
        """How many tokens of a kind are in the supply, or a seat's. With no `supply`, billions."""
        token, supply = self._token(kind, seat), self._plan.supply.get(kind)
        if supply is None:
            return FAR
        left: int = supply
        for count in self._contents.stacks.get(token, {}).values():
            left -= count
        return left

    def majority(self, sites: Any, kind: Any = None) -> list[int]:
        """The seats that have the most on a place, or on several; none if nobody has anything.

        It counts tokens of one kind; or else all tokens, pawns and claims.
        """
        counts = [0] * self._seats
        for site in [sites] if isinstance(sites, str) else sites:
            for seat in range(self._seats):
                counts[seat] += self.count(site, kind, seat=seat)
                if kind is None:
                    counts[seat] += int(self.owner(site) == seat) + int(self.at(seat) == site)
        most = max(counts)
        return [seat for seat in range(self._seats) if most and counts[seat] == most]

    def _stack(self, site: str, token: tuple[str, int], more: int) -> None:
        stacks = self._contents.stacks.setdefault(token, {})
        stacks[site] = stacks.get(site, 0) + more
        if not stacks[site]:
            del stacks[site]
        if self._notes is not None and more:
            fields = {"seat": token[1], "amount": InWords([(token[0], abs(more))])}
            if token[1] == NOBODY:
                self._say(
                    Event(
                        "{place} gets {amount}." if more > 0 else "{place} loses {amount}.", fields
                    ),
                    site,
                )
            elif more > 0:
                self._say(Event("Seat {seat} puts {amount} on {place}.", fields), site)
            else:
                self._say(Event("Seat {seat} has {amount} less on {place}.", fields), site)

    def _stacks_of(self, kind: Any, seat: Any) -> list[dict[str, int]]:
        owner = NOBODY if seat is None else as_seat(seat, self._seats)
        if kind is not None:
            self._token(kind, None)
        return [
            stacks
            for token, stacks in self._contents.stacks.items()
            if (kind is None or token[0] == kind) and (seat is None or token[1] == owner)
        ]

    # Tiles

    def placements(self, tile: Any, match: Any = None) -> list[tuple[str, str, int]]:
        """Each `(tile, place, turn)` that is allowed. `match` replaces the board's own rule."""
        if match is not None and match not in MATCHES:
            raise RulesError(f'match is "all", "one" or "", not {brief(match)}.')
        return laying.placements(self._contents, tile, self._plan.match if match is None else match)

    def lay(self, tile: Any, place: Any, turn: Any = 0) -> None:
        """Lay a tile with its first cell on the place, turned clockwise by so many sides."""
        turns = len(self._plan.tile(tile).turns)
        self._contents.lay(tile, self._place(place), as_count(turn, "turns") % turns)
        if self._notes is not None:
            row = self._plan.sheet.by_id[tile]
            self._say(
                Event("{tile} is laid on {place}.", {"tile": row.get("name") or tile}),
                place,
            )

    def tile(self, place: Any) -> str:
        """The id of the tile that covers a place, or `""`."""
        at = self._place(place)
        for tile, first, turn in self._contents.laid if at in self._contents.patches else []:
            if at in [cell for cell, _ in self._contents.covered_by(tile, first, turn)]:
                return tile
        return ""

    @property
    def tiles(self) -> list[tuple[str, str, int]]:
        """Each `(tile, place, turn)` that has been laid, the earliest first."""
        return self._contents.laid.copy()

    # Getting about. `avoid` lists places, lines and terrains. With a `kind` or a `seat`, only those
    # lines will do. `costs` multiplies a step into a terrain, or along a line or kind of line.

    def distance(
        self,
        a: Any,
        b: Any,
        *,
        avoid: Any = (),
        kind: Any = None,
        seat: Any = None,
        costs: Any = None,
    ) -> int | None:
        """The length of the shortest way, or `None` if there is none."""
        travel, goal = self._travel(avoid, kind, seat, costs), self._place(b)
        return routes.distances(travel, self._place(a), FAR, goal).get(goal)

    def path(
        self,
        a: Any,
        b: Any,
        *,
        avoid: Any = (),
        kind: Any = None,
        seat: Any = None,
        costs: Any = None,
    ) -> list[str] | None:
        """The places of a shortest way, with both its ends; or `None`."""
        return routes.path(self._travel(avoid, kind, seat, costs), self._place(a), self._place(b))

    def route(
        self,
        a: Any,
        b: Any,
        *,
        avoid: Any = (),
        kind: Any = None,
        seat: Any = None,
        costs: Any = None,
    ) -> list[str] | None:
        """The lines of a shortest way; or `None`."""
        travel = self._travel(avoid, kind, seat, costs)
        places = routes.path(travel, self._place(a), self._place(b))
        if places is None:
            return None
        return [travel.line_between(places[at], places[at + 1]) for at in range(len(places) - 1)]

    def reach(
        self,
        place: Any,
        steps: Any = None,
        *,
        avoid: Any = (),
        kind: Any = None,
        seat: Any = None,
        costs: Any = None,
    ) -> dict[str, int]:
        """The distance to each other place within so many steps, the nearest first."""
        most, start = FAR if steps is None else as_count(steps, "steps"), self._place(place)
        found = routes.distances(self._travel(avoid, kind, seat, costs), start, most)
        return {end: far for end, far in found.items() if far <= most and end != start}

    def longest_route(self, seat: Any, *, avoid: Any = ()) -> int:
        """The length of a seat's longest route along its lines. It stops at a place to `avoid`."""
        return routes.LongestRoute(
            self._travel(avoid, None, as_seat(seat, self._seats), None)
        ).length()

    def _travel(self, avoid: Any, kind: Any, seat: Any, costs: Any) -> Travel:
        owner = NOBODY if seat is None else as_seat(seat, self._seats)
        return Travel(self._contents, avoid, kind, owner, costs)

    # Straight lines

    def ray(self, place: Any, direction: Any) -> list[str]:
        """The cells from there to the edge, the nearest first, in a direction such as `"ne"`."""
        self._geometry.need_cells("ray")
        known = list(DIRECTIONS[self._geometry.kind])
        if direction not in known:
            raise RulesError(
                f"There is no direction {brief(direction)}. Choose from: {', '.join(known)}."
            )
        return sight.ray(self._geometry, self._place(place), known.index(direction))

    def sees(self, a: Any, b: Any, *, avoid: Any = ()) -> bool:
        """Whether the straight line between two cells misses the places and terrains to `avoid`.

        A line that runs exactly between two cells is blocked only if both of its sides are.
        """
        self._geometry.need_cells("sees")
        travel = self._travel(avoid, None, None, None)
        lines = [
            sight.between(self._geometry, self._place(a), self._place(b), side) for side in (1, -1)
        ]
        return any([not any([travel.blocks(cell) for cell in line]) for line in lines])

    def in_a_row(self, place: Any, seat: Any = None) -> int:
        """The longest straight row of its owner's cells through a place; or if `seat` had it."""
        self._geometry.need_cells("in_a_row")
        at = self._place(place)
        owner = (
            self._contents.owners.get(at, NOBODY) if seat is None else as_seat(seat, self._seats)
        )
        return 0 if owner == NOBODY else sight.longest_row(self._contents, at, owner)

    # What hangs together

    def group(self, place: Any) -> list[str]:
        """The places of the same owner that hang together with this one."""
        return self._contents.in_order(self._contents.group(self._place(place)))

    def groups(self, seat: Any) -> list[list[str]]:
        """All of a seat's groups."""
        found: list[list[str]] = []
        seen: set[str] = set()
        for site in self.owned(seat):
            if site in self._beside and site not in seen:
                found.append(self.group(site))
                seen.update(found[-1])
        return found

    def joins(self, place: Any, *goals: Any) -> bool:
        """Whether the group of a place reaches each goal: an edge, a place, or any of a list."""
        group, edges = self._contents.group(self._place(place)), self._geometry.edges
        for goal in goals:
            if isinstance(goal, str):
                goal = edges[goal] if goal in edges else [self._place(goal)]
            if group.isdisjoint(goal):
                return False
        return bool(group)

    def region(self, place: Any, terrain: Any = None) -> Any:
        """The region of a place's terrain, or of another on its tile; or `None`.

        It has a `terrain`, its `places`, their number as `size`, its `marks`, and `is_closed`.
        """
        there = regions.terrains_at(self._contents, self._place(place))
        if not there or (terrain is not None and terrain not in there):
            return None
        return regions.region(self._contents, place, terrain or there[0])

    def regions(self, terrain: Any = None) -> list[Any]:
        """All the regions, or those of one terrain."""
        return regions.regions(self._contents, terrain)

    # Names

    def _place(self, place: Any) -> str:
        if not isinstance(place, str) or place not in self._beside:
            raise self._geometry.missing(place)
        return place

    def _line(self, line: Any) -> str:
        if not isinstance(line, str) or line not in self._geometry.lines:
            raise self._geometry.missing(line, "line")
        return line

    def _site(self, site: Any) -> str:
        if isinstance(site, str) and (site in self._beside or site in self._geometry.lines):
            return site
        raise self._geometry.missing(site)

    def _token(self, kind: Any, seat: Any) -> tuple[str, int]:
        names: tuple[str, ...] = self._plan.tokens.names
        if kind not in names:
            hint = suggest(kind, names) if names else f" Give the board tokens=[{brief(kind)}]."
            raise RulesError(f"There is no token {brief(kind)}.{hint}")
        return kind, NOBODY if seat is None else as_seat(seat, self._seats)

    def _say(self, event: Event, site: str) -> None:
        event.fields["place"] = self._geometry.name_of(site)
        self._tell(event)

    # What the kit asks

    def _copy(self) -> Board:
        return Board(self._contents.copy())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._plan, self._position())

    def _hide(self, seat: int) -> None:
        """It has no secrets."""

    def _guess(self, chance: Chance) -> None:
        """Nor anything to guess."""

    def _position(self) -> dict[str, Any]:
        return self._contents.position()

    def _fill(self, data: Any, where: str) -> None:
        self._contents.fill(data, where)


def contents_of(board: Board) -> Contents:
    """For the kit to draw."""
    return board._contents


def _unpickle(plan: Any, position: Any) -> Board:
    contents = Contents(plan, {})
    contents.fill(position, "board")
    return Board(contents)
