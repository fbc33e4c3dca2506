"""The games that can be loaded by name: one for each folder of `games/`."""

import pkgutil
from importlib import import_module
from typing import Any

from ..core.errors import ParameterError, brief, suggest
from ..core.rules import Rules

_PACKAGE = "playtest.games"


def available() -> list[str]:
    """The names of the installed games."""
    return sorted(game.name for game in pkgutil.iter_modules(import_module(_PACKAGE).__path__))


def rules_named(name: str) -> type[Rules[Any]]:
    if name not in available():
        raise ParameterError(f"There is no game {brief(name)}.{suggest(name, available())}")
    exported = vars(import_module(f"{_PACKAGE}.{name}")).values()
    return next(each for each in exported if isinstance(each, type) and issubclass(each, Rules))


def is_shipped(rules: type) -> bool:
    return rules.__module__.startswith(f"{_PACKAGE}.")
