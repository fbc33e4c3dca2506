"""Short digests of data, and of a user's own rule code."""

import json
from hashlib import blake2b
from types import BuiltinFunctionType, FunctionType
from typing import Any

from ...core.params import plain_values
from .description import UNREADABLE, Description


def digest(data: object, size: int = 8) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return blake2b(text.encode(), digest_size=size).hexdigest()


def fingerprint_of(game: Any) -> str:
    content = {name: item.to_json() for name, item in game.materials.items.items()}
    kind, values = game.rules_class, plain_values(game.params)
    return digest([game.name, kind.version, values, content, code_of(kind)])


def code_of(value: Any) -> list[str]:
    """What a class, a function or an object does, with all that it uses of the user's own.

    If any of that cannot be read, no two calls give the same.
    """
    named = isinstance(value, type | FunctionType | BuiltinFunctionType)
    if named and str(value.__module__).startswith("playtest."):
        return [repr(value.__module__), repr(value.__qualname__)]
    code = value if named else type(value)
    homes = {str(base.__module__) for base in getattr(code, "__mro__", [code])}
    return Description(homes).lines(value)


def unreadable_in(value: Any) -> list[str]:
    """The names of the types that `code_of` cannot read."""
    return sorted({line.split()[1] for line in code_of(value) if line.startswith(UNREADABLE)})
