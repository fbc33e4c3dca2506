"""A position field by field, so that a saved match can name what a replay does otherwise."""

import json
from collections.abc import Iterator, Mapping
from math import isclose
from typing import Any

from ...core.errors import brief
from ...core.language import tr

GONE = {"gone": True}  # no field is a dict, so this is no value
NAMED = 4  # fields in one message
NOISE = 1e-9  # by which two Pythons may differ over one sum of fractions


def flatten(position: Mapping[str, Any]) -> dict[str, Any]:
    """By path, such as `shuttles[1].at`. A list of plain values is one field."""
    plain = json.loads(json.dumps(position))
    return {path.lstrip("."): value for path, value in _walk("", plain)}


def _walk(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _walk(f"{path}.{key}", item)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for at, item in enumerate(value):
            yield from _walk(f"{path}[{at}]", item)
    else:
        yield path, value


def changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    paths = dict.fromkeys([*after, *before])
    return {p: after.get(p, GONE) for p in paths if after.get(p, GONE) != before.get(p, GONE)}


def real_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that are only in the last digits of a float."""
    changed = changes(before, after).items()
    return {path: value for path, value in changed if not _is_close(before.get(path), value)}


def _is_close(a: Any, b: Any) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_is_close, a, b))
    if {type(a), type(b)} in ({float}, {float, int}):
        return isclose(a, b, rel_tol=NOISE, abs_tol=NOISE)
    return bool(a == b)


def is_noise(expected: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    """Whether the rounding of floats is all that can have given these two other digests."""
    fields = [*expected.values(), *now.values()]
    values = (each for field in fields for each in (field if isinstance(field, list) else [field]))
    return any(type(each) is float for each in values) and not real_changes(expected, now)


def difference(expected: Mapping[str, Any], now: Mapping[str, Any]) -> str:
    """Sentences on where `now` is not as expected."""
    differing = real_changes(expected, now)
    said = [
        tr(
            " {path} was {expected}, and is now {value}.",
            path=path,
            expected=_shown(expected.get(path, GONE)),
            value=_shown(value),
        )
        for path, value in list(differing.items())[:NAMED]
    ]
    more = len(differing) - NAMED
    return "".join(said) + tr(" {more} more fields differ.", more=more) * (more > 0)


def _shown(value: object) -> str:
    return "absent" if value == GONE else brief(value)
