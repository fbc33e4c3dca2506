"""A deep copy that is quick for what states are usually made of. Bots make one for each try."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, Final

_ATOMS: Final = frozenset([int, str, float, bool, type(None)])
_OWN_WAYS: Final = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__slots__")
_HEAP_TYPE: Final = 1 << 9  # in a class's flags: written in Python, not built in

_plain: Final[dict[type, bool]] = {}


def _is_plain(kind: type) -> bool:
    """Whether an instance is nothing more than its `__dict__`."""
    for base in kind.__mro__[:-1]:
        own = vars(base)
        if not base.__flags__ & _HEAP_TYPE or "__new__" in own:
            return False
        for name in _OWN_WAYS:
            if name in own:
                return False
    return kind.__dictoffset__ != 0


def copy_state(value: Any, memo: dict[int, Any]) -> Any:
    kind = type(value)
    if kind in _ATOMS:
        return value
    if id(value) in memo:
        return memo[id(value)]
    if kind is list:
        items: list[Any] = value.copy()
        memo[id(value)] = items
        for at in range(len(items)):
            if type(items[at]) not in _ATOMS:
                items[at] = copy_state(items[at], memo)
        return items
    if kind is dict:
        if any(type(key) not in _ATOMS for key in value):
            return deepcopy(value, memo)
        other = memo[id(value)] = {}
        _copy_into(other, value, memo)
        return other
    plain = _plain.get(kind)
    if plain is None:
        plain = _plain[kind] = _is_plain(kind)
    if not plain:
        return deepcopy(value, memo)
    twin = memo[id(value)] = object.__new__(kind)
    _copy_into(twin.__dict__, value.__dict__, memo)
    return twin


def _copy_into(target: dict[Any, Any], source: dict[Any, Any], memo: dict[int, Any]) -> None:
    for key, item in source.items():
        target[key] = copy_state(item, memo)
