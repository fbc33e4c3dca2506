"""Relations in a player's words. One that has no words here is left out of a strategy."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...core.language import tr, translatable, word

# A relation's name, what it is to have most of it, and what it is to have least.
PHRASES = {
    r"sort (.+)": (
        translatable("“{name}”"),
        translatable("anything but “{name}”"),
    ),
    r"column (?:effect )?(.+)": (
        translatable("the most “{name}”"),
        translatable("the least “{name}”"),
    ),
    r"cost: to pay": (translatable("the dearest"), translatable("the cheapest")),
    r"cost: short": ("", translatable("what it can most nearly pay for")),
    r"cost: a rival can pay": (translatable("what a rival could pay for"), ""),
    r"if gained: (?:within means|nearness)": (translatable("what brings a purchase nearest"), ""),
    r"if gained: (?:points near|best points)": (translatable("what brings points nearest"), ""),
    r"if spent: (?:nearness|points near)": (translatable("what it needs least"), ""),
    r"tokens: number": (translatable("the most tokens"), translatable("the fewest tokens")),
    r"tokens: held": (
        translatable("what it holds most of"),
        translatable("what it holds least of"),
    ),
    r"tokens: wanted by a rival": (translatable("what a rival needs"), ""),
    r"standing: own": (translatable("what scores most at once"), ""),
    r"standing: the others'": ("", translatable("what costs its rivals most")),
    r"a seat: is ahead by": (translatable("the leader"), translatable("whoever is last")),
    r"place: centrality": (
        translatable("places in the middle"),
        translatable("places at the edge"),
    ),
    r"terrain (.+)": (translatable("“{name}”"), translatable("anything but “{name}”")),
    r"(?:change in )?others' (?:claims|pawn): nearest": (
        translatable("places near the others"),
        translatable("places far from the others"),
    ),
    r"(?:change in )?own claims: beside": (translatable("places beside its own"), ""),
    r"(?:change in )?places of the longest suit: nearest": (
        translatable("places near the sort that it holds most cards of"),
        "",
    ),
    r"(?:change in )?tokens (.+): here": (
        translatable("places with the most “{name}”"),
        translatable("places with the least “{name}”"),
    ),
    r"(?:change in )?tokens (.+): strongest pull": (
        translatable("places near much “{name}”"),
        translatable("places far from “{name}”"),
    ),
    r"line: length": (translatable("the longest lines"), translatable("the shortest lines")),
    r"line: own ends": (translatable("lines that join its own"), ""),
    r"line: on wanted routes": (translatable("lines on its routes"), ""),
    r"(\w+) \+0: copies": (
        translatable("what it has most copies of in “{name}”"),
        translatable("what it has fewest copies of in “{name}”"),
    ),
    r"(\w+) \+0: alike": (
        translatable("the sort that it has most of in “{name}”"),
        translatable("the sort that it has least of in “{name}”"),
    ),
    r"played to a trick: wins": (
        translatable("cards that win the trick"),
        translatable("cards that lose the trick"),
    ),
    r"own cell: (?:wins|new threats)": (translatable("cells that make a row of its own"), ""),
    r"rival cell: (?:wins|new threats)": (translatable("cells that block a rival's row"), ""),
    r"cell to own path: on the path": (translatable("cells on its shortest way across"), ""),
    r"cell to rival path: on the path": (
        translatable("cells on a rival's shortest way across"),
        "",
    ),
    r"placement: size times marks": (translatable("what adds most to a marked region"), ""),
    r"placement: sides alike": (translatable("what matches the most sides"), ""),
    r"own best placement: size times marks": (translatable("the tile that suits it best"), ""),
    r"rival's best placement: size times marks": (translatable("the tile that a rival wants"), ""),
}


class Phrase(NamedTuple):
    most: str  # empty where it would say nothing
    least: str


def phrases_for(relations: Sequence[str], columns: Collection[str]) -> dict[int, Phrase]:
    """By place among the relations. `columns` are those of the game's tables."""
    found = {}
    for at, relation in enumerate(relations):
        trait = relation.removeprefix("column ")
        if trait != relation and trait not in columns and not trait.startswith("effect "):
            relation = f"sort {trait.partition(' ')[2]}"  # such as `column deck village`
        for pattern, ends in PHRASES.items():
            if named := re.fullmatch(pattern, relation):
                name = word(named[1], "thing") if named.groups() else ""
                found[at] = Phrase(*(end and tr(end, name=name) for end in ends))
                break
    return found
