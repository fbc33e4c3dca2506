"""JSON has only text for keys. These keep apart the id 7 and the id "7" on their way through it."""

from collections.abc import Iterator, Mapping
from numbers import Integral
from typing import Any

from ..errors import ContentError, brief
from ..values import as_whole

LISTED_UNDER = "number_keys"  # in a position: the path to each key that stands for a number


class NumberKey(str):
    """The text of a key that is a whole number in the state."""


def as_key(key: object) -> str:
    if isinstance(key, NumberKey):
        return key
    is_number = isinstance(key, Integral) and str(key).removeprefix("-").isdecimal()
    return NumberKey(key) if is_number else str(key)


def original_key(key: Any) -> Any:
    return int(key) if isinstance(key, NumberKey) else key


def with_keys_listed(position: dict[str, Any]) -> dict[str, Any]:
    """The position as it leaves the kit. It gains a list only if it has such keys."""
    paths = list(_paths(position, []))
    return {**position, LISTED_UNDER: paths} if paths else position


def _paths(data: Any, path: list[Any]) -> Iterator[list[Any]]:
    if isinstance(data, dict | list):
        for step, item in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(step, NumberKey):
                yield [*path, step]
            yield from _paths(item, [*path, step])


def with_keys_marked(position: Mapping[str, Any]) -> Mapping[str, Any]:
    """The position as it left the kit. A path that has been edited away is passed over."""
    if LISTED_UNDER not in position:
        return position
    rest = dict(position)
    listed = rest.pop(LISTED_UNDER)
    try:
        paths = {tuple(path) for path in listed}
    except TypeError:
        raise ContentError(
            f"position.{LISTED_UNDER} must be as match.position() gave it, not {brief(listed)}."
        ) from None
    return _marked(rest, (), paths)


def _marked(data: Any, path: tuple[Any, ...], paths: set[tuple[Any, ...]]) -> Any:
    if isinstance(data, list):
        return [_marked(item, (*path, at), paths) for at, item in enumerate(data)]
    if not isinstance(data, Mapping):
        return data
    marked = {}
    for key, item in data.items():
        is_number = (*path, key) in paths and as_whole(key) is not None
        marked[as_key(as_whole(key)) if is_number else key] = _marked(item, (*path, key), paths)
    return marked
