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

    def copy(self) -> Circuit:
        other = Circuit(self.order, self.kind, self.laps, self.skips.copy(), self.taken.copy())
        other.at, other.way, other.left, other.round = self.at, self.way, self.left, self.round
        other.out = self.out  # like the order, it is replaced and never changed
        return other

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
            if seat not in self.out:
                if not self.skips[seat]:
                    break
                self.skips[seat] -= 1
                skipped.append(seat)
            self._step()
        return skipped
