"""A house rule takes effect or is refused by name.

Compiled code calls its own functions and reads its own constants directly, and a worker process
imports a fresh copy of them. Both would skip some kinds of change in silence. Those are refused
on the plain build too, so that a notebook means the same everywhere.
"""

import inspect
import sys
import warnings
from difflib import get_close_matches
from types import CodeType
from typing import Any

from .errors import Notice, RulesError

REQUIRED = ("setup", "player", "moves", "apply", "scores", "result")

# By package: each of its namespaces, with what that held when it was imported.
_sealed: dict[str, list[tuple[str, Any, dict[str, Any]]]] = {}


def open_dict(rules: Any) -> None:
    """A compiled instance has no `__dict__` until something is set. `cached_property` needs one."""
    rules._has_dict = True


def _ours(kind: type) -> bool:
    return kind.__module__.startswith("playtest.")


def overrides(rules: object, *steps: str) -> bool:
    """Whether a house rule has replaced any of these steps of a shipped game."""
    theirs = [base for base in type(rules).__mro__ if not _ours(base)]
    return any(step in vars(base) for base in theirs for step in steps)


def check_subclass(cls: Any) -> None:
    """Refuse a class attribute or property that hides a field of shipped rules."""
    if _ours(cls):
        return
    fields = {"params", "content"}
    for base in filter(_ours, cls.__mro__):
        fields.update(vars(base).get("__mypyc_attrs__", ()))
        declared = inspect.get_annotations(base) if not hasattr(base, "__mypyc_attrs__") else {}
        fields.update(name for name, kind in declared.items() if "ClassVar" not in str(kind))
    for name in sorted(fields & _public(cls).keys()):
        raise RulesError(
            f'{cls.__name__} sets "{name}" on the class, where the rules would not see it. '
            "Change a parameter, or override the method that uses it."
        )
    if any(base.__module__.startswith("playtest.games.") for base in cls.__mro__):
        _warn_of_misspellings(cls)


def _warn_of_misspellings(cls: Any) -> None:
    """A method that almost overrides one of ours, and that nothing calls, would never run."""
    inherited = {name for base in cls.__mro__[1:] for name in _public(base)}
    methods = {name: each for name, each in _public(cls).items() if inspect.isfunction(each)}
    called = {name for method in methods.values() for name in _names_in(method.__code__)}
    for name in methods.keys() - inherited - called:
        for meant in get_close_matches(name, inherited, n=1, cutoff=0.84):
            message = f'{cls.__name__}.{name}() overrides nothing. Did you mean "{meant}"?'
            warnings.warn(message, Notice, stacklevel=3)


def _names_in(code: CodeType) -> list[str]:
    inner = [each for each in code.co_consts if isinstance(each, CodeType)]
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]


def seal(package: str) -> None:
    """Note what a shipped game's modules and classes hold, so that patches can be named."""
    spaces: list[tuple[str, Any]] = []
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{package}."):
            spaces.append((name, module))
            spaces += [
                (kind.__name__, kind)
                for kind in vars(module).values()
                if isinstance(kind, type) and kind.__module__ == name
            ]
    _sealed[package] = [(name, space, _public(space)) for name, space in spaces]


def _public(space: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(space).items() if not name.startswith("_")}


def check_unpatched(rules: type) -> None:
    for package in {base.__module__.rpartition(".")[0] for base in rules.__mro__}:
        for owner, space, before in _sealed.get(package, ()):
            now = vars(space)
            for name, value in before.items():
                if name not in now or now[name] is not value:
                    raise RulesError(
                        f"{owner}.{name} has been patched. Compiled rules and worker processes "
                        "would not see that. Subclass the game and override a method instead."
                    )
