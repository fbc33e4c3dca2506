"""Containers for content, which every match of a game shares. A copy of one is an ordinary one."""

from copy import deepcopy
from typing import Any, NoReturn

from ..errors import RulesError
from ..language import tr


def refuse_change(*_: object, **__: object) -> NoReturn:
    raise RulesError(
        tr(
            "The rules cannot change content, since every match shares it. Make a copy, "
            "such as dict(row) or list(cells), and keep that in the state."
        )
    )


class ReadOnlyDict(dict[Any, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = refuse_change
    clear = pop = popitem = setdefault = update = refuse_change

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnlyDict, (dict(self),)

    def __copy__(self) -> dict[Any, Any]:
        return dict(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> dict[Any, Any]:
        return deepcopy(dict(self), memo)


class ReadOnlyList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse_change
    append = clear = extend = insert = pop = remove = reverse = sort = refuse_change

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadOnlyList, (list(self),)

    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> list[Any]:
        return deepcopy(list(self), memo)


# Tuples and text never could be changed, but Python's error does not say what to do instead.


class ReadOnlyTuple(tuple[Any, ...]):
    __slots__ = ()
    __setitem__ = __delitem__ = refuse_change

    def __deepcopy__(self, memo: dict[int, Any]) -> tuple[Any, ...]:
        return deepcopy(tuple(self), memo)


class ReadOnlyText(str):
    __slots__ = ()
    __setitem__ = __delitem__ = refuse_change

    def __deepcopy__(self, memo: dict[int, Any]) -> str:
        return str(self)


def read_only(value: Any) -> Any:
    """The value with all the containers in it."""
    kind = type(value)
    if kind is tuple:
        return ReadOnlyTuple(map(read_only, value))
    if kind is list:
        return ReadOnlyList(map(read_only, value))
    if kind is dict:
        return ReadOnlyDict({key: read_only(item) for key, item in value.items()})
    return value
