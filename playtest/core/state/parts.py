"""What a state is made of, whatever its types."""

from __future__ import annotations

from collections import deque
from enum import Enum
from numbers import Integral, Real
from typing import Any

from ..move import Move
from .state_json import fields_of


def parts_of(value: Any) -> Any:
    """Anything that is no plain value and no piece, as one of those, a list or a dict."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Move):
        return {"kind": value.kind, "arguments": list(value.args)}
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if isinstance(value, dict):
        return dict(value)
    if isinstance(value, list | tuple | deque | range):
        return list(value)
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    if hasattr(value, "tolist"):
        return value.tolist()
    if callable(value) or type(value).__name__ == "module":
        return None
    compiled = getattr(type(value), "__mypyc_attrs__", None)  # such a class does not list its own
    if compiled is not None:
        return {name: getattr(value, name, None) for name in compiled}
    return fields_of(value)
