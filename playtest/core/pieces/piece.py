"""What the kit asks of every piece, and the notes from which it writes their log."""

from __future__ import annotations

from typing import Any

from ..chance.chance import Chance


class Piece:
    """A part of a state that copies, hides and saves itself, so that nothing has to search it."""

    def __init__(self) -> None:
        self._notes: list[Any] | None = None  # a match lends its log for the length of one move

    def _copy(self) -> Piece:
        raise NotImplementedError

    def _hide(self, seat: int) -> None:
        raise NotImplementedError

    def _guess(self, chance: Chance) -> None:
        raise NotImplementedError

    def _has_secrets(self) -> bool:
        """Whether seats may know different things of it, so that their moves would tell."""
        return False

    def _tell(self, note: Any) -> None:
        if self._notes is not None:
            self._notes.append(note)

    def _position(self) -> dict[str, Any]:
        raise NotImplementedError

    def _fill(self, data: Any, where: str) -> None:
        """Take the values of a position. What it leaves out stays as it is."""
        raise NotImplementedError

    def __copy__(self) -> Piece:
        return self._copy()

    def __deepcopy__(self, memo: Any) -> Piece:
        return self._copy()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Piece) and self._position() == other._position()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._position()})"


def has_secrets(piece: Any) -> bool:
    return isinstance(piece, Piece) and piece._has_secrets()


def listen(pieces: list[Any], notes: list[Any] | None) -> None:
    """Have the pieces add what they do to `notes`; with `None`, no longer."""
    for piece in pieces:
        if isinstance(piece, Piece):
            piece._notes = notes
