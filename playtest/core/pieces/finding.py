"""Finding the secret pieces in a state, hiding them from a seat, and guessing at them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any, Final

from ..chance.chance import Chance
from ..state.parts import parts_of
from ..state.state_json import fields_of
from .piece import Piece
from .secret import Secret
from .turns import Turns, guess_answers

_PLAIN: Final = frozenset([int, str, float, bool, type(None)])
_NO_PIECES: Final = (type, Enum, ModuleType, FunctionType, int, str, float, set, frozenset, range)


def secrets_in(state: Any) -> Iterator[Any]:
    """The secret pieces in a state, however deep in its fields, containers and objects."""
    waiting, seen = [state], set()
    while waiting:
        value = waiting.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Secret | Piece):
            yield value
        else:
            waiting += [part for part in _parts_of(value) if type(part) not in _PLAIN][::-1]


def _parts_of(value: Any) -> Iterable[Any]:
    if isinstance(value, _NO_PIECES) or hasattr(value, "tolist"):
        return ()
    parts = parts_of(value)
    return parts.values() if isinstance(parts, dict) else parts if isinstance(parts, list) else ()


def hide(state: Any, seat: Any) -> Any:
    for secret in secrets_in(state):
        secret._hide(seat)
    return state


def guess(observation: Any, chance: Chance, rules: Any, pieces: Any = None) -> Any:
    """Fill in the secrets of an observation. `pieces` spares the search for them."""
    secrets = list(secrets_in(observation)) if pieces is None else pieces
    for secret in secrets:
        secret._guess(chance)
    for secret in secrets:
        if isinstance(secret, Turns):
            guess_answers(secret, rules, observation, chance)
    return observation


def turns_field(state: Any) -> str:
    """The name of the state's field that holds a `Turns`, or `""`."""
    compiled = hasattr(type(state), "__mypyc_attrs__")
    fields = {} if compiled else fields_of(state) or {}
    return next((name for name, value in fields.items() if isinstance(value, Turns)), "")
