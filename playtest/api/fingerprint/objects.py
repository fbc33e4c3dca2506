"""What a value is made of: as a rule, whatever pickle would store for it."""

import copyreg
import dataclasses
import io
import os
import sys
import threading
from collections.abc import ItemsView, KeysView, ValuesView
from enum import Enum
from functools import cached_property
from types import MappingProxyType, MethodType
from typing import Any

from ...bots.trained import Trained

Parts = tuple[Any, ...]

_LOCKS = (type(threading.Lock()), type(threading.RLock()))
# Python and libraries fill these as a program runs, or they only describe it.
BOOKKEEPING = {
    *("_abc_impl", "_clear_cache", "_declared", "_inverted_", "_value2member_map_"),
    *("__annotate__", "__annotate_func__", "__networkx_cache__"),
    *("cache_token", "dispatch_cache"),
}


def parts_of(value: Any) -> Parts:
    """Raises an error for a value that cannot be read."""
    kind = type(value)
    if kind is list or isinstance(value, KeysView | ValuesView | ItemsView):
        return tuple(value)
    if kind is dict or kind is MappingProxyType:
        return tuple(value.items())
    if isinstance(value, set | frozenset):
        return kind, frozenset(value), attributes_of(value)
    if isinstance(value, property):
        return kind, value.fget, value.fset, value.fdel
    if isinstance(value, cached_property):
        return kind, value.func
    if isinstance(value, staticmethod | classmethod):
        return kind, value.__func__
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if isinstance(value, Enum):
        return kind, attributes_of(value)
    if isinstance(value, os.PathLike):
        return (os.fspath(value),)
    if isinstance(value, _LOCKS) or (isinstance(value, io.IOBase) and _is_output(value)):
        return ()
    if isinstance(value, Trained):
        return kind, value.digest, value.name
    if kind.__module__.startswith("pandas") and hasattr(value, "to_numpy"):
        labels = tuple((axis.tolist(), list(axis.names)) for axis in getattr(value, "axes", ()))
        return kind, labels, value.to_numpy().tolist()
    if kind.__module__.startswith("playtest.") and dataclasses.is_dataclass(value):
        fields = [each.name for each in dataclasses.fields(value) if each.repr]
        return kind, *(_declared(value, field) for field in fields)
    return _as_pickled(value)


def _is_output(stream: io.IOBase) -> bool:
    return stream in (sys.stdout, sys.stderr) or not stream.readable()


def _declared(declaration: object, field: str) -> Any:
    """A file of content counts by what was read from it, so here its name is only a name."""
    value = getattr(declaration, field)
    return os.fsencode(value) if isinstance(value, os.PathLike | str) else value


def _as_pickled(value: Any) -> Parts:
    reducer = copyreg.dispatch_table.get(type(value))
    reduced = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(reduced, str):  # known by its name, as is a function behind a cache
        return type(value), reduced, getattr(value, "__wrapped__", None)
    maker, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
    if isinstance(state, dict):
        state = _without_caches(type(value), state)
    return maker, arguments, state, tuple(items or ()), tuple(pairs or ())


def attributes_of(value: object) -> Parts:
    return _without_caches(type(value), getattr(value, "__dict__", {}))


def _without_caches(kind: type, attributes: dict[Any, Any]) -> Parts:
    return tuple(
        (name, item)
        for name, item in attributes.items()
        if name not in BOOKKEEPING
        and not isinstance(getattr(kind, str(name), None), cached_property)
    )
