"""What a game puts on paper, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from . import INK, Scene, Shape


class Drawing(NamedTuple):
    """Shapes within a box of this size."""

    width: float
    height: float
    shapes: tuple[Shape, ...]


class Face(NamedTuple):
    """A card, a tile or a token. `corner` is a cost or a value, written large.

    `image` and `back` are pictures in the content's folder, and only paper has them. A
    `drawing` fills the face, in place of its text.
    """

    title: str
    lines: tuple[str, ...] = ()
    corner: str = ""
    colour: str = INK
    image: str = ""
    back: str = ""
    drawing: Drawing | None = None


class Pile(NamedTuple):
    """Faces of one size, in millimetres. The usual one is a playing card's."""

    faces: Sequence[Face]
    width: float = 63
    height: float = 88


@dataclass(frozen=True)
class Printout:
    """Boards are tiled over pages. The aid is headings with their text; parameters follow it.

    `scales` has the millimetres to a pixel of any board that pieces of a set size must fit.
    """

    boards: Mapping[str, Scene] = field(default_factory=dict)
    piles: Mapping[str, Pile] = field(default_factory=dict)
    aid: Mapping[str, str] = field(default_factory=dict)
    scales: Mapping[str, float] = field(default_factory=dict)
