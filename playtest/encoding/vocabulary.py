"""The names of all that a learned player can read in a game.

A name is a path into the observation, such as `zones/hand/+0/Iron`. In it, `+1` is the seat after
the one that decides, `#3` is a place in a list, `*` is all of a list's items together, and `~cost`
is a trait of content rows. Since everything goes by name, a player survives a change of rules: what
it has no name for, it does not see. A training only ever adds names.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from .relations.columns import UNNAMED
from .relations.layout import Layout, layout_from

ALWAYS: Final = "always"  # the first name. Its number is 1 in every observation.

# How to read what lies at a path. A survey of random games decides, and several may hold.
BY_SEAT: Final = 1  # a list with an item for each seat
BY_PLACE: Final = 2  # a list, or a text, whose places matter
FEW_VALUES: Final = 4  # a number with so few values that each gets a name
COUNTED: Final = 8  # numbers in a pile, which stand for cards
A_SEAT: Final = 16  # a number that may be a seat
GROWS: Final = 32  # a list whose length and last item say something


@dataclass(frozen=True)
class Vocabulary:
    shapes: dict[str, int] = field(default_factory=dict)  # by path, with `*` for any item
    units: dict[str, float] = field(default_factory=dict)  # the size of a move's usual number
    seat_arguments: tuple[str, ...] = ()  # such as "accuse 1": that argument may be a seat
    deals_for_standing: bool = False  # the rules cannot score an observation as it is
    of_states: tuple[str, ...] = (ALWAYS,)
    of_moves: tuple[str, ...] = (ALWAYS,)  # their terms
    of_relations: tuple[str, ...] = (UNNAMED,)
    of_kinds: tuple[str, ...] = (UNNAMED,)
    layout: Layout | None = None  # with none, it reads no relations
    has_many_ids: bool = False  # too many cards or places to learn each by its name

    def sizes(self) -> dict[str, int]:
        """Those of a network's axes that it decides."""
        return {
            "states": len(self.of_states),
            "terms": len(self.of_moves),
            "relations": len(self.of_relations),
            "kinds": len(self.of_kinds),
        }


def vocabulary_from(data: dict[str, Any]) -> Vocabulary:
    """As a saved player has it."""
    return Vocabulary(
        {path: int(how) for path, how in data["shapes"].items()},
        {name: float(unit) for name, unit in data["units"].items()},
        tuple(map(str, data["seat_arguments"])),
        bool(data["deals_for_standing"]),
        tuple(map(str, data["of_states"])),
        tuple(map(str, data["of_moves"])),
        tuple(map(str, data["of_relations"])),
        tuple(map(str, data["of_kinds"])),
        None if data["layout"] is None else layout_from(data["layout"]),
        bool(data["has_many_ids"]),
    )
