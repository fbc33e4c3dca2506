"""The colours that a game may name, for its resources, tokens and terrain."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from ..errors import RulesError, brief, suggest
from .shapes import INK

NAMED = {
    "red": "#d63b2f", "orange": "#ee8a2b", "yellow": "#f2cb3a", "gold": "#e0ae1c",
    "green": "#3f9a4d", "teal": "#27978f", "blue": "#3b7fd1", "purple": "#8a55b8",
    "pink": "#e57fb0", "brown": "#8f5e34", "tan": "#d8b982", "grey": "#8d9096",
    "gray": "#8d9096", "silver": "#c3c7ce", "black": "#2c2c30", "white": "#fdfdfb",
}  # fmt: skip
# What a thing of this name usually is, where the game does not say.
USUAL = {
    "brown": "wood timber lumber earth bois",
    "grey": "stone ore rock iron mountain mountains wall pierre",
    "red": "brick ruby fire meat lava feu",
    "orange": "clay copper hill hills amber argile",
    "yellow": "wheat grain corn field fields blé",
    "gold": "coin coins money or",
    "green": "forest grass woods emerald meadow plain plains forêt",
    "blue": "water lake sea river fish sapphire eau",
    "white": "wool sheep snow salt diamond",
    "black": "coal oil onyx",
    "tan": "sand desert road food",
    "teal": "marsh swamp reed",
}
SPARE = ("red", "blue", "green", "yellow", "purple", "orange", "teal", "pink", "brown", "grey")
_BY_THING = {thing: colour for colour, things in USUAL.items() for thing in things.split()}
_HEX = re.compile("#[0-9a-fA-F]{6}")


def colours_for(things: Iterable[str], given: Mapping[str, object]) -> dict[str, str]:
    """Each as `#rrggbb`. One that is not given gets its usual colour, or one that is still free."""
    names = list(things)
    found = {name: as_colour(name, given[name]) for name in names if given.get(name)}
    for name in names:
        usual = NAMED.get(_BY_THING.get(name.lower(), name.lower()))
        if name not in found and usual and usual not in found.values():
            found[name] = usual
    for at, name in enumerate(names):
        free = [NAMED[each] for each in SPARE if NAMED[each] not in found.values()]
        found.setdefault(name, free[0] if free else NAMED[SPARE[at % len(SPARE)]])
    return {name: found[name] for name in names}


def as_colour(name: str, colour: object) -> str:
    if isinstance(colour, str) and (colour in NAMED or _HEX.fullmatch(colour)):
        return NAMED.get(colour, colour)
    raise RulesError(
        f"{brief(name)} cannot have the colour {brief(colour)}. Give a name, or a code such as "
        f'"#3b7fd1".{suggest(colour, NAMED)}'
    )


def _channels(colour: str) -> list[int]:
    return [int(colour[at : at + 2], 16) for at in (1, 3, 5)]


def is_light(colour: str) -> bool:
    red, green, blue = _channels(colour)
    return 0.299 * red + 0.587 * green + 0.114 * blue > 140


def ink_on(colour: str) -> str:
    return INK if is_light(colour) else "#fff"


def mixed(colour: str, other: str, share: float) -> str:
    """The colour with that share of the other."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
