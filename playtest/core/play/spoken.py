"""A move in a sentence, in the language and with the seats' names of the moment it is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..language import tr, word
from ..move import Move, quote


class Spoken(NamedTuple):
    """`name` gives the words for an argument that is text."""

    move: Move
    name: Callable[[str], str] = str

    def arguments(self, quoted: bool = False) -> list[str]:
        said: list[str] = []
        for before, each in zip((self.move.kind, *self.move.args), self.move.args, strict=False):
            if said and before == "seat" and type(each) is int:
                said[-1] = tr("seat {seat}", seat=each)
            else:
                text = self.name(each) if isinstance(each, str) else str(each)
                said.append(quote(text) if quoted else text)
        return said

    def __str__(self) -> str:
        return " ".join([word(quote(self.move.kind), "move"), *self.arguments(quoted=True)])
