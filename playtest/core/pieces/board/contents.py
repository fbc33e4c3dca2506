"""What is on a board, and the same as JSON data. A site is a place or a line."""

from __future__ import annotations

from typing import Any, Final

from ...errors import RulesError, brief
from ...move import Move
from ...state.position import Field
from ..declaring import MAX_CARDS
from .groups import Groups
from .tiles import Patch

NOBODY: Final = -1
KEYS: Final = ("owners", "pawns", "tokens", "tiles", "terrain")


class Contents:
    def __init__(self, plan: Any, terrain: dict[str, str]) -> None:
        self.plan = plan
        self.terrain = terrain  # of the bare places. It is replaced, and never changed.
        self.owners: dict[str, int] = {}
        self.pawns: dict[Any, str] = {}  # by seat, or by name
        self.stacks: dict[tuple[str, int], dict[str, int]] = {}  # by kind and seat, then by site
        self.laid: list[tuple[str, str, int]] = []  # each tile, its place and how it is turned
        self.patches: dict[str, Patch] = {}  # by place, what tiles have put there
        # These are worked out once they are asked for, and then kept up to date.
        self.free: list[str] | None = None
        self.free_moves: list[Move] = []  # one for each free place
        self.groups: Groups | None = None

    def copy(self) -> Contents:
        other = Contents(self.plan, self.terrain)
        other.owners, other.pawns = self.owners.copy(), self.pawns.copy()
        for token, stacks in self.stacks.items():
            other.stacks[token] = stacks.copy()
        other.laid, other.patches = self.laid.copy(), self.patches.copy()
        other.free = None if self.free is None else self.free.copy()
        other.free_moves = self.free_moves.copy()
        return other

    def terrain_at(self, place: str) -> str:
        patch = self.patches.get(place)
        return self.terrain.get(place, "") if patch is None else patch.terrain

    def free_places(self) -> list[str]:
        if self.free is None:
            places = self.plan.geometry.places
            self.free = [at for at in places if at not in self.owners and at not in self.patches]
        return self.free

    def moves_to_free(self, kind: str) -> list[Move]:
        if not self.free_moves or self.free_moves[0].kind != kind:
            self.free_moves = Move.each(kind, self.free_places())
        return self.free_moves

    def group(self, place: str) -> set[str]:
        """It is empty for a place with no owner, and must not be changed."""
        if self.groups is None:
            self.groups = Groups(self.plan.geometry.beside, self.owners)
        return self.groups.of(place, self.owners[place]) if place in self.owners else set()

    def forget(self) -> None:
        self.free, self.free_moves, self.groups = None, [], None

    def claim(self, site: str, seat: int) -> None:
        if site in self.owners:
            self.forget()
        self._occupy(site)
        self.owners[site] = seat
        if self.groups is not None:
            self.groups.add(site, seat)

    def _occupy(self, site: str) -> None:
        free = self.free or []
        for at in range(len(free)):
            if free[at] is site:
                free.pop(at)
                if self.free_moves:
                    self.free_moves.pop(at)
                return
        self.free, self.free_moves = None, []  # it was not free, or is only equal text

    def in_order(self, sites: Any) -> list[str]:
        """Board order, so that nothing depends on the order in which things were put down."""
        geometry, listed = self.plan.geometry, list(sites)
        order: dict[str, int] = geometry.order
        for site in listed:
            if site not in order:
                order = geometry.sites
        listed.sort(key=order.__getitem__)
        return listed

    def covered_by(self, tile: str, place: str, turn: int) -> list[tuple[str, Patch]]:
        """A cell that is off the board is `""`."""
        cells, geometry = self.plan.tile(tile).turns[turn], self.plan.geometry
        if len(cells) == 1:
            return [(place, cells[0][1])]
        return [(geometry.onward(place, step), patch) for step, patch in cells]

    def lay(self, tile: str, place: str, turn: int) -> None:
        cells = self.covered_by(tile, place, turn)
        for cell, _ in cells:
            if not cell or cell in self.patches:
                why = f"{cell} has a tile already" if cell else "it would hang over the edge"
                raise RulesError(f"The tile {brief(tile)} cannot lie on {place}: {why}.")
        for cell, patch in cells:
            self._occupy(cell)
            self.patches[cell] = patch
        self.laid.append((tile, place, turn))

    def position(self) -> dict[str, Any]:
        tokens: dict[str, Any] = {}
        for (kind, seat), stacks in sorted(self.stacks.items()):
            if stacks:
                name = kind if seat == NOBODY else f"{kind} {seat}"
                tokens[name] = {site: stacks[site] for site in self.in_order(stacks)}
        position: dict[str, Any] = {
            "owners": {site: self.owners[site] for site in self.in_order(self.owners)},
            "pawns": {str(pawn): self.pawns[pawn] for pawn in sorted(self.pawns, key=str)},
            "tokens": tokens,
            "tiles": [list(each) for each in self.laid],
        }
        ground = self.plan.geometry.terrain
        changed = [
            at
            for at in self.in_order({*ground, *self.terrain})
            if self.terrain.get(at) != ground.get(at)
        ]
        position["terrain"] = {place: self.terrain.get(place, "") for place in changed}
        return position

    def fill(self, data: Any, where: str) -> None:
        given, plan = Field(data, where).only(*KEYS), self.plan
        self.forget()
        places, last = plan.geometry.order, plan.seats - 1
        if given["owners"].given:
            self.owners = {
                self._site(at): seat.whole(None, 0, last) for at, seat in given["owners"].pairs()
            }
        if given["pawns"].given:
            self.pawns = {_pawn(pawn, last): self._site(at) for pawn, at in given["pawns"].pairs()}
        if given["tokens"].given:
            self.stacks = {}
            for token, stacks in given["tokens"].pairs():
                self._fill_stacks(token, stacks)
        if given["terrain"].given:
            typed = {
                at.among(places, "place"): str(kind.value or "")
                for at, kind in given["terrain"].pairs()
            }
            self.terrain = {
                at: kind for at, kind in {**plan.geometry.terrain, **typed}.items() if kind
            }
        if given["tiles"].given:
            self.laid, self.patches = [], {}
            for each in given["tiles"].each():
                self._fill_tile(each)

    def _site(self, field: Field) -> str:
        geometry = self.plan.geometry
        is_a_place = isinstance(field.value, str) and field.value in geometry.order
        return field.among(geometry.order if is_a_place else geometry.sites, "place")

    def _fill_stacks(self, token: Field, stacks: Field) -> None:
        plan, name = self.plan, str(token.value)
        kind, _, seat = name.rpartition(" ")
        if name in plan.tokens.names or not seat.isdecimal():
            key = token.among(plan.tokens.names, "token"), NOBODY
        else:
            owner = Field(seat, token.path).whole(None, 0, plan.seats - 1)
            key = Field(kind, token.path).among(plan.tokens.names, "token"), owner
        counts = {self._site(at): count.whole(None, 0, MAX_CARDS) for at, count in stacks.pairs()}
        if sum(counts.values()) > plan.supply.get(key[0], sum(counts.values())):
            raise stacks.refuse(
                f"that is {sum(counts.values())}, and the game has {plan.supply[key[0]]}."
            )
        self.stacks[key] = {site: count for site, count in counts.items() if count}

    def _fill_tile(self, field: Field) -> None:
        parts = field.each()
        if len(parts) not in (2, 3):
            raise field.refuse(
                f"expected a tile, its place and its turn, not {brief(field.value)}."
            )
        tile, place = (
            parts[0].among(self.plan.tiles, "tile"),
            parts[1].among(self.plan.geometry.order, "place"),
        )
        turn = parts[2].whole(0, 0, len(self.plan.tiles[tile].turns) - 1) if parts[2:] else 0
        try:
            self.lay(tile, place, turn)
        except RulesError as error:
            raise field.refuse(str(error)) from None


def _pawn(field: Field, last: int) -> Any:
    return field.whole(None, 0, last) if str(field.value).isdecimal() else str(field.value)
