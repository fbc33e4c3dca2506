"""A deep copy that is quick for what states are usually made of. Bots make one for each try."""

from __future__ import annotations

from copy import deepcopy
from enum import Enum
from typing import Any, Final

from .dice import Die
from .pieces.piece import Piece
from .pieces.secrets import Secret, secrets_in

_ATOMS: Final = frozenset([int, str, float, bool, type(None)])
_OWN_WAYS: Final = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__slots__")
_NO_PIECES_INSIDE: Final = (set, frozenset, Enum, Die)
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


class Copier:
    """Makes one copy, and lists the secret pieces in it on the way, in the order of a search."""

    def __init__(self, memo: dict[int, Any]) -> None:
        self.memo = memo
        self.pieces: list[Any] = []
        self.missed_some = False  # a part went to `deepcopy`, and may have pieces inside

    def copy(self, value: Any) -> Any:
        kind = type(value)
        if kind is str or kind is int or kind in _ATOMS:
            return value
        key: Any = id(value)
        if key in self.memo:
            return self.memo[key]
        if kind is list:
            items: list[Any] = value.copy()
            self.memo[key] = items
            for at in range(len(items)):
                item = items[at]
                if type(item) is not str and type(item) is not int:
                    items[at] = self.copy(item)
            return items
        if kind is dict and _all_atoms(value):
            other = self.memo[key] = {}
            self._copy_into(other, value)
            return other
        if isinstance(value, Piece):
            piece = self.memo[key] = value._copy()
            self.pieces.append(piece)
            return piece
        if kind is tuple and _all_atoms(value):
            return value
        plain = _plain.get(kind)
        if plain is None:
            plain = _plain[kind] = _is_plain(kind)
        if not plain:
            self.missed_some = self.missed_some or not isinstance(value, _NO_PIECES_INSIDE)
            return deepcopy(value, self.memo)
        twin = self.memo[key] = object.__new__(kind)
        if isinstance(twin, Secret):
            self.pieces.append(twin)
        self._copy_into(twin.__dict__, value.__dict__)
        return twin

    def _copy_into(self, target: dict[Any, Any], source: dict[Any, Any]) -> None:
        for key, item in source.items():
            target[key] = self.copy(item)


def _all_atoms(values: Any) -> bool:
    return all(type(value) in _ATOMS for value in values)


def copy_state(value: Any, memo: dict[int, Any]) -> Any:
    return Copier(memo).copy(value)


def copy_with_pieces(state: Any) -> tuple[Any, list[Any]]:
    """A copy of the state, and the secret pieces in that copy."""
    copier = Copier({})
    copied = copier.copy(state)
    return copied, list(secrets_in(copied)) if copier.missed_some else copier.pieces
