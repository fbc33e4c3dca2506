"""Who holds which tokens of a stock, what the others know of it, and the same as JSON data."""

from __future__ import annotations

from typing import Any, Final

from ...chance.chance import Chance
from ...state.position import Field
from ..declaring import MAX_CARDS
from .paying import total

UNLIMITED: Final = -1  # in the bank


class Tokens:
    """Each list has a count for each kind. A seat's lists are replaced and never changed."""

    def __init__(self, bank: list[int], held: list[list[int]], discounts: list[list[int]]) -> None:
        self.bank = bank
        self.held = held
        self.discounts = discounts
        self.shown: list[list[int]] = []  # in a secret stock: what all are sure that each seat has
        self.hidden: list[int] = []  # in an observation: how many more each seat has
        self.unseen: list[int] = []  # and all of those together

    def copy(self) -> Tokens:
        other = Tokens(self.bank.copy(), self.held.copy(), self.discounts.copy())
        if self.shown:
            other.shown = self.shown.copy()
            other.hidden, other.unseen = self.hidden.copy(), self.unseen.copy()
        return other

    def add(self, seat: int, counts: list[int], sign: int) -> None:
        held = self.held[seat] = self.held[seat].copy()
        for kind in range(len(held)):
            held[kind] += sign * counts[kind]
        if self.shown and sign < 0:
            self.doubt(seat, counts)

    def doubt(self, seat: int, counts: list[int]) -> None:
        """These may have been among the tokens that the seat has shown."""
        self.shown[seat] = [max(0, n - counts[kind]) for kind, n in enumerate(self.shown[seat])]

    def to_bank(self, counts: list[int], sign: int) -> None:
        for kind in range(len(self.bank)):
            if self.bank[kind] != UNLIMITED:
                self.bank[kind] += sign * counts[kind]

    def hide(self, viewer: int) -> None:
        if not self.hidden:
            self.hidden, self.unseen = [0] * len(self.held), [0] * len(self.bank)
        for seat, held in enumerate(self.held):
            if seat != viewer:
                secret = [n - self.shown[seat][kind] for kind, n in enumerate(held)]
                self.unseen = [n + secret[kind] for kind, n in enumerate(self.unseen)]
                self.hidden[seat] += total(secret)
                self.held[seat] = self.shown[seat]

    def guess(self, chance: Chance) -> None:
        left = [kind for kind, count in enumerate(self.unseen) for _ in range(count)]
        for seat, count in enumerate(self.hidden):
            held = self.held[seat] = self.held[seat].copy()
            for _ in range(count):
                held[left.pop(chance.pick(range(len(left))))] += 1
        self.hidden, self.unseen = [], []

    def position(self, names: tuple[str, ...]) -> dict[str, Any]:
        bank = {names[kind]: n for kind, n in enumerate(self.bank) if n != UNLIMITED}
        position: dict[str, Any] = {
            "bank": bank,
            "seats": [_named(each, names) for each in self.held],
        }
        position["discounts"] = [_named(row, (*names, "any")) for row in self.discounts]
        if self.shown:
            position["shown"] = [_named(row, names) for row in self.shown]
        if total(self.hidden):
            position |= {"hidden": list(self.hidden), "unseen": _named(self.unseen, names)}
        return position

    def fill(self, data: Any, where: str, resources: Any) -> None:
        """What the seats are given comes out of the bank, unless that is given too."""
        given = Field(data, where).only("bank", "seats", "discounts", "shown", "hidden", "unseen")
        names, seats = resources.names, len(self.held)
        if given["seats"].given:
            for held in self.held:
                self.to_bank(held, 1)
            self.held = [_read(each, names) for each in given["seats"].per_seat(seats)]
            self.shown = [[0] * len(names)] * len(self.shown)
        for kind, name in enumerate(names):
            typed = given["bank"].only(*names)[name]
            wanted = total([held[kind] for held in self.held]) if given["seats"].given else 0
            if typed.given:
                self.bank[kind] = typed.whole(None, 0, MAX_CARDS)
            elif self.bank[kind] != UNLIMITED:
                if wanted > self.bank[kind]:
                    reason = f"that is {wanted} {name}, and the game has {self.bank[kind]}."
                    raise given["seats"].refuse(reason)
                self.bank[kind] -= wanted
        if given["discounts"].given:
            self.discounts = [
                _read(each, (*names, "any")) for each in given["discounts"].per_seat(seats)
            ]
        if given["shown"].given and self.shown:
            shown = [_read(each, names) for each in given["shown"].per_seat(seats)]
            self.shown = [list(map(min, row, self.held[seat])) for seat, row in enumerate(shown)]
        if given["hidden"].given:
            self.hidden = [each.whole(0) for each in given["hidden"].per_seat(seats)]
            self.unseen = _read(given["unseen"], names)


def _named(counts: list[int], names: tuple[str, ...]) -> dict[str, int]:
    return {names[kind]: count for kind, count in enumerate(counts) if count}


def _read(field: Field, names: tuple[str, ...]) -> list[int]:
    return [field.only(*names)[name].whole(0, 0, MAX_CARDS) for name in names]
