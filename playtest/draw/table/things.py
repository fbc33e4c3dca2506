"""What lies on a table, whatever the state is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.pieces import Turns


@dataclass
class Heap:
    """Cards in one place. Those that the seat does not know are `"?"`."""

    name: str
    owner: int | None
    cards: list[Any]
    stock: dict[Any, int] | None = None  # a supply's counts, in place of cards
    ordered: bool = False
    face_down: bool = False  # a deck or a bag, which is drawn as one stack
    private: bool = False  # a hand
    peeked: list[tuple[Any, str]] = field(default_factory=list)  # of a stack: a card, and where

    @property
    def spot(self) -> str:
        return self.name if self.owner is None else f"{self.name} {self.owner}"

    @property
    def size(self) -> int:
        return len(self.cards) if self.stock is None else sum(self.stock.values())


class Gauge(NamedTuple):
    """A counter, or anything else that is shown as a name and a few words."""

    name: str
    owner: int | None
    text: str


class Squares(NamedTuple):
    """A board that the state holds as rows, or a list in which places matter."""

    name: str
    rows: list[list[Any]]


class Marker(NamedTuple):
    """Something that stands on a place of a network, or on a cell of a grid."""

    place: str
    owner: int | None
    text: str
    name: str
    is_claim: bool = False  # the place belongs to the owner, who need not be there


@dataclass
class Things:
    heaps: list[Heap] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    squares: list[Squares] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    dice: list[tuple[str, list[str]]] = field(default_factory=list)
    turns: Turns | None = None
