"""Sealed choices."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..chance.chance import Chance
from ..errors import RulesError, brief
from .finding import secrets_in
from .piles import HIDDEN
from .secret import Secret


class Sealed(Secret):
    """A choice that each seat makes in turn, and that nobody sees until all are revealed."""

    def __init__(self, seats: int) -> None:
        self.choices: list[Any] = [None] * seats
        self.options: list[list[Any]] = [[] for _ in range(seats)]

    def choose(self, seat: int, choice: Any, *, among: Iterable[Any]) -> None:
        """`among` is what the others know the choice to be one of."""
        options = list(among)
        if choice not in options:
            raise RulesError(f"The sealed choice {brief(choice)} is not among {brief(options)}.")
        self.choices[seat], self.options[seat] = choice, options

    @property
    def waiting(self) -> list[int]:
        """The seats that have yet to choose."""
        return [seat for seat, options in enumerate(self.options) if not options]

    def reveal(self) -> list[Any]:
        """Every seat's choice. The piece is then ready for the next ones."""
        choices = self.choices
        self.choices, self.options = [None] * len(choices), [[] for _ in choices]
        return choices

    def _hide(self, seat: int) -> None:
        for at, options in enumerate(self.options):
            if options and at != seat:
                self.choices[at] = HIDDEN

    def _guess(self, chance: Chance) -> None:
        for at, choice in enumerate(self.choices):
            if choice == HIDDEN:
                self.choices[at] = chance.pick(self.options[at])


def sealed_count(state: Any) -> int:
    """How many choices lie sealed."""
    pieces = [piece for piece in secrets_in(state) if isinstance(piece, Sealed)]
    return sum(len(piece.choices) - len(piece.waiting) for piece in pieces)
