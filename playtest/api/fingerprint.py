"""Short digests of data, and of a user's own rule code."""

import dis
import json
from collections.abc import Iterator
from hashlib import blake2b
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ..core.state_json import fields_of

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


def code_of(rules: Any) -> list[str]:
    """What a class or a function does, with all that it uses of its own module.

    It reads bytecode, since a class typed in a cell may have no source to read.
    """
    homes = {base.__module__ for base in getattr(rules, "__mro__", [rules])} - {
        "builtins",
        "typing",
    }
    return list(_describe(rules, {home for home in homes if not home.startswith("playtest.")}, {}))


def _describe(value: Any, homes: set[str], seen: dict[int, object]) -> Iterator[str]:
    if value is None or isinstance(value, bool | int | float | str | bytes | range):
        yield repr(value)
    elif isinstance(value, set | frozenset):
        yield from sorted("".join(_describe(item, homes, dict(seen))) for item in value)
    elif id(value) not in seen:
        seen[id(value)] = value
        for part in _parts(value, homes):
            yield from _describe(part, homes, seen)


def _parts(value: Any, homes: set[str]) -> list[Any]:
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type | FunctionType) and value.__module__ not in homes:
        return [RELEASED_IN.get(value.__module__, value.__module__), value.__qualname__]
    if isinstance(value, type):
        skipped = ("_declared", "_abc_impl")
        own = vars(value).items()
        return [
            value.__bases__,
            {k: v for k, v in own if k not in skipped and (k[:2] != "__" or callable(v))},
        ]
    if isinstance(value, FunctionType):
        used = {n: value.__globals__[n] for n in _names(value.__code__) if n in value.__globals__}
        closed = [_held_by(cell) for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, used, closed]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, staticmethod | classmethod) or hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    if isinstance(value, dict):
        return [part for item in value.items() for part in item]
    if isinstance(value, list | tuple):
        return list(value)
    if hasattr(value, "to_numpy"):
        return [value.to_numpy().tolist()]
    if hasattr(value, "tolist"):
        return [value.tolist()]
    if type(value).__module__ in homes:
        return [type(value), fields_of(value)]
    return [repr(value) if type(value).__module__.startswith("playtest.") else type(value)]


def _held_by(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # a variable that has no value yet
        return None


def _names(code: CodeType) -> list[str]:
    """The globals that this code reads. `co_names` would add every attribute's name."""
    inner = [name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each)]
    return [op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"] + inner
