"""Short digests of data, and of a user's own rule code."""

import json
from hashlib import blake2b
from types import BuiltinFunctionType, FunctionType
from typing import Any

from ...core.params import plain_values
from .description import UNREADABLE, Description

FIRST_RELEASE = "0.1.0"

# A fingerprint names the kit's classes and functions by their module, and is kept in saved runs.
# So what has moved since it was released goes on being named by the module that it was in.
RELEASED_IN = {
    "playtest.api.match.match": "playtest.api.match",
    "playtest.core.pieces.bags": "playtest.core.pieces",
    "playtest.core.pieces.sealed": "playtest.core.pieces",
    "playtest.core.scene.grids": "playtest.core.grids",
    "playtest.core.scene.parts": "playtest.core.scene_parts",
    "playtest.core.scene.printing": "playtest.core.printing",
    "playtest.core.scene.scene": "playtest.core.scene",
    "playtest.core.scene.shapes": "playtest.core.scene",
    "playtest.core.scene.text": "playtest.core.scene",
    "playtest.games.missions.bot.greedy": "playtest.games.missions.bot",
    "playtest.games.uchropolis.bot.greedy": "playtest.games.uchropolis.bot",
    "playtest.widgets.model.script": "playtest.widgets.script",
}


def digest(data: object, size: int = 8) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return blake2b(text.encode(), digest_size=size).hexdigest()


def fingerprint_of(game: Any) -> str:
    content = {name: item.to_json() for name, item in game.materials.items.items()}
    kind, values = game.rules_class, plain_values(game.params)
    return digest([game.name, kind.version, values, content, code_of(kind)])


def plays_as(rules: type) -> str:
    """The version of the kit since which it has played and measured these rules as it does now.

    In users' games, 0.2.0 has other shuffles, rounds and turn orders where those were wrong.
    """
    return FIRST_RELEASE if rules.__module__.startswith("playtest.") else "0.2.0"


def code_of(value: Any) -> list[str]:
    """What a class, a function or an object does, with all that it uses of the user's own.

    If any of that cannot be read, no two calls give the same.
    """
    named = isinstance(value, type | FunctionType | BuiltinFunctionType)
    if named and str(value.__module__).startswith("playtest."):
        return [repr(RELEASED_IN.get(value.__module__, value.__module__)), repr(value.__qualname__)]
    code = value if named else type(value)
    homes = {str(base.__module__) for base in getattr(code, "__mro__", [code])}
    return Description(homes).lines(value)


def unreadable_in(value: Any) -> list[str]:
    """The names of the types that `code_of` cannot read."""
    return sorted({line.split()[1] for line in code_of(value) if line.startswith(UNREADABLE)})
