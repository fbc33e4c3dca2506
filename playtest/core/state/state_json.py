"""Any small state as JSON data and back: what a game gets if it writes no `position`."""

import dataclasses
from collections.abc import Iterator, Mapping
from copy import deepcopy
from enum import Enum
from numbers import Integral, Real
from typing import Any, cast

from ..chance.dice import Die
from ..errors import ContentError, brief, suggest
from ..values import as_flag, as_real, as_whole
from .number_keys import as_key, original_key

MAX_NESTING = 40


def nesting(data: object) -> int:
    """How deep JSON data goes."""
    depth, level = 0, [data]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            item for each in level for item in (each.values() if isinstance(each, dict) else each)
        ]
    return depth


def fields_of(value: object) -> dict[str, Any] | None:
    """An object's fields by name, or `None` if it is not made of fields."""
    if isinstance(value, dict):
        return {str(key): item for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    slots = [name for owner in type(value).__mro__ for name in vars(owner).get("__slots__", ())]
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return {**found, **getattr(value, "__dict__", {})} or None


def _is_piece(value: object) -> bool:
    """Zones and turns write and read their own positions. They import this module."""
    return type(value).__module__.startswith("playtest.core.pieces.") and hasattr(value, "_fill")


def to_plain(value: object) -> Any:
    if isinstance(value, Enum):
        return value.name
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Die):
        return str(value)
    if _is_piece(value):
        return cast(Any, value)._position()
    if isinstance(value, set | frozenset):
        return sorted((to_plain(item) for item in value), key=repr)
    if hasattr(value, "tolist"):
        return to_plain(value.tolist())
    if hasattr(value, "__iter__") and not isinstance(value, dict):
        return [to_plain(item) for item in value]
    fields = value if isinstance(value, dict) else fields_of(value) or {}
    return {as_key(key): to_plain(item) for key, item in fields.items()}


def fill(state: Any, position: Mapping[str, Any]) -> Any:
    """The state with the position's values, each in the type of the value that it replaces."""
    plain = to_plain(state)
    ids = set(_ids_in(plain))
    if _is_piece(state):
        return _like(state, position, "position", ids)
    if fields_of(state) is None:
        return _like(state, position.get("state", plain), "position.state", ids)
    return _with_fields(state, position, "position", ids)


def _ids_in(plain: Any) -> Iterator[int | str]:
    """What its lists hold. Where ids of both kinds mix, one may take the place of the other."""
    if isinstance(plain, dict | list):
        for item in plain.values() if isinstance(plain, dict) else plain:
            yield from _ids_in(item)
    if isinstance(plain, list):
        yield from (item for item in plain if type(item) in (int, str))


def _with_fields(model: Any, data: Mapping[str, Any], where: str, ids: set[Any]) -> Any:
    fields = fields_of(model) or {}
    keys = {str(key): key for key in model} if isinstance(model, dict) else {}
    for key, item in data.items():
        name = as_key(key)
        if name not in fields:
            raise ContentError(f"{where} has no key {brief(name)}.{suggest(name, fields)}")
        value = _like(fields[name], item, f"{where}.{name}", ids)
        if isinstance(model, dict):
            model[keys[name]] = value
        else:
            object.__setattr__(model, name, value)
    return model


def _like(model: Any, data: Any, where: str, ids: set[Any]) -> Any:
    value: Any
    if model is None or data is None:
        return _as_given(data)
    if _is_piece(model):
        model._fill(data, where)
        return model
    if isinstance(model, Enum):
        value = type(model).__members__.get(str(data))
    elif isinstance(model, bool):
        value = as_flag(data)
    elif isinstance(model, Integral):
        value = as_whole(data)
    elif isinstance(model, Real):
        value = as_real(data)
    elif isinstance(model, str | Die):
        value = type(model)(data) if isinstance(data, str) else None
    elif isinstance(model, list | tuple | set | frozenset):
        value = _items_like(model, data, where, ids) if isinstance(data, list | tuple) else None
    elif not isinstance(data, Mapping):
        value = None
    elif isinstance(model, dict):
        value = {_key_like(model, key): _as_given(item) for key, item in data.items()}
    else:
        value = _with_fields(model, data, where, ids)
    if value is None and {type(model), type(data)} == {int, str} and data in ids:
        value = data
    if value is None:
        raise ContentError(f"{where} must be like {brief(to_plain(model))}, not {brief(data)}.")
    return value


def _as_given(data: Any) -> Any:
    """Where there is nothing to take a type from."""
    plain = to_plain(data)
    if isinstance(plain, dict):
        return {original_key(key): _as_given(item) for key, item in plain.items()}
    return [_as_given(item) for item in plain] if isinstance(plain, list) else plain


def _key_like(model: dict[Any, Any], key: Any) -> Any:
    """A number that was typed as text is taken for one, in a dict that is keyed by numbers."""
    key, whole = original_key(key), as_whole(key)
    if key not in model and whole is not None and any(type(each) is int for each in model):
        return whole
    return key


def _items_like(model: Any, data: Any, where: str, ids: set[Any]) -> Any:
    known = list(model) or [None]
    items = [
        _like(deepcopy(known[min(at, len(known) - 1)]), item, f"{where}[{at}]", ids)
        for at, item in enumerate(data)
    ]
    return type(model)(*items) if hasattr(model, "_fields") else type(model)(items)
