"""A move, and its text form."""

from __future__ import annotations

import re
from typing import Any, Final

from mypy_extensions import mypyc_attr

from .errors import IllegalMove, brief

_BARE: Final = re.compile(r'[^\s"]+')
_WORD: Final = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|([^\s"]+))(?=\s|$)', re.DOTALL)
_ESCAPE: Final = re.compile(r"\\(.)", re.DOTALL)


@mypyc_attr(allow_interpreted_subclasses=True)
class Move:
    """One decision: a kind and its arguments. `Move("place", 4)` reads `place 4`."""

    def __init__(self, kind: str, *args: Any) -> None:
        self.kind = kind
        self.args: tuple[Any, ...] = args

    @staticmethod
    def each(kind: str, things: Any) -> list[Move]:
        """A move for each of the things, which is its argument. A tuple is several arguments."""
        made = _MADE.get(kind)
        if made is None or len(made) > MOST_KEPT:
            made = _MADE[kind] = {}
        moves = []
        for thing in things:
            move = made.get(thing) if type(thing) is str else None
            if move is None:
                move = Move(kind)
                move.args = thing if type(thing) is tuple else (thing,)
                if type(thing) is str:
                    made[thing] = move
            moves.append(move)
        return moves

    def words(self) -> list[str]:
        return [self.kind, *[str(arg) for arg in self.args]]

    def __str__(self) -> str:
        return " ".join([quote(word) for word in self.words()])

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.kind == other.kind and self.args == other.args

    def __hash__(self) -> int:
        return hash((self.kind, self.args))

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.kind, *self.args)


# The same moves are listed again and again, and finding one is quicker than making it.
_MADE: Final[dict[str, dict[str, Move]]] = {}
MOST_KEPT: Final = 100_000


def fits(move: Move, wanted: str) -> bool:
    """`wanted` is a kind, such as `buy`, or one move's text, such as `buy 7`."""
    return move.kind == wanted or (" " in wanted and str(move) == wanted)


def quote(word: str) -> str:
    """A name with spaces or quotes goes in double quotes."""
    if _BARE.fullmatch(word):
        return word
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'


def split(text: str) -> list[str]:
    """The words of a move's text: the inverse of `quote`."""
    words: list[str] = []
    text = text.strip()
    at = 0
    while at < len(text):
        found = _WORD.match(text, at)
        if found is None:
            raise IllegalMove(f"{brief(text)} is not a move: its double quotes do not pair up.")
        words.append(found.group(2) or _ESCAPE.sub(r"\1", found.group(1)))
        at = found.end()
    if not words:
        raise IllegalMove("The move is empty.")
    return words
