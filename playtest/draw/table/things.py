"""What lies on a table, whatever the state is made of."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...core.pieces import Resources, Turns
from ...core.pieces.board.contents import Contents


def area_name(name: str, owner: int | None = None) -> str:
    """As the rules know it: `draw_pile`, or for a seat's, `hand 1`."""
    return name.replace(" ", "_") + ("" if owner is None else f" {owner}")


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
    source: str = ""  # the deck from which a row is topped up
    slots: int = 0  # and to how many cards

    @property
    def spot(self) -> str:
        return self.name if self.owner is None else f"{self.name} {self.owner}"

    @property
    def area(self) -> str:
        return area_name(self.name, self.owner)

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


class Purse(NamedTuple):
    """A seat's part of a stock, or with no owner its bank, which leaves out what has no limit."""

    name: str
    owner: int | None
    kinds: Resources
    counts: dict[str, int]
    discounts: dict[str, int]
    limit: int = -1

    def spot(self, kind: str) -> str:
        return f"bank {kind}" if self.owner is None else f"{self.name} {self.owner} {kind}"


class Laid(NamedTuple):
    """A `pt.Board`."""

    name: str
    owner: int | None
    contents: Contents

    def spot(self, site: str) -> str:
        return f"{self.name} {site}" if self.owner is None else f"{self.name} {self.owner} {site}"

    @property
    def area(self) -> str:
        return area_name(self.name, self.owner)

    def has(self, site: Any) -> bool:
        geometry = self.contents.plan.geometry
        return isinstance(site, str) and (
            site in geometry.order or ("-" in site and site in geometry.lines)
        )


class Pool(NamedTuple):
    """A `pt.Dice`."""

    name: str
    owner: int | None
    faces: tuple[Any, ...]
    rerolls: int

    def spot(self, face: Any) -> str:
        return f"{self.name} {face}" if self.owner is None else f"{self.name} {self.owner} {face}"


@dataclass
class Things:
    heaps: list[Heap] = field(default_factory=list)
    gauges: list[Gauge] = field(default_factory=list)
    squares: list[Squares] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    dice: list[tuple[str, list[str]]] = field(default_factory=list)
    turns: Turns | None = None
    purses: list[Purse] = field(default_factory=list)
    boards: list[Laid] = field(default_factory=list)
    pools: list[Pool] = field(default_factory=list)
    choices: Heap = field(default_factory=lambda: Heap("choose", None, []))  # they lie nowhere
    has_a_map: bool = False  # in its content, which no `pt.Board` draws
    owned_tokens: set[str] = field(default_factory=set)  # the kinds of which seats have their own
