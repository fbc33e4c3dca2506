"""Telling a list of lines from a matrix, and from lists of neighbours."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.errors import ContentError
from ...core.language import tr
from ..readers.files import MAX_ROWS, File, too_large
from ..readers.rows import read_rows
from .adjacency import lines_between, read_matrix, read_neighbours
from .bare_lists import read_bare_lists
from .edge_lists import read_edge_list
from .nested import find_map, neighbours_in


def read_lines(source: Any, what: str) -> tuple[str, list[str], Sequence[tuple[str, ...]]]:
    """The source's name, its places in board order, and each line's ends, and perhaps kind."""
    name = source.name if isinstance(source, File) else what
    if isinstance(source, File) and source.kind == "json":
        source = source.json()
        if not isinstance(source, Mapping | list):
            raise ContentError(
                tr(
                    "{name} must hold a list of lines, not {kind}.",
                    name=name,
                    kind=type(source).__name__,
                )
            )
    if isinstance(source, Mapping | list | tuple):
        if len(source) > MAX_ROWS:
            raise too_large(name)
        source = find_map(name, source, what)
        if neighbours := neighbours_in(name, source):
            return name, *lines_between(name, neighbours)
    elif hasattr(source, "itertuples") and _is_a_matrix(source):
        source = [["", *source.columns], *source.itertuples()]
    name, rows = read_rows(source, what, name=name)
    if not rows:
        raise ContentError(tr("{name} is empty.", name=name))
    neighbours = read_matrix(name, rows) or read_neighbours(name, rows)
    if neighbours := neighbours or read_bare_lists(name, rows):
        return name, *lines_between(name, neighbours)
    pairs = read_edge_list(name, rows, typed=isinstance(source, File))
    return name, list(dict.fromkeys(end for pair in pairs for end in pair[:2])), pairs


def _is_a_matrix(frame: Any) -> bool:
    """A small frame of lines, with no headings, is also numbered alike both ways."""
    labels = list(frame.columns)
    if len(labels) < 3 or labels != list(frame.index):
        return False
    return labels != list(range(len(labels))) or frame.equals(frame.T)
