"""Games by name: the folders of `games/`, and other packages' entry points."""

import importlib.util
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from ..core.errors import ParameterError, RulesError, brief, suggest
from ..core.rules import Rules

_PACKAGE = "playtest.games"  # also the name of the entry-point group


def _shipped() -> list[str]:
    return [game.name for game in pkgutil.iter_modules(import_module(_PACKAGE).__path__)]


def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {point.name: point for point in entry_points(group=_PACKAGE)}


def available() -> list[str]:
    """The names of the installed games."""
    return sorted({*_shipped(), *_entry_points()})


def _is_rules(each: object) -> bool:
    return isinstance(each, type) and issubclass(each, Rules) and each is not Rules


def rules_named(name: str) -> type[Rules[Any]]:
    if name in _shipped():
        return next(filter(_is_rules, vars(import_module(f"{_PACKAGE}.{name}")).values()))
    point = _entry_points().get(name)
    if point is None:
        raise ParameterError(f"There is no game {brief(name)}.{suggest(name, available())}")
    try:
        rules = point.load()
    except Exception as error:
        raise RulesError(f'The game "{name}" ({point.value}) failed to load: {error!r}') from error
    if not _is_rules(rules):
        raise RulesError(f'The game "{name}" ({point.value}) is not a subclass of pt.Rules.')
    return rules


def installed_name(rules: type[Rules[Any]]) -> str | None:
    """The name that loads this very class, if one does."""
    if rules.__module__.startswith(f"{_PACKAGE}."):
        return rules.name
    for name, point in _entry_points().items():
        module = sys.modules.get(point.module)
        if getattr(module, point.attr or "", None) is rules and name not in _shipped():
            return name
    return None


def rules_in_file(text: str) -> type[Rules[Any]]:
    """`my_game.py`, or `my_game.py:MyGame`. Only the command line loads code by its path."""
    file, _, wanted = text.rpartition(":") if not text.endswith(".py") else (text, "", "")
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise ParameterError(f"There is no file {brief(file)}.")
    try:
        module = _import_file(path)
    except Exception as error:
        raise RulesError(f"{path.name} failed to load: {type(error).__name__}: {error}") from error
    found = {key: each for key, each in vars(module).items() if _is_rules(each)}
    own = [each for each in found.values() if each.__module__ == module.__name__] or list(
        found.values()
    )
    if wanted in found or (not wanted and len(own) == 1):
        return found[wanted] if wanted else own[0]
    raise ParameterError(
        f"Say which subclass of pt.Rules to load, as {path.name}:NAME.{suggest(wanted, found)}"
    )


def _import_file(path: Path) -> ModuleType:
    """As part of its package, if it is in one, so that its relative imports work."""
    parts, top = [path.stem], path.parent
    while (top / "__init__.py").is_file():
        parts, top = [top.name, *parts], top.parent
    sys.path.append(str(top))
    if len(parts) > 1:
        return import_module(".".join(part for part in parts if part != "__init__"))
    spec = importlib.util.spec_from_file_location(f"_{path.stem}_rules", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
