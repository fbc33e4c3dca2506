"""Short digests of data, and of a user's own rule code."""

import dis
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ..core.params import plain_values
from ..core.state_json import fields_of
from .own_code import folder_of, is_own_package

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


def fingerprint_of(game: Any, *, siblings: bool = True) -> str:
    content = {name: item.to_json() for name, item in game.materials.items.items()}
    kind, values = game.rules_class, plain_values(game.params)
    return digest([game.name, kind.version, values, content, code_of(kind, siblings=siblings)])


def plays_as(rules: type) -> str:
    """The version of the kit since which it has played and measured these rules as it does now.

    In users' games, 0.2.0 has other shuffles, rounds and turn orders where those were wrong.
    """
    return FIRST_RELEASE if rules.__module__.startswith("playtest.") else "0.2.0"


def code_of(rules: Any, *, siblings: bool = True) -> list[str]:
    """What a class or a function does, with all that it uses of the user's own modules.

    It reads bytecode, since a class typed in a cell may have no source to read. Runs saved by
    version 0.1 looked into the class's own modules only, as this does without `siblings`.
    """
    modules = {base.__module__ for base in getattr(rules, "__mro__", [rules])}
    own = {name for name in modules - {"builtins", "typing"} if not name.startswith("playtest.")}
    return list(_describe(rules, Homes(own, siblings), {}))


@dataclass(frozen=True)
class Homes:
    """The modules whose code counts. Any other's is known by its name alone."""

    own: set[str]
    siblings: bool

    def __contains__(self, name: str | None) -> bool:
        if name in self.own:
            return True
        if not self.siblings or not self.own or not name:
            return False
        packages = {each.partition(".")[0] for each in self.own if "." in each}
        return name.partition(".")[0] in packages or folder_of(sys.modules.get(name)) is not None


def _describe(value: Any, homes: Homes, seen: dict[int, object]) -> Iterator[str]:
    if value is None or isinstance(value, bool | int | float | str | bytes | range):
        yield repr(value)
    elif isinstance(value, set | frozenset):
        yield from sorted("".join(_describe(item, homes, dict(seen))) for item in value)
    elif id(value) not in seen:
        seen[id(value)] = value
        for part in _parts(value, homes):
            yield from _describe(part, homes, seen)


def _parts(value: Any, homes: Homes) -> list[Any]:
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, type | FunctionType) and value.__module__ not in homes:
        return [RELEASED_IN.get(value.__module__, value.__module__), value.__qualname__]
    if isinstance(value, BuiltinFunctionType) and str(value.__module__).startswith("playtest."):
        return [value.__module__, value.__qualname__]  # compiled, and named as if it were not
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
        parts = [value.__code__, value.__defaults__, value.__kwdefaults__, used, closed]
        modules = [*used.values(), *closed, *_imported_by(value)] if homes.siblings else []
        return parts + _read_from(modules, _attributes(value.__code__), homes)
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
    if isinstance(value, partial) and homes.siblings:
        return [value.func, value.args, value.keywords]
    if not type(value).__module__.startswith("playtest."):
        return [type(value)]
    shown = repr(value)  # unless that holds an address, which differs in each process
    return [type(value), fields_of(value)] if " at 0x" in shown else [shown]


def _read_from(values: list[Any], names: list[str], homes: Homes) -> list[Any]:
    """What code that uses these names can reach, in those of the values that are own modules."""
    reached, waiting, opened = [], list(values), set()
    while waiting:
        module = waiting.pop(0)
        if isinstance(module, ModuleType) and module.__name__ in homes and id(module) not in opened:
            opened.add(id(module))
            found = [vars(module)[name] for name in names if name in vars(module)]
            reached += [each for each in found if not isinstance(each, ModuleType)]
            waiting += found
    return reached


def _imported_by(function: FunctionType) -> Iterator[ModuleType]:
    """The user's modules that the function imports as it runs. No library is loaded for this."""
    for code in _nested(function.__code__):
        steps = [each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG"]
        for level, wanted, step in zip(steps, steps[1:], steps[2:], strict=False):
            if step.opname == "IMPORT_NAME":
                with suppress(Exception):  # the rules will meet that themselves
                    name, around = step.argval, function.__globals__
                    if level.argval or is_own_package(name.partition(".")[0]):
                        yield __import__(name, around, None, wanted.argval, level.argval)


def _held_by(cell: CellType) -> object:
    try:
        return cell.cell_contents
    except ValueError:  # a variable that has no value yet
        return None


def _names(code: CodeType) -> list[str]:
    """The globals that this code reads. `co_names` would add every attribute's name."""
    steps = [step for each in _nested(code) for step in dis.get_instructions(each)]
    return [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]


def _attributes(code: CodeType) -> list[str]:
    names = [name for each in _nested(code) for name in each.co_names]
    return [name for name in dict.fromkeys(names) if not name.startswith("__")]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _nested(each)
