"""Finding the secret pieces in a state, hiding them from a seat, and guessing at them."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, Final

from ..chance import Chance
from ..state_json import fields_of

HIDDEN: Final = "?"  # what a seat sees in place of another's card or choice
_PLAIN: Final = frozenset([int, str, float, bool, type(None)])
_NO_PIECES: Final = (type, Enum, ModuleType, FunctionType, int, str, float)


class Secret:
    """A piece of which a seat knows only part."""

    def _hide(self, seat: int) -> None:
        raise NotImplementedError

    def _guess(self, chance: Chance) -> None:
        raise NotImplementedError


def secrets_in(state: Any) -> Iterator[Secret]:
    """The secret pieces in a state, however deep in its fields, containers and objects."""
    waiting, seen = [state], set()
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Secret):
            yield value
        else:
            waiting += [part for part in _parts_of(value) if type(part) not in _PLAIN][::-1]


def _parts_of(value: Any) -> Iterable[Any]:
    if isinstance(value, list | tuple | deque):
        return value
    if isinstance(value, dict):
        return value.values()
    if isinstance(value, _NO_PIECES):
        return ()
    compiled = getattr(type(value), "__mypyc_attrs__", None)  # such a class does not list its own
    if compiled is not None:
        return [getattr(value, name, None) for name in compiled]
    return (fields_of(value) or {}).values()


def hide(state: Any, seat: int) -> Any:
    for secret in secrets_in(state):
        secret._hide(seat)
    return state


def guess(observation: Any, chance: Chance) -> Any:
    for secret in secrets_in(observation):
        secret._guess(chance)
    return observation
