"""A place: what stands there and nearby, and how that differs from where the move starts."""

from __future__ import annotations

from typing import Any, Final

from ...core.pieces.board.board import Board
from ...core.pieces.board.contents import NOBODY, Contents
from .cards import Cards
from .columns import ONE, Columns
from .view import View

FADING: Final = (ONE, 45, 31, 22, 15, 11, 8, 5, 4)  # by steps away: seven tenths for each
OF_A_LAYER: Final = ("here", "beside", "nearest", "strongest pull", "all around")
OF_A_PLACE: Final = ("neighbours", "centrality")
OF_ALL: Final = ("total", "squares", "highest")


class Surroundings:
    def __init__(self, board: Contents, place: str) -> None:
        self.steps: dict[str, int] = Board(board).reach(place, len(FADING) - 1)
        self.steps[place] = 0
        centrality = 0
        for steps in self.steps.values():
            centrality += FADING[steps]
        self.own = [len(board.plan.geometry.beside[place]), centrality]

    def measure(self, stacks: dict[str, int]) -> list[int]:
        """A stack pulls by the square of its height."""
        here = beside = nearest = pull = around = 0
        for place, count in stacks.items():
            steps = self.steps.get(place, -1)
            if steps < 0:
                continue
            if steps == 0:
                here = count
            elif steps == 1:
                beside += count
            weight = min(count, 20) * min(count, 20)
            nearest = max(nearest, FADING[steps])
            pull = max(pull, weight * FADING[steps])
            around += weight * (ONE >> steps)
        return [here, beside, nearest, pull, around]


class Places:
    """A layer is all the things of one sort on a board: a kind of token, a pawn, or claims."""

    def __init__(self, view: View, columns: Columns, cards: Cards) -> None:
        self.view = view
        self.columns = columns
        self.cards = cards
        self.surroundings: dict[Any, dict[str, Surroundings]] = {}  # by geometry
        self.layers: dict[Contents, dict[str, dict[str, int]]] = {}
        self.measured: dict[Contents, dict[str, list[list[int]]]] = {}

    def look(self, common: list[int]) -> None:
        self.layers, self.measured = {}, {}
        for board in self.view.boards:
            self.layers[board] = self._layers_of(board)
            for name, stacks in self.layers[board].items():
                whole = squares = highest = 0
                for count in stacks.values():
                    whole, highest = whole + count, max(highest, count)
                    squares += min(count, 20) * min(count, 20)
                self.columns.of(f"all {name}", OF_ALL).add(common, [whole, squares, highest])
            pawn = board.pawns.get(self.view.seat, "")
            if pawn in board.plan.geometry.order:
                for name, values in zip(
                    self.layers[board], self._measure(board, pawn), strict=True
                ):
                    self.columns.of(f"{name} at the pawn", OF_A_LAYER).add(common, values)
                self.cards.describe_suits(common)

    def describe(self, board: Contents, places: list[str], row: list[int]) -> None:
        columns, layers, place = self.columns, self.layers[board], places[-1]
        if not layers and board.plan.tiles:
            return
        columns.of("place", OF_A_PLACE).add(row, self._around(board, place).own)
        terrain = board.terrain_at(place)
        if terrain:
            columns.of(f"terrain {terrain}").add(row, [1])
        start = places[0] if len(places) > 1 else board.pawns.get(self.view.seat, "")
        there = self._measure(board, place)
        before = self._measure(board, start) if start in board.plan.geometry.order else []
        for at, name in enumerate(layers):
            if len(places) > 1 or not before:
                columns.of(name, OF_A_LAYER).add(row, there[at])
            if before:
                change = [there[at][each] - before[at][each] for each in range(len(OF_A_LAYER))]
                columns.of(f"change in {name}", OF_A_LAYER).add(row, change)

    def _around(self, board: Contents, place: str) -> Surroundings:
        known = self.surroundings.setdefault(board.plan.geometry, {})
        if place not in known:
            known[place] = Surroundings(board, place)
        return known[place]

    def _measure(self, board: Contents, place: str) -> list[list[int]]:
        known = self.measured.setdefault(board, {})
        if place not in known:
            around = self._around(board, place)
            known[place] = [around.measure(each) for each in self.layers[board].values()]
        return known[place]

    def _layers_of(self, board: Contents) -> dict[str, dict[str, int]]:
        layers: dict[str, dict[str, int]] = {}
        for (kind, seat), stacks in board.stacks.items():
            if stacks:
                layer = layers.setdefault(self._whose(kind, seat), {})
                for site, count in stacks.items():
                    layer[site] = layer.get(site, 0) + count
        claims: list[dict[str, int]] = [{}, {}]
        for site, seat in board.owners.items():
            claims[int(seat != self.view.seat)][site] = 1
        if board.owners:
            layers["own claims"], layers["others' claims"] = claims[0], claims[1]
        for pawn, site in board.pawns.items():
            name = self._whose("pawn", pawn) if type(pawn) is int else f"pawn {pawn}"
            layers.setdefault(name, {})[site] = 1
        suited = self._suited(board) if board.pawns else {}
        if suited:
            layers["places of the longest suit"] = suited
        return layers

    def _whose(self, kind: str, seat: int) -> str:
        if seat == NOBODY:
            return f"tokens {kind}"
        return f"own {kind}" if seat == self.view.seat else f"others' {kind}"

    def _suited(self, board: Contents) -> dict[str, int]:
        """The places of the suit in which the seat has most cards, each with that number."""
        cards, held = self.cards, self.cards.suits_of(self.view.seat)
        most, suited = max(held.values(), default=0), dict[str, int]()
        for place in board.plan.geometry.places if most else ():
            own = cards.cards.get(place)
            if held.get(board.terrain_at(place) if own is None else own.suit) == most:
                suited[place] = most
        return suited
