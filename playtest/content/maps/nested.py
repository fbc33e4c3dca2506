"""Finding the map in JSON, or in Python's own lists and dicts."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...core.errors import ContentError, brief
from ...core.language import tr
from ...core.state.state_json import MAX_NESTING
from ...core.values import as_name
from ..notices import note, some
from ..readers.files import MAX_CELLS, MAX_ROWS
from ..readers.headings import find_columns, heading, meanings
from .adjacency import Neighbours, place_id

_LINES = meanings("board") | {"connections", "links"}


def _is_list_of(data: Any, kind: Any) -> bool:
    return isinstance(data, list | tuple) and bool(data) and all(isinstance(x, kind) for x in data)


def _has_ends(data: Any) -> bool:
    if not _is_list_of(data, Mapping):
        return False
    return len(find_columns([str(key) for key in data[0]], ("from", "to"))) == 2


def _ids(names: Any) -> list[str]:
    return [place_id(as_name(name)) for name in names]


def _is_names(data: Any) -> bool:
    if isinstance(data, list | tuple | set | Mapping):
        return not any(isinstance(name, list | tuple | Mapping) for name in data)
    return False


def _is_past_the_limits(data: Any) -> bool:
    """Such a part is not searched. If it is the map, reading it as a table refuses it."""
    if not isinstance(data, Mapping | list | tuple):
        return False
    parts = data.values() if isinstance(data, Mapping) else data
    sizes = (len(part) for part in parts if isinstance(part, Mapping | list | tuple | set))
    return len(data) > MAX_ROWS or sum(sizes) > MAX_CELLS


def neighbours_in(name: str, data: Any) -> Neighbours | None:
    """From `{"Ash": ["Elm", "Yew"]}`, or records such as `{"town": "Ash", "next": ["Elm"]}`."""
    if _is_past_the_limits(data):
        return None
    if isinstance(data, Mapping) and data and all(map(_is_names, data.values())):
        neighbours = dict(zip(_ids(data), map(_ids, data.values()), strict=True))
        ends = [end for names in neighbours.values() for end in names]
        # Columns of a table are lists too, but their cells are not their headings.
        mostly_places = 2 * sum(end in neighbours for end in ends) > len(ends)
        if mostly_places and not any(place in names for place, names in neighbours.items()):
            return neighbours
    if isinstance(data, Mapping) and _is_list_of(list(data.values()), Mapping):
        data = [{"id": key, **record} for key, record in data.items()]
    if not _is_list_of(data, Mapping) or _has_ends(data):
        return None
    keys = list(dict.fromkeys(key for record in data for key in record))
    found = find_columns([str(key) for key in keys], ("neighbours", "place", "name"))
    if "neighbours" not in found or len(found) < 2:
        return None
    key, listed = keys[(found.get("place") or found["name"])[0]], keys[found["neighbours"][0]]
    if not all(key in record and _is_names(record.get(listed) or []) for record in data):
        return None
    neighbours = {}
    for place, record in zip(_ids(record[key] for record in data), data, strict=True):
        if place in neighbours:
            raise ContentError(
                tr("{name}: two places have the id {place}.", name=name, place=brief(place))
            )
        neighbours[place] = _ids(record.get(listed) or [])
    return neighbours


def _maps_in(name: str, data: Any, path: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Each part that is plainly a map, with the keys that lead to it."""
    are_pairs = path and heading(str(path[-1])) in _LINES and _is_list_of(data, list | tuple)
    if are_pairs or _has_ends(data) or neighbours_in(name, data):
        yield path, data
    elif len(path) < MAX_NESTING and len(data) <= MAX_ROWS:
        for key, part in data.items() if isinstance(data, Mapping) else enumerate(data):
            if isinstance(part, Mapping | list | tuple):
                yield from _maps_in(name, part, (*path, key))


def _spell(path: tuple[Any, ...]) -> str:
    return "/".join(map(str, path))


def _holds_records(data: Any) -> bool:
    return isinstance(data, Mapping) and any(_is_list_of(part, Mapping) for part in data.values())


def find_map(name: str, data: Any, what: str) -> Any:
    """The part of the data that has the lines."""
    found = dict(_maps_in(name, data, ()))
    usual = meanings(what) | {"data", "rows", "records"}
    named = [path for path in found if len(path) == 1 and heading(str(path[0])) in usual]
    if named or len(found) == 1:
        path = (named or list(found))[0]
        if others := [_spell(other) for other in found if other != path]:
            note(
                tr("{name}: the lines under {others} are not used.", name=name, others=some(others))
            )
        elif path and not named:
            note(tr("{name}: the map is read from {path}.", name=name, path=brief(_spell(path))))
        return found[path]
    if found:
        raise ContentError(
            tr(
                '{name} has lines under each of {found}. Keep one, as "lines".',
                name=name,
                found=some(map(_spell, found)),
            )
        )
    if _is_list_of(data, Mapping) and any(map(_holds_records, data)):
        raise ContentError(
            tr(
                "{name} is a list of records that hold lists of other records, and none "
                'has lines. Write the lines as [{{"from": "Ash", "to": "Elm"}}, …].',
                name=name,
            )
        )
    return data
