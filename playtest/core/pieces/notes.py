"""What pieces did during a move. A match turns these into sentences for those who may know."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..move import Move


class Address(NamedTuple):
    """A zone, or one seat's part of it."""

    name: str
    owner: int | None


NAMING = ("move", "move under", "show one")  # the verbs for a card that the rules have named


class CardsNote(NamedTuple):
    verb: str  # draw, move, move under, move all, put, swap, swapped, shuffle, stack, show…, look
    source: Address
    target: Address
    cards: tuple[Any, ...]
    witnesses: int  # a bit for each seat that saw their faces


class TurnNote(NamedTuple):
    verb: str  # seal, reveal, in secret, out, skip, reverse, last round or last turns
    seat: int
    move: Move | None = None
