"""How turns go round the table."""

from __future__ import annotations

from typing import Final

ORDERS: Final = ("clockwise", "rotate", "snake")


class Circuit:
    """A lap is as many places as there are seats, whether they play, are skipped or are out."""

    def __init__(
        self, order: list[int], kind: str, laps: bool, skips: list[int], taken: list[int]
    ) -> None:
        self.kind = kind
        self.laps = laps  # each lap is a round
        self.order = order
        self.at = 0  # in the order
        self.way = 1
        self.left = len(order)  # places in this lap, this one included
        self.round = 1
        self.out: list[int] = []
        self.skips = skips
        self.taken = taken
        self.actions = 0  # left in this turn
        self.passed: list[int] = []  # in the order in which they did
        self.sit_out = False  # those that have passed have no more turns this round
        self.last_round = -1
        self.last_places = -1  # that are left in the game

    def copy(self) -> Circuit:
        other = Circuit(self.order, self.kind, self.laps, self.skips.copy(), self.taken.copy())
        other.at, other.way, other.left, other.round = self.at, self.way, self.left, self.round
        other.out = self.out  # like the order, it is replaced and never changed
        other.actions, other.passed, other.sit_out = self.actions, self.passed, self.sit_out
        other.last_round, other.last_places = self.last_round, self.last_places
        return other

    def all_passed(self) -> bool:
        return bool(self.passed) and all([seat in self.passed for seat in self.playing()])

    def is_over(self) -> bool:
        return self.last_places == 0 or 0 <= self.last_round < self.round

    def seat(self) -> int:
        return self.order[self.at]

    def playing(self) -> list[int]:
        seats = len(self.order)
        around = [self.order[(self.at + self.way * place) % seats] for place in range(seats)]
        return [seat for seat in around if seat not in self.out]

    def go_on(self) -> list[int]:
        """To the next seat that plays. Returns those that were skipped."""
        self._step()
        return self._pass_over()

    def begin_round(self, first: int, order: list[int] | None) -> list[int]:
        self.round += 1
        self.passed, self.sit_out = [], False
        if order is not None:
            self.order = order + [seat for seat in self.order if seat not in order]
            self.way = 1
        elif first < 0:
            self._turn_order_over()
        if first >= 0:
            self._start_from(self.order.index(first))
        self.at, self.left = 0, len(self.order)
        return self._pass_over()

    def _step(self) -> None:
        self.left -= 1
        if self.last_places > 0:
            self.last_places -= 1
        self.at = (self.at + self.way) % len(self.order)
        if not self.left:
            self.left = len(self.order)
            self.round += self.laps
            if self.kind != "clockwise":
                self._turn_order_over()
                self.at = 0

    def _turn_order_over(self) -> None:
        """The order of the next lap."""
        if self.kind == "snake":
            self._start_from(-self.way % len(self.order))
            self.way = -self.way
        elif self.kind == "rotate":
            while self.order[0] in self.out and len(self.out) < len(self.order):
                self._start_from(self.way % len(self.order))  # the next seat led in its stead
            self._start_from(self.way % len(self.order))

    def _start_from(self, place: int) -> None:
        self.order = self.order[place:] + self.order[:place]

    def _pass_over(self) -> list[int]:
        skipped: list[int] = []
        while len(self.out) < len(self.order):
            seat = self.seat()
            sits_out = self.sit_out and seat in self.passed and not self.all_passed()
            if seat not in self.out and not sits_out:
                if not self.skips[seat]:
                    break
                self.skips[seat] -= 1
                skipped.append(seat)
            self._step()
        return skipped
