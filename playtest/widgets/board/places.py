"""Adding, renaming and removing the places of a map."""

from __future__ import annotations

from dataclasses import replace
from itertools import count
from typing import Any

from ...content.cells import MAX_NAME, tidy
from ...content.values import Network, Table
from ...core.errors import ContentError
from ...core.language import tr
from ...core.scene import Point

Removed = dict[int, dict[str, Any]]  # rows, by the places that they had in their table


def _checked(board: Network, name: str) -> str:
    name = tidy(name)
    if len(name) > MAX_NAME:
        raise ContentError(tr("A name has at most {n} characters.", n=MAX_NAME))
    if name in (*board.names, *board.ids):
        raise ContentError(tr("There is already a place called {name}.", name=name))
    return name


def with_a_place(board: Network, name: str, position: Point, beside: int) -> Network:
    """It comes with a line to the place `beside`, so that the map stays in one piece."""
    name = _checked(board, name)
    number = next(str(n) for n in count(len(board.ids) + 1) if str(n) not in board.ids)
    id = name if name and board.ids == board.names else number
    return replace(
        board,
        ids=(*board.ids, id),
        names=(*board.names, name or id),
        lines=tuple(sorted({*board.lines, (beside, len(board.ids))})),
        positions=(*(board.positions or ()), position),
    )


def renamed(board: Network, place: int, name: str) -> Network:
    """Its id stays, since tables and saved moves use that."""
    if not name.strip():
        raise ContentError(tr("Type the new name first."))
    names = list(board.names)
    names[place] = _checked(board, name)
    return replace(board, names=tuple(names))


def without(board: Network, place: int) -> Network:
    if len(board.ids) <= 2:
        raise ContentError(tr("A map needs at least two places."))
    kept = [at for at in range(len(board.ids)) if at != place]
    return replace(
        board,
        ids=tuple(board.ids[at] for at in kept),
        names=tuple(board.names[at] for at in kept),
        lines=tuple(
            (a - (a > place), b - (b > place)) for a, b in board.lines if place not in (a, b)
        ),
        positions=board.positions and tuple(board.positions[at] for at in kept),
    )


def rows_naming(table: Table, board: Network, id: str) -> Removed:
    """The rows that name this place, in a column that names nothing but places."""
    places, rows = {*board.ids, id, "", None}, list(table)
    columns = [c for c in table.columns if c != "id" and all(row[c] in places for row in rows)]
    return {at: row for at, row in enumerate(rows) if any(row[c] == id for c in columns)}


def with_rows_back(table: Table, removed: Removed) -> Table:
    """Unless they are back already, as when the table has been read again."""
    rows, ids = list(table), {row.get("id") for row in table} - {None}
    for at, row in removed.items():
        if row not in table and row.get("id") not in ids:
            rows.insert(at, row)
    return Table(table.columns, tuple(tuple(map(row.get, table.columns)) for row in rows))
