"""Each seat's place in the turn order, which must not depend on what happens in the game.

The order in which seats first decide would: a seat may be knocked out, be skipped, or react out of
turn. So unless the state has a `Turns`, the order is learnt from short trial games, with luck and
moves of their own.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, Final

from ..chance.chance import Chance, Luck
from ..move import Move
from ..pieces.turns import opening_order
from ..rules import Rules, turns_in
from .playout import Players, Playout, dealt

SET_UPS: Final = 16  # tried once, to learn how the game goes round
TRIES: Final = 64  # of one set-up, at the most, until every seat has a place of its own
MOVES_A_SEAT: Final = 40
CLOCKWISE, ANTICLOCKWISE, BY_SET_UP = 1, -1, 0
SEED: Final = -1  # which no real game has


class TurnOrder:
    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._way: int | None = None

    def of(self, game: Playout) -> list[int]:
        """The seats from first to last, for a game that has not begun."""
        turns = turns_in(self._rules, game.state)
        if turns is not None:
            return opening_order(turns)
        if game.seats <= 2:
            return _round_the_table(game.seat, game.seats, CLOCKWISE)
        if self._way is None:
            self._way = self._learn()
        if self._way != BY_SET_UP:
            return _round_the_table(game.seat, game.seats, self._way)
        # A seat that is left out brings the others forward, so each one's latest place is its own.
        latest: dict[int, int] = {}
        for number in range(TRIES):
            for place, seat in enumerate(self._tried(game, number)):
                latest[seat] = max(place, latest.get(seat, 0))
            if len(set(latest.values())) == game.seats:
                break
        table = _round_the_table(game.seat, game.seats, CLOCKWISE)
        return sorted(table, key=lambda seat: latest.get(seat, game.seats))

    def _learn(self) -> int:
        fits, tried, varies = {CLOCKWISE: 0, ANTICLOCKWISE: 0}, 0, False
        for index in range(SET_UPS):
            try:
                game = dealt(self._rules, SEED, index)
            except Exception:  # a real game will meet the fault, and report it
                continue
            orders = [self._tried(game, 2 * index + again) for again in (0, 1)]
            varies = varies or not _agree(*orders)
            tried += len(orders)
            for way in fits:
                table = _round_the_table(game.seat, game.seats, way)
                fits[way] += sum(_agree(order, table) for order in orders)
        best = max(fits, key=fits.__getitem__)
        return best if varies or fits[best] == tried else BY_SET_UP

    def _tried(self, start: Playout, number: int) -> list[int]:
        """The seats as they first decide, under random play."""
        order = [start.seat]

        def has_met_all(game: Playout, moves: list[Move], move: Move) -> bool:
            if game.seat not in order:
                order.append(game.seat)
            return len(order) == game.seats

        with suppress(Exception):  # as above, if the real players ever go this way
            game = start.fork(self._rules, Chance(SEED, number))
            most = start.played + MOVES_A_SEAT * game.seats
            game.play_out(Players(Luck(SEED, number)), has_met_all, most)
        return order


def _round_the_table(first: int, seats: int, way: int) -> list[int]:
    return [(first + way * place) % seats for place in range(seats)]


def _agree(a: list[int], b: list[int]) -> bool:
    """Whether the seats that are in both come in the same order."""
    return [seat for seat in a if seat in b] == [seat for seat in b if seat in a]
