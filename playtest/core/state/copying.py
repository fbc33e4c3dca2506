"""A deep copy that is quick for what states are usually made of. Bots make one for each try."""

from __future__ import annotations

from copy import deepcopy
from enum import Enum
from typing import Any, Final

from ..chance.dice import Die
from ..pieces.finding import secrets_in
from ..pieces.piece import Piece
from ..pieces.secret import Secret
from .read_only import ReadOnlyDict, ReadOnlyList, ReadOnlyText, ReadOnlyTuple

_OWN_WAYS: Final = ("__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__slots__")
_NO_PIECES_INSIDE: Final = (set, frozenset, Enum, Die)
_HEAP_TYPE: Final = 1 << 9  # in a class's flags: written in Python, not built in

_new: Final[Any] = object.__new__
_set: Final[Any] = object.__setattr__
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
        if _is_atom(value):
            return value
        key: Any = id(value)
        known = self.memo.get(key)
        if known is not None:
            return known
        kind = type(value)
        if kind is list or kind is ReadOnlyList:
            original: list[Any] = value
            items = original.copy()
            self.memo[key] = items
            for at in range(len(items)):
                if not _is_atom(items[at]):
                    items[at] = self.copy(items[at])
            return items
        if isinstance(value, Piece):
            piece = self.memo[key] = value._copy()
            self.pieces.append(piece)
            return piece
        if kind is dict or kind is ReadOnlyDict:
            entries: dict[Any, Any] = value
            if _all_atoms(list(entries)):
                other = self.memo[key] = entries.copy()
                self._copy_values(other)
                return other
        if kind is tuple and _all_atoms(list(value)):
            return value
        if kind is ReadOnlyText:
            return str(value)
        if kind is ReadOnlyTuple:
            return tuple([self.copy(item) for item in value])
        plain = _plain.get(kind)
        if plain is None:
            plain = _plain[kind] = _is_plain(kind)
        if not plain:
            self.missed_some = self.missed_some or not isinstance(value, _NO_PIECES_INSIDE)
            return deepcopy(value, self.memo)
        twin = self.memo[key] = _new(kind)
        if isinstance(twin, Secret):
            self.pieces.append(twin)
        own: dict[Any, Any] = value.__dict__
        fields = own.copy()
        _set(twin, "__dict__", fields)  # past any __setattr__, as of a frozen dataclass
        self._copy_values(fields)
        return twin

    def _copy_values(self, fields: dict[Any, Any]) -> None:
        for key, item in fields.items():
            if not _is_atom(item):
                fields[key] = self.copy(item)


def _is_atom(value: Any) -> bool:
    kind = type(value)
    return kind is str or kind is int or kind is bool or kind is float or value is None


def _all_atoms(values: list[Any]) -> bool:
    return all(_is_atom(value) for value in values)


def copy_state(value: Any, memo: dict[int, Any]) -> Any:
    return Copier(memo).copy(value)


def copy_with_pieces(state: Any) -> tuple[Any, list[Any]]:
    """A copy of the state, and the secret pieces in that copy."""
    copier = Copier({})
    copied = copier.copy(state)
    return copied, list(secrets_in(copied)) if copier.missed_some else copier.pieces
