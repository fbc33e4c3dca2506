"""Content as the rules hold it: immutable, picklable, and free of pandas and networkx."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.state.read_only import ReadOnlyText, read_only, refuse_change

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd


DEFAULT = "default"  # the note of content that a game's own declaration gave

Edit = tuple[str, str, Any]  # a row's name, a column, and the value that it is set to
Kind = TypeVar("Kind", bound=type)


def column_number(name: str) -> int:
    column = -1
    for letter in name.upper():
        column = (column + 1) * 26 + ord(letter) - 65
    return column


def _fixed(kind: Kind) -> Kind:
    """A frozen dataclass refuses a new value too, but does not say what to do instead."""
    for method in ("__setattr__", "__delattr__", "__setitem__", "__delitem__"):
        setattr(kind, method, refuse_change)
    return kind


def _make_read_only(content: object, *fields: str) -> None:
    vars(content).update({name: read_only(getattr(content, name)) for name in fields})


@_fixed
@dataclass(frozen=True)
class Table:
    """Looping over it gives a copy of each row, as a dict."""

    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
    # Such as "stand-in"; shown wherever the content is.
    note: str = field(default="", compare=False)
    # If some of its cells are settings: the table as it was loaded, and those settings.
    source: Table | None = field(default=None, compare=False, repr=False)
    edits: tuple[Edit, ...] = field(default=(), compare=False, repr=False)

    def __post_init__(self) -> None:
        _make_read_only(self, "columns", "rows")

    def __reduce__(self) -> tuple[Any, ...]:
        """Without what has been worked out from it."""
        return Table, (self.columns, self.rows, self.note, self.source, self.edits)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (dict(zip(self.columns, row, strict=True)) for row in self.rows)

    @property
    def naming_column(self) -> str:
        """The one by which a row is known."""
        return "id" if "id" in self.columns else self.columns[0]

    @cached_property
    def by_id(self) -> dict[str, dict[str, Any]]:
        """Each row by its `id`."""
        return read_only({row["id"]: row for row in self})

    def hand_out(self) -> pd.DataFrame:
        import pandas as pd

        frame = pd.DataFrame(list(deepcopy(self.rows)), columns=list(self.columns))
        if self.note:
            frame.attrs["note"] = self.note
        return frame

    def to_json(self) -> dict[str, Any]:
        return {"columns": list(self.columns), "rows": [list(row) for row in self.rows]}


@_fixed
@dataclass(frozen=True)
class Network:
    """Places in board order, and the lines between them as pairs of indices."""

    ids: tuple[str, ...]
    names: tuple[str, ...]
    lines: tuple[tuple[int, int], ...]
    positions: tuple[tuple[float, float], ...] | None = None  # y points up
    note: str = field(default="", compare=False)
    # If lines have kinds: the ids of each one's ends, and its kind. Two places may have several.
    kinds: tuple[tuple[str, str, str], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        _make_read_only(self, "ids", "names", "lines", "positions")

    def neighbours(self) -> list[list[int]]:
        beside: list[list[int]] = [[] for _ in self.ids]
        for a, b in self.lines:
            beside[a].append(b)
            beside[b].append(a)
        return [sorted(places) for places in beside]

    def beside(self, place: str, kind: str | None = None) -> list[str]:
        """The ids of the places one line away, in board order: by any line, or one of that kind."""
        if kind is None:
            return self._beside[place]
        return [each for each in self._beside[place] if kind in self.kinds_between(place, each)]

    def kinds_between(self, a: str, b: str) -> tuple[str, ...]:
        """The kind of each line that joins two places, on a map whose lines have kinds."""
        return self._kinds.get(frozenset((a, b)), ()) if b in self._beside[a] else ()

    def lines_by_kind(self) -> list[tuple[str, str, str]]:
        """Each line's ends and its kind, which may be empty."""
        ends = [(self.ids[a], self.ids[b]) for a, b in self.lines]
        return [(a, b, kind) for a, b in ends for kind in self.kinds_between(a, b) or [""]]

    @cached_property
    def _kinds(self) -> dict[frozenset[str], tuple[str, ...]]:
        found: dict[frozenset[str], tuple[str, ...]] = {}
        for a, b, kind in self.kinds:
            found[frozenset((a, b))] = (*found.get(frozenset((a, b)), ()), kind)
        return found

    @cached_property
    def _beside(self) -> dict[str, list[str]]:
        around = zip(self.ids, self.neighbours(), strict=True)
        return read_only({place: [self.ids[at] for at in others] for place, others in around})

    def hand_out(self) -> nx.Graph[str]:
        import networkx as nx

        lines = self.lines_by_kind()
        graph: nx.Graph[str] = nx.MultiGraph() if len(lines) > len(self.lines) else nx.Graph()
        for at, place in enumerate(self.ids):
            graph.add_node(place, name=self.names[at])
            if self.positions:
                graph.nodes[place].update(x=self.positions[at][0], y=self.positions[at][1])
        graph.add_edges_from((a, b, {"kind": kind} if kind else {}) for a, b, kind in lines)
        if self.note:
            graph.graph["note"] = self.note
        return graph

    def to_json(self) -> dict[str, Any]:
        return {
            "ids": list(self.ids),
            "names": list(self.names),
            "lines": [list(line if self.kinds else line[:2]) for line in self.lines_by_kind()],
            "positions": self.positions and [list(point) for point in self.positions],
        }


@_fixed
@dataclass(frozen=True)
class Grid:
    """Rows of cells, one symbol a cell.

    A row is a string, or a tuple of symbols in a game where some have several characters.
    """

    rows: tuple[Any, ...]
    note: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        rows = tuple(ReadOnlyText(row) if isinstance(row, str) else row for row in self.rows)
        vars(self)["rows"] = read_only(rows)

    def hand_out(self) -> list[Any]:
        return [str(row) if isinstance(row, str) else list(row) for row in self.rows]

    def to_json(self) -> dict[str, Any]:
        return {"grid": self.hand_out()}


Content = Table | Network | Grid


@dataclass(frozen=True)
class Saved:
    """Content from a saved match. It is checked like any other, and is never taken for a path."""

    name: str
    data: Mapping[str, Any]
