"""`pt.Dice`: dice that lie on the table with their faces up, and can be rolled again."""

from __future__ import annotations

from typing import Any, Final

from ..chance.chance import Chance
from ..chance.dice import Die
from ..errors import RulesError, brief
from ..state.position import Field
from .declaring import MAX_SEATS, as_count, as_seat
from .notes import TurnNote
from .piece import Piece
from .piles import HIDDEN

MOST_DICE: Final = 100


class Dice(Piece):
    """`count` dice of one kind, such as `"d6"` or `"[sword,sword,shield,blank]"`.

    Each `roll` allows so many `rerolls`. With `seen_by`, only that seat sees the faces.
    """

    def __init__(self, die: Any, count: Any, *, rerolls: Any = 0, seen_by: Any = None) -> None:
        super().__init__()
        self._die: Any = die if isinstance(die, Die) else Die(die)
        self._count = _as_dice(count)
        self._allowed = as_count(rerolls, "rerolls")
        self._owner = -1 if seen_by is None else as_seat(seen_by, MAX_SEATS)
        self._faces: tuple[Any, ...] = ()
        self._left = 0

    @property
    def faces(self) -> tuple[Any, ...]:
        """Of the dice that have been rolled and not used."""
        return self._faces

    @property
    def total(self) -> int:
        """The sum of those faces that are numbers."""
        return sum([face for face in self._faces if type(face) is int])

    @property
    def rerolls(self) -> int:
        """How many are left."""
        return self._left

    def count(self, face: Any) -> int:
        """How many dice show this face."""
        return self._faces.count(face)

    def roll(self, chance: Any, count: Any = None) -> tuple[Any, ...]:
        """Roll them all, or so many."""
        self._faces = tuple(self._rolled(chance, self._count if count is None else _as_dice(count)))
        self._left = self._allowed
        return self._faces

    def reroll(self, faces: Any, chance: Any) -> tuple[Any, ...]:
        """Roll again the dice that show these faces. The others keep theirs."""
        if not self._left:
            raise RulesError("There is no reroll left. pt.Dice(…, rerolls=2) allows two a roll.")
        kept, places = list(self._faces), self._places_of(faces)
        for at, face in zip(places, self._rolled(chance, len(places)), strict=True):
            kept[at] = face
        self._faces, self._left = tuple(kept), self._left - 1
        return self._faces

    def use(self, *faces: Any) -> None:
        """Take away the dice that show these faces, until the next roll."""
        places = self._places_of(faces)
        self._faces = tuple([face for at, face in enumerate(self._faces) if at not in places])

    def _places_of(self, faces: Any) -> list[int]:
        left: list[Any] = list(self._faces)
        places = []
        for face in faces:
            if face is None or face not in left:
                raise RulesError(
                    f"The dice show {brief(list(self._faces))}, and no further {brief(face)}."
                )
            places.append(left.index(face))
            left[places[-1]] = None
        if self._owner >= 0:
            self._tell(TurnNote("in secret", self._owner))
        return sorted(places)

    def _rolled(self, chance: Any, count: int) -> list[Any]:
        faces = [chance.roll(self._die) for _ in range(count)]
        if self._owner >= 0:
            chance._dealt(self._owner, count, True)
        return faces

    # What the kit asks

    def _copy(self) -> Dice:
        other = Dice(self._die, self._count)
        other._allowed, other._owner = self._allowed, self._owner
        other._faces, other._left = self._faces, self._left
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        declared = self._die, self._count, self._allowed, self._owner
        return _unpickle, (*declared, self._faces, self._left)

    def _hide(self, seat: int) -> None:
        if self._owner >= 0 and seat != self._owner:
            self._faces = (HIDDEN,) * len(self._faces)

    def _guess(self, chance: Chance) -> None:
        if HIDDEN in self._faces:
            self._faces = tuple([chance.roll(self._die) for _ in self._faces])

    def _has_secrets(self) -> bool:
        return self._owner >= 0

    def _position(self) -> dict[str, Any]:
        return {"faces": list(self._faces), "rerolls": self._left}

    def _fill(self, data: Any, where: str) -> None:
        given = Field(data, where).only("faces", "rerolls")
        faces = {str(face): face for face in self._die.totals}
        if given["faces"].given:
            self._faces = tuple(
                [faces[each.among(faces, "face")] for each in given["faces"].each()]
            )
        self._left = given["rerolls"].whole(self._left)


def _as_dice(count: Any) -> int:
    dice = as_count(count, "dice")
    if dice > MOST_DICE:
        raise RulesError(f"A pool has up to {MOST_DICE} dice, not {dice}.")
    return dice


def _unpickle(die: Any, count: int, allowed: int, owner: int, faces: Any, left: int) -> Dice:
    dice = Dice(die, count, rerolls=allowed)
    dice._owner, dice._faces, dice._left = owner, faces, left
    return dice
